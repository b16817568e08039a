//! The main window, and what it does for the app.

mod header;
mod layout;
pub mod menu;
mod modal_tracker;
mod notifier;
mod plan;
mod printing;
mod requests;
mod size;
mod widget;

pub use widget::Window;
