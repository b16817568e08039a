//! The worksheet's dialog: its title and tasks, and saving, opening and printing it.

mod dialog;
mod row;

pub use dialog::{WorksheetDialog, show};
