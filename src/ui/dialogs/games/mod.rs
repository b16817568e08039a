//! The two lists of games: a collection's, and My Games.

pub mod collection;
mod list_view;
pub mod my_games;
mod row;

use gtk::prelude::*;

/// The list that is open, over which questions and errors belong.
pub fn open_list() -> Option<gtk::Window> {
    let is_list = |window: &gtk::Widget| {
        window.is::<collection::GameListDialog>() || window.is::<my_games::MyGamesDialog>()
    };
    let mut windows = gtk::Window::list_toplevels().into_iter();
    windows
        .find(|window| window.is_visible() && is_list(window))
        .and_downcast()
}
