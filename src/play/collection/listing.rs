//! The games of a PDN file, as a list that can be searched.

use std::{fmt, path::PathBuf, sync::Arc};

use encoding_rs::Encoding;
use rayon::prelude::*;

use super::{Entry, Query};
use crate::{
    formats::{
        TextFile,
        pdn::{Collection, Summary},
    },
    progress::Progress,
    rules::RuleSet,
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
        let entry = |index| {
            progress.advance(1);
            if progress.is_cancelled() {
                Entry::default()
            } else {
                Entry::new(games.summary(index))
            }
        };
        let entries = (0..games.count()).into_par_iter().map(entry).collect();
        Self {
            games,
            file,

            entries,
        }
    }

    pub fn summary(&self, index: usize) -> &Summary {
        &self.entries[index].summary
    }

    pub fn matching(&self, query: &Query) -> Vec<usize> {
        query.apply(&self.entries)
    }

    /// The file's encoding, if it is not Unicode.
    pub fn assumed_encoding(&self) -> Option<&'static Encoding> {
        self.file.as_ref()?.assumed_encoding()
    }

    pub fn path(&self) -> Option<&PathBuf> {
        self.file.as_ref().map(|file| &file.path)
    }
}
