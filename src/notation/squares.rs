//! Square names: `c3` or `32`.

use derive_more::Display;
use itertools::Itertools;
use winnow::{
    Parser,
    combinator::{alt, opt},
    error::EmptyError,
    token::{any, one_of, take_while},
};

use crate::rules::{Naming, RuleSet, Square, SquareSet};

/// A name as written, before any rule set gives it a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
pub enum SquareName {
    /// Counted from 0 at White's bottom left.
    #[display("{}{}", char::from(b'a' + file), rank + 1)]
    Place {
        rank: u8,
        file: u8,
    },
    Number(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    OwnNames,
    /// Also accepts the kind of name that the rule set does not use itself.
    AnyNames,
    /// Also takes a man on the far row for a king, as problem books often leave out the K.
    Forgiving,
}

impl SquareName {
    pub fn parser(input: &mut &str) -> Result<Self, EmptyError> {
        let number = take_while(1..=2, '0'..='9').parse_to().map(Self::Number);
        let rank = (one_of('1'..='9'), opt('0')).take().parse_to::<u8>();
        let file = any.verify_map(file_of);
        let place = (file, rank).map(|(file, rank)| Self::Place {
            rank: rank - 1,
            file,
        });
        alt((number, place)).parse_next(input)
    }

    pub fn parse(text: &str) -> Option<Self> {
        Self::parser.parse(text).ok()
    }
}

/// Russian files mix in the Cyrillic letters that look like Latin ones.
pub(super) fn file_of(letter: char) -> Option<u8> {
    match letter {
        'a'..='j' | 'A'..='J' => Some(letter.to_ascii_lowercase() as u8 - b'a'),
        'а' | 'А' => Some(0),
        'в' | 'В' | 'ь' | 'Ь' => Some(1),
        'с' | 'С' => Some(2),
        'е' | 'Е' => Some(4),
        'Н' => Some(7),
        _ => None,
    }
}

impl RuleSet {
    /// The column that White sees the square in.
    pub fn file(&self, square: Square) -> u8 {
        self.mirror(square.column())
    }

    /// The playing square that White sees at this place.
    pub fn square_at(&self, rank: u8, file: u8) -> Option<Square> {
        let size = self.board.size;
        (rank < size && file < size).then(|| Square::at(rank, self.mirror(file)))?
    }

    fn mirror(&self, column: u8) -> u8 {
        if self.mirrored {
            self.board.size - 1 - column
        } else {
            column
        }
    }

    pub fn square_count(&self) -> u8 {
        self.board.size * self.board.size / 2
    }

    pub fn name_of(&self, square: Square) -> SquareName {
        let (size, file) = (self.board.size, self.file(square));
        let from_top_left = (size - 1 - square.row()) * size / 2 + file / 2;
        match self.naming {
            Naming::Algebraic => SquareName::Place {
                rank: square.row(),
                file,
            },
            Naming::FromTopLeft => SquareName::Number(from_top_left + 1),
            Naming::FromBottomRight => SquareName::Number(self.square_count() - from_top_left),
        }
    }

    /// The squares in the order of their names.
    pub fn in_name_order(&self, squares: SquareSet) -> Vec<Square> {
        let squares = squares.into_iter();
        squares
            .sorted_by_key(|&square| self.name_of(square))
            .collect()
    }

    pub fn uses(&self, name: SquareName) -> bool {
        matches!(name, SquareName::Place { .. }) == (self.naming == Naming::Algebraic)
    }

    pub fn square_named(&self, name: SquareName, strictness: Strictness) -> Option<Square> {
        if strictness == Strictness::OwnNames && !self.uses(name) {
            return None;
        }
        match name {
            SquareName::Place { rank, file } => self.square_at(rank, file),
            SquareName::Number(number) if (1..=self.square_count()).contains(&number) => {
                let from_top_left = match self.naming {
                    Naming::FromBottomRight => self.square_count() - number,
                    Naming::FromTopLeft | Naming::Algebraic => number - 1,
                };
                let in_row = self.board.size / 2;
                let rank = self.board.size - 1 - from_top_left / in_row;
                let file = from_top_left % in_row * 2;
                self.square_at(rank, file)
                    .or_else(|| self.square_at(rank, file + 1))
            }
            SquareName::Number(_) => None,
        }
    }

    pub fn parse_square(&self, text: &str) -> Option<Square> {
        self.square_named(SquareName::parse(text)?, Strictness::OwnNames)
    }
}
