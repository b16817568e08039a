//! Which moves to try first: those that have refuted something lately.

use crate::rules::{Color, Move};

const CERTAIN: i16 = 4096;
/// Each outcome moves a record by this part of the way.
const PACE: i16 = 32;

pub struct Ordering {
    /// By colour, start and end.
    by_move: Box<[i16; 2 * 64 * 64]>,
    /// By colour, the end of the move before, and the end and slant of the reply.
    by_reply: Box<[i16; 2 * 64 * 128]>,
}

/// Whose move it is, and after what.
#[derive(Clone, Copy)]
pub struct Occasion {
    pub color: Color,
    pub last: Move,
}

impl Occasion {
    #[inline]
    fn slots(self, mv: &Move) -> (usize, usize) {
        let (side, from, to) = (self.color.index() * 64, mv.from.index(), mv.to.index());
        (
            (side + from) * 64 + to,
            (side + self.last.to.index()) * 128 + to * 2 + (from ^ to) % 2,
        )
    }
}

impl Ordering {
    pub fn new() -> Self {
        Self {
            by_move: Box::new([0; _]),
            by_reply: Box::new([0; _]),
        }
    }

    #[inline]
    pub fn promise(&self, occasion: Occasion, mv: &Move) -> i32 {
        if mv.taken.any() && !mv.stopped_short {
            return (1 << 14) + mv.taken.len().min(15) as i32;
        }
        let (by_move, by_reply) = occasion.slots(mv);
        i32::from(self.by_move[by_move] + self.by_reply[by_reply])
    }

    #[inline]
    pub fn note(&mut self, occasion: Occasion, mv: &Move, has_refuted: bool) {
        let goal = if has_refuted { CERTAIN } else { -CERTAIN };
        let (by_move, by_reply) = occasion.slots(mv);
        for record in [&mut self.by_move[by_move], &mut self.by_reply[by_reply]] {
            *record += (goal - *record) / PACE;
        }
    }
}
