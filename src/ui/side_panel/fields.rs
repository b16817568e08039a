//! Opening and closing the panel's two fields: the one for typing moves, and the comment editor.

use adw::{prelude::*, subclass::prelude::*};
use dama::play::Msg;
use glib::clone;
use gtk::gdk;

use super::{SidePanel, notes::NotesEditor, state::Fields};
use crate::ui::model::Model;

impl SidePanel {
    /// What is left of a score sheet stays, after whatever is typed now.
    pub fn start_typing(&self) {
        let entry = &self.imp().entry;
        self.set_typing(true);
        entry.grab_focus();
        if entry.text().contains(' ') {
            entry.set_text(&format!(" {}", entry.text().trim_start()));
            entry.set_position(0);
        }
    }

    /// Letters are then keys again.
    pub fn stop_typing(&self) {
        if self.imp().fields.get().is_typing {
            self.focus_board();
        }
    }

    /// Selects the first word, which is the one to correct.
    pub fn retype(&self, text: &str) {
        let first_word = text.chars().take_while(|c| !c.is_whitespace()).count();
        self.imp().entry.set_text(text);
        self.imp().entry.select_region(0, first_word as i32);
    }

    fn set_typing(&self, is_typing: bool) {
        self.imp().fields.update(|fields| Fields {
            is_typing,
            ..fields
        });
        self.refresh();
    }

    /// The field stays open from move to move, until Escape or a click elsewhere.
    pub(super) fn attach_entry(&self, model: &Model) {
        let entry = &*self.imp().entry;
        entry.connect_activate(clone!(
            #[weak]
            model,
            move |entry| {
                let text = entry.text().into();
                entry.set_text("");
                model.send(Msg::Type(text));
            }
        ));
        let keys = gtk::EventControllerKey::new();
        keys.connect_key_pressed(|keys, key, _, _| {
            let panel = keys
                .widget()
                .and_then(|entry| entry.ancestor(SidePanel::static_type()));
            let panel = panel.and_downcast::<SidePanel>();
            (key == gdk::Key::Escape && panel.is_some_and(|panel| panel.focus_board())).into()
        });
        entry.add_controller(keys);
        let focus = gtk::EventControllerFocus::new();
        focus.connect_leave(clone!(
            #[weak(rename_to = panel)]
            self,
            move |_| {
                glib::idle_add_local_once(move || panel.stop_typing_unless_focused());
            }
        ));
        entry.add_controller(focus);
    }

    /// The focus also leaves the field when another window comes in front.
    fn stop_typing_unless_focused(&self) {
        let focus = self.root().and_then(|root| root.focus());
        self.set_typing(focus.is_some_and(|focus| focus.is_ancestor(&*self.imp().entry)));
    }

    fn focus_board(&self) -> bool {
        self.prev_sibling().is_some_and(|board| board.grab_focus())
    }

    pub fn start_commenting(&self) {
        let (imp, Some(model)) = (self.imp(), self.model()) else {
            return;
        };
        let close = clone!(
            #[weak(rename_to = panel)]
            self,
            move || {
                panel.focus_board();
                panel.set_commenting(false);
            }
        );
        let known = imp.notes.child().and_downcast();
        let editor = known.unwrap_or_else(|| NotesEditor::new(&model, &imp.state, close));
        imp.notes.set_child(Some(&editor));
        self.set_commenting(true);
        editor.focus_comment();
    }

    fn set_commenting(&self, is_commenting: bool) {
        self.imp().fields.update(|fields| Fields {
            is_commenting,
            ..fields
        });
        self.refresh();
    }
}
