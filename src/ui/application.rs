//! The application: one window, its style, and files that the desktop hands over.

use adw::prelude::*;
use gettextrs::gettext;
use gtk::{gdk, gio};

use super::{APP_ID, RESOURCES, actions::Action, settings::Settings, window::Window};

pub fn new(settings: Settings) -> adw::Application {
    let flags = gio::ApplicationFlags::HANDLES_OPEN;
    let app = adw::Application::builder()
        .application_id(APP_ID)
        .flags(flags)
        .build();
    app.set_option_context_parameter_string(Some(&gettext("[FILE]")));
    let (none, help) = (glib::OptionFlags::NONE, gettext("Print the version"));
    app.add_main_option(
        "version",
        0.into(),
        none,
        glib::OptionArg::None,
        &help,
        None,
    );
    app.connect_handle_local_options(|_, options| {
        if !options.contains("version") {
            return std::ops::ControlFlow::Continue(());
        }
        println!("dama {}", env!("CARGO_PKG_VERSION"));
        std::ops::ControlFlow::Break(glib::ExitCode::SUCCESS)
    });
    app.connect_startup(start_up);
    let window = move |app: &adw::Application| {
        let open = app
            .windows()
            .into_iter()
            .find_map(|window| window.downcast::<Window>().ok());
        let window = open.unwrap_or_else(|| Window::new(app, &settings));
        window.present();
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

fn start_up(app: &adw::Application) {
    gtk::Window::set_default_icon_name(APP_ID);
    follow_system_style();
    // Closing, not quitting, lets the window store its game first.
    let quit = |app: &adw::Application, _: &_, _: Option<&_>| {
        app.windows().iter().for_each(|window| window.close())
    };
    app.add_action_entries([gio::ActionEntry::builder("quit").activate(quit).build()]);
    app.set_accels_for_action("app.quit", &["<Control>q"]);
    app.set_accels_for_action("window.close", &["<Control>w"]);
    for (action, name, keys) in Action::ALL {
        if *action != Action::TakeBack {
            app.set_accels_for_action(&format!("win.{name}"), keys);
        }
    }
}

/// Loads the warm palette that matches the system's light, dark or high-contrast style.
fn follow_system_style() {
    let Some(display) = gdk::Display::default() else {
        return;
    };
    let provider = gtk::CssProvider::new();
    gtk::style_context_add_provider_for_display(
        &display,
        &provider,
        gtk::STYLE_PROVIDER_PRIORITY_APPLICATION,
    );
    let load = move |manager: &adw::StyleManager| {
        let read = |name: &str| {
            let bytes = gio::resources_lookup_data(
                &format!("{RESOURCES}/css/{name}.css"),
                gio::ResourceLookupFlags::NONE,
            );
            bytes
                .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
                .unwrap_or_default()
        };
        let palette = if manager.is_dark() { "dark" } else { "light" };
        let sheets = [palette, "window"]
            .into_iter()
            .chain(manager.is_high_contrast().then_some("high-contrast"));
        provider.load_from_data(&sheets.map(read).collect::<String>());
    };
    let manager = adw::StyleManager::default();
    load(&manager);
    manager.connect_dark_notify(load.clone());
    manager.connect_high_contrast_notify(load);
}
