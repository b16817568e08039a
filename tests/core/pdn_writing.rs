//! What Dáma writes follows the standard's grammar for writing.

use std::{sync::LazyLock, time::Duration};

use dama::{
    formats::{kpr, pdn},
    game::{Clock, Event, GameResult, Note, Record},
    rules::{Color, INTERNATIONAL, SLOVAK},
};
use proptest::prelude::*;
use regex::Regex;

use crate::support::{any_rules, game, good, random_tree, seeded};

/// A tag, an item of the move text, or the star. This knows nothing of Dáma's own reader.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let square = "([a-h][1-8]|[1-9][0-9]?)";
    let tag = r#"\[[A-Z][a-zA-Z0-9_]* "([^"\\\n]|\\.)*"\]"#;
    let game_move = format!(r"([0-9]+\.(\.\.)? )?{square}(-{square}|([x:]{square})+)[!?]*");
    Regex::new(&format!(
        r#"^\s*({tag}|{game_move}|\{{[^{{}}]*\}}|/FEN "[^/" ]*"/|\$[0-9]+|[()*])"#
    ))
    .unwrap()
});

#[track_caller]
fn written(record: &Record) -> String {
    let text = pdn::write(record);
    assert_eq!(grammar_fault(&text), None, "{text}");
    text
}

fn grammar_fault(text: &str) -> Option<&str> {
    let (mut rest, mut depth, mut previous) = (text, 0, "[");
    while let Some(found) = TOKEN.find(rest) {
        let token = found.as_str().trim();
        match token.as_bytes()[0] {
            b'[' if !previous.starts_with('[') => break,
            b')' if depth == 0 || previous == "(" => break,
            b'*' => return (depth > 0 || rest.trim() != "*").then_some(rest),
            b'(' => depth += 1,
            b')' => depth -= 1,
            _ => {}
        }
        (previous, rest) = (token, &rest[found.end()..]);
    }
    Some(rest)
}

#[test]
fn the_grammar_check_refuses_what_the_standard_forbids() {
    for text in [
        "1. 32-28 2-0",
        "1. 32-28 ! *",
        "1. 01-07 *",
        "1. cd4 *",
        "[event \"a\"] *",
        "1. 32-28 () *",
        "1. 32-28 2. *",
    ] {
        assert!(grammar_fault(text).is_some(), "{text}");
    }
}

#[test]
fn whatever_was_read_is_written_in_the_standard_way() {
    let cases = [
        (
            "[GameType \"25\"] 1. cd4 ± fe5 {a} ! 2. df6 + 2-0",
            "1. c3-d4 $16 1... f6-e5 {a} $1 2. d4:f6 {+} *",
        ),
        (
            "[GameType \"25\"] 1. 22-18 [1. 22-17 10-14; 2. 17x10] *",
            "1. c3-d4 (1. c3-b4 d6-c5 2. b4:d6) *",
        ),
        (
            "[GameType \"25\"] 1) 22-18 (1) 22-13 ! 10-14 () 2) 13x6) *",
            "1. c3-d4 (1. c3-a5! d6-c5 ({}) 2. a5:c7) *",
        ),
        (
            "[GameType \"25\"] 1. cd4 (1. ce5 fe5) *",
            "1. c3-d4 {1. ce5 fe5} *",
        ),
        (
            "[GameType \"20\"][FEN \"W:W32:B28,18,1\"] 1. 32x23x12",
            "1. 32x12 *",
        ),
        // Round the ring either way is one move.
        (
            "[GameType \"21\"][FEN \"W:WK30:B25,26,17,18,4\"] 1. 30x21x14x23x30",
            "1... 30x30 *",
        ),
    ];
    for (text, moves) in cases {
        let text = written(&good(text));
        assert_eq!(text.split_once("\n\n").unwrap().1.trim(), moves);
        assert_eq!(written(&good(&text)), text);
    }
}

#[test]
fn a_result_that_says_more_than_who_won_is_kept_as_given() {
    for result in [
        "1.01-0.99",
        "-0.98-1.02",
        "1+ - 1-",
        "1 1/2 - 1/2",
        "4-6",
        "0-0",
    ] {
        for text in [
            format!("[ResultFormat \"Goes\"][Result \"{result}\"] 1. 32-28 {result}"),
            format!("[Result \"{result}\"] 1. 32-28 *"),
        ] {
            let text = written(&good(&text));
            assert!(
                text.contains(&format!("[Result \"{result}\"]"))
                    && text.ends_with("\n1. 32-28 *\n"),
                "{text}"
            );
        }
    }
    assert_eq!(
        pdn::parse_result(&INTERNATIONAL, "1.01-0.99"),
        Some(GameResult::Drawn)
    );
}

#[test]
fn dates_are_written_year_first_where_they_can_be_understood() {
    let cases = [
        ("2026-12-25", "2026.12.25"),
        ("25. 12. 2026", "2026.12.25"),
        ("1.2.1965", "1965.02.01"),
        ("13-01-1996", "1996.01.13"),
        ("12/25/2026", "2026.12.25"),
        ("17 april 2009", "2009.04.17"),
        ("May 3, 1999", "1999.05.03"),
        ("3. července 2001", "2001.07.03"),
        ("1999", "1999.??.??"),
        ("1999-??-??", "1999.??.??"),
        ("2007.5.??", "2007.05.??"),
        ("03/04/1996", "03/04/1996"),
        ("03.07.20", "03.07.20"),
        ("1999/2000", "1999/2000"),
        ("31.2.2001", "31.2.2001"),
    ];
    for (date, standard) in cases {
        let text = written(&good(&format!("[Date \"{date}\"] 1. 32-28")));
        assert!(
            text.contains(&format!("[Date \"{standard}\"]")),
            "{date}: {text}"
        );
    }
}

#[test]
fn a_tag_name_begins_with_a_capital() {
    let text = written(&good(
        "[event \"a\"][súťaž \"b\"][Турнир \"c\"][2nd-round \"d\"] 1. 32-28",
    ));
    for tag in [
        "[Event \"a\"]",
        "[Sutaz \"b\"]",
        "[Tag \"Турнир: c\"]",
        "[Tag \"2nd-round: d\"]",
    ] {
        assert!(text.contains(tag), "{text}");
    }
}

#[test]
fn clocks_travel_both_ways() {
    let seconds = |white, black| Some([white, black].map(Duration::from_secs).into());
    let record = good(
        "[TimeControl \"300+2\"] 1. 32-28 {fast [%clk 0:04:51] one} 19-23 {[%clock w0:04:51 B0:03:00]} 2. 28x19 {[%clk 0:04:40]}",
    );
    let times = [1, 2, 3].map(|events| record.game.node_after(events).times);
    assert_eq!(
        times,
        [seconds(291, 300), seconds(291, 180), seconds(280, 180)]
    );
    assert_eq!(
        record.clock,
        Some(Clock {
            left: times[2].unwrap(),
            ..Clock::new(5, 2)
        })
    );
    assert_eq!(
        record.game.node_after(1).notes,
        [Note::Comment("fast one".into())]
    );
    let text = written(&kpr::read(&kpr::write(&record)).unwrap());
    assert!(
        text.contains("[TimeControl \"300+2\"]") && text.contains("19-23 {[%clk 0:03:00]}"),
        "{text}"
    );
    assert_eq!(good(&text), record);
}

#[test]
fn a_huff_and_a_loss_on_time_keep_their_clocks() {
    let mut record = Record {
        clock: Some(Clock::new(1, 0)),
        ..Record::new(game(&SLOVAK, "W:Wc3,g3:Bd4,h8", "g3-h4 huff:c3"))
    };
    record.game.apply(Event::OutOfTime).unwrap();
    for (events, left) in [(2, 40), (3, 0)] {
        let clock = record.clock.as_mut().unwrap();
        clock.left[Color::Black] = Duration::from_secs(left);
        record.game.annotate(record.game.id_after(events)).times = Some(clock.left);
    }
    assert_eq!(good(&written(&record)), record);
}

#[test]
fn a_time_control_that_the_clocks_cannot_follow_stays_as_text() {
    let record = good("[TimeControl \"40/7200:3600\"] 1. 32-28 {[%clk 1:59:00]}");
    let text = written(&record);
    assert!(
        record.clock.is_none() && text.contains("40/7200:3600") && text.contains("[%clk 1:59:00]")
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_tree_with_any_notes_follows_the_grammar(
        rules in any_rules(),
        seed: u64,
        texts in prop::collection::vec(r#"(32-28|c3-d4|cd4|1\.|1\)|[(){}\[\]!*;% "\\=č]|\$1|2-0){0,8}"#, 6),
    ) {
        let mut record = Record::new(random_tree(rules, seed));
        let kinds = [Note::Intro, Note::Mark, Note::Comment, Note::Variation, Note::Unplayed];
        for (index, (kind, text)) in kinds.into_iter().zip(&texts).enumerate() {
            record.game.annotate(record.game.id_after(index)).notes.push(kind(text.into()));
        }
        record.tags.push((texts[5].clone(), texts[0].clone()));
        let read = good(&written(&record)).game;
        prop_assert_eq!(read.position(), record.game.position());
    }
}
