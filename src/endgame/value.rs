//! Exact results, and how one byte holds them.

use crate::rules::{GameEnd, Position, Rules, State};

/// The result for the side to move, with both sides' turns to the end. Draw claims play no part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Win(u8),
    Draw,
    Loss(u8),
}

impl Value {
    pub fn turns(self) -> Option<u8> {
        match self {
            Self::Win(turns) | Self::Loss(turns) => Some(turns),
            Self::Draw => None,
        }
    }
}

/// A value as a number, ordered so that more is better: a quick win, …, a draw, …, a quick loss.
pub(super) type Merit = i16;
pub(super) const DRAW: Merit = 0;
pub(super) const WON: Merit = 1000;
/// The most turns that a byte can hold.
pub(super) const LONGEST: u8 = u8::MAX - 1;

/// The winner makes the last turn, so an odd number of turns is a win and an even one a loss. A
/// byte therefore needs no sign: it is the turns plus one, or 0 for a draw.
#[inline]
pub(super) fn pack(merit: Merit) -> Option<u8> {
    match merit {
        DRAW => Some(0),
        _ => u8::try_from(WON - merit.abs() + 1).ok(),
    }
}

/// Where the loser makes the last turn, the tables count one more, so that the same holds.
#[inline]
pub(super) fn idle_turns(rules: &Rules) -> Merit {
    (!rules.set.values_pieces()).into()
}

/// The value of a finished game, as the tables count it.
#[inline]
pub(super) fn at_end(rules: &Rules, end: GameEnd) -> Merit {
    end.verdict as Merit * (WON - idle_turns(rules))
}

#[inline]
pub(super) fn unpack(byte: u8) -> Merit {
    let size = WON + 1 - Merit::from(byte);
    match byte {
        0 => DRAW,
        _ if byte.is_multiple_of(2) => size,
        _ => -size,
    }
}

impl From<Merit> for Value {
    #[inline]
    fn from(merit: Merit) -> Self {
        let turns = u8::try_from(WON - merit.abs()).unwrap_or(u8::MAX);
        match merit {
            DRAW => Self::Draw,
            1.. => Self::Win(turns),
            _ => Self::Loss(turns),
        }
    }
}

/// The value for the side whose turn led to a position of this value.
#[inline]
pub(super) fn one_turn_earlier(merit: Merit) -> Merit {
    merit.signum() - merit
}

/// The value of a state, given the values of positions with no huff pending.
#[inline]
pub(super) fn with_huffs(
    rules: &Rules,
    state: &State,
    value: impl Fn(&Position) -> Merit,
) -> Merit {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_holds_a_long_win_or_refuses_it() {
        let stored = |merit| pack(merit).map(|byte| Value::from(unpack(byte)));
        assert_eq!(stored(WON - 127), Some(Value::Win(127)));
        assert_eq!(stored(254 - WON), Some(Value::Loss(254)));
        assert_eq!(stored(WON - 255), None);
    }
}
