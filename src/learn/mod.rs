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
mod rules_lessons;
mod ruling;
mod tactics_lessons;
mod topic;

pub use book::Book;
pub use built_in::{PUZZLE_RULES, built_in};
pub use character::{GRADES, Idea};
pub use course::{LESSONS, RULES_LESSONS};
pub use discovery::{from_mistake, is_fair};
pub use judge::judge;
pub use lesson::{Lesson, LessonStep, Words};
pub use prover::{Prover, prove};
pub use puzzle::{Alternative, Basis, Puzzle};
pub use ruling::{Ruling, Slip};
pub use topic::Topic;

pub use crate::formats::store::{Goal, Theme};
