//! The application: one window, and files that the desktop hands over.

use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use gtk::{gdk, gio};

use super::{
    actions::shortcuts::{APP_KEYS, bindings, is_bare},
    common::{APP_ID, RESOURCES},
    launch::Launch,
    settings::Settings,
    window::Window,
};

pub fn new(settings: Settings) -> adw::Application {
    let flags = gio::ApplicationFlags::HANDLES_OPEN;
    let app = adw::Application::builder()
        .application_id(APP_ID)
        .flags(flags)
        .build();
    if wants_media_queries() {
        app.set_resource_base_path(Some(&format!("{RESOURCES}/media-queries")));
    }
    app.set_option_context_parameter_string(Some(&gettext("[FILE]")));
    let (none, help) = (glib::OptionFlags::NONE, gettext("Print the version"));
    let no_value = glib::OptionArg::None;
    app.add_main_option("version", 0.into(), none, no_value, &help, None);
    let help = gettext("Write the games of FILE as a PDF, and exit");
    // `print::command` has dealt with these two before, and they are here only for `--help`.
    app.add_main_option(
        "pdf",
        0.into(),
        none,
        glib::OptionArg::Filename,
        &help,
        Some("OUT"),
    );
    let help = gettext("With --pdf: only this game");
    app.add_main_option(
        "game",
        0.into(),
        none,
        glib::OptionArg::Int,
        &help,
        Some("N"),
    );
    Launch::add_options(&app);
    let launch = Rc::new(Launch::default());
    let asked = launch.clone();
    app.connect_handle_local_options(move |app, options| {
        if let Err(cause) = asked.read(app, options) {
            glib::g_printerr!("dama: {}\n", cause);
            return std::ops::ControlFlow::Break(glib::ExitCode::new(2));
        }
        if !options.contains("version") {
            return std::ops::ControlFlow::Continue(());
        }
        glib::g_print!("dama {}\n", env!("CARGO_PKG_VERSION"));
        std::ops::ControlFlow::Break(glib::ExitCode::SUCCESS)
    });
    app.connect_startup(start_up);
    let window = move |app: &adw::Application| {
        let open = app
            .windows()
            .into_iter()
            .find_map(|window| window.downcast::<Window>().ok());
        let window =
            open.unwrap_or_else(|| Window::new(app, &settings, launch.server.borrow().clone()));
        // A dialog keeps the keyboard, or typing would seem to go nowhere.
        let mut windows = gtk::Window::list_toplevels().into_iter();
        let dialog = windows.find_map(|own| {
            own.downcast::<gtk::Window>()
                .ok()
                .filter(|own| own.is_modal() && own.is_visible())
        });
        dialog.unwrap_or_else(|| window.clone().upcast()).present();
        (launch.role.take().into_iter()).for_each(|role| window.play_apart(role));
        window
    };
    let activate = window.clone();
    app.connect_activate(move |app| drop(activate(app)));
    app.connect_open(move |app, files, _| {
        let window = window(app);
        if let Some(file) = files.first() {
            window.open(file);
        }
    });
    app
}

/// From 1.9 on, libadwaita warns of separate style sheets for the dark and high-contrast styles.
fn wants_media_queries() -> bool {
    // SAFETY: it returns a constant. The safe wrapper panics until GTK has started, which is too late.
    unsafe { adw::ffi::adw_get_minor_version() >= 9 }
}

fn start_up(app: &adw::Application) {
    // The base path may have been moved to where the style sheet is.
    if let Some(display) = gdk::Display::default()
        && wants_media_queries()
    {
        gtk::IconTheme::for_display(&display).add_resource_path(&format!("{RESOURCES}/icons"));
    }
    gtk::Window::set_default_icon_name(APP_ID);

    // Closing, not quitting, lets the window store its game first.
    let quit = |app: &adw::Application, _: &_, _: Option<&_>| {
        app.windows().iter().for_each(|window| window.close())
    };
    app.add_action_entries([gio::ActionEntry::builder("quit").activate(quit).build()]);
    for (key, name) in APP_KEYS {
        app.set_accels_for_action(name, &[key]);
    }
    for shortcuts in bindings().chunk_by(|(a, _), (b, _)| a == b) {
        let (name, keys): (&str, _) =
            (shortcuts[0].0.into(), shortcuts.iter().map(|&(_, key)| key));
        let keys: Vec<_> = keys.filter(|key| !is_bare(key)).collect();
        app.set_accels_for_action(&format!("win.{name}"), &keys);
    }
}
