//! Whatever opens as `.kpr` saves and reopens the same, and can be undone to its start.
#![no_main]

use dama::formats::{decode, kpr, pdn};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(mut record) = kpr::read(&decode(bytes.to_vec())) {
        assert_eq!(kpr::read(&kpr::write(&record)).unwrap(), record);
        let written = pdn::write(&record);
        let games = pdn::Collection::parse(written.clone(), &Default::default()).unwrap();
        assert_eq!(
            (games.count(), games.read(0, None).error),
            (1, None),
            "{written}"
        );
        while record.game.undo() {}
        assert_eq!(record.game.position(), record.game.start());
    }
});
