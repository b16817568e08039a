//! The two lists of games: a collection's, and My Games.

pub mod collection;
mod list_view;
pub mod my_games;
mod row;
