//! Gives each position a place in the table of its material.
//!
//! The board is turned so that the side to move is White. Each of the four kinds of piece is then
//! ranked as a combination of the 32 squares. Places where pieces would overlap stay unused.

use std::sync::LazyLock;

use super::Stage;
use crate::rules::{Color, Position, SLOVAK, Square, SquareSet};

const SIZE: u8 = 8;
/// The most pieces of one kind in any table.
const MOST: usize = 4;

const CHOOSE: [[usize; MOST + 1]; 33] = {
    let mut choose = [[1, 0, 0, 0, 0]; 33];
    let mut cell = MOST;
    while cell < 33 * MOST {
        let (n, k) = (cell / MOST, cell % MOST + 1);
        choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
        cell += 1;
    }
    choose
};

/// Each square's number among the 32.
const ORDINAL: [u8; 64] = {
    let mut ordinal = [0; 64];
    let mut bit = 0;
    while bit < 64 {
        ordinal[bit] = (SquareSet::rows(SIZE, 0, SIZE).0 & ((1 << bit) - 1)).count_ones() as u8;
        bit += 1;
    }
    ordinal
};

/// For each count, all sets of that many squares, by rank.
static COMBINATIONS: LazyLock<Vec<Vec<SquareSet>>> = LazyLock::new(|| {
    let mut by_count = vec![vec![SquareSet::EMPTY]];
    for count in 1..=MOST {
        let fewer = &by_count[count - 1];
        let topped_by = |top: Square| {
            let below = &fewer[..CHOOSE[usize::from(ORDINAL[top.index()])][count - 1]];
            below.iter().map(move |&set| set | top.set())
        };
        by_count.push(
            SLOVAK
                .board
                .squares
                .into_iter()
                .flat_map(topped_by)
                .collect(),
        );
    }
    by_count
});

/// The men and kings of the side to move, then those of the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material([usize; 4]);

impl Material {
    pub const COUNT: usize = (MOST + 1).pow(4);

    /// The materials of a stage. Captures and crownings lead only to earlier ones.
    pub fn of_stage(stage: Stage) -> Vec<Self> {
        let digit = |key: usize, place| key / (MOST + 1).pow(place) % (MOST + 1);
        let all = (0..Self::COUNT).map(|key| Self([3, 2, 1, 0].map(|place| digit(key, place))));
        let mut materials: Vec<_> = all
            .filter(|Self([a, b, c, d])| a + b > 0 && c + d > 0)
            .filter(|material| match stage {
                Stage::FourPieces => material.pieces() <= 4,
                Stage::FiveKings => material.pieces() == 5 && material.men() == 0,
            })
            .collect();
        materials.sort_by_key(|material| (material.pieces(), material.men()));
        materials
    }

    fn pieces(self) -> usize {
        self.0.iter().sum()
    }

    fn men(self) -> usize {
        self.0[0] + self.0[2]
    }

    #[inline]
    pub fn key(self) -> usize {
        self.0.iter().fold(0, |key, count| key * (MOST + 1) + count)
    }

    /// The same pieces with the other side to move.
    pub fn swapped(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([c, d, a, b])
    }

    pub fn places(self) -> usize {
        self.0.iter().map(|&count| CHOOSE[32][count]).product()
    }

    /// The position at a place, with White to move, unless the place is unused.
    pub fn position(self, mut index: usize) -> Option<Position> {
        let mut sets = [SquareSet::EMPTY; 4];
        let mut occupied = SquareSet::EMPTY;
        for kind in (0..4).rev() {
            let combinations = &COMBINATIONS[self.0[kind]];
            sets[kind] = combinations[index % combinations.len()];
            index /= combinations.len();
            if (occupied & sets[kind]).any() {
                return None;
            }
            occupied |= sets[kind];
        }
        let uncrowned =
            (sets[0] & SLOVAK.far_row(Color::White)) | (sets[2] & SLOVAK.far_row(Color::Black));
        let sides = [sets[0] | sets[1], sets[2] | sets[3]];
        uncrowned
            .is_empty()
            .then(|| Position::from_sets(sides, sets[1] | sets[3], Color::White))
    }
}

/// The table and place of a position that lies within a stage and has pieces on both sides.
#[inline]
pub fn locate(position: &Position) -> (Material, usize) {
    let mut sets = [position.ours(), position.theirs(), position.kings()];
    if position.turn() == Color::Black {
        sets = sets.map(|set| set.turned(SIZE));
    }
    let [ours, theirs, kings] = sets;
    let (mut counts, mut index) = ([0; 4], 0);
    for (count, set) in
        counts
            .iter_mut()
            .zip([ours - kings, ours & kings, theirs - kings, theirs & kings])
    {
        let mut rank = 0;
        for square in set {
            *count += 1;
            rank += CHOOSE[usize::from(ORDINAL[square.index()])][*count];
        }
        index = index * CHOOSE[32][*count] + rank;
    }
    (Material(counts), index)
}
