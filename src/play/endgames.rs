//! The endgame tables in memory, and getting more of them in the background.

use std::{path::PathBuf, sync::Arc};

use super::{Answer, Crash, Notice, Task, Work, outbox::Outbox};
use crate::{
    endgame::{Stage, Tables},
    game::Game,
    rules::Rules,
};

/// With this few pieces a search begins to reach the tables.
const NEAR_THE_TABLES: u32 = 5;

#[derive(Debug)]
pub struct Endgames {
    folder: Option<PathBuf>,
    tables: Option<Tables>,
    /// What was asked for while other tables were on their way.
    waiting: Option<(Rules, Stage)>,
    /// After a crash they are not tried again.
    is_broken: bool,
}

impl Endgames {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self {
            folder,
            tables: None,
            waiting: None,
            is_broken: false,
        }
    }

    pub fn for_rules(&self, rules: &Rules) -> Option<Tables> {
        self.tables.clone().filter(|tables| tables.suit(rules))
    }

    /// Loads or builds tables, unless they are there.
    pub fn need(&mut self, rules: Rules, stage: Stage, outbox: &mut Outbox) {
        let known = self
            .for_rules(&rules)
            .unwrap_or_else(|| Tables::empty(&rules));
        if known.stage() >= Some(stage) || self.is_broken {
            return;
        }
        self.waiting = outbox.is_running(Task::Tables).then_some((rules, stage));
        if self.waiting.is_none() {
            let folder = self.folder.clone();
            outbox.start(
                Task::Tables,
                Work::Tables {
                    known,
                    stage,
                    folder,
                },
            );
        }
    }

    /// The tables at hand for a search. Those that it could use next time are sent for.
    pub fn for_search(&mut self, game: &Game, outbox: &mut Outbox) -> Option<Tables> {
        let (rules, position) = (game.rules(), game.position());
        if Stage::exists_for(&rules) && position.occupied().len() <= NEAR_THE_TABLES {
            let stage = Stage::of(&rules, position).unwrap_or(Stage::FourPieces);
            self.need(rules, stage, outbox);
        }
        self.for_rules(&rules)
    }

    pub fn receive(
        &mut self,
        result: Result<Answer, Crash>,
        outbox: &mut Outbox,
    ) -> Option<Notice> {
        let Ok(Answer::Tables(obtained)) = result else {
            self.is_broken = true;
            return Some(Notice::Crashed(Task::Tables));
        };
        self.tables = Some(obtained.tables);
        if let Some((rules, stage)) = self.waiting.take() {
            self.need(rules, stage, outbox);
        }
        obtained
            .not_cached
            .map(|cause| Notice::TablesNotKept(Arc::new(cause)))
    }
}
