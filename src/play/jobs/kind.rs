//! What a job is for, which decides how it is shown and whether quitting waits for it.

/// Of several jobs with a progress bar, the first in this order is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum JobKind {
    Loading,
    /// Lists all the games of a file, of which some are shown already.
    ReadingCollection,
    RereadingCollection,
    Indexing,
    ReadingBook,
    Review,
    LoadingTables,
    /// Builds the tables that a player has asked for.
    BuildingTables,
    Computer,
    Hint,
    /// Judges a player's try at a better turn, or at a puzzle.
    JudgingAttempt,
    /// Asks the tables how the game stands.
    ProbingTables,
    Analysis,
    LookingUpPosition,
    ListingMyGames,
    ReadingSecret,
    StoringSecret,
    FindingPuzzle,
    StoringProgress,
    SolvingTask,
    StoringWorksheet,
    Saving,
    SavingCollection,
    KeepingGame,
    DeletingGames,
    FindingEdits,
    StoringDeletions,
    Autosaving,
    StoringScores,
    ConfirmingStart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobPolicy {
    /// It has a progress bar and a Cancel button.
    ShowProgress(ProgressLabel),
    Silent,
    /// It stores something, or finds what is to be stored, so quitting waits for it.
    MustFinish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProgressLabel {
    Reading,
    Searching,
    Reviewing,
    Solving,
}

impl JobKind {
    /// Such jobs run one at a time, so that each finds what the last has written.
    pub fn uses_my_games(self) -> bool {
        matches!(
            self,
            Self::ListingMyGames
                | Self::SavingCollection
                | Self::KeepingGame
                | Self::DeletingGames
                | Self::FindingEdits
        )
    }

    pub fn policy(self) -> JobPolicy {
        match self {
            Self::Loading | Self::ReadingCollection | Self::ReadingBook => {
                JobPolicy::ShowProgress(ProgressLabel::Reading)
            }
            Self::Indexing => JobPolicy::ShowProgress(ProgressLabel::Searching),
            Self::Review => JobPolicy::ShowProgress(ProgressLabel::Reviewing),
            Self::LoadingTables | Self::BuildingTables => {
                JobPolicy::ShowProgress(ProgressLabel::Solving)
            }
            Self::Computer
            | Self::Hint
            | Self::JudgingAttempt
            | Self::ProbingTables
            | Self::Analysis
            | Self::LookingUpPosition
            | Self::RereadingCollection
            | Self::ListingMyGames => JobPolicy::Silent,
            Self::FindingPuzzle
            | Self::ReadingSecret
            | Self::StoringSecret
            | Self::StoringProgress
            | Self::SolvingTask
            | Self::StoringWorksheet
            | Self::Saving
            | Self::SavingCollection
            | Self::KeepingGame
            | Self::DeletingGames
            | Self::FindingEdits
            | Self::StoringDeletions
            | Self::Autosaving
            | Self::StoringScores
            | Self::ConfirmingStart => JobPolicy::MustFinish,
        }
    }
}
