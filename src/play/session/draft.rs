//! An edit that is made in a dialog or the comment editor, tied to the game that it was begun in.

use super::{ContentVersion, Document};
use crate::{
    engine::review::WordedFinding,
    formats::pdn::Details,
    game::{Annotation, NodeId},
};

/// It holds only for the game that it was begun in.
#[derive(Clone, Debug)]
pub struct Draft<T> {
    pub content: T,
    pub(in crate::play) content_version: ContentVersion,
}

impl<T> Draft<T> {
    pub(in crate::play) fn new(content: T, document: &Document) -> Self {
        Self {
            content,
            content_version: document.content_version(),
        }
    }

    pub fn is_of_same_game(&self, other: &Self) -> bool {
        (self.content_version).is_of_same_game(other.content_version)
    }

    pub fn with(&self, edit: Edit) -> Draft<Edit> {
        Draft {
            content: edit,
            content_version: self.content_version,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Edit {
    Notes(NodeId, Annotation),
    Details(Details),
    Findings(Vec<WordedFinding>),
}
