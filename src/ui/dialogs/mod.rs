//! The dialogs. Each is built when it opens and freed when it closes.

pub mod about;
mod choices;
pub mod chooser;
pub mod details;
pub mod editor;
pub mod games;
pub mod invitation;
mod leak_check;
pub mod learn;
pub mod messages;
mod modal;
pub mod new_game;
pub mod preferences;
pub mod questions;
pub mod rules;
pub mod shortcuts;
mod toasts;
mod widgets;
pub mod worksheet;

use gtk::prelude::*;

/// The dialog with a list that is open, over which questions and errors belong.
pub fn open_list() -> Option<gtk::Window> {
    let is_list = |window: &gtk::Widget| {
        window.is::<games::collection::GameListDialog>()
            || window.is::<games::my_games::MyGamesDialog>()
            || window.is::<worksheet::WorksheetDialog>()
    };
    let mut windows = gtk::Window::list_toplevels().into_iter();
    windows
        .find(|window| window.is_visible() && is_list(window))
        .and_downcast()
}
