//! The open PDN file of several games: its list, and its index of positions.

mod action;
mod jobs;
mod listing;
mod open_collection;
mod position_search;
mod query;
mod state;

pub use action::CollectionAction;
pub use jobs::{IndexPositions, ListGames, LookUpPosition, TextSource, parse_games};
pub use listing::{Bookmark, ListedGame, Listing};
pub use open_collection::OpenCollection;
pub use position_search::PositionSearch;
pub use query::{Entry, Order, Query};
pub use state::Collections;
