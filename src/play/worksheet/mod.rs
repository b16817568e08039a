//! The worksheet that a coach is making: collecting positions, keeping it, saving and opening it.

mod action;
mod collect;
mod jobs;
mod state;

pub use action::{WorksheetAction, WorksheetMsg, WorksheetToOpen};
pub use jobs::MOST_OPENED_TASKS;
pub use state::Worksheets;
