//! Lessons and puzzles: choosing one, solving it, and each learner's progress.

mod action;
mod catalogue;
mod exercise;
mod exercise_mode;
mod jobs;
mod path;
mod state;
mod view;

pub use action::LearnAction;
pub use catalogue::{Catalogue, LearnChoice, Pick, PuzzlePlace, PuzzleSource};
pub use exercise::Exercise;
pub use exercise_mode::{ExerciseMode, ExercisePhase, HintStep};
pub use jobs::{FindPuzzle, JudgePuzzle, ReadBook, UpdateLearning};
pub use state::Learning;
