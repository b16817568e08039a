//! Learn, apart from the board: what there is to choose from, what comes next, and who has done what.

mod catalogue;
mod tutor;

pub use catalogue::{Catalogue, Choice, Pick, Place, Source};
pub use tutor::Tutor;
