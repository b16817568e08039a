//! The worksheet's actions, and what a person does in its dialog.

use std::path::PathBuf;

use enum_iterator::Sequence;
use strum::IntoStaticStr;

use crate::formats::{store::WorksheetChange, worksheet::Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Sequence, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum WorksheetAction {
    AddToWorksheet,
    Worksheet,
}

#[derive(Debug)]
pub enum WorksheetMsg {
    /// Puzzles that were chosen in Learn. The worksheet is then shown.
    Add(Vec<Task>),
    Change(WorksheetChange),
    Open {
        path: PathBuf,
        replaces: bool,
    },
    SaveAsPdn(PathBuf),
}
