//! Drawing arrows and marking squares.

use crate::{
    notation::comment::{Drawing, Ink, MOST_DRAWINGS},
    play::{Gesture, Remark, desk::Desk},
    rules::Square,
};

/// While it is in hand, two clicks or keys draw. So drawing needs no second mouse button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pen {
    pub from: Option<Square>,
}

impl Pen {
    pub fn gesture(&mut self, gesture: Gesture, desk: &mut Desk) {
        match (gesture, self.from.take()) {
            (Gesture::Click(Some(to)) | Gesture::Key(to), Some(from)) => draw(from, to, desk),
            (Gesture::Click(Some(from)) | Gesture::Key(from), None) => {
                self.from = Some(from);
                desk.remark = Remark::ArrowFrom(from);
            }
            (Gesture::Erase(_), None) => set(&[], desk),
            _ => {}
        }
    }
}

/// Drawing the same again turns green to red, and then takes it away.
pub fn draw(from: Square, to: Square, desk: &mut Desk) {
    let mut drawings = desk.game().tree()[desk.shown_node()].drawings();
    let same = drawings
        .iter()
        .position(|drawn| (drawn.from, drawn.to) == (from, to));
    match same {
        Some(place) if drawings[place].ink == Ink::Green => drawings[place].ink = Ink::Red,
        Some(place) => _ = drawings.remove(place),
        None if drawings.len() < MOST_DRAWINGS => drawings.push(Drawing {
            ink: Ink::Green,
            from,
            to,
        }),
        None => {}
    }
    set(&drawings, desk);
}

fn set(drawings: &[Drawing], desk: &mut Desk) {
    let id = desk.shown_node();
    if desk.game().tree()[id].drawings() != drawings {
        desk.edit(|record| record.game.annotate(id).set_drawings(drawings));
    }
}
