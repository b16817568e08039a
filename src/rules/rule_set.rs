//! What a rule set is made of.

use std::ops::RangeInclusive;

use super::{Blocked, Captures, Color, Men, SquareSet};

#[derive(Debug)]
pub struct RuleSet {
    /// Its place in `RULE_SETS`.
    pub(super) index: usize,
    pub name: &'static str,
    /// The value of PDN's GameType tag.
    pub game_type: &'static str,
    /// The rule set whose GameType this one borrows, because PDN has none for it.
    pub written_as: Option<&'static RuleSet>,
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
    pub victory: Victory,
    pub blocked: Blocked,
    pub captures: Captures,
    pub men: Men,
    /// Players may choose other values for `blocked`, `captures` and `men`, and a `Priority`.
    pub offers_options: bool,
    /// A draw can be agreed only with kings alone on the board.
    pub draw_needs_kings: bool,
    pub claims: Claims,
    /// Wider claims that Dáma 1.0 allowed. A stored game may have ended by one of them.
    pub former_claims: Option<Claims>,
}

/// How a game is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victory {
    /// By taking the other side's last piece. `blocked` says what comes of a side that cannot move.
    LastPiece,
    /// The same, or sooner by crowning a man.
    FirstKing,
    /// By having no piece, or no move.
    NoMoveLeft,
}

/// When a player may claim a draw.
#[derive(Debug)]
pub struct Claims {
    /// How often a position must have come up.
    pub repetitions: Option<u8>,
    /// King moves a side, without a capture.
    pub quiet_moves: Option<u16>,
    /// Small endings, each with its moves a side.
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
    /// Its place in `RULE_SETS`.
    pub fn index(&self) -> usize {
        self.index
    }

    #[inline]
    pub fn far_row(&self, color: Color) -> SquareSet {
        self.board.far_rows[color.index()]
    }

    /// A lead in pieces is worth having.
    #[inline]
    pub fn values_pieces(&self) -> bool {
        match self.victory {
            Victory::LastPiece | Victory::FirstKing => true,
            Victory::NoMoveLeft => false,
        }
    }

    /// The game goes on after a man is crowned.
    #[inline]
    pub fn plays_with_kings(&self) -> bool {
        match self.victory {
            Victory::LastPiece | Victory::NoMoveLeft => true,
            Victory::FirstKing => false,
        }
    }

    /// Otherwise it has another rule set's moves, and only its name can tell the two apart.
    pub fn is_won_as_usual(&self) -> bool {
        self.victory == Victory::LastPiece
    }

    pub fn has_claims(&self) -> bool {
        let claims = &self.claims;
        claims.repetitions.is_some() || claims.quiet_moves.is_some() || !claims.endings.is_empty()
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
