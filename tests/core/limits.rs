//! Any input ends in an answer, or in a refusal that names a limit. `benches/cli.py` times them.

use dama::{
    formats::{
        self, Contents, kpr,
        limits::MIB,
        pdn::{self, Reading},
    },
    game::Record,
    progress::Progress,
    rules::SLOVAK,
};
use serde_json::{Value, json};

use crate::support::{game, good, read_one};

const KINGS: &str = "[GameType \"20\"][FEN \"W:WK47:BK4\"]\n";
const SHUFFLE: &str = "47-42 4-9 42-47 9-4 ";

fn refusal(text: String) -> String {
    let error = match formats::parse(text, &Progress::default()) {
        Err(cause) => return cause.to_string(),
        Ok(Contents::Game(reading)) => reading.error,
        Ok(Contents::Collection(games)) => games.read(0, None).error,
    };
    error.expect("a refusal").to_string()
}

fn kpr_with_log(log: &str) -> String {
    let text = kpr::write(&Record::new(game(&SLOVAK, "W:WKc1:BKb8", "")));
    let mut file: Value = text.parse().unwrap();
    file["log"] = json!("LOG");
    file.to_string()
        .replace("\"LOG\"", &format!("[{}]", log.trim_end_matches(',')))
}

fn shuffling_kpr(turns: usize) -> String {
    let four_turns = r#"{"move":"c1-d2"},{"move":"b8-a7"},{"move":"d2-c1"},{"move":"a7-b8"},"#;
    kpr_with_log(&four_turns.repeat(turns / 4))
}

#[test]
fn a_game_of_100_000_turns_opens_in_both_formats() {
    let record = kpr::read(&shuffling_kpr(100_000)).unwrap();
    assert_eq!(record.game.turns(), 100_000);
    assert!(good(&pdn::write(&record)) == record);
}

#[test]
fn what_is_over_a_limit_is_refused_by_its_name() {
    let cases = [
        (
            kpr_with_log(&"{},".repeat(31 * MIB / 3)),
            "limit of 1000000 moves, notes and tags",
        ),
        (shuffling_kpr(300_004), "limit of 300000 moves"),
        (
            KINGS.to_owned() + &SHUFFLE.repeat(75_001),
            "limit of 300000 moves",
        ),
        (
            KINGS.to_owned() + &SHUFFLE.repeat(33 * MIB / SHUFFLE.len()),
            "limit of 32 MiB",
        ),
        (
            format!("1. 32-28 {}", "{}".repeat(1_000_001)),
            "limit of 1000000 moves, notes and tags",
        ),
        (
            format!("1. 32-28 {}", "[".repeat(3 * MIB)),
            "limit of 1000000 moves, notes and tags",
        ),
        ("1. 32-28 *\n".repeat(1_000_001), "limit of 1000000 games"),
    ];
    for (text, limit) in cases {
        let refusal = refusal(text);
        assert!(refusal.contains(limit), "{refusal:?} lacks {limit:?}");
    }
}

#[test]
fn very_many_tags_comments_and_variations_are_read_and_written() {
    let through_both = |text: String| {
        let record = kpr::read(&kpr::write(&good(&text))).unwrap();
        good(&pdn::write(&record))
    };
    let tagged = through_both("[PlyCount \"1\"]\n".repeat(200_000) + "1. 32-28 *");
    assert_eq!(tagged.tags.len(), 200_000);
    let commented = through_both(format!("1. 32-28 {}*", "{a} ".repeat(300_000)));
    assert_eq!(commented.game.node_after(1).notes.len(), 300_000);
    let varied = through_both(format!("1. 32-28 {}*", "(1. 33-28) ".repeat(200_000)));
    assert_eq!(varied.game.variations(), 200_000);
}

#[test]
fn ambiguous_captures_before_a_long_game_end_in_an_answer() {
    // Each capture has two routes, and each set-up hides which one was taken.
    let ambiguous = "/FEN \"W:W30:B25,26,17,18,4\"/ 30x14 ".repeat(12);
    let long_game = "29-25 4-8 25-29 8-4 ".repeat(25_000);
    let Reading { error, .. } = read_one(&format!(
        "[GameType \"21\"] {ambiguous} /FEN \"W:WK29:BK4\"/ {long_game}"
    ));
    assert!(error.unwrap().to_string().contains("ambiguous"));
}
