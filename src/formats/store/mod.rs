//! The autosave, the recent games and the scores, kept in one folder.

mod folder;
mod people;
mod recent;
mod slot;

pub use folder::{Restored, SetAside, Store};
pub use people::{Change, People, Player, Score};
