//! Lessons and puzzles: choosing one, solving it, and each learner's progress.

mod catalogue;
mod exercise_mode;
mod jobs;
mod state;
mod view;

pub use catalogue::{Catalogue, LearnChoice, Pick, PuzzlePlace, PuzzleSource};
pub use exercise_mode::{Exercise, ExerciseMode, ExercisePhase, HintStep};
pub use jobs::{FindPuzzle, JudgePuzzle, ReadBook, UpdateLearning};
pub use state::Learning;
pub use view::add_exercise;
