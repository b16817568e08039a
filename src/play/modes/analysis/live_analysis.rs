//! Keeps the engine on the position that is shown, in ever longer searches.

use std::time::Duration;

use crate::{
    endgame::{Stage, Tables},
    engine::{Aim, Analysis, Engine, Limits},
    game::Situation,
    play::{
        jobs::{JobKind, JobSlot, StreamingJob},
        modes::Context,
        protocol::Notice,
    },
    progress::Progress,
};

pub const ANALYSED_LINES: usize = 3;
/// Each search starts from what the last has learnt. After them all, the processor rests.
const SEARCHES_MS: [u64; 7] = [20, 100, 300, 1000, 3000, 10_000, 30_000];

/// Answers after each of its searches.
pub struct Analyse {
    pub engine: Engine,
    pub situation: Situation,
    pub tables: Option<Tables>,
    pub searches: Vec<Limits>,
}

impl StreamingJob for Analyse {
    /// The last answer is `None`, and says that there is nothing more to find.
    type Answer = Option<Analysis>;
    const KIND: JobKind = JobKind::Analysis;

    fn stream(self, progress: &Progress, send: &dyn Fn(Self::Answer)) -> Self::Answer {
        let (situation, tables) = (&self.situation, self.tables.as_ref());
        for limits in self.searches {
            let aim = Aim {
                lines: ANALYSED_LINES,
                ..Aim::best(limits)
            };
            let analysis =
                (self.engine).analyse(situation, situation.turns(), aim, tables, progress);
            let is_proved = analysis.lines.iter().all(|line| line.is_proved);
            send(Some(analysis));
            if is_proved || progress.is_cancelled() {
                break;
            }
        }
        None
    }
}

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
