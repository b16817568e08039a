//! The only part of Dáma that knows GTK, GLib and gettext.

mod actions;
mod application;
mod board;
mod bundle;
mod dialogs;
mod index_list;
mod language;
mod model;
mod renderer;
mod settings;
mod side_panel;
mod storage;
mod text;
mod window;

use gtk::{gio, prelude::*};

const APP_ID: &str = "io.github.damagame.Dama";
const APP_NAME: &str = "Dáma";
const RESOURCES: &str = "/io/github/damagame/Dama";
const LOG_DOMAIN: &str = "dama";

pub fn run() -> glib::ExitCode {
    // SAFETY: the program has no other thread yet.
    unsafe {
        renderer::choose();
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

fn builder(file: &str) -> gtk::Builder {
    gtk::Builder::from_resource(&format!("{RESOURCES}/ui/{file}.ui"))
}

/// An object of one of our own GtkBuilder files, each of which a test opens.
fn object<T: IsA<glib::Object>>(builder: &gtk::Builder, id: &str) -> T {
    builder
        .object(id)
        .unwrap_or_else(|| panic!("the UI file has no {id} of the right type"))
}

fn set_class(widget: &impl IsA<gtk::Widget>, class: &str, present: bool) {
    if present {
        widget.add_css_class(class)
    } else {
        widget.remove_css_class(class)
    }
}

fn set_accessible_name(widget: &impl IsA<gtk::Accessible>, name: &str) {
    widget.update_property(&[gtk::accessible::Property::Label(name)]);
}
