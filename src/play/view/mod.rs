//! All that is shown, as plain data, and the parts of it that several features share.

mod action_states;
pub mod board;
mod data;
pub mod history;
pub mod reading_order;
mod rows;
mod scene;
mod sentence;
pub mod status;
pub mod suggestions;

pub use action_states::{ActionState, ActionStates};
pub use data::{BottomBar, CollectionView, Graph, Phase, PlayerInfo, SetUpControls, Title, View};
pub use reading_order::Step;
pub use rows::{Cell, Row, RowNote, Rows};
pub use scene::{Arrow, ArrowKind, Mark, Scene};
pub use sentence::{Evaluation, Heading, Prompt, Sentence, Tone};
pub use suggestions::{Notes, StudyView, Suggestion};
