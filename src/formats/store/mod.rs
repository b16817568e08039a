//! The autosave, My Games, the scores, what has been learnt and the worksheet, kept in one folder.

mod deletions;
mod folder;
mod learning;
mod my_games;
mod people;
mod puzzle_entry;
mod secrets;
mod shared_file;
mod slot;
mod snapshot_file;
mod worksheet_file;

pub use deletions::{DeletionChange, Deletions};
pub use folder::{Restored, SetAside, Store};
pub use learning::{Achievement, Learner, LearningChange, LearningData};
pub use my_games::{DeletedGame, MyGamesFolder, StoredGame, StoredGames};
pub use people::{Change, People, Player, Score};
pub use puzzle_entry::{Goal, PuzzleEntry, SlovakOptions, Theme};
pub use secrets::{Secret, SecretsFolder, StoredSecret};
pub use shared_file::{SharedFile, Updated};
pub use worksheet_file::{WorksheetChange, WorksheetFile};
