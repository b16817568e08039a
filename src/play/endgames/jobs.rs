//! Loading and building tables.

use std::path::PathBuf;

use crate::{
    endgame::{
        Stage, Tables,
        cache::{self, Obtained},
    },
    play::jobs::{Job, JobKind},
    progress::Progress,
    rules::Rules,
};

/// Builds tables up to one stage, and goes on to another only with what is on disk.
pub struct LoadTables {
    pub rules: Rules,
    pub known: Option<Tables>,
    pub built: Stage,
    pub loaded: Stage,
    pub folder: Option<PathBuf>,
}

impl Job for LoadTables {
    /// `None` if they could not be built.
    type Answer = Option<(Rules, Obtained)>;
    const KIND: JobKind = JobKind::LoadingTables;

    fn run(self, progress: &Progress) -> Self::Answer {
        let folder = self.folder.as_deref();
        let known = self.known.unwrap_or_else(|| Tables::empty(&self.rules));
        let mut obtained = cache::obtain(folder, known, self.built, progress).ok()?;
        obtained.tables = cache::load(folder, obtained.tables, self.loaded);
        Some((self.rules, obtained))
    }
}

/// The same, for the large tables that a player has agreed to wait for.
pub struct BuildTables(pub LoadTables);

impl Job for BuildTables {
    type Answer = Option<(Rules, Obtained)>;
    const KIND: JobKind = JobKind::BuildingTables;

    fn run(self, progress: &Progress) -> Self::Answer {
        self.0.run(progress)
    }
}
