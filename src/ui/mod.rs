//! The only part of Dáma that knows GTK, GLib and gettext.

mod accessibility;
mod actions;
mod application;
mod board;
mod bundle;
mod common;
mod dialogs;
mod language;
mod lazy_list;
mod model;
mod renderer;
mod settings;
mod side_panel;
mod sound;
mod text;
mod view_object;
mod window;

use common::APP_NAME;
use gtk::{gio, prelude::*};

pub fn run() -> glib::ExitCode {
    // SAFETY: the program has no other thread yet.
    unsafe {
        for (name, value) in renderer::variables() {
            std::env::set_var(name, value);
        }
        language::reserve_variables();
    }
    let data = match bundle::locate() {
        Ok(data) => data,
        Err(cause) => {
            eprintln!("dama: cannot unpack the settings schema and the translations: {cause}");
            return glib::ExitCode::FAILURE;
        }
    };
    let settings = match settings::Settings::open(&data.schemas) {
        Ok(settings) => settings,
        Err(cause) => {
            eprintln!(
                "dama: cannot load the settings schema in {}: {cause}",
                data.schemas.display()
            );
            return glib::ExitCode::FAILURE;
        }
    };
    language::set_up(&settings.string("language"), &data);
    gio::resources_register_include!("dama.gresource").expect("the resources are compiled in");
    glib::set_application_name(APP_NAME);
    let status =
        application::new(settings).run_with_args_os(&std::env::args_os().collect::<Vec<_>>());
    gio::Settings::sync();
    status
}
