//! What a rule set is made of, and the options that a game adds to it.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Color, Position, RULE_SETS, SLOVAK, SquareSet};

#[derive(Debug)]
pub struct RuleSet {
    /// Its place in [`RULE_SETS`].
    pub(super) index: usize,
    pub name: &'static str,
    /// The value of PDN's GameType tag.
    pub game_type: &'static str,
    pub board: Board,
    /// The bottom-left square is not in play.
    pub mirrored: bool,
    pub naming: Naming,
    pub capture_sign: char,
    /// PDN results give two points for a win.
    pub two_point_results: bool,
    pub first: Color,
    pub rows_of_men: u8,
    pub men_take_backward: bool,
    pub men_take_kings: bool,
    pub kings_fly: bool,
    pub crowning: Crowning,
    /// The tests that decide between captures, the weightiest first.
    pub precedence: &'static [Precedence],
    /// Offers the options `blocked`, `captures` and `men`.
    pub has_options: bool,
    /// A draw can be agreed only with kings alone on the board.
    pub draw_needs_kings: bool,
    pub repetition_claim: bool,
    /// King moves a side, without a capture, that allow a claim.
    pub quiet_moves: Option<u16>,
    /// Small endings, each with the moves a side that allow a claim.
    pub endings: &'static [(Ending, u16)],
}

#[derive(Debug)]
pub struct Board {
    pub size: u8,
    pub squares: SquareSet,
    far_rows: [SquareSet; 2],
}

impl Board {
    pub(super) const fn of_size(size: u8) -> Self {
        let far_rows = [
            SquareSet::rows(size, size - 1, size),
            SquareSet::rows(size, 0, 1),
        ];
        Self {
            size,
            squares: SquareSet::rows(size, 0, size),
            far_rows,
        }
    }
}

/// How squares are named, seen from White's chair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    Algebraic,
    FromTopLeft,
    FromBottomRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crowning {
    WhereMoveEnds,
    /// A man that touches the far row in mid-capture goes on as a king.
    InPassing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precedence {
    MostPieces,
    ByKing,
    MostKings,
    EarliestKing,
}

#[derive(Debug)]
pub enum Ending {
    /// So many pieces, with at least so many kings among them, against one king.
    AgainstKing {
        pieces: RangeInclusive<u32>,
        kings: u32,
    },
    /// The same, while the lone king stands on the long diagonal.
    AgainstKingOnLongDiagonal {
        pieces: RangeInclusive<u32>,
        kings: u32,
    },
    /// Kings on both sides, so many pieces in all, and no capture or crowning.
    Unchanged { pieces: RangeInclusive<u32> },
}

impl RuleSet {
    pub fn named(name: &str) -> Result<&'static Self, UnknownValue> {
        RULE_SETS
            .into_iter()
            .find(|set| set.name.eq_ignore_ascii_case(name))
            .ok_or_else(|| UnknownValue {
                value: name.into(),
                known: RULE_SETS.map(|set| set.name).join(", "),
            })
    }

    #[inline]
    pub fn far_row(&self, color: Color) -> SquareSet {
        self.board.far_rows[color.index()]
    }

    /// The most pieces that a side starts with, under any options.
    pub fn most_pieces(&self) -> u32 {
        u32::from((self.board.size / 2 - 1) * self.board.size / 2)
    }
}

impl PartialEq for RuleSet {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for RuleSet {}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{value:?} is not one of: {known}")]
pub struct UnknownValue {
    pub value: String,
    pub known: String,
}

/// An option whose values have one spelling in files, settings and flags.
macro_rules! option {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $text:literal),+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum $name {
            $(#[serde(rename = $text)] $variant),+
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(match self { $(Self::$variant => $text),+ })
            }
        }

        impl FromStr for $name {
            type Err = UnknownValue;
            fn from_str(text: &str) -> Result<Self, UnknownValue> {
                match text {
                    $($text => Ok(Self::$variant),)+
                    _ => Err(UnknownValue { value: text.into(), known: [$($text),+].join(", ") }),
                }
            }
        }
    };
}

option! {
    /// What happens to a side that cannot move.
    Blocked { Draw = "draw", Loss = "loss" }
}
option! {
    /// What happens to a missed capture: it is punished, or it is refused.
    Captures { Huffing = "huffing", Compulsory = "compulsory" }
}
option! {
    /// Men a side at the start, where the rule set leaves it open.
    Men { Eight = "8", Twelve = "12" }
}

/// A rule set with its options settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub set: &'static RuleSet,
    pub blocked: Blocked,
    pub captures: Captures,
    pub men: Men,
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(&SLOVAK)
    }
}

impl Rules {
    pub fn new(set: &'static RuleSet) -> Self {
        if set.has_options {
            Self {
                set,
                blocked: Blocked::Draw,
                captures: Captures::Huffing,
                men: Men::Eight,
            }
        } else {
            Self {
                set,
                blocked: Blocked::Loss,
                captures: Captures::Compulsory,
                men: Men::Twelve,
            }
        }
    }

    /// Sets the options that are given, if the rule set has options.
    pub fn with_options(
        self,
        blocked: Option<Blocked>,
        captures: Option<Captures>,
        men: Option<Men>,
    ) -> Self {
        if !self.set.has_options {
            return self;
        }
        Self {
            set: self.set,
            blocked: blocked.unwrap_or(self.blocked),
            captures: captures.unwrap_or(self.captures),
            men: men.unwrap_or(self.men),
        }
    }

    #[inline]
    pub fn huffing(&self) -> bool {
        self.captures == Captures::Huffing
    }

    pub fn start(&self) -> Position {
        let size = self.set.board.size;
        let extra_row = self.set.has_options && self.men == Men::Twelve;
        let white = SquareSet::rows(size, 0, self.set.rows_of_men + u8::from(extra_row));
        Position::from_sets(
            [white, white.turned(size)],
            SquareSet::EMPTY,
            self.set.first,
        )
    }
}
