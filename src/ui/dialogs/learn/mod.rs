//! The Learn window: who is learning, the lessons, and the puzzles.

mod gallery;
mod lessons;
mod sheet;
mod tile;
mod window;
mod worksheet;

pub use window::choose;
