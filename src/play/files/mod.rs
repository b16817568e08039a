//! The document's fate: how a game gets onto the board, into a file, and into the autosave.

mod autosaver;
mod opener;
mod orders;
mod replacer;
mod saver;

pub use autosaver::Autosaver;
pub use opener::Opener;
pub use orders::{Content, Export, Incoming, RecentGame, SaveOrder};
pub use replacer::Replacer;
pub use saver::Saver;
