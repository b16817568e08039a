//! All that is shown, as plain data. No widget works any of it out a second time.

mod board;
mod build;
mod debrief;
mod parts;
mod practice;
mod rows;
mod status;
mod study;

pub use build::{Sources, build};
pub use parts::{Card, Graph, Panel, SetUpControls, Strip, Title, View};
pub use rows::{Cell, Row, RowNote, Rows, Step};
pub use status::{Evaluation, Heading, Sentence, Tone};
pub use study::{Offered, StudyView, Suggestion};
