//! Game files: `.kpr`, PDN, and the games that Dáma keeps by itself.

mod collection_edit;
pub mod disk;
mod encoding;
mod error;
mod folding;
pub mod kpr;
pub mod limits;
mod meeting;
mod migration;
mod opening;
mod origin;
pub mod pdn;
mod saving;
mod snapshot;
pub mod store;
pub mod worksheet;

pub use collection_edit::{CollectionEdit, EditedCollection, OnConflict, edit_collection};
pub use encoding::{Decoding, decode};
pub use error::{FileError, SaveError};
pub use folding::folded;
pub use meeting::{Meeting, Proposition};
pub use opening::{Contents, TextFile, first_games, open, parse, read_text};
pub use origin::{Fingerprint, Origin, Place};
pub use saving::{Expected, Format, save, save_as, save_games, save_picture, save_worksheet};
pub use snapshot::{EntryName, LocalState, SetUpHistory, Snapshot};
