//! Which part of the app an action belongs to.

use crate::play::protocol::Action;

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

impl Action {
    pub(in crate::play) fn owner(self) -> Owner {
        match self {
            Self::RecentGames
            | Self::PlayAgain
            | Self::Save
            | Self::SaveAs
            | Self::ExportPdn
            | Self::ExportPng
            | Self::ExportSvg
            | Self::AddToCollection
            | Self::CopyGame
            | Self::CopyPosition
            | Self::BackToStudy => Owner::Keeper,
            Self::GameList | Self::PreviousGame | Self::NextGame | Self::FindPosition => {
                Owner::Library
            }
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
    pub(in crate::play) fn needs_no_game(self) -> bool {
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
