//! The order of the lessons.

use super::{lesson::Lesson, rules_lessons, tactics_lessons};

/// So many of the first lessons teach the rules. The rest teach tactics.
pub const RULES_LESSONS: usize = 10;

pub static LESSONS: [Lesson; 16] = [
    rules_lessons::MOVING,
    rules_lessons::CAPTURING,
    rules_lessons::CHAINS,
    rules_lessons::CROWNING,
    rules_lessons::KING,
    rules_lessons::HUFFING,
    rules_lessons::NOT_HUFFED,
    rules_lessons::STOPPING_SHORT,
    rules_lessons::BLOCKED,
    rules_lessons::KINGS,
    tactics_lessons::TWO_FOR_ONE,
    tactics_lessons::BREAKTHROUGH,
    tactics_lessons::BACK_ROW,
    tactics_lessons::OPPOSITION,
    tactics_lessons::LONG_DIAGONAL,
    tactics_lessons::TRAPPING_A_KING,
];
