//! Drawing arrows and marking squares.

use crate::{
    notation::comment::{Drawing, Ink, MOST_DRAWINGS},
    play::{
        protocol::{Gesture, Remark},
        session::Session,
    },
    rules::Square,
};

/// While it is in hand, two clicks or keys draw. So drawing needs no second mouse button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pen {
    pub from: Option<Square>,
}

impl Pen {
    pub fn gesture(&mut self, gesture: Gesture, session: &mut Session) {
        match (gesture, self.from.take()) {
            (Gesture::Click(Some(to)) | Gesture::Key(to), Some(from)) => draw(from, to, session),
            (Gesture::Click(Some(from)) | Gesture::Key(from), None) => {
                self.from = Some(from);
                session.say(Remark::ArrowFrom(from));
            }
            (Gesture::Erase(_), None) => set(&[], session),
            _ => {}
        }
    }
}

/// Drawing the same again turns green to red, and then takes it away.
pub fn draw(from: Square, to: Square, session: &mut Session) {
    let mut drawings = session.game().tree()[session.shown_node()].drawings();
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
    set(&drawings, session);
}

fn set(drawings: &[Drawing], session: &mut Session) {
    let id = session.shown_node();
    if session.game().tree()[id].drawings() != drawings {
        session.edit(|record| record.game.annotate(id).set_drawings(drawings));
    }
}
