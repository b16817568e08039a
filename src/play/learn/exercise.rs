//! One step of a lesson, or a puzzle.

use std::sync::Arc;

use crate::{
    learn::{LESSONS, LessonStep, Puzzle},
    rules::Color,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exercise {
    /// Places in `LESSONS` and in its steps.
    Lesson {
        lesson: usize,
        step: usize,
    },
    Puzzle(Arc<Puzzle>),
}

impl Exercise {
    pub fn step(&self) -> Option<&'static LessonStep> {
        match *self {
            Self::Lesson { lesson, step } => LESSONS.get(lesson)?.steps.get(step),
            Self::Puzzle(_) => None,
        }
    }

    pub fn next_step(&self) -> Option<Self> {
        let Self::Lesson { lesson, step } = *self else {
            return None;
        };
        let step = step + 1;
        Some(Self::Lesson { lesson, step }).filter(|next| next.step().is_some())
    }

    pub fn solver(&self) -> Color {
        match self {
            Self::Lesson { .. } => Color::White,
            Self::Puzzle(puzzle) => puzzle.solver,
        }
    }
}
