//! The actions that only a game in play has.

use enum_iterator::Sequence;
use strum::IntoStaticStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Sequence, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum GameAction {
    AcceptDraw,
    DeclineDraw,
    AskReferee,
    AcceptProposal,
    PlayOn,
    Resign,
    Pause,
}
