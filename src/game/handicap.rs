//! A start in which the stronger player has fewer men.

use crate::rules::{Color, Position, RuleSet, Rules, SquareSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handicap {
    pub side: Color,
    pub men: usize,
}

impl Handicap {
    pub const MOST_MEN: usize = 3;

    /// Where pieces are to be lost, fewer men are no handicap.
    pub fn most_men(set: &RuleSet) -> usize {
        if set.values_pieces() {
            Self::MOST_MEN
        } else {
            0
        }
    }

    /// The handicap with which a position is the start, if there is one. No men is the usual start.
    pub fn of(rules: &Rules, start: &Position) -> Option<Self> {
        let all = Color::BOTH.map(|side| (0..=Self::MOST_MEN).map(move |men| Self { side, men }));
        all.into_iter()
            .flatten()
            .find(|handicap| handicap.start(rules) == *start)
    }

    /// The same handicap for the other side.
    pub(super) fn swapped(self) -> Self {
        let side = self.side.other();
        Self { side, ..self }
    }

    /// The men leave the back row, its two ends first, so that the front stays as it is.
    pub fn start(self, rules: &Rules) -> Position {
        let mut back_row: Vec<_> = rules.set.far_row(self.side.other()).into_iter().collect();
        if self.side == Color::Black {
            back_row.reverse();
        }
        back_row[1..].rotate_right(1);
        let missing: SquareSet = back_row.into_iter().take(self.men).collect();
        rules.start().without(missing)
    }
}
