//! The searches of live analysis.

use crate::{
    endgame::Tables,
    engine::{Aim, Analysis, Engine, Limits},
    game::Situation,
    play::jobs::{JobKind, StreamingJob},
    progress::Progress,
};

pub const ANALYSED_LINES: usize = 3;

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
            let mut analysis =
                (self.engine).analyse(situation, situation.turns(), aim, tables, progress);
            let extended = |line| self.engine.extended(situation, line, tables, progress);
            analysis.lines = analysis.lines.into_iter().map(extended).collect();
            let is_proved = analysis.lines.iter().all(|line| line.is_proved);
            send(Some(analysis));
            if is_proved || progress.is_cancelled() {
                break;
            }
        }
        None
    }
}
