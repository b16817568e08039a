//! Keeps the engine on the position that is shown, in ever longer searches.

use std::time::Duration;

use super::Analyse;
use crate::{
    endgame::Stage,
    engine::{Analysis, Limits},
    game::Situation,
    play::{jobs::JobSlot, modes::Context, protocol::Notice},
};

/// Each search starts from what the last has learnt. After them all, the processor rests.
const SEARCHES_MS: [u64; 7] = [20, 100, 300, 1000, 3000, 10_000, 30_000];

#[derive(Debug, Default)]
pub struct LiveAnalysis {
    situation: Option<Situation>,
    /// The tables that were at hand for it.
    stage: Option<Stage>,
    /// After a pause, the job goes on from here.
    searches_done: usize,
    job: JobSlot<Option<Analysis>>,
    found: Option<Analysis>,
}

impl LiveAnalysis {
    pub fn found(&self) -> Option<&Analysis> {
        self.found.as_ref()
    }

    pub fn pause(&mut self) {
        self.job.cancel();
    }

    pub fn advance(&mut self, wanted: Option<Situation>, context: &mut Context) {
        if wanted != self.situation {
            *self = Self {
                situation: wanted,
                ..Self::default()
            };
        }
        let Some(situation) = self
            .situation
            .as_ref()
            .filter(|_| !context.environment.is_hidden() && !context.environment.is_covered())
        else {
            return self.pause();
        };
        let tables =
            context
                .endgames
                .for_search(situation.rules, situation.position(), &mut context.jobs);
        let stage = context.endgames.stage(&situation.rules);
        if std::mem::replace(&mut self.stage, stage) != stage {
            self.searches_done = 0;
            self.job.cancel();
        }
        let left = SEARCHES_MS.iter().skip(self.searches_done);
        if !self.job.is_running() && left.len() > 0 {
            let mut engine = context.environment.engine();
            // One core is left to the window.
            engine.threads = engine.threads.saturating_sub(1).max(1);
            let searches = left.map(|&ms| Limits::time(Duration::from_millis(ms)));
            let job = Analyse {
                engine,
                situation: situation.clone(),
                tables,
                searches: searches.collect(),
            };
            self.job.start(job, &mut context.jobs);
        }
    }

    pub fn receive(&mut self, context: &mut Context) {
        match self.job.take_answer() {
            Some(Ok(Some(analysis))) => {
                self.searches_done += 1;
                self.found = Some(analysis);
            }
            Some(Ok(None)) => self.searches_done = SEARCHES_MS.len(),
            Some(Err(crash)) => {
                context.switches.live_analysis = false;
                context.session.notify(Notice::from(crash));
            }
            None => {}
        }
    }
}
