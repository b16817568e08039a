//! The endgame tables in memory, and getting more of them in the background.

use std::{path::PathBuf, sync::Arc};

use super::{BuildTables, LoadTables};
use crate::{
    endgame::{Stage, Tables, cache::Obtained},
    play::{
        jobs::{JobKind, JobSlot, Jobs},
        protocol::Notice,
    },
    rules::{Position, Rules},
};

/// Tables for so many sets of rules stay in memory.
const KEPT: usize = 2;

#[derive(Debug, Default)]
pub struct Endgames {
    folder: Option<PathBuf>,
    /// The latest last.
    tables: Vec<Tables>,
    /// What the latest job was sent for, and whether it has come back.
    sought: Option<(Rules, Stage, bool)>,
    /// What was asked for while other tables were on their way.
    waiting: Option<(Rules, Stage)>,
    /// After a crash they are not tried again.
    is_broken: bool,
    loading: JobSlot<Option<(Rules, Obtained)>>,
    building: JobSlot<Option<(Rules, Obtained)>>,
}

impl Endgames {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self {
            folder,
            ..Self::default()
        }
    }

    fn suiting(&self, rules: &Rules) -> Option<&Tables> {
        self.tables.iter().find(|tables| tables.suit(rules))
    }

    pub fn for_rules(&self, rules: &Rules) -> Option<Tables> {
        self.suiting(rules).cloned()
    }

    /// The last part that is at hand.
    pub fn stage(&self, rules: &Rules) -> Option<Stage> {
        self.suiting(rules)?.stage()
    }

    /// Loads tables unless they are there, and builds those that nobody has to be asked about.
    pub fn need(&mut self, rules: Rules, stage: Stage, jobs: &mut Jobs) {
        // That build will bring the rest.
        let stage = if self.is_building() {
            stage.min(Stage::UNASKED)
        } else {
            stage
        };
        let was_not_found = self.sought == Some((rules, stage, true));
        if self.stage(&rules) >= Some(stage) || was_not_found || self.is_broken {
            return;
        }
        self.waiting = self.is_loading().then_some((rules, stage));
        if self.waiting.is_none() {
            self.sought = Some((rules, stage, false));
            self.loading
                .start(self.job(rules, stage.min(Stage::UNASKED), stage), jobs);
        }
    }

    /// Whether these rules have tables that are built only on request, and are still missing.
    pub fn can_build_more(&self, rules: &Rules) -> bool {
        Stage::last(rules) == Stage::FivePieces
            && self.stage(rules) < Some(Stage::FivePieces)
            && !self.is_building()
    }

    /// Builds what a player has agreed to wait for. It goes on whatever game comes on the board.
    pub fn build(&mut self, rules: Rules, stage: Stage, jobs: &mut Jobs) {
        self.building
            .start(BuildTables(self.job(rules, stage, stage)), jobs);
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_running()
    }

    pub fn is_building(&self) -> bool {
        self.building.is_running()
    }

    fn job(&self, rules: Rules, built: Stage, loaded: Stage) -> LoadTables {
        LoadTables {
            rules,
            known: self.for_rules(&rules),
            built,
            loaded,
            folder: self.folder.clone(),
        }
    }

    /// The tables at hand for a search. Those that it could use next time are sent for.
    pub fn for_search(
        &mut self,
        rules: Rules,
        position: &Position,
        jobs: &mut Jobs,
    ) -> Option<Tables> {
        // A build that the player has cancelled is not begun again by the next move.
        let is_new = |&stage: &Stage| self.sought != Some((rules, stage, false));
        if let Some(stage) = Stage::near(&rules, position).filter(is_new) {
            self.need(rules, stage, jobs);
        }
        self.for_rules(&rules)
    }

    pub fn receive(&mut self, jobs: &mut Jobs) -> Option<Notice> {
        let built = self.building.take_answer();
        let was_asked_for = built.is_some();
        let Ok(Some((rules, obtained))) = built.or_else(|| self.loading.take_answer())? else {
            self.is_broken = true;
            return Some(Notice::Crashed(JobKind::LoadingTables));
        };
        if obtained.tables.stage() > self.stage(&rules) {
            self.tables.retain(|tables| !tables.suit(&rules));
            self.tables
                .drain(..self.tables.len().saturating_sub(KEPT - 1));
            self.tables.push(obtained.tables);
        }
        self.sought = self
            .sought
            .filter(|_| !was_asked_for)
            .map(|(rules, stage, _)| (rules, stage, true));
        if let Some((rules, stage)) = self.waiting.take() {
            self.need(rules, stage, jobs);
        }
        let failure = obtained
            .not_cached
            .map(|cause| Notice::TablesNotKept(Arc::new(cause)));
        failure.or(was_asked_for.then_some(Notice::TablesReady))
    }
}
