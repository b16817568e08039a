//! The tables in memory, and looking a position up in them.

use std::{fmt, sync::Arc};

use super::{
    Stage, Value,
    index::{Index, Material},
    value::{DRAW, Merit, at_end, idle_turns, unpack, with_huffs},
};
use crate::rules::{Position, Rules, State};

/// The tables for one rule set and its options. Cloning shares them.
#[derive(Clone)]
pub struct Tables {
    pub(super) rules: Rules,
    pub(super) index: Arc<Index>,
    pub(super) by_material: Vec<Option<Arc<Vec<u8>>>>,
    pub(super) stage: Option<Stage>,
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Tables({}, {:?})", self.rules.set.name, self.stage)
    }
}

impl Tables {
    pub fn empty(rules: &Rules) -> Self {
        Self {
            rules: *rules,
            index: Arc::new(Index::new(rules)),
            by_material: vec![None; Material::COUNT],
            stage: None,
        }
    }

    /// The last part that is present.
    pub fn stage(&self) -> Option<Stage> {
        self.stage
    }

    /// How many men a game began with makes no difference to its ending.
    pub fn suit(&self, rules: &Rules) -> bool {
        Rules {
            men: self.rules.men,
            ..*rules
        } == self.rules
    }

    /// `None` outside the tables that are present.
    #[inline]
    pub fn probe(&self, state: &State) -> Option<Value> {
        self.merit(state).map(Value::from)
    }

    #[inline]
    pub(super) fn merit(&self, state: &State) -> Option<Merit> {
        let is_present = Stage::of(&self.rules, &state.position)? <= self.stage?;
        let stored =
            is_present.then(|| with_huffs(&self.rules, state, |position| self.stored(position)))?;
        Some(stored + stored.signum() * idle_turns(&self.rules))
    }

    #[inline]
    pub(super) fn stored(&self, position: &Position) -> Merit {
        if let Some(end) = self.rules.end_by_pieces(position) {
            return at_end(&self.rules, end);
        }
        let (material, place) = self.index.locate(position);
        let table = self.by_material[material.key()].as_ref();
        table.map_or(DRAW, |table| unpack(table[place]))
    }
}
