//! How a file names the squares and the colours, where that is not the rule set's own way.

use super::{SquareName, Strictness};
use crate::rules::{Color, RuleSet, Square};

/// Where a1, or square 1, lies for the player who starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    /// On the opponent's back row.
    pub is_far: bool,
    /// Across the board from the player's own corner on the long diagonal.
    pub is_across: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chart {
    pub letters: Option<Corner>,
    pub numbers: Option<Corner>,
    /// What the file calls White is the rule set's Black.
    pub swaps_colors: bool,
}

impl Chart {
    pub const OWN: Self = Self {
        letters: None,
        numbers: None,
        swaps_colors: false,
    };

    /// Letters as on a chessboard, with the player who starts on the first rows.
    pub const FROM_STARTER: Self = Self {
        letters: Some(Corner {
            is_far: false,
            is_across: false,
        }),
        ..Self::OWN
    };

    pub fn color(self, written: Color) -> Color {
        if self.swaps_colors {
            written.other()
        } else {
            written
        }
    }

    pub fn square(self, set: &RuleSet, name: SquareName) -> Option<Square> {
        let size = set.board.size;
        let counted = |place: u8, count: u8, is_backward: bool| {
            let from_the_end = count.checked_sub(place + 1)?;
            Some(if is_backward { from_the_end } else { place })
        };
        let (row, column) = match (name, self.letters, self.numbers) {
            (SquareName::Place { rank, file }, Some(corner), _) => (
                counted(rank, size, corner.is_far)?,
                counted(file, size, corner.is_across)?,
            ),
            (SquareName::Number(number), _, Some(corner)) => {
                let (index, in_row) = (number.checked_sub(1)?, size / 2);
                let row = counted(index / in_row, size, corner.is_far)?;
                let place = counted(index % in_row, in_row, corner.is_across)?;
                (row, 2 * place + row % 2)
            }
            _ => return set.square_named(name, Strictness::AnyNames),
        };
        let is_turned = set.first == Color::Black;
        Square::at(
            counted(row, size, is_turned)?,
            counted(column, size, is_turned)?,
        )
    }
}
