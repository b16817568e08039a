//! Opening, saving and autosaving.

mod action;
mod autosaver;
mod jobs;
mod opener;
mod orders;
mod replacer;
mod saver;
mod state;

pub use action::StorageAction;
pub use autosaver::Autosaver;
pub use jobs::{Autosave, ConfirmStart, Loaded, OpenEntry, OpenText};
pub use opener::Opener;
pub use orders::{AnalysisLink, Content, Export, IncomingGame, Renderer, SaveOrder};
pub use replacer::Replacer;
pub use saver::Saver;
pub use state::Storage;
