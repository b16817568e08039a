//! A game goes into a collection, and no byte around it changes.

use std::fs;

use dama::{
    formats::{FileError, SaveError, file_game, kpr},
    game::{Note, Record},
};
use encoding_rs::{KOI8_R, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use tempfile::TempDir;

use crate::support::{collection, good};

fn commented(mut record: Record, words: &str) -> Record {
    let end = record.game.present();
    record
        .game
        .annotate(end)
        .notes
        .push(Note::Comment(words.into()));
    record
}

type Encode = fn(&str) -> Vec<u8>;

/// Each with a name that it can spell, and its byte order mark.
const ENCODINGS: [(&str, &[u8], Encode); 8] = [
    ("Kráľ", b"", |text| UTF_8.encode(text).0.into()),
    ("Kráľ", b"\xef\xbb\xbf", |text| {
        UTF_8.encode(text).0.into()
    }),
    ("Kráľ Kováč", b"", |text| {
        WINDOWS_1250.encode(text).0.into()
    }),
    ("Françoise", b"", |text| WINDOWS_1252.encode(text).0.into()),
    ("Иванов", b"", |text| {
        WINDOWS_1251.encode(text).0.into()
    }),
    ("Иванов Петров", b"", |text| {
        KOI8_R.encode(text).0.into()
    }),
    ("Kráľ ਊ", b"\xff\xfe", |text| {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }),
    ("Kráľ", b"", |text| {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    }),
];

#[test]
fn the_other_games_keep_their_bytes_in_every_encoding_and_with_every_line_end() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("club.pdn");
    for ((name, mark, encode), line_end) in ENCODINGS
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
        let parts = texts.map(|text| encode(&text));
        let original = [mark, &parts.concat()].concat();
        for words in ["plain", name, "Ťažká voľba, думай → 1½"] {
            for index in 0..=3 {
                let case = format!("{name} {mark:?} {line_end:?} {words} {index}");
                fs::write(&path, &original).unwrap();
                let games = collection(original.clone());
                let record = commented(games.read(index % 3, None).record, words);
                let place = file_game(&path, &record, (index < 3).then(|| games.place(index)))
                    .expect(&case);

                let bytes = fs::read(&path).unwrap();
                assert!(
                    bytes.starts_with(&[mark, &parts[..2 * index].concat()].concat()),
                    "{case}"
                );
                assert!(
                    bytes.ends_with(&parts.get(2 * index + 1..).unwrap_or_default().concat()),
                    "{case}"
                );
                let games = collection(bytes);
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
        file_game(&path, &record, None).unwrap();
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
        let cause = file_game(&path, &record, None).unwrap_err();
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
