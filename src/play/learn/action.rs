//! The actions of lessons and puzzles.

use enum_iterator::Sequence;
use strum::IntoStaticStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Sequence, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum LearnAction {
    Learn,
    NextExercise,
    KeepPuzzle,
    ForgetPuzzle,
    SolveProblem,
}
