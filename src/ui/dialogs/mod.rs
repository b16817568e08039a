//! The other windows. Each is built when it is asked for, so none costs anything at start-up.

pub mod chooser;
pub mod details;
mod game_filter;
pub mod game_list;
mod leak_check;
pub mod learn;
pub mod messages;
pub mod new_game;
pub mod notes;
mod opponents;
mod parts;
pub mod preferences;
pub mod questions;
pub mod recent;
pub mod rules;
pub mod shortcuts;
