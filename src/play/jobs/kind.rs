//! What a job is for, which decides how it is shown and whether quitting waits for it.

/// Of several jobs with a progress bar, the first in this order is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum JobKind {
    Loading,
    /// Lists all the games of a file, of which some are shown already.
    ReadingCollection,
    Indexing,
    ReadingBook,
    Review,
    Tables,
    /// Builds the tables that a player has asked for.
    FivePieces,
    Computer,
    Hint,
    /// Judges a player's try at a better turn, or at a puzzle.
    Attempt,
    /// Asks the tables how the game stands.
    Verdict,
    Analysis,
    LookingUp,
    ListingRecent,
    FindingPuzzle,
    Learning,
    Saving,
    BackingUp,
    Autosaving,
    Scoring,
    ConfirmingStart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobPolicy {
    /// It has a progress bar and a Cancel button.
    ShowProgress,
    Silent,
    /// It stores something, or finds what is to be stored, so quitting waits for it.
    MustFinish,
}

impl JobKind {
    pub fn policy(self) -> JobPolicy {
        match self {
            Self::Loading
            | Self::ReadingCollection
            | Self::Indexing
            | Self::ReadingBook
            | Self::Review
            | Self::Tables
            | Self::FivePieces => JobPolicy::ShowProgress,
            Self::Computer
            | Self::Hint
            | Self::Attempt
            | Self::Verdict
            | Self::Analysis
            | Self::LookingUp
            | Self::ListingRecent => JobPolicy::Silent,
            Self::FindingPuzzle
            | Self::Learning
            | Self::Saving
            | Self::BackingUp
            | Self::Autosaving
            | Self::Scoring
            | Self::ConfirmingStart => JobPolicy::MustFinish,
        }
    }
}
