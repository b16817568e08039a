//! The `win.` actions, their keys and their buttons.

mod action;
pub mod buttons;
pub mod keys;
pub mod shortcuts;

pub use action::{AnyAction, WindowAction, install};
