use std::{fs, os::unix::fs::PermissionsExt, time::Duration};

use dama::{
    formats::{self, Contents, FileError, SaveError, decode, kpr, limits::LARGEST_GAME},
    game::{Note, Partner, Reason, Record},
    progress::Progress,
    rules::{Blocked, Color, SLOVAK},
};
use serde_json::{Value, json};

use crate::support::{fen_of, game, good, lines, square};

/// Files of format version 1. They never change, and every release must open them.
const PENDING_HUFF: &str = include_str!("../data/kpr-1/pending-huff.kpr");
const LOST_ON_TIME: &str = include_str!("../data/kpr-1/lost-on-time.kpr");
const ANNOTATED: &str = include_str!("../data/kpr-1/annotated.kpr");

/// The same for format version 2.
const TREE: &str = include_str!("../data/kpr-2/tree.kpr");

fn open(bytes: impl Into<Vec<u8>>) -> Result<Record, FileError> {
    match formats::parse(decode(bytes.into()), &Progress::default())? {
        Contents::Game(reading) => Ok(reading.record),
        Contents::Collection(_) => panic!("read as PDN"),
    }
}

fn edited(edit: impl Fn(&mut Value)) -> String {
    let mut file = serde_json::from_str(PENDING_HUFF).unwrap();
    edit(&mut file);
    file.to_string()
}

#[test]
fn version_1_files_open_whole() {
    let record = open(PENDING_HUFF).unwrap();
    assert_eq!(
        (
            &record.names.white[..],
            &record.names.black[..],
            &record.date[..]
        ),
        ("Žofia <b>&\"", "Иван", "2026-12-25")
    );
    assert_eq!(
        fen_of(&record.game),
        "B:Wa1,c1,e1,g1,d2,f2,g3,d4:Be5,a7,c7,e7,b8,d8,f8,h8"
    );
    assert_eq!(record.game.huffable(), square("d4").set());

    let record = open(LOST_ON_TIME).unwrap();
    assert_eq!(
        (
            record.game.outcome().unwrap().reason,
            record.game.rules().blocked
        ),
        (Reason::Time, Blocked::Loss)
    );
    assert_eq!(
        record.clock.unwrap().left,
        [Duration::ZERO, Duration::from_millis(291_500)].into()
    );
    assert_eq!(
        record.partner,
        Some(Partner {
            side: Color::Black,
            level: 2
        })
    );

    let record = open(ANNOTATED).unwrap();
    assert_eq!(
        (fen_of(&record.game), record.game.stated_result()),
        ("B:W41:BK1".into(), Some("1-1"))
    );
    assert_eq!(record.tags, [("Event".into(), "Club evening".into())]);
    assert_eq!(record.game.node_after(1).notes, [Note::Mark("!".into())]);
    assert_eq!(lines(&record.game), ["32-28 … 46-41", "33-29"]);
}

#[test]
fn a_version_2_file_opens_whole() {
    let mut game = open(TREE).unwrap().game;
    assert_eq!(
        lines(&game),
        [
            "b2-c3 g7-f6 c3-d4 f6-e5",
            "b2-c3 a7-b6 c3-b4",
            "b2-c3 a7-b6 d2-e3",
            "d2-e3"
        ]
    );
    let variation = game.node_after(1).children()[1];
    let notes = [Note::Intro("Or".into()), Note::Mark("?!".into())];
    assert_eq!(game.tree()[variation].notes, notes);
    assert_eq!(game.turns(), 2);
    game.redo();
    assert_eq!((game.turns(), game.stated_result()), (4, Some("1-0")));
}

#[test]
fn a_game_of_one_line_is_written_so_that_every_release_reads_it() {
    let version = |record: &Record| kpr::write(record).parse::<Value>().unwrap()["version"].clone();
    let mut record = open(PENDING_HUFF).unwrap();
    record.game.undo();
    assert_eq!(version(&record), 1);
    assert_eq!(version(&open(TREE).unwrap()), 2);
    let mut played_on = good("1. 32-28 2-0");
    played_on.game.act("19-23").unwrap();
    assert_eq!(version(&played_on), 2);
}

#[test]
fn a_file_resaved_by_an_editor_opens_the_same() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{PENDING_HUFF}");
    let with_unknown_fields = edited(|file| {
        file["weather"] = json!({"sun": [1, 2]});
        file["log"][0]["mood"] = json!("calm");
        file["players"]["referee"] = json!(null);
    });
    let resaved = [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        PENDING_HUFF.replace('\n', "\r\n").into_bytes(),
        with_unknown_fields.into_bytes(),
    ];
    for bytes in resaved {
        assert_eq!(open(bytes).unwrap(), open(PENDING_HUFF).unwrap());
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let deep = format!("{{\"x\": {}{}}}", "[".repeat(65), "]".repeat(65));
    let cases = [
        (" \n".into(), "the file is empty"),
        ("Dear diary".into(), "not a Dáma game"),
        ("{\"name\": \"other\"}".into(), "not a Dáma game"),
        ("[1, 2]".into(), "not a Dáma game"),
        (deep, "nested too deeply"),
        (
            format!("{{\"x\": \"{}\"}}", " ".repeat(LARGEST_GAME)),
            "limit is 32 MiB",
        ),
        (
            edited(|file| *file = json!({"format": "dama-game", "version": 4, "log": 7})),
            "format version 4",
        ),
        (
            edited(|file| file["rules"] = json!("chess")),
            "\"chess\" is unknown",
        ),
        (edited(|file| file["options"]["men"] = json!(9)), "\"men\""),
        (
            edited(|file| file["start"] = json!("W:Wa2:Bh8")),
            "\"a2\" is not a playing square",
        ),
        (edited(|file| file["log"] = json!("none")), "damaged"),
        (
            edited(|file| file["log"][2] = json!({"move": "c3-b2"})),
            "move 2 (log entry 3), \"c3-b2\"",
        ),
        (
            edited(|file| file["log"][1] = json!({"huff": "c3"})),
            "no piece can be huffed",
        ),
        (
            edited(|file| file["log"][1] = json!({"draw": "agreement"})),
            "rule 9",
        ),
        (edited(|file| file["log"][1] = json!({})), "log entry 2"),
    ];
    for (text, cause) in cases {
        let refusal = open(text).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal:?} lacks {cause:?}");
    }
}

#[test]
fn a_file_cut_anywhere_is_cut_short() {
    for length in 1..PENDING_HUFF.trim_end().len() {
        assert!(
            matches!(
                open(&PENDING_HUFF.as_bytes()[..length]),
                Err(FileError::CutShort)
            ),
            "{length}"
        );
    }
}

#[test]
fn saving_keeps_links_and_permissions_and_respects_a_read_only_file() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("game"), folder.path().join("LINK.KPR"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    let record = Record::new(game(&SLOVAK, "start", "b2-c3"));
    formats::save(&link, &record).unwrap();
    assert!(link.is_symlink());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&file, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(matches!(
        formats::save(&file, &open(ANNOTATED).unwrap()),
        Err(SaveError::Io(_))
    ));
    assert_eq!(open(fs::read(&file).unwrap()).unwrap(), record);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_game_too_large_to_open_again_is_not_saved() {
    let folder = tempfile::tempdir().unwrap();
    let record = Record {
        date: "x".repeat(LARGEST_GAME),
        ..open(PENDING_HUFF).unwrap()
    };
    let refusal = formats::save(&folder.path().join("a.kpr"), &record).unwrap_err();
    assert!(refusal.to_string().contains("32 MiB"));
}
