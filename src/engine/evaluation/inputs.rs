//! What the evaluation sees of a position. Playing and training share it.

use crate::{
    engine::score::{MAN, Score},
    rules::{Blocked, Position, RuleSet, Rules, Square},
};

/// One for each bit of four bitboards.
pub const INPUTS: usize = 4 * 64;
/// Inputs that no board reaches, among the mover's kings.
const ALWAYS: u64 = 1 << 61;
const HUFFING: u64 = 1 << 62;
const BLOCKED_DRAWS: u64 = 1 << 63;
const SQUARES: u64 = ALWAYS - 1;

/// A window has eight playing squares. Each is empty, or has a man of either side.
pub const ARRANGEMENTS: usize = 3_usize.pow(8);
/// More than the windows of any board.
pub const LANES: usize = 32;
/// Each case of who has kings has its own last layers.
pub const HEADS: usize = 4;

/// The mover's men and kings and the other side's, seen from the mover's chair, with the options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inputs(pub [u64; 4]);

impl Inputs {
    #[inline(always)]
    pub fn of(rules: &Rules, position: &Position) -> Self {
        let [men, kings, their_men, their_kings] = position.kinds_for_mover(rules.set.board.size);
        let options = ALWAYS
            | (HUFFING * u64::from(rules.huffing()))
            | (BLOCKED_DRAWS * u64::from(rules.blocked == Blocked::Draw));
        Self([men.0, kings.0 | options, their_men.0, their_kings.0])
    }

    /// Calls `visit` with the number of each input that is on.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (plane, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(plane * 64 + bits.trailing_zeros() as usize % 64);
                bits &= bits - 1;
            }
        }
    }

    /// Those that are on here and off in `other`.
    pub fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|plane| self.0[plane] & !other.0[plane]))
    }

    #[inline(always)]
    pub fn head(&self) -> usize {
        usize::from(self.0[1] & SQUARES != 0) + 2 * usize::from(self.0[3] != 0)
    }

    #[inline(always)]
    pub fn men(&self) -> u32 {
        (self.0[0] | self.0[2]).count_ones()
    }

    /// The mover's lead. It is counted and not learnt, so that more is better even where every game
    /// is won anyway. Where pieces are to be lost, more is neither better nor worse by itself.
    #[inline(always)]
    pub fn material(&self, set: &RuleSet) -> Score {
        let lead =
            |ours: u64, theirs: u64| ours.count_ones() as Score - theirs.count_ones() as Score;
        let (men, kings) = (
            lead(self.0[0], self.0[2]),
            lead(self.0[1] & SQUARES, self.0[3]),
        );
        Score::from(set.values_pieces()) * (MAN * men + king_value(set) * kings)
    }
}

#[inline(always)]
pub fn king_value(set: &RuleSet) -> Score {
    if set.kings_fly { 250 } else { 140 }
}

/// Which arrangement each window shows.
///
/// An arrangement is a number in base three, so it is a sum with one term for each man. Table `n`
/// serves two lanes: `2n` is its window, and `2n + 1` is the window across the board as the other
/// side sees it, whose weight counts against the mover.
#[derive(Clone, Debug)]
pub struct Windows {
    pub terms: Box<[[u16; LANES]; INPUTS]>,
    /// The men at the start, for blending early and late weights.
    pub full_board: u32,
}

impl Windows {
    pub fn new(set: &RuleSet) -> Self {
        let mut terms = Box::new([[0; LANES]; INPUTS]);
        for (table, (row, column)) in corners(set).into_iter().enumerate() {
            let squares = (0..16).filter_map(|cell| Square::at(row + cell / 4, column + cell % 4));
            for (digit, square) in (0..).zip(squares) {
                let worth = 3_u16.pow(digit);
                let across = square
                    .set()
                    .turned(set.board.size)
                    .first()
                    .unwrap_or(square);
                for (plane, ours, theirs) in [(0, 1, 2), (2, 2, 1)] {
                    terms[plane * 64 + square.index()][2 * table] = ours * worth;
                    terms[plane * 64 + across.index()][2 * table + 1] = theirs * worth;
                }
            }
        }
        Self {
            terms,
            full_board: 2 * set.most_pieces(),
        }
    }

    pub fn tables(set: &RuleSet) -> usize {
        corners(set).len()
    }
}

/// The row and column of each window in the mover's half. Windows overlap by three rows and by two
/// columns.
fn corners(set: &RuleSet) -> Vec<(u8, u8)> {
    let last = set.board.size - 4;
    let all = (0..=last).flat_map(|row| (0..=last).step_by(2).map(move |column| (row, column)));
    all.filter(|&(row, column)| (row, column) <= (last - row, last - column))
        .collect()
}
