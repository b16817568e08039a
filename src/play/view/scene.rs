//! What a board shows, with no word on how it is drawn.

use crate::{
    notation::comment::{Drawing, Ink},
    rules::{Color, Piece, Position, Route, RuleSet, SLOVAK, Square, SquareSet},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    LastMove,
    /// The chosen piece, which can move.
    Movable,
    /// The chosen piece, which cannot.
    Blocked,
    Huffable,
    MustCapture,
    Target,
    /// A square that the unfinished move has left.
    Trail,
    Winner,
    Drawn(Ink),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrowKind {
    /// The capture for which a piece was huffed.
    Missed,
    Advised,
    Mistaken,
    /// The live analysis prefers it.
    Best,
    Drawn(Ink),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrow {
    pub kind: ArrowKind,
    pub route: Route,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub set: &'static RuleSet,
    pub pieces: Vec<(Square, Piece)>,
    /// Jumped pieces, which stay until the move is finished.
    pub jumped: SquareSet,
    /// Where a huffed piece stood when it missed its capture.
    pub ghost: Option<(Square, Piece)>,
    pub marks: Vec<(Square, Mark)>,
    pub arrows: Vec<Arrow>,
    /// The square of the piece in hand, which can be dragged.
    pub held: Option<Square>,
    /// The game is paused.
    pub hidden: bool,
    /// Whose turn it is, while there is a game to play.
    pub turn: Option<Color>,
    /// An earlier position of a game that is being played.
    pub is_past: bool,
}

impl Default for Scene {
    fn default() -> Self {
        Self::of(&SLOVAK, &Position::empty(SLOVAK.first))
    }
}

impl Scene {
    pub fn of(set: &'static RuleSet, position: &Position) -> Self {
        Self {
            set,
            pieces: position.pieces().collect(),
            jumped: SquareSet::EMPTY,
            ghost: None,
            marks: Vec::new(),
            arrows: Vec::new(),
            held: None,
            hidden: false,
            turn: None,
            is_past: false,
        }
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let found = self.pieces.iter().find(|&&(at, _)| at == square);
        found.map(|&(_, piece)| piece)
    }

    pub fn draw(&mut self, drawings: &[Drawing]) {
        for &Drawing { ink, from, to } in drawings {
            if from == to {
                self.mark([from], Mark::Drawn(ink));
            } else {
                self.arrows.push(Arrow {
                    kind: ArrowKind::Drawn(ink),
                    route: Route::from_slice(&[from, to]),
                });
            }
        }
    }

    pub fn mark(&mut self, squares: impl IntoIterator<Item = Square>, mark: Mark) {
        self.marks
            .extend(squares.into_iter().map(|square| (square, mark)));
    }
}
