//! The two sides, their pieces, and a value for each side.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    White,
    Black,
}

impl Color {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// A score of this side's, as White sees it.
    pub const fn for_white(self, score: i32) -> i32 {
        match self {
            Self::White => score,
            Self::Black => -score,
        }
    }

    #[inline]
    pub const fn other(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }

    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    #[inline]
    pub const fn forward(self) -> [Direction; 2] {
        match self {
            Self::White => [Direction::UP_LEFT, Direction::UP_RIGHT],
            Self::Black => [Direction::DOWN_LEFT, Direction::DOWN_RIGHT],
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Black => "black",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Piece {
    pub color: Color,
    pub king: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, bound(deserialize = "T: Default + Deserialize<'de>"))]
pub struct ByColor<T> {
    pub white: T,
    pub black: T,
}

impl<T> ByColor<T> {
    pub fn from_fn(mut value: impl FnMut(Color) -> T) -> Self {
        Self {
            white: value(Color::White),
            black: value(Color::Black),
        }
    }

    pub fn swapped(self) -> Self {
        Self {
            white: self.black,
            black: self.white,
        }
    }

    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> ByColor<U> {
        ByColor {
            white: change(self.white),
            black: change(self.black),
        }
    }
}

impl<T> Index<Color> for ByColor<T> {
    type Output = T;

    fn index(&self, color: Color) -> &T {
        match color {
            Color::White => &self.white,
            Color::Black => &self.black,
        }
    }
}

impl<T> IndexMut<Color> for ByColor<T> {
    fn index_mut(&mut self, color: Color) -> &mut T {
        match color {
            Color::White => &mut self.white,
            Color::Black => &mut self.black,
        }
    }
}

/// White's value comes first.
impl<T> From<[T; 2]> for ByColor<T> {
    fn from([white, black]: [T; 2]) -> Self {
        Self { white, black }
    }
}

impl<T> From<ByColor<T>> for [T; 2] {
    fn from(both: ByColor<T>) -> Self {
        [both.white, both.black]
    }
}
