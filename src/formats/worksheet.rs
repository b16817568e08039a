//! A coach's worksheet. Each task is a short game, so the whole is an ordinary PDN file of problems.

use ecow::{EcoString, EcoVec};

use super::pdn::{self, Details};
use crate::{
    game::{Annotation, Event, Game, Node, NodeId, Record},
    notation::comment,
    rules::Color,
};

/// Copies are cheap.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Worksheet {
    pub title: EcoString,
    pub tasks: EcoVec<Task>,
}

/// The notes of the position that is asked about are its text and marks. The rest is the solution.
#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    /// Tells it from the others of its worksheet.
    pub id: u64,
    record: Record,
}

/// Where a game that is a task begins to ask. That is after its first move if a huff is pending.
pub fn task_node(game: &Game) -> Option<NodeId> {
    let mut first = game.main_line().iter().take(2).copied();
    first.find(|&id| game.tree()[id].has_command(comment::TASK))
}

/// A file whose games are all tasks is a worksheet.
pub fn is_task(record: &Record) -> bool {
    task_node(&record.game).is_some()
}

impl Task {
    /// `start` counts the events before the task, unless the game names its own place.
    pub fn new(mut record: Record, start: usize) -> Self {
        let game = &mut record.game;
        if task_node(game).is_none() {
            (game.annotate(game.id_after(start))).set_commands(|_| false, comment::TASK);
        }
        Self { id: 0, record }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn start(&self) -> NodeId {
        task_node(&self.record.game).unwrap_or(NodeId::ROOT)
    }

    pub fn node(&self) -> &Node {
        &self.record.game.tree()[self.start()]
    }

    pub fn has_solution(&self) -> bool {
        self.start() != self.record.game.present()
    }

    /// Gives it a solution, if it has none.
    pub fn solve(&mut self, line: impl IntoIterator<Item = Event>) {
        if !self.has_solution() {
            let game = &mut self.record.game;
            // The line was found in this very position.
            let _ = (line.into_iter()).try_for_each(|event| game.write_down(event).map(drop));
        }
    }

    pub fn text(&self) -> String {
        self.node().annotation().comment
    }

    pub fn set_text(&mut self, text: &str) {
        let annotation = Annotation {
            comment: text.into(),
            ..self.node().annotation()
        };
        let start = self.start();
        self.record.game.annotate(start).set_annotation(&annotation);
    }
}

impl Worksheet {
    /// The games that are tasks or problems. The title is their event, if they all have the same.
    pub fn of(records: impl IntoIterator<Item = Record>) -> Self {
        let tasks = records.into_iter().filter(Self::can_hold);
        let tasks: EcoVec<_> = tasks.map(|record| Task::new(record, 0)).collect();
        let event = tasks.first().and_then(|task| task.record.event());
        let title = event.filter(|_| tasks.iter().all(|task| task.record.event() == event));
        Self {
            title: title.unwrap_or_default().into(),
            tasks: tasks.clone(),
        }
    }

    pub fn can_hold(record: &Record) -> bool {
        is_task(record) || record.game.begins_from_set_up()
    }

    /// The side at the foot of every diagram.
    pub fn near_side(&self) -> Color {
        let first = self
            .tasks
            .first()
            .map(|task| task.record.game.rules().set.first);
        first.unwrap_or(Color::White)
    }

    /// A game of PDN for each task.
    pub fn games(&self) -> Vec<String> {
        let game = |task: &Task| {
            let mut record = task.record.clone();
            let details = Details {
                event: self.title.to_string(),
                ..Details::of(&record)
            };
            details.write_into(&mut record);
            pdn::write(&record)
        };
        self.tasks.iter().map(game).collect()
    }
}
