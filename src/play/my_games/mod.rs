//! My Games: keeping the game on the board there, and the list of all that are kept.

mod entry_writer;
mod jobs;
mod list;
mod msg;
mod state;

pub use entry_writer::{EntryWriter, Leaving};
pub use jobs::{DeleteGames, KeepGame, ListMyGames, UndeleteGames};
pub use list::MyGamesList;
pub use msg::MyGamesMsg;
pub use state::MyGames;
