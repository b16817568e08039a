//! The board widget, which shows a scene and reports input, and still pictures of boards.

mod animation;
mod compose;
pub mod diagram;
mod input;
mod layout;
mod marks;
mod painter;
mod pieces;
pub mod print;
mod shapes;
mod sprites;
mod style;
mod texture;
pub mod theme;
mod touch;
mod wheel;
mod widget;

pub use input::add_controllers;
pub use style::{REDUCED_MOTION, Style};
pub use widget::Board;
