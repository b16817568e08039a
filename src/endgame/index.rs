//! Gives each position a place in the table of its material.
//!
//! The board is turned so that the side to move is White. Each of the four kinds of piece is then
//! ranked as a combination of the squares that it can stand on. Places where pieces would overlap
//! stay unused.

use super::Stage;
use crate::rules::{Color, Position, Rules, Square, SquareSet};

/// The most pieces of one kind in any table.
const MOST: usize = 4;

const CHOOSE: [[u32; MOST + 1]; 64] = {
    let mut choose = [[1, 0, 0, 0, 0]; 64];
    let mut cell = MOST;
    while cell < 64 * MOST {
        let (n, k) = (cell / MOST, cell % MOST + 1);
        choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
        cell += 1;
    }
    choose
};

/// The men and kings of the side to move, then those of the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material([usize; 4]);

impl Material {
    pub const COUNT: usize = (MOST + 1).pow(4);

    /// The materials of a stage. Captures and crownings lead only to earlier ones.
    pub fn of_stage(stage: Stage, rules: &Rules) -> Vec<Self> {
        let digit = |key: usize, place| key / (MOST + 1).pow(place) % (MOST + 1);
        let all = (0..Self::COUNT).map(|key| Self([3, 2, 1, 0].map(|place| digit(key, place))));
        let mut materials: Vec<_> = all
            .filter(|Self([a, b, c, d])| a + b > 0 && c + d > 0)
            // Such a game is over once there is a king.
            .filter(|own| rules.set.plays_with_kings() || own.men() == own.pieces())
            .filter(|material| {
                Stage::holding(material.pieces() as u32, material.men() > 0) == Some(stage)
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

    /// Its four counts, as digits.
    pub fn name(self) -> String {
        self.0.map(|count| count.to_string()).concat()
    }

    /// The same pieces with the other side to move.
    pub fn swapped(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([c, d, a, b])
    }
}

/// Where one kind of piece can stand.
#[derive(Debug)]
struct Kind {
    /// Each square's number among those.
    ordinal: [u8; 64],
    /// For each count, all sets of that many squares, by rank.
    combinations: Vec<Vec<SquareSet>>,
}

impl Kind {
    fn new(squares: SquareSet, most: usize) -> Self {
        let mut ordinal = [0; 64];
        for (number, square) in (0..).zip(squares) {
            ordinal[square.index()] = number;
        }
        let mut combinations = vec![vec![SquareSet::EMPTY]];
        for count in 1..=most {
            let fewer = &combinations[count - 1];
            let topped_by = |top: Square| {
                let below = CHOOSE[usize::from(ordinal[top.index()])][count - 1];
                fewer[..below as usize]
                    .iter()
                    .map(move |&set| set | top.set())
            };
            combinations.push(squares.into_iter().flat_map(topped_by).collect());
        }
        Self {
            ordinal,
            combinations,
        }
    }
}

#[derive(Debug)]
pub struct Index {
    size: u8,
    kinds: [Kind; 4],
}

impl Index {
    pub fn new(rules: &Rules) -> Self {
        let (set, all) = (rules.set, rules.set.board.squares);
        let most = if Stage::last(rules) > Stage::FourPieces {
            MOST
        } else {
            MOST - 1
        };
        let [white, black] = Color::BOTH.map(|color| all - set.far_row(color));
        Self {
            size: set.board.size,
            kinds: [white, all, black, all].map(|squares| Kind::new(squares, most)),
        }
    }

    pub fn places(&self, material: Material) -> usize {
        let kinds = self.kinds.iter().zip(material.0);
        kinds
            .map(|(kind, count)| kind.combinations[count].len())
            .product()
    }

    /// The position at a place, with White to move, unless the place is unused.
    #[inline]
    pub fn position(&self, material: Material, place: usize) -> Option<Position> {
        let mut place = place as u32;
        let mut sets = [SquareSet::EMPTY; 4];
        let mut occupied = SquareSet::EMPTY;
        for kind in (0..4).rev().filter(|&kind| material.0[kind] > 0) {
            let combinations = &self.kinds[kind].combinations[material.0[kind]];
            let count = combinations.len() as u32;
            sets[kind] = combinations[(place % count) as usize];
            place /= count;
            if (occupied & sets[kind]).any() {
                return None;
            }
            occupied |= sets[kind];
        }
        let sides = [sets[0] | sets[1], sets[2] | sets[3]];
        Some(Position::from_sets(sides, sets[1] | sets[3], Color::White))
    }

    /// The table and place of a position that lies within a stage and has pieces on both sides.
    #[inline]
    pub fn locate(&self, position: &Position) -> (Material, usize) {
        let (mut counts, mut place) = ([0; 4], 0);
        for (index, set) in position.kinds_for_mover(self.size).into_iter().enumerate() {
            let (kind, count) = (&self.kinds[index], &mut counts[index]);
            let mut rank = 0;
            for square in set {
                *count += 1;
                rank += CHOOSE[usize::from(kind.ordinal[square.index()] % 64)][*count];
            }
            place = place * kind.combinations[*count].len() + rank as usize;
        }
        (Material(counts), place)
    }
}
