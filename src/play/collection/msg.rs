//! What a person does in the list of a collection, and the orders to write its file.

use std::path::PathBuf;

use super::{GameSource, Selection};
use crate::{
    formats::OnConflict,
    play::{print::Destination, session::ContentVersion},
};

#[derive(Debug)]
pub enum CollectionMsg {
    /// They leave the file at the next Save.
    Delete(Selection),
    /// Takes back their edits and their deletion.
    Discard(Selection),
    DiscardAnyway(Selection),
    Export(Selection, PathBuf),
    Print(Selection, Destination),
    /// Adds the games in these files to the open collection.
    AddFiles(Vec<PathBuf>),
    /// The user has answered what this order asked about.
    Write(CollectionOrder),
}

#[derive(Clone, Debug)]
pub struct CollectionOrder {
    pub path: PathBuf,
    /// The user has agreed that the whole file becomes UTF-8.
    pub converts: bool,
    pub on_conflict: OnConflict,
    pub(super) purpose: Purpose,
}

#[derive(Clone, Debug)]
pub enum Purpose {
    /// Writes all unsaved changes, as they are when its turn comes.
    Save,
    /// The same for a collection that was at this path, and is no longer.
    Move(PathBuf),
    /// With the version of the game on the board, if the collection is to be that game's own.
    Add(GameSource, Option<ContentVersion>),
}

impl CollectionOrder {
    pub(super) fn new(path: PathBuf, purpose: Purpose) -> Self {
        Self {
            path,
            converts: false,
            on_conflict: OnConflict::Refuse,
            purpose,
        }
    }

    /// The path under which the collection's games and changes are known.
    pub(super) fn known_as(&self) -> &PathBuf {
        match &self.purpose {
            Purpose::Move(former) => former,
            Purpose::Save | Purpose::Add(..) => &self.path,
        }
    }
}
