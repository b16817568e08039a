//! Lessons and puzzles: their data, and what counts as solved. `docs/learning.md` has the method.

mod book;
mod built_in;
mod character;
mod course;
mod discovery;
pub mod generator;
mod judge;
mod lesson;
mod prover;
mod puzzle;
mod ruling;

pub use book::Book;
pub use built_in::{PUZZLE_RULES, built_in};
pub use character::{GRADES, Idea};
pub use course::LESSONS;
pub use discovery::{from_mistake, is_fair};
pub use judge::judge;
pub use lesson::{Lesson, LessonStep, Words};
pub use prover::{Prover, prove};
pub use puzzle::{Basis, Puzzle};
pub use ruling::{Ruling, Slip};

pub use crate::formats::store::{Goal, Theme};
