//! `check`, `find` and `convert` on a club's archive.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::command_line::run_in;

const CLUB: &str = r#"[Event "Cup"] [Round "3"] [Date "1996.05.01"] [White "Novák"] [Black "Abel"] [GameType "20"]
1.  32-28  19-23 2-0

[Event "?"] [UTCDate "2024.03.02"] [White "Abel"] [Black "Novák"]
1. 11-15 23-19 0-1

[Date "????.??.??"] [White "Čech"] [Black "Abel"] [GameType "20"]
1. 33-28 1-1
"#;
const UNKNOWN: &str = "[GameType \"40\"] [FEN \"W:W31,K46:B5,20\"] 1. 31-26 *\n";

fn club() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("club.pdn"), CLUB).unwrap();
    folder
}

fn fields(folder: &TempDir, line: &str, names: &[&str]) -> Value {
    let out = run_in(folder, &format!("{line} --json")).out;
    let objects = out.lines().map(|line| line.parse::<Value>().unwrap());
    objects
        .map(|object| {
            names
                .iter()
                .map(|name| object.get(name).unwrap().clone())
                .collect::<Value>()
        })
        .collect()
}

fn text(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn check_and_find_give_the_event_the_date_and_the_round() {
    let expected = json!([
        ["Cup", "1996-05-01", "3"],
        [null, "2024-03-02", null],
        [null, null, null]
    ]);
    for command in ["check club.pdn", "find club.pdn"] {
        assert_eq!(
            fields(&club(), command, &["event", "date", "round"]),
            expected
        );
    }
}

#[test]
fn find_narrows_a_player_to_a_colour_and_saves_what_it_finds() {
    let folder = club();
    let found = |line: &str| {
        fields(
            &folder,
            &format!("find club.pdn --player {line}"),
            &["game"],
        )
    };
    assert_eq!(found("abel --color black"), json!([[1], [3]]));
    assert_eq!(found("novak --color black"), json!([[2]]));
    assert_eq!(found("novak --save out.pdn"), json!([[1], [2]]));
    assert!(text(&folder, "out.pdn").starts_with(&CLUB[..CLUB.find("2-0").unwrap()]));
    assert_eq!(
        fields(&folder, "check out.pdn", &["rules", "warnings"]),
        json!([["international", []], ["english", []]])
    );

    let before = text(&folder, "out.pdn");
    for (line, status) in [
        ("--color white", 2),
        ("--save ./club.pdn", 2),
        ("--player nobody --save out.pdn", 1),
    ] {
        assert_eq!(
            run_in(&folder, &format!("find club.pdn {line}")).status,
            status,
            "{line}"
        );
    }
    assert_eq!(
        (text(&folder, "club.pdn"), text(&folder, "out.pdn")),
        (CLUB.into(), before)
    );
}

#[test]
fn convert_appends_or_else_warns_that_it_replaces_a_collection() {
    let folder = club();
    run_in(&folder, "play --save one.kpr b2-c3");
    for (line, added) in [
        ("one.kpr club.pdn", 1),
        ("club.pdn new.pdn", 4),
        ("club.pdn new.pdn --game 2", 1),
    ] {
        assert_eq!(
            run_in(&folder, &format!("convert {line} --append --json")).json()["games"],
            added
        );
    }
    assert!(text(&folder, "club.pdn").starts_with(CLUB));
    assert_eq!(
        fields(&folder, "check new.pdn", &["turns"]),
        json!([[2], [2], [1], [1], [2]])
    );
    assert_eq!(
        run_in(&folder, "convert club.pdn one.kpr --append").status,
        2
    );

    let ran = run_in(&folder, "convert club.pdn new.pdn");
    assert!(ran.status == 0 && ran.err.contains("warning") && ran.err.contains("--append"));
    assert_eq!(
        fields(&folder, "check new.pdn", &["turns"]),
        json!([[2], [2], [1], [1]])
    );
    assert_eq!(run_in(&folder, "convert club.pdn other.pdn").err, "");
}

#[test]
fn a_game_whose_rules_or_start_are_unknown_is_carried_over_as_it_is() {
    let folder = club();
    let bad_start = "[GameType \"20\"] [FEN \"W:W31,77:B5\"] 1. 31-26 *\n";
    fs::write(
        folder.path().join("in.pdn"),
        [CLUB, UNKNOWN, bad_start].join("\n"),
    )
    .unwrap();
    let ran = run_in(&folder, "convert in.pdn out.pdn");
    assert!(ran.status == 1 && ran.err.contains("copied as it is"));
    assert!(text(&folder, "out.pdn").ends_with(&[UNKNOWN, bad_start].join("\n")));
    run_in(&folder, "convert in.pdn one.pdn --game 4");
    assert_eq!(text(&folder, "one.pdn"), UNKNOWN);
}
