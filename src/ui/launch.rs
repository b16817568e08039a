//! `--invite`, `--join` and `--server`.

use std::cell::RefCell;

use gettextrs::gettext;
use gtk::{gio, prelude::*};

use super::{common::APP_ID, dialogs::invitation::Role};

#[derive(Default)]
pub struct Launch {
    /// In place of the setting.
    pub server: RefCell<Option<String>>,
    /// Until the window has taken it up.
    pub role: RefCell<Option<Role>>,
}

impl Launch {
    pub fn add_options(app: &adw::Application) {
        use glib::OptionArg::{None as Nothing, String as Text};
        for (name, value, help, placeholder) in [
            (
                "invite",
                Nothing,
                gettext("Invite someone far away, and print the code"),
                None,
            ),
            (
                "join",
                Text,
                gettext("Join the game that has this code"),
                Some("CODE"),
            ),
            (
                "server",
                Text,
                gettext("Use this mailbox server for this run"),
                Some("URL"),
            ),
        ] {
            app.add_main_option(
                name,
                0.into(),
                glib::OptionFlags::NONE,
                value,
                &help,
                placeholder,
            );
        }
    }

    /// Fails if the options contradict each other.
    pub fn read(&self, app: &adw::Application, options: &glib::VariantDict) -> Result<(), String> {
        let text = |name| options.lookup::<String>(name).ok().flatten();
        let role = match (options.contains("invite"), text("join")) {
            (true, Some(_)) => return Err(gettext("--invite and --join cannot be used together.")),
            (true, None) => Some(Role::Inviter { prints_code: true }),
            (false, code) => code.map(|code| Role::Guest(Some(code))),
        };
        // A Dáma that is running has a server, a game and a standard output of its own.
        if (role.is_some() || text("server").is_some()) && is_running() {
            app.set_flags(app.flags() | gio::ApplicationFlags::NON_UNIQUE);
        }
        self.server.replace(text("server"));
        self.role.replace(role);
        Ok(())
    }
}

fn is_running() -> bool {
    let ask = |bus: gio::DBusConnection| {
        let (name, path) = ("org.freedesktop.DBus", "/org/freedesktop/DBus");
        let (id, flags) = ((APP_ID,).to_variant(), gio::DBusCallFlags::NONE);
        bus.call_sync(
            Some(name),
            path,
            name,
            "NameHasOwner",
            Some(&id),
            None,
            flags,
            -1,
            gio::Cancellable::NONE,
        )
    };
    let answer = gio::bus_get_sync(gio::BusType::Session, gio::Cancellable::NONE).and_then(ask);
    answer.is_ok_and(|answer| answer.get() == Some((true,)))
}
