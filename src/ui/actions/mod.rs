//! The `win.` actions, their keys and their buttons.

pub mod buttons;
mod install;
pub mod keys;

pub use install::{ACTIONS, APP_KEYS, Target, install, is_bare};
