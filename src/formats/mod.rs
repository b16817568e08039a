//! Game files: `.kpr`, PDN, and the games that Dáma keeps by itself.

mod code_page;
pub mod disk;
mod encoding;
mod error;
mod filing;
mod folding;
pub mod kpr;
pub mod limits;
mod opening;
mod origin;
pub mod pdn;
mod plausibility;
mod saving;
mod snapshot;
pub mod store;

pub use encoding::decode;
pub use error::{FileError, SaveError};
pub use filing::file_game;
pub use folding::folded;
pub use opening::{Contents, first_games, open, parse, read_noting_state};
pub use origin::{Fingerprint, Origin, Place};
pub use saving::{Expected, Format, save, save_as, save_picture};
pub use snapshot::{SetUpHistory, Snapshot};
