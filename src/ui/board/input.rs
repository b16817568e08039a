//! Turns the pointer, fingers and the arrow keys into gestures.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use dama::{
    play::{Effect, Gesture, Scene},
    rules::Square,
};
use glib::clone;
use gtk::{gdk, prelude::*};

use super::{
    Board,
    compose::Drag,
    touch::{Point, Touch, Touches},
    wheel::add_wheel,
};
use crate::ui::common::latin;

/// A press that moves less than this many pixels is still a click.
const DRAG_THRESHOLD: f64 = 8.0;

pub fn add_controllers(board: &Board) {
    let drag = gtk::GestureDrag::new();
    drag.set_propagation_phase(gtk::PropagationPhase::Capture);
    drag.connect_drag_begin(clone!(
        #[weak]
        board,
        move |gesture, x, y| {
            gesture.set_state(gtk::EventSequenceState::Claimed);
            press(&board, (x, y));
        }
    ));
    drag.connect_drag_update(clone!(
        #[weak]
        board,
        move |gesture, dx, dy| {
            if let Some((x, y)) = gesture.start_point() {
                drag_to(&board, (x + dx, y + dy), dx.hypot(dy));
            }
        }
    ));
    drag.connect_cancel(clone!(
        #[weak]
        board,
        move |_, _| board.set_drag(None)
    ));
    drag.connect_drag_end(clone!(
        #[weak]
        board,
        move |_, _, _| release(&board)
    ));
    board.add_controller(drag);

    add_secondary_button_gesture(board);
    add_wheel(board);
    add_touch_controller(board);

    let keys = gtk::EventControllerKey::new();
    keys.connect_key_pressed(clone!(
        #[weak]
        board,
        #[upgrade_or]
        glib::Propagation::Proceed,
        move |_, key, _, modifiers| {
            let is_plain = !modifiers
                .intersects(gdk::ModifierType::CONTROL_MASK | gdk::ModifierType::ALT_MASK);
            (is_plain && handle_key(&board, key)).into()
        }
    ));
    board.add_controller(keys);
}

/// The right button takes a move back. On the analysis board, with no piece held, it draws arrows.
fn add_secondary_button_gesture(board: &Board) {
    let drag = gtk::GestureDrag::builder()
        .button(gdk::BUTTON_SECONDARY)
        .build();
    let drawn_from = Rc::new(Cell::new(None));
    drag.connect_drag_begin(clone!(
        #[weak]
        board,
        #[strong]
        drawn_from,
        move |_, x, y| {
            let (square, view) = (hit_test(&board, (x, y)).flatten(), board.model().current());
            let draws = view.is_some_and(|view| view.can_draw());
            drawn_from.set(square.filter(|_| draws));
            board.set_drag(None);
            if !draws {
                board.model().send(Gesture::Erase(square));
            }
        }
    ));
    drag.connect_drag_end(clone!(
        #[weak]
        board,
        move |drag, dx, dy| {
            let to = drag
                .start_point()
                .and_then(|(x, y)| hit_test(&board, (x + dx, y + dy))?);
            if let Some((from, to)) = drawn_from.take().zip(to) {
                board.model().send(Gesture::Arrow(from, to));
            }
        }
    ));
    board.add_controller(drag);
}

/// GTK's gestures follow one finger and end when another lands, so touches are followed here.
/// It is added last, which gives it the events first.
fn add_touch_controller(board: &Board) {
    let controller = gtk::EventControllerLegacy::new();
    controller.set_propagation_phase(gtk::PropagationPhase::Capture);
    let (weak, touches) = (board.downgrade(), RefCell::new(Touches::default()));
    controller.connect_event(move |_, event| {
        let Some(board) = weak.upgrade().filter(|_| event.is::<gdk::TouchEvent>()) else {
            return glib::Propagation::Proceed;
        };
        let touch = follow_touch(&board, &mut touches.borrow_mut(), event);
        match touch {
            Some(Touch::Tap(at)) => {
                press(&board, at);
                board.set_drag(None);
            }
            Some(Touch::Lift { from, to }) => {
                press(&board, from);
                drag_to(&board, to, f64::INFINITY);
            }
            Some(Touch::Drag(to)) => drag_to(&board, to, f64::INFINITY),
            Some(Touch::Drop) => release(&board),
            Some(Touch::Cancel) => board.set_drag(None),
            None => {}
        }
        glib::Propagation::Stop
    });
    board.add_controller(controller);
}

fn follow_touch(
    board: &Board,
    touches: &mut Touches<gdk::EventSequence>,
    event: &gdk::Event,
) -> Option<Touch> {
    let (finger, native) = (event.event_sequence(), board.native()?);
    let ((x, y), (left, top)) = (event.position()?, native.surface_transform());
    let at = native.translate_coordinates(board, x - left, y - top)?;
    match event.event_type() {
        gdk::EventType::TouchBegin => {
            let piece = |scene: &Scene| scene.piece_at(hit_test(board, at)??);
            let can_lift = board.model().current().is_some_and(|view| {
                piece(&view.scene).is_some_and(|piece| Some(piece.color) == view.scene.turn)
            });
            touches.begin(finger, at, event.time(), can_lift);
            None
        }
        gdk::EventType::TouchUpdate => touches.update(&finger, at, board.layout().0.cell.into()),
        gdk::EventType::TouchEnd => touches.end(&finger, event.time()),
        _ => touches.cancel(&finger),
    }
}

/// What lies under a point: nothing, a light square, or a playing square.
fn hit_test(board: &Board, (x, y): Point) -> Option<Option<Square>> {
    let (layout, (left, top)) = board.layout();
    let place = layout.cell_at((x - f64::from(left), y - f64::from(top)))?;
    Some(layout.square_at_cell(place))
}

fn press(board: &Board, point: Point) {
    board.remove_css_class("keyboard");
    let Some(square) = hit_test(board, point) else {
        return;
    };
    board.click(square);
    let held = board.model().current().and_then(|view| view.scene.held);
    let pressed_piece = held.filter(|&held| Some(held) == square);
    board.set_drag(pressed_piece.map(|from| Drag { from, at: None }));
}

fn drag_to(board: &Board, (x, y): Point, distance: f64) {
    let has_left = |drag: &Drag| drag.at.is_some() || distance > DRAG_THRESHOLD;
    let Some(drag) = board.drag().filter(has_left) else {
        return;
    };
    let (layout, (left, top)) = board.layout();
    let within = |at: f64, origin: i32| (at - f64::from(origin)).clamp(0.0, layout.side().into());
    let at = Some((within(x, left), within(y, top)));
    board.set_drag(Some(Drag { at, ..drag }));
    board.animate(Effect::Cut);
}

fn release(board: &Board) {
    let drag = board.drag();
    board.set_drag(None);
    let Some(Drag { from, at: Some(at) }) = drag else {
        return;
    };
    let (layout, _) = board.layout();
    let dropped_on = layout.cell_at(at).map(|place| layout.square_at_cell(place));
    let Some(square) = dropped_on.filter(|&to| to != Some(from)) else {
        return;
    };
    if let Some(square) = square {
        board.move_cursor(square);
    }
    board.model().send(Gesture::Drop(square));
}

/// Returns whether the key was handled.
fn handle_key(board: &Board, key: gdk::Key) -> bool {
    use gdk::Key;
    let Some(square) = board.focused_square() else {
        return false;
    };
    let diagonal = match latin(key) {
        Key::q => Some((-1, -1)),
        Key::w => Some((1, -1)),
        Key::a => Some((-1, 1)),
        Key::s => Some((1, 1)),
        _ => None,
    };
    if let Some(direction) = diagonal {
        move_diagonally(board, square, direction);
        return board.show_cursor();
    }
    let direction = match key {
        Key::Left | Key::KP_Left => (-1, 0),
        Key::Right | Key::KP_Right => (1, 0),
        Key::Up | Key::KP_Up => (0, -1),
        Key::Down | Key::KP_Down => (0, 1),
        Key::Delete | Key::KP_Delete | Key::BackSpace => {
            board.model().send(Gesture::Erase(Some(square)));
            return true;
        }
        _ => return false,
    };
    let (layout, _) = board.layout();
    board.move_cursor(layout.neighbour(square, direction).unwrap_or(square));
    board.show_cursor()
}

/// Takes the piece along if the cursor is on it.
fn move_diagonally(board: &Board, from: Square, (right, down): (i32, i32)) {
    let (layout, _) = board.layout();
    let (column, row) = layout.cell_of(from);
    let Some(neighbour) = layout.square_at_cell((column + right, row + down)) else {
        return;
    };
    let held = || board.model().current().and_then(|view| view.scene.held);
    if held() == Some(from) {
        board.model().send(Gesture::Toward(neighbour));
        board.move_cursor(held().unwrap_or(neighbour));
    } else {
        board.move_cursor(neighbour);
    }
}
