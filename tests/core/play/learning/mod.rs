//! Lessons and puzzles in the app.

mod learner;
mod lessons;
mod own_puzzles;
mod progress;
mod puzzles;
mod waiting_game;
