//! The way from one lesson, through its puzzles, to the next.

use std::collections::VecDeque;

use super::Exercise;
use crate::{
    formats::store::Learner,
    learn::{LESSONS, Puzzle},
};

#[derive(Debug)]
pub struct Path {
    /// They are picked once, so that solving or skipping one does not bring in more.
    puzzles: VecDeque<&'static Puzzle>,
    next_lesson: usize,
}

impl Path {
    pub fn after(lesson: usize, learner: &Learner) -> Self {
        let topic = LESSONS[lesson].topic;
        Self {
            puzzles: topic
                .iter()
                .flat_map(|topic| topic.puzzles_for(learner))
                .collect(),
            next_lesson: lesson + 1,
        }
    }

    /// The lesson that its puzzles belong to.
    pub fn lesson(&self) -> usize {
        self.next_lesson - 1
    }

    /// `None` at the end of the course.
    pub fn go_on(&mut self) -> Option<Exercise> {
        let lesson = self.next_lesson;
        match self.puzzles.pop_front() {
            Some(puzzle) => Some(Exercise::Puzzle(puzzle.clone().into())),
            None => (lesson < LESSONS.len()).then_some(Exercise::Lesson { lesson, step: 0 }),
        }
    }
}
