//! The puzzles that Dáma carries. Each rule set's are read on first use.

use std::sync::OnceLock;

use super::puzzle::Puzzle;
use crate::rules::{CZECH, ENGLISH, INTERNATIONAL, RUSSIAN, RuleSet, SLOVAK};

pub static PUZZLE_RULES: [&RuleSet; 5] = [&SLOVAK, &CZECH, &ENGLISH, &RUSSIAN, &INTERNATIONAL];

const FILES: [&str; 5] = [
    include_str!("../../data/puzzles/slovak.jsonl"),
    include_str!("../../data/puzzles/czech.jsonl"),
    include_str!("../../data/puzzles/english.jsonl"),
    include_str!("../../data/puzzles/russian.jsonl"),
    include_str!("../../data/puzzles/international.jsonl"),
];

/// The easiest first. Some rule sets have none.
pub fn built_in(set: &RuleSet) -> &'static [Puzzle] {
    static PUZZLES: [OnceLock<Vec<Puzzle>>; 5] = [const { OnceLock::new() }; 5];
    let Some(place) = PUZZLE_RULES.iter().position(|&known| known == set) else {
        return &[];
    };
    let read = |line| Puzzle::from_entry(&serde_json::from_str(line).ok()?);
    PUZZLES[place].get_or_init(|| FILES[place].lines().filter_map(read).collect())
}
