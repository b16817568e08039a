//! The computer at the board: when it thinks, for how long, and when it shows its answer.

use std::time::Duration;

use super::Context;
use crate::{
    engine::{Limits, STRONGEST, Turn},
    play::{Answer, Crash, Task, Work, document::Moment},
    rules::Color,
};

const THINKING: Duration = Duration::from_millis(1200);
/// An instant answer is hard to follow, above all for a child.
const SHORTEST_TURN: Duration = Duration::from_millis(900);
/// Short of time it hurries, as a person would, and spends this part of what it has left.
const SHARE_OF_CLOCK: u32 = 20;

/// What the computer is to decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matter {
    Turn { side: Color, level: u8 },
    Draw { side: Color },
}

#[derive(Debug)]
pub enum Decision {
    Play(Turn),
    AnswerDraw(bool),
    /// Its job crashed. Asking again would only crash again.
    Failed(Matter),
}

#[derive(Debug, Default)]
pub struct Thinker {
    thought: Option<Thought>,
}

#[derive(Debug)]
struct Thought {
    about: (Moment, Matter),
    not_before: Duration,
    decision: Option<Decision>,
}

impl Thinker {
    /// Starts or stops thinking as `matter` requires. Returns a decision once its time has come.
    pub fn poll(&mut self, matter: Option<Matter>, context: &mut Context) -> Option<Decision> {
        let Some(matter) = matter else {
            self.thought = None;
            context.outbox.stop(Task::Partner);
            return None;
        };
        let about = (context.desk.document.moment(), matter);
        let is_thinking = context.outbox.is_running(Task::Partner);
        let is_current = |thought: &Thought| {
            thought.about == about && (is_thinking || thought.decision.is_some())
        };
        if !self.thought.as_ref().is_some_and(is_current) {
            self.begin(about, context);
        }
        let is_due =
            |thought: &mut Thought| thought.decision.is_some() && context.now >= thought.not_before;
        self.thought.take_if(is_due)?.decision
    }

    fn begin(&mut self, about: (Moment, Matter), context: &mut Context) {
        let (moment, matter) = about;
        let (Matter::Turn { side, .. } | Matter::Draw { side }) = matter;
        let clock = context.desk.document.record().clock;
        let share = clock.map_or(Duration::MAX, |clock| clock.left[side] / SHARE_OF_CLOCK);
        let game = context.desk.game().clone();
        let work = match matter {
            Matter::Turn { level, .. } => Work::Think {
                tables: (level == STRONGEST)
                    .then(|| context.endgames.for_search(&game, context.outbox))
                    .flatten(),
                game,
                level,
                limits: Limits {
                    time: Some(THINKING.min(share)),
                    nodes: None,
                },
                seed: context.seed,
            },
            Matter::Draw { .. } => Work::ConsiderDraw {
                tables: context.endgames.for_rules(&game.rules()),
                game,
                side,
            },
        };
        context.outbox.start_for(moment, Task::Partner, work);
        self.thought = Some(Thought {
            about,
            not_before: context.now + SHORTEST_TURN.min(share),
            decision: None,
        });
    }

    pub fn receive(&mut self, result: Result<Answer, Crash>) {
        let Some(thought) = &mut self.thought else {
            return;
        };
        thought.decision = Some(match result {
            Ok(Answer::Turn(turn)) => Decision::Play(turn),
            Ok(Answer::AcceptsDraw(accepts)) => Decision::AnswerDraw(accepts),
            _ => Decision::Failed(thought.about.1),
        });
    }

    /// When a decision that is being held back falls due.
    pub fn next_wake(&self) -> Option<Duration> {
        let thought = self.thought.as_ref()?;
        thought.decision.is_some().then_some(thought.not_before)
    }
}
