//! Storing the worksheet, solving its tasks, and reading one from a PDN file.

use std::{path::PathBuf, sync::Arc};

use crate::{
    endgame::Tables,
    engine::{Engine, Limits, Turn},
    formats::{
        SaveError,
        store::{Store, Updated, WorksheetChange, WorksheetFile},
        worksheet::{Task, Worksheet},
    },
    play::{
        collection::{TextSource, parse_games},
        jobs::{Job, JobKind},
        protocol::Alert,
        review::FindHint,
    },
    progress::Progress,
};

/// A file with more games is a book, from which Learn can choose.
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

pub struct OpenWorksheet {
    pub path: PathBuf,
    pub replaces: bool,
}

impl Job for OpenWorksheet {
    /// With whether it is to replace the present one.
    type Answer = Result<(Worksheet, bool), Alert>;
    const KIND: JobKind = JobKind::ReadingBook;

    fn run(self, progress: &Progress) -> Self::Answer {
        let (text, file) = TextSource::File(self.path.clone(), None).read()?;
        let games = parse_games(text, &file, progress)?;
        if games.count() > MOST_OPENED_TASKS {
            return Err(Alert::TooManyTasks(self.path));
        }
        let record = |index| {
            let reading = games.read(index, None);
            (reading.error).map_or(Ok(reading.record), |error| Err(Alert::Game(error)))
        };
        let records: Vec<_> = (0..games.count()).map(record).collect::<Result<_, _>>()?;
        match Worksheet::of(records) {
            sheet if sheet.tasks.is_empty() => Err(Alert::NoProblems(self.path)),
            sheet => Ok((sheet, self.replaces)),
        }
    }
}
