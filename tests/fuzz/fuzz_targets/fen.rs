//! Whatever is accepted as a FEN can be played from, and is written back as the same position.
#![no_main]

use dama::{
    game::Game,
    notation::{Strictness, fen},
    rules::{RULE_SETS, Rules},
};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for set in RULE_SETS {
        if let Ok(position) = fen::parse(set, text, Strictness::Forgiving) {
            assert_eq!(
                fen::parse(set, &fen::write(set, &position), Strictness::OwnNames),
                Ok(position)
            );
            let mut game = Game::from_position(Rules::new(set), position);
            if let Some(mv) = game.moves().last() {
                game.play(&mv.route).unwrap();
            }
        }
    }
});
