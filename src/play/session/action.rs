//! The actions that only move the cursor.

use enum_iterator::Sequence;
use strum::IntoStaticStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Sequence, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum NavigationAction {
    FirstPosition,
    PreviousPosition,
    NextPosition,
    PresentPosition,
    EnterVariation,
    LeaveVariation,
    PreviousVariation,
    NextVariation,
}
