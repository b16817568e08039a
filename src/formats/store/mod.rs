//! The autosave and the recent games, kept in one folder.

mod folder;
mod recent;
mod slot;

pub use folder::{Restored, SetAside, Store};
