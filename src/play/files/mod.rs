//! The document's fate: how a game gets onto the board, into a file, and into the autosave.

mod autosaver;
mod explorer;
mod keeper;
mod library;
pub mod opener;
mod orders;
mod replacer;
mod saver;
mod shelf;

pub use keeper::Keeper;
pub use library::Library;
pub use orders::{Content, Export, Incoming, RecentGame, SaveOrder, Studied};
