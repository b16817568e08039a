//! Keeps the window's size in the settings, even through a crash.

use std::time::Duration;

use gtk::prelude::*;

use crate::ui::settings::Settings;

/// Storing every step of a resize would slow it down.
const STORE_DELAY: Duration = Duration::from_millis(300);

pub fn remember(window: &gtk::Window, settings: &Settings) {
    window.set_default_size(settings.int("window-width"), settings.int("window-height"));
    window.set_maximized(settings.boolean("window-maximized"));
    for property in ["default-width", "default-height", "maximized"] {
        let settings = settings.clone();
        window.connect_notify_local(Some(property), move |window, _| {
            let (window, settings, size) =
                (window.clone(), settings.clone(), window.default_size());
            glib::timeout_add_local_once(STORE_DELAY, move || {
                if window.default_size() == size {
                    store(&window, &settings);
                }
            });
        });
    }
    let settings = settings.clone();
    window.connect_close_request(move |window| {
        store(window, &settings);
        glib::Propagation::Proceed
    });
}

fn store(window: &gtk::Window, settings: &Settings) {
    let (width, height) = window.default_size();
    settings.store("window-width", width);
    settings.store("window-height", height);
    settings.store("window-maximized", window.is_maximized());
}
