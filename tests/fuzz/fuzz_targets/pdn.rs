//! Whatever is read from PDN is written as PDN that reads, without an error, as the same moves.
#![no_main]

use dama::{
    formats::{
        decode, kpr,
        pdn::{self, Collection},
    },
    game::Game,
    progress::Progress,
    rules::Position,
};

/// Each position, since routes with the same effect are written alike.
fn positions(game: &Game) -> Vec<Position> {
    let nodes = game.main_line().iter();
    nodes.map(|&id| *game.tree()[id].position()).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let progress = Progress::default();
    let Ok(games) = Collection::parse(decode(bytes.to_vec()), &progress) else {
        return;
    };
    for index in 0..games.count() {
        std::hint::black_box(games.summary(index));
        let record = games.read(index, None).record;
        kpr::read(&kpr::write(&record)).unwrap();
        let written = pdn::write(&record);
        let again = Collection::parse(written.clone(), &progress).unwrap();
        let reading = again.read(0, None);
        assert_eq!((again.count(), reading.error), (1, None), "{written}");
        assert_eq!(
            positions(&reading.record.game),
            positions(&record.game),
            "{written}"
        );
    }
});
