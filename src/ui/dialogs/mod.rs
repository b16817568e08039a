//! The dialogs. Each is built when it opens and freed when it closes.

mod choices;
pub mod chooser;
pub mod details;
pub mod editor;
pub mod games;
mod leak_check;
pub mod learn;
pub mod messages;
mod modal;
pub mod new_game;
pub mod notes;
pub mod preferences;
pub mod questions;
pub mod rules;
pub mod shortcuts;
mod widgets;
