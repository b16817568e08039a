//! All that is shown, as plain data, and the parts of it that several features share.

pub mod board;
mod data;
pub mod history;
mod rows;
mod scene;
mod sentence;
mod sources;
pub mod status;

pub use data::{BottomBar, Card, Graph, Panel, SetUpControls, Title, View};
pub use rows::{Cell, Row, RowNote, Rows, Step};
pub use scene::{Arrow, ArrowKind, Mark, Scene};
pub use sentence::{Evaluation, Heading, Sentence, Tone};
pub use sources::Sources;
pub use status::is_secret;
