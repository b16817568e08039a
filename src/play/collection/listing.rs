//! The games of a PDN file, as a list that can be searched.

use std::{fmt, path::PathBuf, sync::Arc};

use encoding_rs::Encoding;
use rayon::prelude::*;

use super::{Entry, Marks, Query};
use crate::{
    formats::{
        Place, TextFile,
        pdn::{Collection, Summary},
    },
    game::{Game, Record},
    progress::Progress,
    rules::{RuleSet, Rules},
};

pub struct Listing {
    pub games: Collection,
    /// `None` for pasted text.
    pub file: Option<TextFile>,
    entries: Vec<Entry>,
}

/// One game of a listing, to be read under this rule set where several fit.
#[derive(Clone, Debug)]
pub struct ListedGame {
    pub listing: Arc<Listing>,
    pub index: usize,
    pub set: Option<&'static RuleSet>,
}

/// Some games of a listing. With no indices it is all of them.
#[derive(Clone, Debug)]
pub struct Selection {
    pub listing: Arc<Listing>,
    pub indices: Option<Vec<usize>>,
}

impl Selection {
    pub fn indices(&self) -> Vec<usize> {
        let all = 0..self.listing.games.count();
        match &self.indices {
            Some(indices) => indices
                .iter()
                .copied()
                .filter(|index| all.contains(index))
                .collect(),
            None => all.collect(),
        }
    }
}

/// Where the user left the list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bookmark {
    pub query: Query,
    pub game: Option<usize>,
}

impl fmt::Debug for Listing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} games of {:?}", self.games.count(), self.file)
    }
}

impl Listing {
    /// Slow for a large file, so a job makes it. It is the second half of that job's progress.
    pub(in crate::play) fn new(
        games: Collection,
        file: Option<TextFile>,
        progress: &Progress,
    ) -> Self {
        progress.begin(2 * games.count());
        progress.advance(games.count());
        let unread = Summary::of(&Record::new(Game::new(Rules::default())));
        let entry = |index| {
            progress.advance(1);
            Entry::new(match progress.is_cancelled() {
                true => unread.clone(),
                false => games.summary(index),
            })
        };
        let entries = (0..games.count()).into_par_iter().map(entry).collect();
        Self {
            games,
            file,
            entries,
        }
    }

    fn entry<'a>(&'a self, index: usize, marks: &'a Marks) -> &'a Entry {
        marks.edited.get(&index).unwrap_or(&self.entries[index])
    }

    pub fn summary<'a>(&'a self, index: usize, marks: &'a Marks) -> &'a Summary {
        &self.entry(index, marks).summary
    }

    pub fn matching(&self, query: &Query, marks: &Marks) -> Vec<usize> {
        query.apply(self.entries.len(), |index| self.entry(index, marks))
    }

    /// Where a game of the file is in this listing.
    pub fn locate(&self, place: Place) -> Option<Place> {
        let index = self.games.locate(&[place])[0]?;
        Some(Place { index, ..place })
    }

    /// The file's encoding, if it is not Unicode.
    pub fn assumed_encoding(&self) -> Option<&'static Encoding> {
        self.file.as_ref()?.assumed_encoding()
    }

    pub fn path(&self) -> Option<&PathBuf> {
        self.file.as_ref().map(|file| &file.path)
    }
}
