//! `worksheet.json`: the worksheet that is being made.

use serde::{Deserialize, Serialize};

use super::SharedFile;
use crate::{
    formats::{
        FileError,
        pdn::{self, Collection},
        worksheet::{Task, Worksheet},
    },
    game::Event,
    progress::Progress,
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct WorksheetFile(pub Worksheet);

/// A task is named by its id.
#[derive(Clone, Debug)]
pub enum WorksheetChange {
    Title(String),
    Text(u64, String),
    Solution(u64, Vec<Event>),
    /// At a place, or else at the end.
    Add(Box<Task>, Option<usize>),
    /// By so many places.
    Move(u64, isize),
    Remove(u64),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Stored {
    title: String,
    tasks: Vec<StoredTask>,
}

#[derive(Serialize, Deserialize)]
struct StoredTask {
    id: u64,
    pdn: String,
}

impl From<WorksheetFile> for Stored {
    fn from(WorksheetFile(sheet): WorksheetFile) -> Self {
        let stored = |task: &Task| StoredTask {
            id: task.id,
            pdn: pdn::write(task.record()),
        };
        Self {
            title: sheet.title.to_string(),
            tasks: sheet.tasks.iter().map(stored).collect(),
        }
    }
}

impl TryFrom<Stored> for WorksheetFile {
    type Error = FileError;

    fn try_from(stored: Stored) -> Result<Self, FileError> {
        let task = |StoredTask { id, pdn }| {
            let reading = Collection::parse(pdn, &Progress::default())?.read(0, None);
            let mut task = Task::new(reading.record, 0);
            task.id = id;
            reading.error.map_or(Ok(task), |_| Err(FileError::Foreign))
        };
        Ok(Self(Worksheet {
            title: stored.title.into(),
            tasks: (stored.tasks.into_iter().map(task)).collect::<Result<_, _>>()?,
        }))
    }
}

impl SharedFile for WorksheetFile {
    const NAME: &str = "worksheet";
    const VERSION: u64 = 1;
    type Change = WorksheetChange;

    fn apply(&mut self, change: &WorksheetChange) {
        let Worksheet { title, tasks } = &mut self.0;
        match change {
            WorksheetChange::Title(new) => *title = new.into(),
            WorksheetChange::Text(id, text) => {
                let own = tasks.make_mut().iter_mut().filter(|task| task.id == *id);
                own.for_each(|task| task.set_text(text));
            }
            WorksheetChange::Solution(id, line) => {
                let own = tasks.make_mut().iter_mut().filter(|task| task.id == *id);
                own.for_each(|task| task.solve(line.iter().cloned()));
            }
            WorksheetChange::Add(new, place) => {
                // A write that is tried again may find it there already.
                tasks.retain(|task| task.id != new.id);
                let place = place.map_or(tasks.len(), |place| place.min(tasks.len()));
                tasks.insert(place, (**new).clone());
            }
            WorksheetChange::Move(id, by) => {
                if let Some(place) = tasks.iter().position(|task| task.id == *id) {
                    let task = tasks.remove(place);
                    tasks.insert(place.saturating_add_signed(*by).min(tasks.len()), task);
                }
            }
            WorksheetChange::Remove(id) => tasks.retain(|task| task.id != *id),
        }
    }
}
