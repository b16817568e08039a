//! The only part of Dáma that knows GTK, GLib and gettext.

mod accessibility;
mod actions;
mod application;
mod board;
mod common;
mod dialogs;
mod embedded_files;
mod language;
mod launch;
mod lazy_list;
mod model;
mod network;
mod print;
mod renderer;
mod settings;
mod side_panel;
mod sound;
mod template_widget;
mod text;
mod view_object;
mod window;

use std::{env, error::Error, path::Path};

use common::{APP_ID, APP_NAME};
use gettextrs::{LocaleCategory, setlocale};
use gtk::{gio, prelude::*};
use settings::Settings;

pub fn run() -> glib::ExitCode {
    // SAFETY: the program has no other thread yet.
    unsafe {
        for (name, value) in renderer::variables() {
            env::set_var(name, value);
        }
        setlocale(LocaleCategory::LcAll, "");
    }
    gtk::disable_setlocale();
    // The runtime directory can be written even if the disk is full or the home is read-only.
    let folder = glib::user_runtime_dir().join("dama");
    let settings = match open_settings(&folder) {
        Ok(settings) => settings,
        Err(cause) => {
            glib::g_printerr!("dama: cannot unpack into {}: {}\n", folder.display(), cause);
            return glib::ExitCode::FAILURE;
        }
    };
    if let Err(cause) = language::set_up(&settings.string("language"), &folder) {
        glib::g_printerr!("dama: cannot set the language: {}\n", cause);
    }
    let args: Vec<_> = env::args_os().collect();
    if let Some(status) = print::command::run(&args) {
        return status;
    }
    gio::resources_register_include!("dama.gresource").expect("the resources are compiled in");
    // Wayland gives a dialog the program's name as its app id.
    glib::set_prgname(Some(APP_ID));
    glib::set_application_name(APP_NAME);
    let status = application::new(settings).run_with_args_os(&args);
    gio::Settings::sync();
    network::wait_until_closed();
    status
}

fn open_settings(folder: &Path) -> Result<Settings, Box<dyn Error>> {
    embedded_files::unpack(folder)?;
    Ok(Settings::open(folder)?)
}
