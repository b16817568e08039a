//! The Learn dialog: who is learning, the lessons, and the puzzles.

mod dialog;
mod gallery;
mod lessons;
mod tile;

pub use dialog::choose;
