//! The computer at the board: when it thinks, for how long, and when it shows its answer.

use std::time::Duration;

use super::{ChooseTurn, ConsiderDraw, Decision};
use crate::{
    engine::{FINISHER, Limits},
    game::Clock,
    play::{jobs::JobSlot, modes::Context, session::PresentVersion},
    rules::Color,
};

const THINKING: Duration = Duration::from_millis(1200);
/// An instant answer is hard to follow, above all for a child.
const SHORTEST_TURN: Duration = Duration::from_millis(900);
/// With time in hand it thinks longer, but nobody wants to wait for more than this.
const LONGEST_THINKING: Duration = Duration::from_secs(3);
/// It shares out what it has left as if the game went on for so many moves.
const MOVES_TO_COME: u32 = 30;

/// What the computer is to decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ComputerTask {
    Turn { side: Color, level: u8 },
    Draw { side: Color },
}

#[derive(Debug, Default)]
pub struct ComputerPlayer {
    task: Option<(PresentVersion, ComputerTask)>,
    job: JobSlot<Option<Decision>>,
    /// It is held back until `not_before`. An inner `None` means that the job has crashed.
    answer: Option<Option<Decision>>,
    not_before: Duration,
}

impl ComputerPlayer {
    /// Starts thinking about a task, unless it is doing so. Returns the decision once its time has
    /// come, or the task itself if thinking about it has crashed.
    pub fn work_on(
        &mut self,
        task: ComputerTask,
        context: &mut Context,
    ) -> Option<Result<Decision, ComputerTask>> {
        let wanted = (context.session.document().present_version(), task);
        if self.task != Some(wanted) || !self.job.is_running() && self.answer.is_none() {
            self.begin(wanted, context);
        }
        let answer = self
            .answer
            .take_if(|_| context.environment.now() >= self.not_before)?;
        Some(answer.ok_or(task))
    }

    pub fn stop(&mut self) {
        *self = Self::default();
    }

    fn begin(&mut self, (position, task): (PresentVersion, ComputerTask), context: &mut Context) {
        let (ComputerTask::Turn { side, .. } | ComputerTask::Draw { side }) = task;
        let clock = context.session.record().clock;
        let budget = clock.map_or(THINKING, |clock| budget(&clock, side));
        (self.task, self.answer) = (Some((position, task)), None);
        self.not_before = context.environment.now() + SHORTEST_TURN.min(budget);
        let (game, seed) = (context.session.game().clone(), context.environment.seed());
        match task {
            ComputerTask::Turn { level, .. } => {
                let tables = (level >= FINISHER).then(|| {
                    context
                        .endgames
                        .for_search(game.rules(), game.position(), &mut context.jobs)
                });
                let job = ChooseTurn {
                    engine: context.environment.engine(),
                    tables: tables.flatten(),
                    game,
                    level,
                    limits: Limits::time(budget),
                    seed,
                };
                self.job.start_for_present(position, job, &mut context.jobs);
            }
            ComputerTask::Draw { .. } => {
                let tables = context.endgames.for_rules(&game.rules());
                let job = ConsiderDraw { game, side, tables };
                self.job.start_for_present(position, job, &mut context.jobs);
            }
        }
    }

    pub fn receive(&mut self) {
        if let Some(answer) = self.job.take_answer() {
            self.answer = Some(answer.ok().flatten());
        }
    }

    /// When a decision that is being held back falls due.
    pub fn next_wake(&self) -> Option<Duration> {
        self.answer.is_some().then_some(self.not_before)
    }
}

/// The increment comes only after the move, so it never spends most of what it has.
fn budget(clock: &Clock, side: Color) -> Duration {
    let left = clock.left[side];
    let increment = Duration::from_secs(clock.increment_seconds.into());
    (left / MOVES_TO_COME + increment * 3 / 4)
        .min(left / 4)
        .min(LONGEST_THINKING)
}
