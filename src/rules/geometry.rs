//! Squares and bitboards.
//!
//! Every board shares one layout: the square at `row` and `column` is bit `(11 * row + column) / 2`,
//! with row 0 on White's side. The eleventh column is never on the board, so a diagonal step is a
//! constant shift that cannot wrap round the edge. An 8×8 board is a corner of the 10×10 one.
//! Mirrored boards differ only in how they are named and drawn.

use std::ops::Sub;

const STRIDE: u8 = 11;

use derive_more::{BitAnd, BitOr, BitOrAssign};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The playing square at this place, if there is one on a 10×10 board.
    pub const fn at(row: u8, column: u8) -> Option<Self> {
        if row < 10 && column < 10 && (row + column).is_multiple_of(2) {
            Some(Self((row * STRIDE + column) / 2))
        } else {
            None
        }
    }

    pub const fn row(self) -> u8 {
        self.0 * 2 / STRIDE
    }

    pub const fn column(self) -> u8 {
        self.0 * 2 % STRIDE
    }

    /// Below 64.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    #[inline]
    pub const fn set(self) -> SquareSet {
        SquareSet(1 << self.index())
    }

    /// The next square, which may lie off the board.
    #[inline]
    pub const fn step(self, direction: Direction) -> Self {
        Self(self.0.wrapping_add(direction.0) & 63)
    }

    /// The neighbour on the other side from the neighbour `other`.
    #[inline]
    pub const fn opposite(self, other: Self) -> Self {
        Self((2 * self.0).wrapping_sub(other.0) & 63)
    }

    /// The diagonal that leads to `other`, and the number of steps along it.
    pub fn line_to(self, other: Self) -> Option<(Direction, u8)> {
        let distance = self.row().abs_diff(other.row());
        if distance == 0 || distance != self.column().abs_diff(other.column()) {
            return None;
        }
        let direction = match (other.row() > self.row(), other.column() > self.column()) {
            (true, false) => Direction::UP_LEFT,
            (true, true) => Direction::UP_RIGHT,
            (false, false) => Direction::DOWN_LEFT,
            (false, true) => Direction::DOWN_RIGHT,
        };
        Some((direction, distance))
    }

    /// The squares strictly between two on one diagonal.
    pub fn between(self, other: Self) -> SquareSet {
        let mut squares = SquareSet::EMPTY;
        if let Some((direction, distance)) = self.line_to(other) {
            let mut square = self;
            for _ in 1..distance {
                square = square.step(direction);
                squares |= square.set();
            }
        }
        squares
    }
}

/// A diagonal step, as a rotation of the bitboard. Up is White's forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction(u8);

impl Direction {
    pub const UP_LEFT: Self = Self(5);
    pub const UP_RIGHT: Self = Self(6);
    pub const DOWN_LEFT: Self = Self(64 - 6);
    pub const DOWN_RIGHT: Self = Self(64 - 5);
    pub const ALL: [Self; 4] = [
        Self::UP_LEFT,
        Self::UP_RIGHT,
        Self::DOWN_LEFT,
        Self::DOWN_RIGHT,
    ];

    #[inline]
    pub const fn reversed(self) -> Self {
        Self(64 - self.0)
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, BitAnd, BitOr, BitOrAssign,
)]
pub struct SquareSet(pub u64);

impl SquareSet {
    pub const EMPTY: Self = Self(0);

    /// The playing squares in rows `from..to` of a board of this size.
    pub const fn rows(size: u8, from: u8, to: u8) -> Self {
        let mut bits = 0;
        let mut place = from * size;
        while place < to * size {
            if let Some(square) = Square::at(place / size, place % size) {
                bits |= square.set().0;
            }
            place += 1;
        }
        Self(bits)
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    #[inline]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Quicker than counting, where the processor has no instruction for that.
    #[inline]
    pub const fn has_at_most(self, count: u32) -> bool {
        let (mut bits, mut left) = (self.0, count);
        while left > 0 {
            bits &= bits.wrapping_sub(1);
            left -= 1;
        }
        bits == 0
    }

    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.set().0 != 0
    }

    #[inline]
    pub const fn first(self) -> Option<Square> {
        if self.0 == 0 {
            None
        } else {
            Some(Square(self.0.trailing_zeros() as u8))
        }
    }

    /// Every square moved one step. Mask the result with board squares before stepping again.
    #[inline]
    pub const fn step(self, direction: Direction) -> Self {
        Self(self.0.rotate_left(direction.0 as u32))
    }

    /// The unbroken run of these squares that begins next to `from`.
    #[inline]
    pub fn run(self, from: Square, direction: Direction) -> Self {
        let mut run = Self::EMPTY;
        let mut next = from.set().step(direction) & self;
        while next.any() {
            run |= next;
            next = next.step(direction) & self;
        }
        run
    }

    /// The same squares seen from the other player's chair.
    #[inline]
    pub const fn turned(self, size: u8) -> Self {
        Self(self.0.reverse_bits() >> (63 - 6 * (size - 1)))
    }
}

impl Sub for SquareSet {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Square> for SquareSet {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares
            .into_iter()
            .fold(Self::EMPTY, |set, square| set | square.set())
    }
}

pub struct Squares(SquareSet);

impl Iterator for Squares {
    type Item = Square;
    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl IntoIterator for SquareSet {
    type Item = Square;
    type IntoIter = Squares;
    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}
