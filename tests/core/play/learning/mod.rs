//! Lessons and puzzles in the app.

mod learner;
mod lessons;
mod own_puzzles;
mod path;
mod problems;
mod progress;
mod puzzles;
mod truth;
mod waiting_game;
