//! The endgame tables in memory, and getting more of them in the background.

use std::{path::PathBuf, sync::Arc};

use crate::{
    endgame::{Stage, Tables},
    play::{
        jobs::{Answer, Crash, JobKind, Outbox, Work},
        protocol::Notice,
    },
    rules::{Position, Rules},
};

/// Tables for so many sets of rules stay in memory.
const KEPT: usize = 2;

#[derive(Debug)]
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
}

impl Endgames {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self {
            folder,
            tables: Vec::new(),
            sought: None,
            waiting: None,
            is_broken: false,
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
    pub fn need(&mut self, rules: Rules, stage: Stage, outbox: &mut Outbox) {
        // That build will bring the rest.
        let stage = if outbox.is_running(JobKind::FivePieces) {
            stage.min(Stage::UNASKED)
        } else {
            stage
        };
        let was_not_found = self.sought == Some((rules, stage, true));
        if self.stage(&rules) >= Some(stage) || was_not_found || self.is_broken {
            return;
        }
        self.waiting = outbox.is_running(JobKind::Tables).then_some((rules, stage));
        if self.waiting.is_none() {
            self.sought = Some((rules, stage, false));
            outbox.start(
                JobKind::Tables,
                self.work(rules, stage.min(Stage::UNASKED), stage),
            );
        }
    }

    /// Whether these rules have tables that are built only on request, and are still missing.
    pub fn can_build_more(&self, rules: &Rules, outbox: &Outbox) -> bool {
        Stage::last(rules) == Stage::FivePieces
            && self.stage(rules) < Some(Stage::FivePieces)
            && !outbox.is_running(JobKind::FivePieces)
    }

    /// Builds what a player has agreed to wait for. It goes on whatever game comes on the board.
    pub fn build(&self, rules: Rules, stage: Stage, outbox: &mut Outbox) {
        outbox.start(JobKind::FivePieces, self.work(rules, stage, stage));
    }

    fn work(&self, rules: Rules, built: Stage, loaded: Stage) -> Work {
        Work::Tables {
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
        outbox: &mut Outbox,
    ) -> Option<Tables> {
        // A build that the player has cancelled is not begun again by the next move.
        let is_new = |&stage: &Stage| self.sought != Some((rules, stage, false));
        if let Some(stage) = Stage::near(&rules, position).filter(is_new) {
            self.need(rules, stage, outbox);
        }
        self.for_rules(&rules)
    }

    pub fn receive(
        &mut self,
        task: JobKind,
        result: Result<Answer, Crash>,
        outbox: &mut Outbox,
    ) -> Option<Notice> {
        let Ok(Answer::Tables(rules, obtained)) = result else {
            self.is_broken = true;
            return Some(Notice::Crashed(JobKind::Tables));
        };
        if obtained.tables.stage() > self.stage(&rules) {
            self.tables.retain(|tables| !tables.suit(&rules));
            self.tables
                .drain(..self.tables.len().saturating_sub(KEPT - 1));
            self.tables.push(obtained.tables);
        }
        self.sought = self
            .sought
            .filter(|_| task == JobKind::Tables)
            .map(|(rules, stage, _)| (rules, stage, true));
        if let Some((rules, stage)) = self.waiting.take() {
            self.need(rules, stage, outbox);
        }
        let failure = obtained
            .not_cached
            .map(|cause| Notice::TablesNotKept(Arc::new(cause)));
        failure.or((task == JobKind::FivePieces).then_some(Notice::TablesReady))
    }
}
