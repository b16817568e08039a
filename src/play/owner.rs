//! Which part of the app an action belongs to, and which gets the answer of a job.

use super::{Action, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Activity,
    Endgames,
    /// The library must have a collection, whose moves the activity shows.
    Explorer,
    Keeper,
    Library,
    Outbox,
    Scorekeeper,
    Tutor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipient {
    Activity,
    Endgames,
    Hint,
    Keeper,
    Library,
    Review,
    Scorekeeper,
    Tutor,
}

impl Action {
    pub(super) fn owner(self) -> Owner {
        match self {
            Self::PlayAgain
            | Self::Save
            | Self::SaveAs
            | Self::ExportPdn
            | Self::ExportPng
            | Self::ExportSvg
            | Self::AddToCollection
            | Self::CopyGame
            | Self::CopyPosition
            | Self::BackToStudy => Owner::Keeper,
            Self::RecentGames
            | Self::GameList
            | Self::PreviousGame
            | Self::NextGame
            | Self::FindPosition => Owner::Library,
            Self::Learn | Self::KeepPuzzle | Self::ForgetPuzzle | Self::SolveProblem => {
                Owner::Tutor
            }
            Self::CollectionMoves => Owner::Explorer,
            Self::Cancel => Owner::Outbox,
            Self::ResetScore => Owner::Scorekeeper,
            Self::SolveEndings => Owner::Endgames,
            _ => Owner::Activity,
        }
    }

    /// Whether it can be used while a lesson or a puzzle hides the game.
    pub(super) fn needs_no_game(self) -> bool {
        matches!(self.owner(), Owner::Activity | Owner::Outbox)
            || matches!(
                self,
                Self::Learn
                    | Self::ForgetPuzzle
                    | Self::RecentGames
                    | Self::GameList
                    | Self::CopyPosition
                    | Self::ExportPng
                    | Self::ExportSvg
            )
    }
}

impl Task {
    pub(super) fn recipient(self) -> Recipient {
        match self {
            Self::Partner | Self::Attempt | Self::Verdict | Self::Analysis => Recipient::Activity,
            Self::Hint => Recipient::Hint,
            Self::Review => Recipient::Review,
            Self::Tables | Self::FivePieces => Recipient::Endgames,
            Self::Saving | Self::BackingUp | Self::Autosaving | Self::Housekeeping => {
                Recipient::Keeper
            }
            Self::Loading
            | Self::ListingRecent
            | Self::ReadingCollection
            | Self::Indexing
            | Self::Exploring => Recipient::Library,
            Self::Learning | Self::FindingPuzzle | Self::ReadingBook => Recipient::Tutor,
            Self::Scoring => Recipient::Scorekeeper,
        }
    }
}
