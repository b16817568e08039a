//! The keys whose meaning depends on the move in hand.

use adw::{prelude::*, subclass::prelude::*};
use dama::play::Input;
use gtk::gdk::{Key, ModifierType};

use super::Window;

impl Window {
    pub(super) fn listen_to_keys(&self) {
        let keys = gtk::EventControllerKey::builder()
            .propagation_phase(gtk::PropagationPhase::Capture)
            .build();
        let window = self.downgrade();
        keys.connect_key_pressed(move |_, key, _, modifiers| {
            let plain = !modifiers.intersects(ModifierType::CONTROL_MASK | ModifierType::ALT_MASK);
            (plain && window.upgrade().is_some_and(|window| window.key(key))).into()
        });
        self.add_controller(keys);
    }

    /// Returns whether the key was used.
    fn key(&self, key: Key) -> bool {
        let focus = GtkWindowExt::focus(self);
        if focus.is_some_and(|focus| focus.ancestor(gtk::Popover::static_type()).is_some()) {
            return false;
        }
        let board = &self.imp().board;
        let (mid_move, can_take_back) = {
            let session = self.model().session();
            (session.is_mid_move(), session.can_take_back())
        };
        let input = match key {
            Key::Escape if can_take_back => Input::TakeBack,
            // A greyed button explains itself to the eye; its key needs an answer in words.
            Key::h | Key::x if !self.model().session().can_huff() => Input::ToggleHuff,
            Key::d if !self.model().session().can_draw() => Input::Draw,
            Key::Escape if self.is_fullscreen() => {
                self.unfullscreen();
                return true;
            }
            // A button would answer only after its pressed look, by when the next key may be in.
            Key::space | Key::Return | Key::KP_Enter | Key::KP_Space | Key::ISO_Enter => {
                match board.focused_square() {
                    Some(square) => Input::Key(square),
                    None if mid_move => Input::Finish,
                    None => return false,
                }
            }
            _ => return false,
        };
        // Someone who moves by mouse and only finishes by key has no use for the cursor.
        if matches!(input, Input::Key(_)) && !mid_move {
            board.show_cursor();
        }
        self.model().handle(input);
        true
    }
}
