//! Games from a position and comments with paragraphs, as sites and books write them.

use dama::{
    formats::{kpr, pdn},
    rules::INTERNATIONAL,
};

use crate::support::{clean, comments};

#[test]
fn a_game_from_a_position_keeps_its_move_numbers() {
    let cases = [
        (
            "W:W32,33,38:B17,18,19:H0:F41",
            "41. 32-28 17-21 42. 38-32",
            "41. 32-28 17-21 42. 38-32",
            41,
        ),
        (
            "W:W32,33,38:B17,18,19",
            "41. 32-28 17-21 42. 38-32",
            "41. 32-28 17-21 42. 38-32",
            41,
        ),
        (
            "W:W32,33,38:B17,18,19:H0:F41",
            "32-28 17-21 38-32",
            "41. 32-28 17-21 42. 38-32",
            41,
        ),
        (
            "W:W32,33,38:B17,18,19:H0:F1",
            "{A} 41. 32-28 (41. 33-29)",
            "41. 32-28 (41. 33-29)",
            41,
        ),
        (
            "B:W32,33,38:B17,18,19",
            "41... 17-21 42. 32-28",
            "41... 17-21 42. 32-28",
            41,
        ),
        (
            "B:W32,33,38:B17,18,19",
            "41. ... 17-21 42. 32-28",
            "41... 17-21 42. 32-28",
            41,
        ),
        ("W:W32,33,38:B17,18,19:H0:F41", "", ":F41", 41),
        ("W:W32,33,38:B17,18,19:H0:F0", "1. 32-28", "1. 32-28", 1),
        ("W:W32,33,38:B17,18,19:H0:F99999999", "32-28", "1. 32-28", 1),
    ];
    for (fen, moves, written, number) in cases {
        let record = clean(&format!("[GameType \"20\"] [FEN \"{fen}\"] {moves} *"));
        assert_eq!(
            record.game.tree().root().move_number(),
            number,
            "{fen} {moves}"
        );
        let text = pdn::write(&record);
        assert!(text.contains(written), "{text}");
        assert_eq!(clean(&text), record);
        assert_eq!(kpr::read(&kpr::write(&record)).unwrap(), record);
    }
}

#[test]
fn lidraughts_type_for_a_position_is_international() {
    let record = clean("[GameType \"99\"] [FEN \"W:W32,33,38:B17,18,19\"] 1. 32-28 17-21 *");
    assert_eq!(
        (record.game.rules().set, record.game.turns()),
        (&INTERNATIONAL, 2)
    );
}

#[test]
fn an_empty_line_in_a_comment_begins_a_paragraph_and_wrapped_lines_flow() {
    for line_end in ["\n", "\r\n", " \t\n"] {
        let text = "[GameType \"25\"] 1. c3-d4 {\nPlan\nA\n\n\n[%cal Gd4e5]\n\nPlan B\n\n} *"
            .replace('\n', line_end);
        let record = clean(&text);
        assert_eq!(comments(&record.game), ["Plan A\n\nPlan B"]);
        assert_eq!(clean(&pdn::write(&record)), record);
    }
}
