//! Keeps the window's size in the settings, even through a crash.

use std::{cell::Cell, rc::Rc, time::Duration};

use glib::clone;
use gtk::prelude::*;

use crate::ui::settings::Settings;

/// The size is stored once it has stayed the same for this long.
const STORE_DELAY: Duration = Duration::from_millis(300);

pub fn remember(window: &gtk::Window, settings: &Settings) {
    window.set_default_size(settings.int("window-width"), settings.int("window-height"));
    window.set_maximized(settings.boolean("window-maximized"));
    let changes = Rc::new(Cell::new(0_u64));
    let store_soon = clone!(
        #[strong]
        settings,
        move |window: &gtk::Window| {
            changes.set(changes.get() + 1);
            let change = changes.get();
            glib::timeout_add_local_once(
                STORE_DELAY,
                clone!(
                    #[weak]
                    window,
                    #[strong]
                    settings,
                    #[strong]
                    changes,
                    move || {
                        if changes.get() == change {
                            store(&window, &settings);
                        }
                    }
                ),
            );
        }
    );
    window.connect_default_width_notify(store_soon.clone());
    window.connect_default_height_notify(store_soon);
    window.connect_maximized_notify(clone!(
        #[strong]
        settings,
        move |window| store(window, &settings)
    ));
    window.connect_close_request(clone!(
        #[strong]
        settings,
        move |window| {
            store(window, &settings);
            glib::Propagation::Proceed
        }
    ));
}

fn store(window: &gtk::Window, settings: &Settings) {
    let (width, height) = window.default_size();
    settings.store("window-width", width);
    settings.store("window-height", height);
    settings.store("window-maximized", window.is_maximized());
}
