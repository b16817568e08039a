//! The open PDN file of several games: its list, its unsaved changes, and its index of positions.

mod action;
mod changes;
mod game_source;
mod jobs;
mod listing;
mod marks;
mod msg;
mod open_collection;
mod position_search;
mod query;
mod save_job;
mod saver;
mod state;

pub use action::CollectionAction;
pub use changes::Changes;
pub use game_source::{GameSource, ListedGames};
pub use jobs::{
    DiscardEdits, FindEdits, IndexPositions, ListGames, LookUpPosition, RereadGames, TextSource,
    UpdateDeletions, parse_games,
};
pub use listing::{Bookmark, ListedGame, Listing, Selection};
pub use marks::Marks;
pub use msg::{CollectionMsg, CollectionOrder, Purpose};
pub use open_collection::OpenCollection;
pub use position_search::PositionSearch;
pub use query::{Entry, Order, Query};
pub use save_job::{SaveCollection, SavedCollection, SavedGame};
pub use saver::CollectionSaver;
pub use state::Collections;
