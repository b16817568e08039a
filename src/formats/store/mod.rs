//! The autosave, the recent games, the scores and what has been learnt, kept in one folder.

mod folder;
mod learning;
mod ledger;
mod people;
mod puzzle_entry;
mod recent;
mod slot;

pub use folder::{Restored, SetAside, Store};
pub use learning::{Feat, Learner, Learning, LearningChange};
pub use ledger::{Ledger, Updated};
pub use people::{Change, People, Player, Score};
pub use puzzle_entry::{Goal, PuzzleEntry, SlovakOptions, Theme};
