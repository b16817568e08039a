//! Presenting a dialog, and waiting for it to close.

use std::cell::Cell;

use adw::prelude::*;
use futures_channel::oneshot;
use gtk::gdk;

use super::leak_check::log_when_finalised;
use crate::ui::{accessibility::names, common::descendants};

/// Shows a window over its parent, no wider than that and no taller than the screen. Escape closes it.
pub fn present(window: &impl IsA<gtk::Window>, parent: &impl IsA<gtk::Window>) {
    let (window, parent) = (window.as_ref(), parent.as_ref());
    let monitor = parent
        .surface()
        .and_then(|surface| surface.display().monitor_at_surface(&surface));
    if let Some(monitor) = monitor.filter(|_| window.default_height() > 0) {
        let room = (monitor.geometry().height() - 60).min(parent.height().max(600));
        window.set_default_height(window.default_height().min(room));
    }
    if window.default_width() > 0 {
        window.set_default_width(window.default_width().min(parent.width()));
    }
    // libadwaita's own windows ask for 360 px inside their frame.
    for widget in descendants(window.upcast_ref()).filter(|widget| widget.width_request() == 360) {
        widget.set_width_request(350);
    }
    let escape = gtk::KeyvalTrigger::new(gdk::Key::Escape, gdk::ModifierType::empty());
    let shortcuts = gtk::ShortcutController::new();
    shortcuts.add_shortcut(gtk::Shortcut::new(
        Some(escape),
        Some(gtk::NamedAction::new("window.close")),
    ));
    window.add_controller(shortcuts);
    window.set_transient_for(Some(parent));
    window.set_destroy_with_parent(true);
    window.set_modal(true);
    names::fix_all(window.upcast_ref());
    log_when_finalised(window.upcast_ref());
    window.present();
}

/// Waits until a presented window has closed. Its widgets can still be read then.
pub async fn closed(window: &impl IsA<gtk::Widget>) {
    let (sender, receiver) = oneshot::channel::<()>();
    let sender = Cell::new(Some(sender));
    window.connect_unrealize(move |_| drop(sender.take()));
    let _ = receiver.await;
}

/// libadwaita has a `choose_future` of its own only from 1.3 on.
pub trait Choose {
    /// Presents the dialog, and returns the id of its response.
    async fn choose_future(self) -> String;
}

impl Choose for adw::MessageDialog {
    async fn choose_future(self) -> String {
        let (sender, receiver) = oneshot::channel();
        let sender = Cell::new(Some(sender));
        self.connect_response(None, move |_, id| {
            if let Some(sender) = sender.take() {
                let _ = sender.send(id.to_owned());
            }
        });
        self.present();
        receiver
            .await
            .unwrap_or_else(|_| self.close_response().into())
    }
}
