//! Storing the worksheet, and reading one from a PDN file.

use std::{path::PathBuf, sync::Arc};

use crate::{
    formats::{
        SaveError,
        store::{Store, Updated, WorksheetChange, WorksheetFile},
        worksheet::Worksheet,
    },
    play::{
        collection::{TextSource, parse_games},
        jobs::{Job, JobKind},
        protocol::Alert,
    },
    progress::Progress,
};

/// A file with more games is a book, from which Learn can choose.
pub const MOST_OPENED_TASKS: usize = 300;

pub struct UpdateWorksheet(pub Arc<Store>, pub Vec<WorksheetChange>);

impl Job for UpdateWorksheet {
    type Answer = Result<Updated<WorksheetFile>, SaveError>;
    const KIND: JobKind = JobKind::StoringWorksheet;

    fn run(self, _: &Progress) -> Self::Answer {
        self.0.update(&self.1)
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
