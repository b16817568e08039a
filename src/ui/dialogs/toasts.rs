//! Short messages in a dialog, behind which the referee's card cannot be seen.

use std::cell::Cell;

use adw::prelude::*;
use dama::play::{Sentence, View};

use crate::ui::text;

#[derive(Default)]
pub struct Toasts {
    last: glib::WeakRef<adw::Toast>,
    notice_serial: Cell<Option<u64>>,
}

impl Toasts {
    /// Repeats each notice that comes after the first view.
    pub fn show_notice(&self, overlay: &adw::ToastOverlay, view: &View) {
        let earlier = self.notice_serial.replace(Some(view.notice_serial));
        if earlier.is_some_and(|serial| serial != view.notice_serial)
            && let [Sentence::Notice(notice)] = &view.message[..]
        {
            self.announce(overlay, &text::remarks::notice(notice, view.rules.set));
        }
    }

    /// Shows a toast in place of the last one.
    pub fn announce(&self, overlay: &adw::ToastOverlay, words: &str) -> adw::Toast {
        let toast = adw::Toast::new("");
        // A toast's own title is markup, and is cut in a narrow window.
        let title = gtk::Label::builder()
            .label(words)
            .wrap(true)
            .wrap_mode(gtk::pango::WrapMode::WordChar);
        toast.set_custom_title(Some(&title.build()));
        self.dismiss();
        self.last.set(Some(&toast));
        overlay.add_toast(toast.clone());
        // Orca reads no toast, but it reads a new description of the widget with the focus.
        if let Some(focus) = overlay.root().and_then(|root| root.focus()) {
            focus.update_property(&[gtk::accessible::Property::Description(words)]);
        }
        toast
    }

    pub fn dismiss(&self) {
        self.last.upgrade().inspect(|toast| toast.dismiss());
    }
}
