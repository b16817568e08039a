//! Opening, saving and autosaving.

mod autosaver;
pub mod opener;
mod orders;
mod replacer;
mod saver;
mod state;

pub use autosaver::Autosaver;
pub use orders::{AnalysisLink, Content, Export, IncomingGame, RecentGame, SaveOrder};
pub use replacer::Replacer;
pub use saver::Saver;
pub use state::Storage;
