//! The tables in memory, and looking a position up in them.

use std::sync::Arc;

use super::{
    Stage, Value,
    index::{self, Material},
    value::{DRAW, Packed, WON, turns_to_end, with_huffs},
};
use crate::rules::{Blocked, Position, Rules, State};

/// The tables for one value of `blocked` and of `captures`. Cloning shares them.
#[derive(Clone, Debug)]
pub struct Tables {
    pub(super) rules: Rules,
    pub(super) by_material: Vec<Option<Arc<[Packed]>>>,
    pub(super) stage: Option<Stage>,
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
    pub(super) fn packed(&self, position: &Position) -> Packed {
        if position.ours().is_empty() || position.theirs().is_empty() {
            return WON * (i8::from(position.ours().any()) - i8::from(position.theirs().any()));
        }
        let (material, index) = index::locate(position);
        self.by_material[material.key()]
            .as_ref()
            .map_or(DRAW, |table| table[index])
    }

    pub(super) fn blocked_value(&self) -> Packed {
        if self.rules.blocked == Blocked::Loss {
            -WON
        } else {
            DRAW
        }
    }
}
