//! Turns the core's values into translated text. A sentence is translated whole, except for
//! those of `engine::explanation`.

pub mod board;
pub mod card;
pub mod encodings;
pub mod errors;
pub mod learn;
pub mod new_game;
pub mod remarks;
pub mod remote;
pub mod review;
pub mod rules_page;
pub mod rulings;
pub mod status;
pub mod study;
pub mod worksheet;

mod format;
pub mod placeholders;

pub use format::*;
pub(super) use placeholders::{fill, tr};
