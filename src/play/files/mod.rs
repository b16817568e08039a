//! The document's fate: how a game gets onto the board, into a file, and into the autosave.

mod autosaver;
pub mod opener;
mod orders;
mod replacer;
mod saver;
mod shelf;

pub use autosaver::Autosaver;
pub use orders::{Content, Export, Incoming, RecentGame, SaveOrder, Studied};
pub use replacer::Replacer;
pub use saver::Saver;
pub use shelf::Shelf;
