//! Work for another thread. A job always ends with an answer: a panic comes back as an error.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use super::{Answer, Work};
use crate::{
    formats::{Fingerprint, SaveError},
    progress::Progress,
};

/// What a job is for. At most one of each kind runs at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobKind {
    Partner,
    Hint,
    Review,
    /// Judges a player's try at a better turn, or at a puzzle.
    Attempt,
    /// Looks for the puzzle in a mistake.
    FindingPuzzle,
    ReadingBook,
    /// Reads and writes what has been learnt.
    Learning,
    /// Asks the tables how the game stands.
    Verdict,
    Analysis,
    Tables,
    /// Builds the tables that a player has asked for.
    FivePieces,
    Loading,
    /// Lists all the games of a file, of which some are shown already.
    ReadingCollection,
    Indexing,
    Exploring,
    ListingRecent,
    Saving,
    BackingUp,
    Autosaving,
    Scoring,
    Housekeeping,
}

/// What a panic said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash(pub String);

#[derive(Debug)]
pub struct Job {
    pub task: JobKind,
    pub work: Work,
    pub(in crate::play) ticket: u64,
    pub(in crate::play) progress: Arc<Progress>,
}

#[derive(Debug)]
pub struct Finished {
    pub(in crate::play) ticket: u64,
    pub(in crate::play) result: Result<Answer, Crash>,
}

impl Job {
    pub fn run(self) -> Finished {
        self.run_with(Work::perform)
    }

    /// Lets a test do the work in its own way.
    pub fn run_with(self, perform: impl FnOnce(Work, &Progress) -> Answer) -> Finished {
        let Self {
            work,
            ticket,
            progress,
            ..
        } = self;
        let result = catch_unwind(AssertUnwindSafe(|| perform(work, &progress)));
        let result = result.map_err(|panic| {
            let literal = panic.downcast_ref::<&str>().map(|&text| text.to_owned());
            Crash(
                literal
                    .or_else(|| panic.downcast_ref().cloned())
                    .unwrap_or_default(),
            )
        });
        Finished { ticket, result }
    }

    pub fn is_cancelled(&self) -> bool {
        self.progress.is_cancelled()
    }
}

/// How a job that writes has ended. A crash is one more way to fail.
pub fn written(result: Result<Answer, Crash>) -> Result<Option<Fingerprint>, SaveError> {
    match result {
        Ok(Answer::Written(result)) => result,
        Ok(_) => Err(SaveError::Crashed(String::new())),
        Err(Crash(words)) => Err(SaveError::Crashed(words)),
    }
}
