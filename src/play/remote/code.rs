//! The code that one player reads to the other: a number from the server, and three words.

use std::{fmt, str::FromStr};

use itertools::Itertools;
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::formats::folded;

const WORDS: usize = 3;
/// In characters.
const LONGEST: usize = 200;
/// A word is never taken out of these, or an older Dáma's codes would be refused.
const LISTS: [(&str, &str); 2] = [
    ("en", include_str!("../../../data/words/en.txt")),
    ("sk", include_str!("../../../data/words/sk.txt")),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodeWords([&'static str; WORDS]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    pub number: u32,
    pub words: CodeWords,
}

/// What can be told of a mistyped code at once. Trying it would use the right one up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CodeError {
    NoNumber,
    UnknownWord(String),
    /// It has too few words, or too many.
    WordCount,
}

impl CodeWords {
    /// In English, if the language has no list. Nobody must be able to guess the seed.
    pub fn random(language: &str, seed: u64) -> Self {
        let (_, list) = (LISTS.iter().find(|(known, _)| *known == language)).unwrap_or(&LISTS[0]);
        let words: Vec<_> = list.split_whitespace().collect();
        let places = rand::seq::index::sample(&mut Pcg64::seed_from_u64(seed), words.len(), WORDS);
        Self(std::array::from_fn(|word| words[places.index(word)]))
    }

    /// The same however the words were typed.
    pub fn password(&self) -> String {
        self.0.iter().map(|word| folded(word)).join("-")
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.number, self.words.0.join(" "))
    }
}

/// Case, accents and whatever stands between the letters do not matter.
impl FromStr for Code {
    type Err = CodeError;

    fn from_str(typed: &str) -> Result<Self, CodeError> {
        if typed.chars().nth(LONGEST).is_some() {
            return Err(CodeError::WordCount);
        }
        let plain = folded(typed);
        let digits: String = plain.chars().filter(char::is_ascii_digit).collect();
        let number = digits.parse().ok().filter(|&number| number > 0);
        let number = number.ok_or(CodeError::NoNumber)?;
        let words =
            words_in(&plain.replace(|c: char| !c.is_alphabetic(), "")).ok_or_else(|| {
                let parts =
                    typed.split(|c: char| c.is_ascii() && !c.is_alphabetic() || c.is_whitespace());
                let mut unknown = parts.filter(|part| words_in(&folded(part)).is_none());
                CodeError::UnknownWord(unknown.next().unwrap_or(typed).into())
            })?;
        let words = words.try_into().map_err(|_| CodeError::WordCount)?;
        Ok(Self {
            number,
            words: CodeWords(words),
        })
    }
}

/// No word begins with another, so there is only one way to part the letters.
fn words_in(mut letters: &str) -> Option<Vec<&'static str>> {
    let mut words = Vec::new();
    while !letters.is_empty() {
        let mut known = LISTS.iter().flat_map(|(_, list)| list.split_whitespace());
        let (word, rest) =
            known.find_map(|word| Some((word, letters.strip_prefix(&folded(word))?)))?;
        words.push(word);
        letters = rest;
    }
    Some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_word_begins_with_another_or_differs_from_it_by_one_letter() {
        let all = LISTS.iter().flat_map(|(_, list)| list.split_whitespace());
        for (one, other) in all.map(folded).tuple_combinations() {
            let differing = one.chars().zip(other.chars()).filter(|(a, b)| a != b);
            let least = if one.len() == other.len() { 2 } else { 1 };
            assert!(differing.count() >= least, "{one} and {other}");
        }
        for (language, list) in LISTS {
            assert_eq!(list.split_whitespace().count(), 128, "{language}");
        }
    }
}
