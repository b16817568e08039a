//! Which part of the app an action belongs to, and which gets the answer of a job.

use super::{Action, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Activity,
    Endgames,
    Keeper,
    Library,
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
            Self::ResetScore => Owner::Scorekeeper,
            Self::SolveEndings => Owner::Endgames,
            _ => Owner::Activity,
        }
    }

    /// Whether it can be used while a lesson or a puzzle hides the game.
    pub(super) fn needs_no_game(self) -> bool {
        self.owner() == Owner::Activity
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
    pub(super) fn owner(self) -> Owner {
        match self {
            Self::Partner
            | Self::Hint
            | Self::Review
            | Self::Attempt
            | Self::Verdict
            | Self::Analysis => Owner::Activity,
            Self::Tables | Self::FivePieces => Owner::Endgames,
            Self::Saving | Self::BackingUp | Self::Autosaving | Self::Housekeeping => Owner::Keeper,
            Self::Loading
            | Self::ListingRecent
            | Self::ReadingCollection
            | Self::Indexing
            | Self::Exploring => Owner::Library,
            Self::Learning | Self::FindingPuzzle | Self::ReadingBook => Owner::Tutor,
            Self::Scoring => Owner::Scorekeeper,
        }
    }
}
