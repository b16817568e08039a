use dama::{
    formats::{kpr, pdn},
    game::{Clock, Event, Game, Record},
    notation::{Strictness, fen},
    rules::Partial,
};
use proptest::prelude::*;

use crate::support::{any_rules, random_game, read_one, seeded};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_piece_appears_from_nowhere(rules in any_rules(), seed: u64) {
        let game = random_game(rules, seed);
        for (index, event) in game.log().enumerate() {
            let [before, after] = [index, index + 1].map(|n| *game.node_after(n).position());
            let (us, them) = (before.turn(), before.turn().other());
            let (lost, moved) = match event {
                Event::Move(mv) => (mv.effect.taken.len(), 1),
                Event::Huff(_) => (1, 0),
                _ => (0, 0),
            };
            prop_assert_eq!(after.side(us).len(), before.side(us).len());
            prop_assert!((after.side(us) - before.side(us)).len() <= moved);
            prop_assert!((after.side(them) - before.side(them)).is_empty());
            prop_assert_eq!(after.side(them).len() + lost, before.side(them).len());
            prop_assert!((after.men_of(us) & rules.set.far_row(us)).is_empty());
        }
    }

    #[test]
    fn every_listed_move_can_be_played_and_followed(rules in any_rules(), seed: u64) {
        let mut game = random_game(rules, seed);
        for _ in 0..12 {
            for mv in game.moves() {
                let mut played = game.clone();
                played.act(rules.set.write(&mv).as_str()).unwrap();
                prop_assert_eq!(*played.position(), game.position().after(&mv.effect));
                prop_assert_eq!(Partial::follow(rules.set, game.position(), &mv.route).unwrap().taken, mv.effect.taken);
            }
            for square in game.huffable() {
                game.clone().apply(Event::Huff(square)).unwrap();
            }
            game.undo();
        }
    }

    #[test]
    fn replaying_the_log_gives_the_same_game(rules in any_rules(), seed: u64) {
        let game = random_game(rules, seed);
        let mut replayed = Game::from_position(game.first_rules(), *game.start());
        for event in game.log() {
            replayed.apply(event.clone()).unwrap();
        }
        prop_assert_eq!(replayed, game);
    }

    #[test]
    fn undoing_everything_returns_to_the_start_and_redo_comes_back(rules in any_rules(), seed: u64) {
        let original = random_game(rules, seed);
        let mut game = original.clone();
        while game.undo() {}
        prop_assert_eq!(game.state(), &original.tree().root().standing().state);
        prop_assert!(!game.has_begun());
        while game.redo().is_some() {}
        prop_assert_eq!(game, original);
    }

    #[test]
    fn a_game_saves_and_reopens_the_same(rules in any_rules(), seed: u64, names: [String; 2], minutes in 0..3_u16) {
        let clock = (minutes > 0).then(|| Clock::new(minutes, 2));
        let record = Record { names: names.into(), clock, ..Record::dated_today(random_game(rules, seed)) };
        prop_assert_eq!(kpr::read(&kpr::write(&record)).unwrap(), record);
    }

    #[test]
    fn a_game_written_as_pdn_reads_back_the_same(rules in any_rules(), seed: u64, names in [r#"[\]\\" {}a-zčЖ]{0,9}"#; 2]) {
        let record = Record { names: names.into(), ..Record::dated_today(random_game(rules, seed)) };
        let text = pdn::write(&record);
        let reading = read_one(&text);
        prop_assert_eq!((reading.error, reading.warnings), (None, Vec::new()), "{}", text);
        prop_assert_eq!(reading.record, record, "{}", text);
    }

    #[test]
    fn a_position_written_as_fen_reads_back_the_same(rules in any_rules(), seed: u64) {
        let position = *random_game(rules, seed).position();
        prop_assert_eq!(fen::parse(rules.set, &fen::write(rules.set, &position), Strictness::OwnNames), Ok(position));
    }
}
