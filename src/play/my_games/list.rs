//! My Games as a list that can be searched.

use std::path::PathBuf;

use crate::{
    formats::{
        folded,
        store::{StoredGame, StoredGames},
    },
    play::session::Name,
    rules::ByColor,
};

#[derive(Debug)]
pub struct MyGamesList {
    /// The unfinished games first, and within each kind the last to be changed.
    pub games: Vec<StoredGame>,
    pub unreadable: Vec<PathBuf>,
}

impl MyGamesList {
    pub(super) fn new(mut stored: StoredGames) -> Self {
        stored
            .games
            .sort_by_key(|game| game.outline.result.is_some());
        Self {
            games: stored.games,
            unreadable: stored.unreadable,
        }
    }

    pub fn names(&self, index: usize) -> ByColor<Name> {
        let outline = &self.games[index].outline;
        ByColor::from_fn(|color| Name::new(color, &outline.names, outline.partner))
    }

    /// The games whose players, date and file have all these words, whatever their case and accents.
    /// `shown` gives a name as the list shows it.
    pub fn matching(&self, words: &str, shown: impl Fn(&Name) -> String) -> Vec<usize> {
        let words = folded(words);
        let has_words = |&index: &usize| {
            let (names, outline) = (self.names(index), &self.games[index].outline);
            let file = outline.file.as_ref().and_then(|file| file.file_name());
            let (white, black) = (shown(&names.white), shown(&names.black));
            let (date, file) = (&outline.date, file.unwrap_or_default().display());
            let text = folded(&format!("{white} {black} {date} {file}"));
            words.split_whitespace().all(|word| text.contains(word))
        };
        let all = 0..self.games.len();
        all.filter(|index| words.is_empty() || has_words(index))
            .collect()
    }
}
