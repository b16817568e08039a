//! Why something is against the rules. The generator decides; this only finds the cause.

use std::iter::zip;

use super::{Crowning, Duty, Position, Precedence, RoutedMove, RuleSet, Rules, Square, SquareSet};

/// The most events in all the lines of one game, which keeps any file within bounds of memory.
pub const MOST_EVENTS: usize = 300_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("the game is over (rule 8)")]
    GameOver,
    #[error("play is on the dark squares (rule 1)")]
    LightSquare,
    #[error("there is no piece on the starting square (rule 3)")]
    NoPiece,
    #[error("that piece belongs to the other side (rule 2)")]
    NotYours,
    #[error("that piece is blocked (rule 3)")]
    PieceBlocked,
    #[error("a piece lands only on a free square (rule 3)")]
    Occupied,
    #[error("pieces move along diagonals (rule 3)")]
    NotDiagonal,
    #[error("a piece never jumps its own colour (rule 3)")]
    JumpsOwnPiece,
    #[error("a man moves only forward (rule 4)")]
    ManMovesBackward,
    #[error("a man captures only forward (rule 4)")]
    ManTakesBackward,
    #[error("a man steps one square, or jumps an adjacent piece (rule 4)")]
    ManTooFar,
    #[error("a man cannot take a king (rule 4)")]
    ManTakesKing,
    #[error("crowning ends the move (rule 5)")]
    CrowningEndsMove,
    #[error("a king steps one square, or jumps an adjacent piece (rule 6)")]
    KingTooFar,
    #[error("a king jumps one piece at a time (rule 6)")]
    JumpsSeveral,
    #[error("no piece is jumped twice (rule 6)")]
    JumpsTwice,
    #[error("a step without a capture ends the move (rule {})", if *.king { 6 } else { 4 })]
    StepEndsMove { king: bool },
    #[error("a capture goes on only by another jump (rule {})", if *.king { 6 } else { 4 })]
    OnlyJumpsFollow { king: bool },
    #[error("capturing is compulsory (rule 7)")]
    MustCapture,
    #[error("the capture must be finished (rule 7)")]
    MustGoOn,
    #[error("the king must land where it can go on capturing (rule 7)")]
    MustLandToGoOn,
    #[error("this capture takes {taken}; another takes {most} (rule 7)")]
    TakesFewer { taken: u32, most: u32 },
    #[error("a king's capture comes before a man's (rule 7)")]
    KingTakesFirst,
    #[error("another capture takes more kings (rule 7)")]
    TakesFewerKings,
    #[error("another capture takes a king sooner (rule 7)")]
    TakesKingLater,
    #[error("this side can go on only by huffing (rule 7)")]
    MustHuff,
    #[error("no piece can be huffed now (rule 7)")]
    NothingToHuff,
    #[error("only a piece that missed a capture can be huffed (rule 7)")]
    Innocent,
    #[error("a side with no move may huff only to free itself or win (rule 7)")]
    HuffMustFree,
    #[error("a draw can be agreed only with no men on the board and a king each (rule 9)")]
    DrawUnavailable,
    #[error("no draw can be claimed now (rule 9)")]
    NoClaim,
    #[error("this rule set has no options (rule 9)")]
    NoOptions,
    #[error("the game has reached the limit of {MOST_EVENTS} moves")]
    TooManyEvents,
}

/// A move followed step by step, by how pieces move and regardless of the duty to capture.
#[derive(Clone, Copy, Debug)]
pub struct Partial {
    pub at: Square,
    pub king: bool,
    pub taken: SquareSet,
    /// Free squares, with the one that the piece has left.
    empty: SquareSet,
    moved: bool,
}

impl Partial {
    pub fn follow(set: &RuleSet, position: &Position, route: &[Square]) -> Result<Self, Illegal> {
        let (&from, landings) = route.split_first().ok_or(Illegal::NoPiece)?;
        let piece = position.piece_at(from).ok_or(Illegal::NoPiece)?;
        if piece.color != position.turn() {
            return Err(Illegal::NotYours);
        }
        let empty = (set.board.squares - position.occupied()) | from.set();
        let start = Self {
            at: from,
            king: piece.king,
            taken: SquareSet::EMPTY,
            empty,
            moved: false,
        };
        landings
            .iter()
            .try_fold(start, |partial, &to| partial.step(set, position, to))
    }

    fn step(self, set: &RuleSet, position: &Position, to: Square) -> Result<Self, Illegal> {
        let Self { at, king, .. } = self;
        let far_row = set.far_row(position.turn());
        if !king && far_row.contains(at) && (!set.men_take_backward || self.taken.is_empty()) {
            return Err(Illegal::CrowningEndsMove);
        }
        if self.moved && self.taken.is_empty() {
            return Err(Illegal::StepEndsMove { king });
        }
        if !self.empty.contains(to) {
            return Err(Illegal::Occupied);
        }
        let (direction, distance) = at.line_to(to).ok_or(Illegal::NotDiagonal)?;
        let jumped = at.between(to) - self.empty;
        if (jumped & position.ours()).any() {
            return Err(Illegal::JumpsOwnPiece);
        }
        if !king && !position.turn().forward().contains(&direction) {
            if jumped.is_empty() {
                return Err(Illegal::ManMovesBackward);
            }
            if !set.men_take_backward {
                return Err(Illegal::ManTakesBackward);
            }
        }
        if !(king && set.kings_fly) && distance != 1 + u8::from(jumped.any()) {
            return Err(if king {
                Illegal::KingTooFar
            } else {
                Illegal::ManTooFar
            });
        }
        if (jumped & self.taken).any() {
            return Err(Illegal::JumpsTwice);
        }
        if jumped.len() > 1 {
            return Err(Illegal::JumpsSeveral);
        }
        if !king && !set.men_take_kings && (jumped & position.kings()).any() {
            return Err(Illegal::ManTakesKing);
        }
        if self.moved && jumped.is_empty() {
            return Err(Illegal::OnlyJumpsFollow { king });
        }
        let crowned = set.crowning == Crowning::InPassing && jumped.any() && far_row.contains(to);
        Ok(Self {
            at: to,
            king: king || crowned,
            taken: self.taken | jumped,
            moved: true,
            ..self
        })
    }
}

impl Rules {
    /// Why no legal move is, or begins with, `route`.
    pub fn explain(&self, position: &Position, route: &[Square]) -> Illegal {
        let partial = match Partial::follow(self.set, position, route) {
            Ok(partial) => partial,
            Err(cause) => return cause,
        };
        let mut playable = self.set.routes(position, Duty::Ignored);
        playable.retain(|mv| mv.route.starts_with(route));
        if playable.is_empty() {
            return Illegal::PieceBlocked;
        }
        playable.retain(|mv| mv.effect.taken.any());
        if playable.is_empty() {
            return Illegal::MustCapture;
        }
        let precedence = self.precedence();
        let scores = |mv: &RoutedMove| -> Vec<u64> {
            let score = |test: &Precedence| test.score(position, &mv.route, &mv.effect);
            precedence.iter().map(score).collect()
        };
        let finished = playable.iter().filter(|mv| !mv.effect.stopped_short);
        let Some(ours) = finished.map(scores).max() else {
            return if partial.king {
                Illegal::MustLandToGoOn
            } else {
                Illegal::MustGoOn
            };
        };
        let allowed = self.set.routes(position, self.whole_duty());
        let best = allowed.first().map(scores).unwrap_or_default();
        let mut tests = zip(precedence, zip(ours, best));
        match tests.find(|(_, (ours, best))| ours < best) {
            Some((Precedence::MostPieces, (taken, most))) => Illegal::TakesFewer {
                taken: taken as u32,
                most: most as u32,
            },
            Some((Precedence::ByKing, _)) => Illegal::KingTakesFirst,
            Some((Precedence::MostKings, _)) => Illegal::TakesFewerKings,
            Some((Precedence::EarliestKing, _)) => Illegal::TakesKingLater,
            None => Illegal::MustGoOn,
        }
    }
}
