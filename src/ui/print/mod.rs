//! Games and worksheets on paper and as PDF. Only `output::print` needs a display.
//!
//! `text` breaks words into lines, `flow` places lines and diagrams in columns and on pages, and
//! `game` and `worksheet` say what a page has. All lengths are in points.

pub mod command;
mod flow;
mod game;
mod notation;
mod output;
mod text;
mod worksheet;

pub use output::Printout;
