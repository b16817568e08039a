//! The worksheet's actions, and what a person does in its dialog.

use std::path::PathBuf;

use enum_iterator::Sequence;
use strum::IntoStaticStr;

use crate::{
    formats::{store::WorksheetChange, worksheet::Task},
    rules::RuleSet,
};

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
    /// The task with this id, or else all tasks and the title.
    Remove(Option<u64>),
    /// Brings back what was last removed or replaced.
    Undo,
    Open(WorksheetToOpen),
    SaveAsPdn(PathBuf),
}

#[derive(Clone, Debug)]
pub struct WorksheetToOpen {
    pub path: PathBuf,
    /// Otherwise its tasks follow the present ones.
    pub replaces: bool,
    /// Decides where several rule sets fit.
    pub set: Option<&'static RuleSet>,
}
