//! Games under rules that Dáma 2.0 does not know. It must refuse their files, and never misread them.

use dama::{
    formats::{kpr, pdn},
    game::{Reason, Record},
    rules::{
        ANTIDRAUGHTS, BREAKTHROUGH, Color, GIVEAWAY, INTERNATIONAL, Priority, RuleOptions, Rules,
    },
};
use serde_json::Value;

use crate::support::{clean, game_with, read_one, square};

/// Files of format version 3. They never change, and every later release must open them.
const PRIORITY: &str = include_str!("../data/kpr-3/priority.kpr");
const GIVEN_AWAY: &str = include_str!("../data/kpr-3/giveaway.kpr");

fn record(rules: Rules) -> Record {
    Record::new(game_with(rules, "start", ""))
}

#[test]
fn version_3_files_open_whole() {
    let game = kpr::read(PRIORITY).unwrap().game;
    assert_eq!(
        (game.rules().priority, game.huffable()),
        (Priority::King, square("h2").set())
    );
    let game = kpr::read(GIVEN_AWAY).unwrap().game;
    assert_eq!(
        (game.rules().set, game.outcome().unwrap().winner),
        (&GIVEAWAY, Some(Color::White))
    );
}

#[test]
fn each_is_written_with_a_version_and_a_tag_that_an_older_dama_refuses() {
    for (rules, tag) in [
        (
            Rules::default().with_options(RuleOptions {
                priority: Some(Priority::King),
                ..RuleOptions::default()
            }),
            "[DamaCaptures \"huffing king-first\"]",
        ),
        (Rules::new(&GIVEAWAY), "[DamaBlocked \"win\"]"),
        (Rules::new(&ANTIDRAUGHTS), "[GameType \"98\"]"),
        (Rules::new(&BREAKTHROUGH), "[GameType \"96\"]"),
    ] {
        let (json, text) = (kpr::write(&record(rules)), pdn::write(&record(rules)));
        assert_eq!(json.parse::<Value>().unwrap()["version"], 3);
        assert!(text.contains(tag), "{text}");
        assert_eq!(clean(&text).game.rules(), rules);
    }
}

#[test]
fn the_exports_of_lidraughts_are_read_under_their_own_rules() {
    for (tags, set) in [
        ("[GameType \"98\"]", &ANTIDRAUGHTS),
        (
            "[Variant \"Antidraughts\"] [GameType \"98\"]",
            &ANTIDRAUGHTS,
        ),
        ("[Variant \"Breakthrough\"]", &BREAKTHROUGH),
        ("[GameType \"96\"]", &BREAKTHROUGH),
        ("", &INTERNATIONAL),
    ] {
        assert_eq!(
            clean(&format!("{tags} 1. 32-28 19-23 2. 28x19 14x23 *"))
                .game
                .rules()
                .set,
            set
        );
    }
    let won = clean("[GameType \"96\"] [FEN \"W:W6:B45\"] [Result \"2-0\"] 1. 6-1 2-0").game;
    assert_eq!(
        (won.outcome().unwrap().reason, won.stated_result()),
        (Reason::FirstKing, None)
    );
}

#[test]
fn rules_of_a_newer_dama_are_not_taken_for_the_game_type_that_they_borrow() {
    let reading = read_one("[GameType \"29\"] [DamaRules \"sideways\"] 1. c3-d4 *");
    assert!(reading.error.unwrap().to_string().contains("sideways"));
}
