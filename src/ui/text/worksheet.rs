//! Text for the worksheet and for diagrams on paper.

use dama::{
    formats::worksheet::{Task, Worksheet},
    learn::{Goal, Puzzle},
    play::{Diagram, Name},
};
use gettextrs::gettext;

use super::{about, learn, shown, with_paragraphs};

const LONGEST_TITLE: usize = 200;

pub fn title(sheet: &Worksheet) -> String {
    match sheet.title.trim() {
        "" => gettext("Worksheet"),
        title => shown(title).chars().take(LONGEST_TITLE).collect(),
    }
}

pub fn whose_turn(diagram: &Diagram) -> Option<String> {
    let side = Name::Side(diagram.scene.turn?);
    Some(about(&side, gettext("{name} to move")) + ".")
}

/// The coach's own words, or else the usual ones.
pub fn task(task: &Task) -> String {
    match task.text() {
        own if own.is_empty() => usual_task(task),
        own => with_paragraphs(&own),
    }
}

pub fn usual_task(task: &Task) -> String {
    let puzzle = Puzzle::from_record(task.record(), 1);
    puzzle.map_or(learn::task(Goal::Best, None), |puzzle| task_of(&puzzle))
}

pub fn task_of(puzzle: &Puzzle) -> String {
    let task = learn::task_of(puzzle);
    if puzzle.state().position.turn() == puzzle.solver {
        return task;
    }
    let side = about(&Name::Side(puzzle.solver), gettext("You are {name}."));
    format!("{side} {task}")
}
