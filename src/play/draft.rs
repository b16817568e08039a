//! An edit on its way through a dialog.

use super::document::{Document, Edition};
use crate::{
    engine::review::Finding,
    formats::pdn::Details,
    game::{Annotation, NodeId},
};

/// It holds only for the game that it was begun in.
#[derive(Clone, Debug)]
pub struct Draft<T> {
    pub content: T,
    pub(super) edition: Edition,
}

impl<T> Draft<T> {
    pub(super) fn new(content: T, document: &Document) -> Self {
        Self {
            content,
            edition: document.edition(),
        }
    }

    pub fn with(&self, edit: Edit) -> Draft<Edit> {
        Draft {
            content: edit,
            edition: self.edition,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Edit {
    Notes(NodeId, Annotation),
    Details(Details),
    /// Each with its words in the user's language.
    Findings(Vec<(Finding, String)>),
}
