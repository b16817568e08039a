//! The autosave, the recent games, the scores and what has been learnt, kept in one folder.

mod folder;
mod learning;
mod people;
mod puzzle_entry;
mod recent;
mod shared_file;
mod slot;

pub use folder::{Restored, SetAside, Store};
pub use learning::{Achievement, Learner, LearningChange, LearningData};
pub use people::{Change, People, Player, Score};
pub use puzzle_entry::{Goal, PuzzleEntry, SlovakOptions, Theme};
pub use shared_file::{SharedFile, Updated};
