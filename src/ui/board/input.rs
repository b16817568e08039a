//! The pointer and the keyboard on the board.

use dama::{
    play::{Effect, Input},
    rules::Square,
};
use glib::clone;
use gtk::{gdk, prelude::*, subclass::prelude::*};

use super::Board;

/// A press that wanders less than this many pixels is still a click.
const DRAG_THRESHOLD: f64 = 8.0;

#[derive(Clone, Copy, Debug)]
pub struct Drag {
    pub from: Square,
    /// Where the piece is held, once it has left its square.
    pub at: Option<(f64, f64)>,
}

impl Board {
    fn send(&self, input: Input) {
        if let Some(model) = self.imp().model.get() {
            model.handle(input);
        }
    }

    pub(super) fn click(&self, square: Option<Square>) {
        square.inspect(|&square| _ = self.move_cursor(square));
        self.send(Input::Click(square));
    }

    /// What lies under a point: nothing, a light square, or a playing square.
    fn hit(&self, (x, y): (f64, f64)) -> Option<Option<Square>> {
        let (layout, (left, top)) = self.layout();
        Some(layout.square_in(layout.place_at((x - f64::from(left), y - f64::from(top)))?))
    }

    pub(super) fn listen_to_pointer(&self) {
        let gesture = gtk::GestureDrag::builder()
            .propagation_phase(gtk::PropagationPhase::Capture)
            .build();
        gesture.connect_drag_begin(clone!(
            #[weak(rename_to = board)]
            self,
            move |gesture, x, y| {
                gesture.set_state(gtk::EventSequenceState::Claimed);
                board.press((x, y));
            }
        ));
        gesture.connect_drag_update(clone!(
            #[weak(rename_to = board)]
            self,
            move |gesture, dx, dy| {
                if let Some((x, y)) = gesture.start_point() {
                    board.drag_to((x + dx, y + dy), dx.hypot(dy));
                }
            }
        ));
        gesture.connect_cancel(clone!(
            #[weak(rename_to = board)]
            self,
            move |_, _| {
                board.imp().drag.take();
                board.queue_draw();
            }
        ));
        gesture.connect_drag_end(clone!(
            #[weak(rename_to = board)]
            self,
            move |_, _, _| board.release()
        ));
        self.add_controller(gesture);

        let secondary = gtk::GestureClick::builder()
            .button(gdk::BUTTON_SECONDARY)
            .build();
        secondary.connect_pressed(clone!(
            #[weak(rename_to = board)]
            self,
            move |_, _, x, y| {
                board.imp().drag.take();
                board.send(Input::Erase(board.hit((x, y)).flatten()));
            }
        ));
        self.add_controller(secondary);
    }

    fn press(&self, point: (f64, f64)) {
        self.remove_css_class("keyboard");
        let Some(square) = self.hit(point) else {
            return;
        };
        self.click(square);
        let held = square.filter(|&square| {
            self.imp()
                .model
                .get()
                .is_some_and(|m| m.session().can_drag(square))
        });
        self.imp()
            .drag
            .set(held.map(|from| Drag { from, at: None }));
    }

    fn drag_to(&self, (x, y): (f64, f64), distance: f64) {
        let Some(drag) = self
            .imp()
            .drag
            .get()
            .filter(|drag| drag.at.is_some() || distance > DRAG_THRESHOLD)
        else {
            return;
        };
        let (layout, (left, top)) = self.layout();
        let within =
            |at: f64, origin: i32| (at - f64::from(origin)).clamp(0.0, layout.side().into());
        self.imp().drag.set(Some(Drag {
            at: Some((within(x, left), within(y, top))),
            ..drag
        }));
        self.imp().animation.borrow_mut().add(Effect::Cut);
        self.queue_draw();
    }

    fn release(&self) {
        let Some(Drag { from, at: Some(at) }) = self.imp().drag.take() else {
            return;
        };
        let (layout, _) = self.layout();
        self.queue_draw();
        if let Some(square) = layout
            .place_at(at)
            .map(|place| layout.square_in(place))
            .filter(|&to| to != Some(from))
        {
            square.inspect(|&square| _ = self.move_cursor(square));
            self.send(Input::Drop(square));
        }
    }

    pub(super) fn listen_to_keys(&self) {
        let keys = gtk::EventControllerKey::new();
        let board = self.downgrade();
        keys.connect_key_pressed(move |_, key, _, modifiers| {
            let plain = !modifiers
                .intersects(gdk::ModifierType::CONTROL_MASK | gdk::ModifierType::ALT_MASK);
            (plain && board.upgrade().is_some_and(|board| board.key(key))).into()
        });
        self.add_controller(keys);
    }

    /// Returns whether the key was the board's.
    fn key(&self, key: gdk::Key) -> bool {
        use gdk::Key;
        let Some(square) = self.focused_square() else {
            return false;
        };
        let way = match key {
            Key::Left | Key::KP_Left => (-1, 0),
            Key::Right | Key::KP_Right => (1, 0),
            Key::Up | Key::KP_Up => (0, -1),
            Key::Down | Key::KP_Down => (0, 1),
            Key::Delete | Key::KP_Delete | Key::BackSpace => {
                self.send(Input::Erase(Some(square)));
                return true;
            }
            _ => return false,
        };
        self.imp()
            .cursor
            .set(self.layout().0.neighbour(square, way).unwrap_or(square));
        self.show_cursor()
    }

    pub fn focused_square(&self) -> Option<Square> {
        let focus = self.root()?.focus()?;
        self.imp()
            .buttons
            .borrow()
            .iter()
            .find(|square| square.button == focus)
            .map(|square| square.square)
    }

    pub(super) fn move_cursor(&self, to: Square) -> bool {
        self.imp().cursor.set(to);
        let button = self
            .imp()
            .buttons
            .borrow()
            .iter()
            .find(|s| s.square == to)
            .map(|s| s.button.clone());
        button.is_some_and(|button| button.grab_focus())
    }

    /// GTK's own focus ring fades after a few seconds, so the board keeps its cursor in sight itself.
    pub fn show_cursor(&self) -> bool {
        self.add_css_class("keyboard");
        self.grab_focus()
    }
}
