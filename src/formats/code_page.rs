//! Chooses the code page of a file that is not Unicode.
//!
//! A game file may have a single accented name, which is too little for a statistical detector. So
//! each likely code page is tried, and the one whose words are the least odd wins.

use std::borrow::Cow;

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, IBM866, ISO_8859_2, KOI8_U, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use super::plausibility::oddness;

const MOST_LINES: usize = 2000;
const LONGEST_LINE: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Region {
    Central,
    Western,
    Cyrillic,
}

/// Each with how much rarer it is in game files. Of equals, the first wins.
static PAGES: [(&Encoding, Region, u32); 6] = [
    (WINDOWS_1250, Region::Central, 0),
    (WINDOWS_1252, Region::Western, 0),
    (WINDOWS_1251, Region::Cyrillic, 0),
    (ISO_8859_2, Region::Central, 4),
    (KOI8_U, Region::Cyrillic, 4),
    (IBM866, Region::Cyrillic, 4),
];

pub fn guess(bytes: &[u8]) -> &'static Encoding {
    let lines = bytes.split(|&byte| matches!(byte, b'\n' | b'\r'));
    let lines = lines.filter(|line| !line.is_ascii() && !may_be_utf8(line));
    let sample = lines
        .take(MOST_LINES)
        .map(accented_part)
        .collect::<Vec<_>>()
        .join(&b'\n');

    let mut detector = EncodingDetector::new();
    detector.feed(&sample, true);
    let detected = detector.guess(None, false);
    let (by_rules, by_language) = (region_of_rules(bytes), region_of_language());
    let cost = |&&(page, region, rarity): &&(&'static Encoding, Region, u32)| {
        let against = |hint: Option<Region>| u32::from(hint.is_some_and(|hint| hint != region));
        // Only the detector knows which Cyrillic letters are common.
        let is_undetected = region == Region::Cyrillic && page != detected;
        oddness(&page.decode(&sample).0)
            + rarity
            + 2 * against(by_rules)
            + against(by_language)
            + if is_undetected { 5 } else { 0 }
    };
    PAGES
        .iter()
        .min_by_key(cost)
        .map_or(WINDOWS_1250, |&(page, ..)| page)
}

/// A few broken bytes should not garble a line.
fn may_be_utf8(line: &[u8]) -> bool {
    let (mut whole, mut broken) = (0, 0);
    for chunk in line.utf8_chunks() {
        whole += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += chunk.invalid().len();
    }
    whole > broken
}

/// Games from several sources may share a file, so any line of it may be UTF-8.
pub fn decode_line<'a>(page: &'static Encoding, line: &'a [u8]) -> Cow<'a, str> {
    let decode = |bytes| page.decode_without_bom_handling(bytes).0;
    let is_less_odd_as_utf8 =
        |part| oddness(&String::from_utf8_lossy(part)) <= oddness(&decode(part));
    if !line.is_ascii() && may_be_utf8(line) && is_less_odd_as_utf8(accented_part(line)) {
        String::from_utf8_lossy(line)
    } else {
        decode(line)
    }
}

/// From a little before the first byte that is not ASCII, for a line may be a whole file.
fn accented_part(line: &[u8]) -> &[u8] {
    let first = line.iter().position(|byte| !byte.is_ascii()).unwrap_or(0);
    let part = &line[first.saturating_sub(40)..];
    &part[..part.len().min(LONGEST_LINE)]
}

/// Where the kind of draughts that the file names is mostly played.
fn region_of_rules(bytes: &[u8]) -> Option<Region> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]);
    let (_, game_type) = head.split_once("[GameType")?;
    match game_type.trim_start_matches([' ', '"']).get(..2)? {
        "29" => Some(Region::Central),
        "25" => Some(Region::Cyrillic),
        "20" | "21" | "22" | "23" | "24" | "26" | "28" => Some(Region::Western),
        _ => None,
    }
}

/// English says nothing, because people everywhere run their computers in it.
fn region_of_language() -> Option<Region> {
    let values = ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"]
        .map(|name| std::env::var(name).unwrap_or_default());
    match values.iter().find(|value| !value.is_empty())?.get(..2)? {
        "sk" | "cs" | "pl" | "hu" | "sl" | "hr" | "ro" => Some(Region::Central),
        "nl" | "fr" | "it" | "es" | "pt" | "da" | "sv" | "nb" => Some(Region::Western),
        "ru" | "uk" | "be" | "bg" => Some(Region::Cyrillic),
        _ => None,
    }
}
