//! Games go into a collection and out of it, and no byte around them changes.

use std::{fs, io::Write, path::Path, time::Instant};

use dama::{
    formats::{
        CollectionEdit, Decoding, FileError, OnConflict, SaveError, disk, edit_collection, kpr,
        read_text,
    },
    game::{Note, Record},
};
use encoding_rs::{
    Encoding, KOI8_R, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
};
use tempfile::TempDir;

use crate::support::{collection, filing, good};

fn commented(mut record: Record, words: &str) -> Record {
    let end = record.game.present();
    record
        .game
        .annotate(end)
        .notes
        .push(Note::Comment(words.into()));
    record
}

fn encode(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    match encoding.name() {
        "UTF-16LE" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "UTF-16BE" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(text).0.into(),
    }
}

/// Each with a name that it can spell, and its byte order mark.
static ENCODINGS: [(&str, &[u8], &Encoding); 8] = [
    ("Kráľ", b"", UTF_8),
    ("Kráľ", b"\xef\xbb\xbf", UTF_8),
    ("Kráľ Kováč", b"", WINDOWS_1250),
    ("Françoise", b"", WINDOWS_1252),
    ("Иванов", b"", WINDOWS_1251),
    ("Иванов Петров", b"", KOI8_R),
    ("Kráľ ਊ", b"\xff\xfe", UTF_16LE),
    ("Kráľ", b"", UTF_16BE),
];
/// No code page has all of these letters.
const FOREIGN: &str = "Ťažká voľba, думай → 1½";

#[test]
fn the_other_games_keep_their_bytes_unless_the_user_agrees_to_convert_the_file() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("club.pdn");
    for ((name, mark, encoding), line_end) in ENCODINGS
        .into_iter()
        .flat_map(|encoding| ["\n", "\r\n", "\r", " "].map(|end| (encoding, end)))
    {
        let game = |first| format!("[White \"{name}\"]{line_end}1.  {first}   19-23 2-0");
        let texts = [
            game("32-28"),
            line_end.repeat(2),
            game("33-28"),
            line_end.into(),
            game("31-27"),
            line_end.into(),
        ];
        let parts = texts.each_ref().map(|text| encode(encoding, text));
        let original = [mark, &parts.concat()].concat();
        for words in ["plain", name, FOREIGN] {
            for index in 0..=3 {
                let case = format!("{name} {mark:?} {line_end:?} {words} {index}");
                fs::write(&path, &original).unwrap();
                let read = || {
                    collection(
                        read_text(&path, Decoding::Prefer(Some(encoding)))
                            .unwrap()
                            .0,
                    )
                };
                let games = read();
                let record = commented(games.read(index % 3, None).record, words);
                let place = (index < 3).then(|| games.place(index));
                let mut edit = CollectionEdit {
                    encoding: Some(encoding),
                    ..filing(&record, place)
                };
                let mut parts = parts.clone();
                if words == FOREIGN && encoding.is_single_byte() {
                    let refusal = edit_collection(&path, &edit).map(drop);
                    assert!(
                        matches!(refusal, Err(SaveError::NeedsUtf8(own)) if own == encoding),
                        "{case}"
                    );
                    assert_eq!(fs::read(&path).unwrap(), original, "{case}");
                    (edit.converts, parts) = (true, texts.clone().map(String::into_bytes));
                }
                let place = edit_collection(&path, &edit)
                    .expect(&case)
                    .games
                    .unwrap()
                    .place(index);

                let bytes = fs::read(&path).unwrap();
                assert!(
                    bytes.starts_with(&[mark, &parts[..2 * index].concat()].concat()),
                    "{case}"
                );
                assert!(
                    bytes.ends_with(&parts.get(2 * index + 1..).unwrap_or_default().concat()),
                    "{case}"
                );
                let games = read();
                assert_eq!(
                    (place, games.count()),
                    (games.place(index), 3.max(index + 1)),
                    "{case}"
                );
                assert_eq!(games.read(index, None).record, record, "{case}");
                assert!(
                    (0..games.count()).all(|index| games.summary(index).players[0] == name),
                    "{case}"
                );
            }
        }
    }
}

#[test]
fn a_game_is_added_to_an_empty_file_and_before_padding() {
    let folder = TempDir::new().unwrap();
    let (path, record) = (folder.path().join("club.pdn"), good("1. 32-28 *"));
    for (text, games) in [
        ("", 1),
        ("1. 33-28", 2),
        ("1. 33-28 *\n\x1a\0\0", 2),
        ("1. 33-28 *\n\nThe end.\n", 2),
    ] {
        fs::write(&path, text).unwrap();
        edit_collection(&path, &filing(&record, None))
            .map(drop)
            .unwrap();
        let read = collection(fs::read(&path).unwrap());
        assert_eq!(read.count(), games, "{text:?}");
        assert_eq!(
            read.read(games - 1, None).record.game.position(),
            record.game.position()
        );
    }
}

#[test]
fn a_file_that_cannot_take_the_game_is_left_alone() {
    let folder = TempDir::new().unwrap();
    let (path, record) = (folder.path().join("club.pdn"), good("1. 32-28 *"));
    let refusal = |text: &str| {
        fs::write(&path, text).unwrap();
        let cause = edit_collection(&path, &filing(&record, None))
            .map(drop)
            .unwrap_err();
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
        cause
    };
    assert!(matches!(
        refusal(&kpr::write(&record)),
        SaveError::Unreadable(FileError::NoCollection)
    ));
    assert!(matches!(
        refusal("Dear diary"),
        SaveError::Unreadable(FileError::Foreign)
    ));
}

#[test]
fn a_game_that_would_change_how_the_others_are_read_is_not_added_unasked() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("club.pdn");
    let original = encode(WINDOWS_1252, "[White \"François Lefèvre\"] 1. 32-28 2-0\n");
    fs::write(&path, &original).unwrap();
    // Windows-1252 has these letters, but their bytes spell Czech in Windows-1250.
    let record = commented(
        good("1. 33-28 *"),
        &"Jiøí Dvoøák, Rùžièka, Zdenìk Èech. ".repeat(5),
    );
    let refusal = edit_collection(&path, &filing(&record, None)).map(drop);
    assert!(
        matches!(refusal, Err(SaveError::NeedsUtf8(own)) if own == WINDOWS_1252),
        "{refusal:?}"
    );
    assert_eq!(fs::read(&path).unwrap(), original);
}

fn numbered(number: usize) -> String {
    format!("[Round \"{number}\"] [White \"Kráľ Kováč\"]  1.  32-28 2-0")
}

fn rounds(path: &Path) -> Vec<String> {
    let games = collection(fs::read(path).unwrap());
    let round = |index| {
        games
            .read(index, None)
            .record
            .tag("Round")
            .unwrap()
            .to_owned()
    };
    (0..games.count()).map(round).collect()
}

#[test]
fn several_games_are_replaced_deleted_and_added_at_once() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("club.pdn");
    for (encoding, mark) in [
        (UTF_8, &b""[..]),
        (WINDOWS_1250, b""),
        (UTF_16LE, b"\xff\xfe"),
    ] {
        for gap in ["\n\n", "\r\n", " "] {
            let file_of =
                |games: &[String]| [mark, &encode(encoding, &(games.join(gap) + gap))].concat();
            fs::write(&path, file_of(&[0, 1, 2, 3, 4, 5].map(numbered))).unwrap();
            let games = collection(
                read_text(&path, Decoding::Prefer(Some(encoding)))
                    .unwrap()
                    .0,
            );
            let mut edit = CollectionEdit {
                encoding: Some(encoding),
                replaced: vec![
                    (games.place(4), numbered(44)),
                    (games.place(1), numbered(11)),
                ],
                deleted: [5, 0, 2].map(|index| games.place(index)).into(),
                ..CollectionEdit::default()
            };
            assert_eq!(
                edit_collection(&path, &edit).unwrap().replaced,
                [Some(2), Some(0)]
            );
            assert_eq!(
                fs::read(&path).unwrap(),
                file_of(&[11, 3, 44].map(numbered))
            );

            // As after a crash between writing the file and taking note of that.
            edit.added = vec![numbered(6), numbered(7)];
            assert_eq!(edit_collection(&path, &edit).unwrap().added, 3..5);
            assert_eq!(rounds(&path), ["11", "3", "44", "6", "7"]);
        }
    }
}

#[test]
fn each_of_two_identical_games_keeps_its_own_edit_when_they_have_moved() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("club.pdn");
    let twins = collection([1, 1].map(numbered).join("\n"));
    fs::write(&path, [8, 9, 1, 1].map(numbered).join("\n")).unwrap();
    let edit = CollectionEdit {
        replaced: vec![(twins.place(0), numbered(2)), (twins.place(1), numbered(3))],
        ..CollectionEdit::default()
    };
    edit_collection(&path, &edit).unwrap();
    assert_eq!(rounds(&path), ["8", "9", "2", "3"]);
}

#[test]
fn a_game_that_another_program_has_changed_is_neither_replaced_nor_deleted() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("club.pdn");
    let games = collection([1, 2, 3].map(numbered).join("\n"));
    let outcomes = [
        (OnConflict::Refuse, &["10", "20", "3"][..]),
        (OnConflict::LeaveOut, &["10", "20", "33"]),
        (OnConflict::Add, &["10", "20", "33", "11"]),
    ];
    for (on_conflict, expected) in outcomes {
        fs::write(&path, [10, 20, 3].map(numbered).join("\n")).unwrap();
        let edit = CollectionEdit {
            replaced: vec![
                (games.place(0), numbered(11)),
                (games.place(2), numbered(33)),
            ],
            deleted: vec![games.place(1)],
            on_conflict,
            ..CollectionEdit::default()
        };
        let is_refused = matches!(edit_collection(&path, &edit), Err(SaveError::GamesGone(1)));
        assert_eq!(is_refused, on_conflict == OnConflict::Refuse);
        assert_eq!(rounds(&path), expected);
    }
}

#[test]
fn a_file_that_has_changed_since_it_was_read_is_not_replaced() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("club.pdn");
    for theirs in ["read, and more", "READ", "re"] {
        fs::write(&path, theirs).unwrap();
        assert!(matches!(
            disk::save(&path, b"ours", Some(b"read")),
            Err(SaveError::Changed)
        ));
        assert_eq!(fs::read_to_string(&path).unwrap(), theirs);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_game_that_is_appended_at_any_moment_of_a_save_survives_it() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("club.pdn");
    let original = (0..3000)
        .map(|number| numbered(number) + "\n")
        .collect::<String>();
    let edit = CollectionEdit {
        replaced: vec![(collection(original.clone()).place(0), numbered(7777))],
        ..CollectionEdit::default()
    };
    fs::write(&path, &original).unwrap();
    let began = Instant::now();
    edit_collection(&path, &edit).unwrap();
    let duration = began.elapsed();
    for step in 0..25 {
        fs::write(&path, &original).unwrap();
        std::thread::scope(|scope| {
            scope.spawn(|| edit_collection(&path, &edit).map(drop).unwrap());
            // This only spreads the moments over the save. Any of them must do.
            std::thread::sleep(duration * step / 20);
            let mut file = fs::File::options().append(true).open(&path).unwrap();
            file.write_all(numbered(9999).as_bytes()).unwrap();
        });
        let text = fs::read_to_string(&path).unwrap();
        assert!(
            text.starts_with(&numbered(7777)) && text.ends_with(&numbered(9999)),
            "{step}"
        );
        assert_eq!(collection(text).count(), 3001);
    }
}
