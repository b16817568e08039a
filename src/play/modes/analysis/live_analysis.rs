//! Keeps the engine on the position that is shown, in ever longer searches.

use std::time::Duration;

use crate::{
    endgame::Stage,
    engine::{Aim, Analysis, Limits},
    game::Situation,
    play::{
        jobs::{Answer, Crash, JobKind, Work},
        modes::Context,
        protocol::Notice,
        session::Session,
    },
};

pub const ANALYSED_LINES: usize = 3;
/// Each search starts from what the last has learnt. After them all, the processor rests.
const SEARCHES_MS: [u64; 7] = [20, 100, 300, 1000, 3000, 10_000, 30_000];

#[derive(Debug, Default)]
pub struct LiveAnalysis {
    situation: Option<Situation>,
    /// The tables that were at hand for it.
    stage: Option<Stage>,
    searches_done: usize,
    found: Option<Analysis>,
}

impl LiveAnalysis {
    pub fn found(&self) -> Option<&Analysis> {
        self.found.as_ref()
    }

    pub fn settle(&mut self, wanted: Option<Situation>, context: &mut Context) {
        let Context {
            session,
            endgames,
            outbox,
            ..
        } = context;
        if wanted != self.situation {
            outbox.stop(JobKind::Analysis);
            *self = Self {
                situation: wanted,
                ..Self::default()
            };
        }
        let Some(situation) = self
            .situation
            .as_ref()
            .filter(|_| !session.is_hidden && !session.is_covered)
        else {
            return outbox.stop(JobKind::Analysis);
        };
        let tables = endgames.for_search(situation.rules, situation.position(), outbox);
        let stage = endgames.stage(&situation.rules);
        if std::mem::replace(&mut self.stage, stage) != stage {
            self.searches_done = 0;
            outbox.stop(JobKind::Analysis);
        }
        if let Some(&ms) = SEARCHES_MS
            .get(self.searches_done)
            .filter(|_| !outbox.is_running(JobKind::Analysis))
        {
            let mut engine = session.engine.clone();
            // One core is left to the window.
            engine.threads = engine.threads.saturating_sub(1).max(1);
            let aim = Aim {
                lines: ANALYSED_LINES,
                ..Aim::best(Limits::time(Duration::from_millis(ms)))
            };
            outbox.start(
                JobKind::Analysis,
                Work::Analyse {
                    engine,
                    situation: situation.clone(),
                    aim,
                    tables,
                },
            );
        }
    }

    pub fn receive(&mut self, result: Result<Answer, Crash>, session: &mut Session) {
        let Ok(Answer::Analysis(analysis)) = result else {
            session.analyses_live = false;
            session.notice = Some(Notice::Crashed(JobKind::Analysis));
            return;
        };
        self.searches_done += 1;
        if analysis.lines.iter().all(|line| line.is_proved) {
            self.searches_done = SEARCHES_MS.len();
        }
        self.found = Some(analysis);
    }
}
