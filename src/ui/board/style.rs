//! How the board is shown, apart from what is on it.

use gtk::{gio, prelude::*};

use super::{animation::Pace, theme::Look};

pub const REDUCED_MOTION: &str = "gtk-interface-reduced-motion";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub look: Look,
    /// `None` if nothing is animated.
    pub pace: Option<Pace>,
}

impl Style {
    pub fn new(settings: &gio::Settings, window: &gtk::Window) -> Self {
        let is_animated = settings.boolean("animation") && allows_motion(&window.settings());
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

/// From GTK 4.22 on, the desktop's Reduced Motion is a setting of its own.
fn allows_motion(desktop: &gtk::Settings) -> bool {
    let is_reduced = desktop.find_property(REDUCED_MOTION).is_some()
        && glib::EnumValue::from_value(&desktop.property_value(REDUCED_MOTION))
            .is_some_and(|(_, value)| value.nick() == "reduce");
    desktop.is_gtk_enable_animations() && !is_reduced
}
