//! The actions whose meaning depends on the mode.

use enum_iterator::Sequence;
use strum::IntoStaticStr;

use super::{analysis::AnalysisAction, game::GameAction, set_up::SetUpAction};
use crate::play::{review::ReviewAction, session::NavigationAction};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Sequence, IntoStaticStr, derive_more::From)]
pub enum ModeAction {
    #[strum(transparent)]
    Board(BoardAction),
    #[strum(transparent)]
    Navigation(NavigationAction),
    #[strum(transparent)]
    Tell(TellAction),
    #[strum(transparent)]
    Common(CommonAction),
    #[strum(transparent)]
    Game(GameAction),
    #[strum(transparent)]
    Analysis(AnalysisAction),
    #[strum(transparent)]
    SetUp(SetUpAction),
    #[strum(transparent)]
    Review(ReviewAction),
}

/// Each mode has its own meaning for these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Sequence, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum BoardAction {
    FinishMove,
    TakeBack,
    Huff,
    Draw,
    Undo,
    Redo,
    Hint,
}

/// What a player can ask to hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Sequence, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum TellAction {
    TellLastMove,
    TellClocks,
    TellOwnPieces,
    TellOtherPieces,
    TellMoves,
}

/// These mean the same in a game and on the analysis board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Sequence, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum CommonAction {
    SetUp,
    EditDetails,
    PlayFromHere,
}
