//! The game on the board: its document, the cursor in it, and the move in hand.

mod action;
pub mod annotate;
mod clocks;
pub mod correct;
mod cursor;
mod document;
mod draft;
mod effects;
mod move_input;
mod navigation;
mod remote;
mod seat;
mod shown_review;
mod state;
pub mod typing;
mod undo_stack;

pub use action::NavigationAction;
pub use cursor::Cursor;
pub use document::{ContentVersion, Document, PresentVersion};
pub use draft::{Draft, Edit};
pub use move_input::{MoveInput, Reaction};
pub use seat::{Name, Seat};
pub use shown_review::ShownReview;
pub use state::Session;
pub use typing::TypedItem;
pub use undo_stack::{ParkedEdits, UndoDirection, UndoStack, UndoStep};
