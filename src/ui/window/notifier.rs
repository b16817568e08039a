//! The desktop notification for a player who is not looking at the window.

use std::cell::Cell;

use dama::play::{Name, PeerNews};
use gtk::{gdk, gio, prelude::*};

use crate::ui::{common::APP_ID, text};

/// Each notification takes the place of the last.
const ID: &str = "other-player";

pub struct Notifier {
    app: glib::WeakRef<adw::Application>,
    is_shown: Cell<bool>,
}

impl Notifier {
    pub fn new(app: &adw::Application) -> Self {
        Self {
            app: app.downgrade(),
            is_shown: Cell::new(false),
        }
    }

    /// Wayland does not say that a window is hidden, so it counts as hidden while neither it nor
    /// one of its dialogs has the keyboard.
    pub fn notify(&self, window: &gtk::Window, name: &Name, news: PeerNews) {
        let toplevel = window.surface().and_downcast::<gdk::Toplevel>();
        let is_minimised =
            toplevel.is_some_and(|own| own.state().contains(gdk::ToplevelState::MINIMIZED));
        let has_keyboard = (gtk::Window::list_toplevels().iter())
            .any(|own| own.downcast_ref().is_some_and(gtk::Window::is_active));
        if let Some(app) = self.app.upgrade().filter(|_| is_minimised || !has_keyboard) {
            let (title, body) = text::remote::notification(name, news);
            let notification = gio::Notification::new(&title);
            notification.set_body(Some(&body));
            notification.set_icon(&gio::ThemedIcon::new(APP_ID));
            app.send_notification(Some(ID), &notification);
            self.is_shown.set(true);
        }
    }

    pub fn withdraw(&self) {
        if let Some(app) = self.app.upgrade().filter(|_| self.is_shown.take()) {
            app.withdraw_notification(ID);
        }
    }
}
