//! What a lesson of tactics is about, and the puzzles that show it.

use super::{
    built_in::built_in,
    character::{takes_opposition, walk},
    puzzle::Puzzle,
};
use crate::{
    engine::Turn,
    formats::store::{Learner, Theme},
    rules::{SLOVAK, Square},
};

/// So many puzzles follow a lesson.
const PUZZLES_AFTER_LESSON: usize = 3;

/// Unlike a `Theme`, it is never stored: it is read from a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    TwoForOne,
    Breakthrough,
    BackRow,
    Opposition,
    LongDiagonal,
    TrapKing,
}

impl Topic {
    /// A few Slovak puzzles: the unsolved ones first, and of those the easiest.
    pub fn puzzles_for(self, learner: &Learner) -> Vec<&'static Puzzle> {
        let all = built_in(&SLOVAK).iter();
        let mut puzzles: Vec<_> = all.filter(|puzzle| self.is_shown_by(puzzle)).collect();
        puzzles.sort_by_key(|puzzle| {
            let pieces = puzzle.start.occupied().len();
            (learner.has_solved(&puzzle.id), puzzle.grade(), pieces)
        });
        puzzles.truncate(PUZZLES_AFTER_LESSON);
        puzzles
    }

    pub fn is_shown_by(self, puzzle: &Puzzle) -> bool {
        let (rules, start, line) = (&puzzle.rules, puzzle.state(), &puzzle.solution);
        let [first, reply, .., last] = &line[..] else {
            return false;
        };
        // A huff or a first capture would be what the learner remembers.
        if first.taken().any() || line.iter().any(|turn| turn.huff.is_some()) {
            return false;
        }
        let (Some(opening), Some(finish), Some((end, _))) =
            (&first.mv, &last.mv, walk(rules, &start, line).last())
        else {
            return false;
        };
        let (opening, finish, kings) = (&opening.effect, &finish.effect, end.position.kings());
        let is_gift = reply.taken().contains(opening.to);
        let is_theme = |theme| puzzle.theme() == Some(theme);
        match self {
            Self::TwoForOne => {
                let counts = line.iter().map(|turn| turn.taken().len());
                is_theme(Theme::Sacrifice) && is_gift && counts.eq([0, 1, 2])
            }
            Self::Breakthrough => is_theme(Theme::Breakthrough) && is_gift,
            // A man that has waited at home takes one that is a step from being crowned.
            Self::BackRow => {
                let home = if puzzle.solver.for_white(1) > 0 { 0 } else { 7 };
                let is_close = |man: Square| man.row().abs_diff(home) == 1;
                !is_gift
                    && finish.from.row() == home
                    && !kings.contains(finish.from)
                    && (last.taken() - kings).into_iter().any(is_close)
            }
            Self::Opposition => takes_opposition(rules, &start, first),
            // A king takes its place there, and in the end captures along it.
            Self::LongDiagonal => {
                let is_on_it = |square: Square| square.column() == square.row();
                let is_along = |turn: &Turn| {
                    (turn.mv.iter()).all(|mv| mv.route[..2].iter().copied().all(is_on_it))
                };
                start.position.kings().contains(opening.from)
                    && is_on_it(opening.to)
                    && kings.contains(finish.from)
                    && last.taken().any()
                    && is_along(last)
            }
            Self::TrapKing => is_theme(Theme::TrapKing) && (last.taken() & kings).any(),
        }
    }
}
