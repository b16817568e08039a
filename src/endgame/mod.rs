//! Exact values of small Slovak endings, with huffing taken into account.

mod build;
pub mod cache;
mod index;

use std::sync::Arc;

use index::Material;

use crate::rules::{Blocked, Position, Rules, SLOVAK, State};

/// The tables are built, and cached, in these two parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    FourPieces,
    FiveKings,
}

impl Stage {
    /// The part that holds this position, if any does.
    #[inline]
    pub fn of(rules: &Rules, position: &Position) -> Option<Self> {
        let stage = match position.occupied().len() {
            0..=4 => Self::FourPieces,
            5 if position.occupied() == position.kings() => Self::FiveKings,
            _ => return None,
        };
        (*rules.set == SLOVAK).then_some(stage)
    }
}

/// The result for the side to move, with both sides' turns to the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Win(u8),
    Draw,
    Loss(u8),
}

/// A value in one byte, ordered so that more is better: a quick win, …, a draw, …, a quick loss.
type Packed = i8;
const DRAW: Packed = 0;
const WON: Packed = i8::MAX;

/// The value for the side whose turn led to a position of this value.
#[inline]
fn one_turn_earlier(value: Packed) -> Packed {
    value.signum() - value
}

#[inline]
fn turns_to_end(value: Packed) -> Option<u8> {
    (value != DRAW).then(|| WON.unsigned_abs().saturating_sub(value.unsigned_abs()))
}

/// The value of a state, given the values of positions with no huff pending.
#[inline]
fn with_huffs(rules: &Rules, state: &State, value: impl Fn(&Position) -> Packed) -> Packed {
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

/// The tables for one value of `blocked` and of `captures`. Cloning shares them.
#[derive(Clone, Debug)]
pub struct Tables {
    rules: Rules,
    by_material: Vec<Option<Arc<[Packed]>>>,
    stage: Option<Stage>,
}

impl Tables {
    pub fn empty(rules: &Rules) -> Self {
        let rules = Rules::default().with_options(Some(rules.blocked), Some(rules.captures), None);
        Self {
            rules,
            by_material: vec![None; Material::COUNT],
            stage: None,
        }
    }

    /// The last part that is present.
    pub fn stage(&self) -> Option<Stage> {
        self.stage
    }

    pub fn suit(&self, rules: &Rules) -> bool {
        Rules {
            men: self.rules.men,
            ..*rules
        } == self.rules
    }

    /// `None` outside the tables that are present.
    #[inline]
    pub fn probe(&self, state: &State) -> Option<Value> {
        if Stage::of(&self.rules, &state.position)? > self.stage? {
            return None;
        }
        let value = with_huffs(&self.rules, state, |position| self.packed(position));
        Some(match turns_to_end(value) {
            Some(turns) if value > DRAW => Value::Win(turns),
            Some(turns) => Value::Loss(turns),
            None => Value::Draw,
        })
    }

    #[inline]
    fn packed(&self, position: &Position) -> Packed {
        if position.ours().is_empty() || position.theirs().is_empty() {
            return WON * (i8::from(position.ours().any()) - i8::from(position.theirs().any()));
        }
        let (material, index) = index::locate(position);
        self.by_material[material.key()]
            .as_ref()
            .map_or(DRAW, |table| table[index])
    }

    fn blocked_value(&self) -> Packed {
        if self.rules.blocked == Blocked::Loss {
            -WON
        } else {
            DRAW
        }
    }
}
