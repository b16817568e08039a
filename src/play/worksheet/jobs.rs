//! Storing the worksheet, solving its tasks, and reading one from a PDN file.

use std::sync::Arc;

use super::WorksheetToOpen;
use crate::{
    endgame::Tables,
    engine::{Engine, Limits, Turn},
    formats::{
        SaveError,
        store::{Store, Updated, WorksheetChange, WorksheetFile},
        worksheet::{Task, Worksheet, is_task},
    },
    play::{
        collection::{TextSource, parse_games},
        jobs::{Job, JobKind},
        print::MOST_PRINTED,
        protocol::{Alert, Question, Request},
        review::FindHint,
    },
    progress::Progress,
};

/// A file with more games is a book, from which Learn can choose, unless it was saved as a worksheet.
pub const MOST_OPENED_TASKS: usize = 300;
const SOLVING_NODES: u64 = 1_500_000;

pub struct UpdateWorksheet(pub Arc<Store>, pub Vec<WorksheetChange>);

impl Job for UpdateWorksheet {
    type Answer = Result<Updated<WorksheetFile>, SaveError>;
    const KIND: JobKind = JobKind::StoringWorksheet;

    fn run(self, _: &Progress) -> Self::Answer {
        self.0.update(&self.1)
    }
}

/// Finds the best line for a task that came without one.
pub struct SolveTask(pub Task, pub Option<Tables>);

impl Job for SolveTask {
    type Answer = Option<WorksheetChange>;
    const KIND: JobKind = JobKind::SolvingTask;

    fn run(self, progress: &Progress) -> Self::Answer {
        let (Self(task, tables), limits) = (self, Limits::nodes(SOLVING_NODES));
        let search = FindHint {
            engine: Engine::suited_to(limits),
            game: task.record().game.clone(),
            limits,
            tables,
        };
        let turns = Job::run(search, progress)?.turns;
        let line = turns.iter().flat_map(Turn::events).collect();
        Some(WorksheetChange::Solution(task.id, line))
    }
}

pub struct OpenWorksheet(pub WorksheetToOpen);

impl Job for OpenWorksheet {
    /// With whether it is to replace the present one. Or else what the user must be asked or told.
    type Answer = Result<(Worksheet, bool), Request>;
    const KIND: JobKind = JobKind::ReadingBook;

    fn run(self, progress: &Progress) -> Self::Answer {
        let Self(order) = self;
        let source = TextSource::File(order.path.clone(), None);
        let (text, file) = source.read().map_err(Request::Alert)?;
        let games = parse_games(text, &file, progress).map_err(Request::Alert)?;
        let most = match games.count() > 0 && is_task(&games.read(0, None).record) {
            true => MOST_PRINTED,
            false => MOST_OPENED_TASKS,
        };
        if games.count() > most {
            return Err(Request::Alert(Alert::TooManyTasks(order.path, most)));
        }
        let mut records = Vec::new();
        for reading in (0..games.count()).map(|index| games.read_as(index, order.set)) {
            if let Some(error) = reading.error {
                return Err(Request::Alert(Alert::Game(error)));
            }
            if let Some((fitting, _)) = reading.doubt()
                && order.set.is_none()
                && Worksheet::can_hold(&reading.record)
            {
                return Err(Request::Ask(Question::WhichRulesForWorksheet(
                    order,
                    fitting.to_vec(),
                )));
            }
            records.push(reading.record);
        }
        match Worksheet::of(records) {
            sheet if sheet.tasks.is_empty() => Err(Request::Alert(Alert::NoProblems(order.path))),
            sheet => Ok((sheet, order.replaces)),
        }
    }
}
