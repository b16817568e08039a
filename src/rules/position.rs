//! The pieces on the board and the side to move.

use super::{Color, Move, Piece, RuleSet, Square, SquareSet};

/// Why a piece cannot stand where it was put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impossible {
    OffBoard,
    Occupied,
    ManOnFarRow,
}

/// A valid position: pieces enter only through [`Position::place`], which checks them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    ours: SquareSet,
    theirs: SquareSet,
    kings: SquareSet,
    turn: Color,
}

impl Position {
    pub const fn empty(turn: Color) -> Self {
        Self::from_sets([SquareSet::EMPTY; 2], SquareSet::EMPTY, turn)
    }

    /// From White's and Black's squares, for callers that know them to be valid.
    #[inline]
    pub(crate) const fn from_sets(sides: [SquareSet; 2], kings: SquareSet, turn: Color) -> Self {
        Self {
            ours: sides[turn.index()],
            theirs: sides[turn.other().index()],
            kings,
            turn,
        }
    }

    pub fn place(&mut self, set: &RuleSet, square: Square, piece: Piece) -> Result<(), Impossible> {
        if !set.board.squares.contains(square) {
            return Err(Impossible::OffBoard);
        }
        if self.occupied().contains(square) {
            return Err(Impossible::Occupied);
        }
        if !piece.king && set.far_row(piece.color).contains(square) {
            return Err(Impossible::ManOnFarRow);
        }
        if piece.color == self.turn {
            self.ours |= square.set();
        } else {
            self.theirs |= square.set();
        }
        if piece.king {
            self.kings |= square.set();
        }
        Ok(())
    }

    #[inline]
    pub const fn turn(&self) -> Color {
        self.turn
    }

    #[inline]
    pub const fn with_turn(self, turn: Color) -> Self {
        Self {
            ours: self.side(turn),
            theirs: self.side(turn.other()),
            kings: self.kings,
            turn,
        }
    }

    #[inline]
    pub const fn side(&self, color: Color) -> SquareSet {
        if color.index() == self.turn.index() {
            self.ours
        } else {
            self.theirs
        }
    }

    /// The pieces of the side to move.
    #[inline]
    pub const fn ours(&self) -> SquareSet {
        self.ours
    }

    #[inline]
    pub const fn theirs(&self) -> SquareSet {
        self.theirs
    }

    #[inline]
    pub const fn kings(&self) -> SquareSet {
        self.kings
    }

    #[inline]
    pub fn men_of(&self, color: Color) -> SquareSet {
        self.side(color) - self.kings
    }

    #[inline]
    pub fn kings_of(&self, color: Color) -> SquareSet {
        self.side(color) & self.kings
    }

    #[inline]
    pub fn occupied(&self) -> SquareSet {
        self.ours | self.theirs
    }

    /// The mover's men and kings, then the other side's, on a board turned so that the mover is White.
    #[inline(always)]
    pub fn kinds_for_mover(&self, size: u8) -> [SquareSet; 4] {
        let (mut ours, mut theirs, mut kings) = (self.ours, self.theirs, self.kings);
        if self.turn == Color::Black {
            (ours, theirs, kings) = (ours.turned(size), theirs.turned(size), kings.turned(size));
        }
        [ours - kings, ours & kings, theirs - kings, theirs & kings]
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = Color::BOTH
            .into_iter()
            .find(|&color| self.side(color).contains(square))?;
        Some(Piece {
            color,
            king: self.kings.contains(square),
        })
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied()
            .into_iter()
            .filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    #[inline]
    pub fn without(&self, squares: SquareSet) -> Self {
        Self {
            ours: self.ours - squares,
            theirs: self.theirs - squares,
            kings: self.kings - squares,
            turn: self.turn,
        }
    }

    /// Whether a move generated for this position makes a king.
    pub fn is_crowning(&self, mv: &Move) -> bool {
        mv.ends_as_king && !self.kings.contains(mv.from)
    }

    /// The position after a move generated for this one.
    #[inline]
    pub fn after(&self, mv: &Move) -> Self {
        let king = SquareSet(u64::from(mv.ends_as_king) << mv.to.index());
        Self {
            ours: self.theirs - mv.taken,
            theirs: (self.ours - mv.from.set()) | mv.to.set(),
            kings: (self.kings - mv.taken - mv.from.set()) | king,
            turn: self.turn.other(),
        }
    }
}
