//! Exact results, and how one byte holds them.

use crate::rules::{Position, Rules, State};

/// The result for the side to move, with both sides' turns to the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Win(u8),
    Draw,
    Loss(u8),
}

/// A value in one byte, ordered so that more is better: a quick win, …, a draw, …, a quick loss.
pub(super) type Packed = i8;
pub(super) const DRAW: Packed = 0;
pub(super) const WON: Packed = i8::MAX;

/// The value for the side whose turn led to a position of this value.
#[inline]
pub(super) fn one_turn_earlier(value: Packed) -> Packed {
    value.signum() - value
}

#[inline]
pub(super) fn turns_to_end(value: Packed) -> Option<u8> {
    (value != DRAW).then(|| WON.unsigned_abs().saturating_sub(value.unsigned_abs()))
}

/// The value of a state, given the values of positions with no huff pending.
#[inline]
pub(super) fn with_huffs(
    rules: &Rules,
    state: &State,
    value: impl Fn(&Position) -> Packed,
) -> Packed {
    let huffable = rules.huffable(state);
    if huffable.is_empty() {
        return value(&state.position);
    }
    if state.position.theirs().len() == 1 {
        return WON - 1;
    }
    let declined = rules
        .set
        .can_move(&state.position)
        .then(|| value(&state.position));
    let huffed = huffable
        .into_iter()
        .map(|square| value(&state.after_huff(square).position));
    huffed.chain(declined).max().unwrap_or(DRAW)
}
