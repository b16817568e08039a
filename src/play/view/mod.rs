//! All that is shown, as plain data. No widget works any of it out a second time.

mod board;
mod build;
mod debrief;
mod game_match;
mod history;
mod parts;
mod practice;
mod rows;
mod sentence;
mod sources;
mod status;
mod study;
mod suggestions;

pub use build::build;
pub use parts::{Card, Graph, Panel, SetUpControls, Strip, Title, View};
pub use rows::{Cell, Row, RowNote, Rows, Step};
pub use sentence::{Evaluation, Heading, Sentence, Tone};
pub use sources::Sources;
pub use suggestions::{Offered, StudyView, Suggestion};
