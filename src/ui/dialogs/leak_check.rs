//! A line in the debug log when a dialog has been freed. The window tests wait for it.

use std::rc::Rc;

use gtk::prelude::*;

use crate::ui::common::{LOG_DOMAIN, descendants};

struct LogOnDrop(glib::Type);

impl Drop for LogOnDrop {
    fn drop(&mut self) {
        glib::g_debug!(LOG_DOMAIN, "finalised: {}", self.0);
    }
}

/// Logs once the dialog and all its widgets are finalised, because a widget can outlive its window.
pub fn log_when_finalised(dialog: &gtk::Widget) {
    let log = Rc::new(LogOnDrop(dialog.type_()));
    for widget in descendants(dialog) {
        let log = log.clone();
        widget.add_weak_ref_notify_local(move || drop(log));
    }
}
