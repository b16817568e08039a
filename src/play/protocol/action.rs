//! What a button, a menu item or a key can ask for.

use enum_iterator::Sequence;
use strum::IntoStaticStr;

use crate::play::{
    collection::CollectionAction,
    learn::LearnAction,
    modes::{BoardAction, ModeAction, analysis::AnalysisAction, game::GameAction},
    remote::RemoteAction,
    storage::StorageAction,
    worksheet::WorksheetAction,
};

/// Each feature has an enum of its own, and matches it exhaustively.
///
/// A variant's name in kebab case is the name of its GAction: `SaveAs` is `win.save-as`. Those
/// names are a public interface, so a variant that is renamed needs `#[strum(serialize = "…")]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Sequence, IntoStaticStr, derive_more::From)]
#[strum(serialize_all = "kebab-case")]
pub enum Action {
    #[strum(transparent)]
    #[from(forward)]
    Mode(ModeAction),
    #[strum(transparent)]
    #[from]
    Storage(StorageAction),
    #[strum(transparent)]
    #[from]
    Collection(CollectionAction),
    #[strum(transparent)]
    #[from]
    Learn(LearnAction),
    #[strum(transparent)]
    #[from]
    Worksheet(WorksheetAction),
    #[strum(transparent)]
    #[from]
    Remote(RemoteAction),
    /// Stops the job that the progress bar shows.
    Cancel,
    #[strum(serialize = "recent-games")]
    MyGames,
    SolveEndings,
    ResetScore,
}

impl Action {
    /// Whether it has a state, which a toggle button or a check mark shows.
    pub fn is_toggle(self) -> bool {
        matches!(
            self,
            Self::Mode(
                ModeAction::Board(BoardAction::Huff)
                    | ModeAction::Game(GameAction::Pause)
                    | ModeAction::Analysis(
                        AnalysisAction::Analyse
                            | AnalysisAction::LiveAnalysis
                            | AnalysisAction::CollectionMoves
                            | AnalysisAction::Pen
                            | AnalysisAction::Diagram
                    )
            )
        )
    }
}
