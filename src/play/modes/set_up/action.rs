//! The actions of setting up.

use enum_iterator::Sequence;
use strum::IntoStaticStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Sequence, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum SetUpAction {
    ClearBoard,
    ResetBoard,
    PlayPosition,
}
