//! A game goes into a collection, and no byte around it changes.

use std::fs;

use dama::{
    formats::{Decoding, FileError, Filing, SaveError, file_game, kpr, read_text},
    game::{Note, Record},
};
use encoding_rs::{
    Encoding, KOI8_R, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252,
};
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
                let mut filing = Filing {
                    place,
                    encoding: Some(encoding),
                    converts: false,
                };
                let mut parts = parts.clone();
                if words == FOREIGN && encoding.is_single_byte() {
                    let refusal = file_game(&path, &record, filing);
                    assert!(
                        matches!(refusal, Err(SaveError::NeedsUtf8(own)) if own == encoding),
                        "{case}"
                    );
                    assert_eq!(fs::read(&path).unwrap(), original, "{case}");
                    (filing.converts, parts) = (true, texts.clone().map(String::into_bytes));
                }
                let place = file_game(&path, &record, filing)
                    .expect(&case)
                    .place
                    .unwrap();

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
        file_game(&path, &record, Filing::default()).unwrap();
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
        let cause = file_game(&path, &record, Filing::default()).unwrap_err();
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
    let refusal = file_game(&path, &record, Filing::default());
    assert!(
        matches!(refusal, Err(SaveError::NeedsUtf8(own)) if own == WINDOWS_1252),
        "{refusal:?}"
    );
    assert_eq!(fs::read(&path).unwrap(), original);
}
