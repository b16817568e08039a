//! Migration for the collections that Dáma 2.0 wrote games into.

use std::ops::Range;

use encoding_rs::{Encoding, IBM866, ISO_8859_2, KOI8_U, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

/// An autosave of 2.0 knows its game in a collection by the text that one of these gave.
pub static FORMER_CODE_PAGES: [&Encoding; 6] = [
    WINDOWS_1250,
    WINDOWS_1252,
    WINDOWS_1251,
    ISO_8859_2,
    KOI8_U,
    IBM866,
];

/// Where a file in a code page holds games that 2.0 added as UTF-8, because the code page lacked
/// one of their letters. Such a game has lines of its own, names its GameType and ends with `*`.
pub fn utf8_games(bytes: &[u8]) -> Vec<Range<usize>> {
    let mut end = 0;
    let games = bytes.utf8_chunks().filter_map(|chunk| {
        let (start, text) = (end, chunk.valid());
        end += text.len() + chunk.invalid().len();
        let first = if start == 0 {
            0
        } else {
            text.find(['\r', '\n'])?
        };
        let games = text.get(first..text.rfind('*')?)?;
        let is_ours = !games.is_ascii() && games.contains("[GameType \"");
        is_ours.then(|| start + first..start + first + games.len())
    });
    games.collect()
}
