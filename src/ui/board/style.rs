//! How the board is shown, apart from what is on it.

use gtk::{gio, prelude::*};

use super::{animation::Pace, theme::Look};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub look: Look,
    /// `None` if nothing is animated.
    pub pace: Option<Pace>,
}

impl Style {
    pub fn new(settings: &gio::Settings, window: &gtk::Window) -> Self {
        let is_animated =
            settings.boolean("animation") && window.settings().is_gtk_enable_animations();
        let pace = match settings.string("animation-pace").as_str() {
            "classic" => Pace::Classic,
            _ => Pace::Quick,
        };
        Self {
            look: Look::from_settings(settings),
            pace: is_animated.then_some(pace),
        }
    }
}
