//! The actions of the open collection.

use enum_iterator::Sequence;
use strum::IntoStaticStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Sequence, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum CollectionAction {
    GameList,
    PreviousGame,
    NextGame,
    FindPosition,
    AddToCollection,
    SaveCollection,
    DiscardChanges,
}
