//! What a person does in the list of My Games.

use std::path::PathBuf;

use crate::formats::EntryName;

#[derive(Debug)]
pub enum MyGamesMsg {
    Open(EntryName),
    Review(EntryName),
    Export(Vec<EntryName>, PathBuf),
    AddToCollection(Vec<EntryName>, PathBuf),
    Delete(Vec<EntryName>),
    /// Brings back the games that were deleted last.
    UndoDelete,
    /// The list has closed.
    Close,
}
