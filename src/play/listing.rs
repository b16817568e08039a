//! The games of a PDN file, as a list that can be searched.

use std::{fmt, path::PathBuf};

use rayon::prelude::*;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{
    formats::{
        Fingerprint,
        pdn::{Collection, Summary},
    },
    progress::Progress,
};

pub struct Listing {
    pub games: Collection,
    /// `None` for pasted text.
    pub file: Option<(PathBuf, Fingerprint)>,
    /// Each game's summary, and the same as searchable text.
    entries: Vec<(Summary, String)>,
}

/// Where the user left the list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bookmark {
    pub query: String,
    pub game: Option<usize>,
}

impl fmt::Debug for Listing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} games of {:?}", self.games.count(), self.file)
    }
}

impl Listing {
    /// Slow for a large file, so a job makes it. It is the second half of that job's progress.
    pub(super) fn new(
        games: Collection,
        file: Option<(PathBuf, Fingerprint)>,
        progress: &Progress,
    ) -> Self {
        progress.begin(2 * games.count());
        progress.advance(games.count());
        let entry = |index| {
            if progress.is_cancelled() {
                return Default::default();
            }
            let summary = games.summary(index);
            progress.advance(1);
            let Summary {
                players: [first, second],
                event,
                date,
                result,
            } = &summary;
            let dotted_date = date.replace('-', ".");
            let searchable = folded(&format!(
                "{first} {second} {event} {date} {dotted_date} {result}"
            ));
            (summary, searchable)
        };
        let entries = (0..games.count()).into_par_iter().map(entry).collect();
        Self {
            games,
            file,
            entries,
        }
    }

    pub fn summary(&self, index: usize) -> &Summary {
        &self.entries[index].0
    }

    /// The games that have every word of the query.
    pub fn matching(&self, query: &str) -> Vec<usize> {
        let query = folded(query);
        let matches = |&index: &usize| {
            let (_, searchable) = &self.entries[index];
            query
                .split_whitespace()
                .all(|word| searchable.contains(word))
        };
        (0..self.entries.len()).filter(matches).collect()
    }
}

/// Lower case and without accents, so that "novak" finds Novák.
fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let letters = text.nfkd().filter(|&c| !is_combining_mark(c));
    letters.flat_map(char::to_lowercase).collect()
}
