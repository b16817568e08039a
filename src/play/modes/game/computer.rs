//! The computer at the board: when it thinks, for how long, and when it shows its answer.

use std::time::Duration;

use crate::{
    engine::{FINISHER, Limits, Turn, Wish},
    game::Clock,
    play::{
        jobs::{Answer, Crash, JobKind, Work},
        modes::Context,
        session::PositionVersion,
    },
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
pub enum Choice {
    Turn { side: Color, level: u8 },
    Draw { side: Color },
}

#[derive(Debug)]
pub enum Decision {
    Play(Turn, Option<Wish>),
    AnswerDraw(bool),
    /// Its job crashed. Asking again would only crash again.
    Failed(Choice),
}

#[derive(Debug, Default)]
pub struct ComputerPlayer {
    thought: Option<Thought>,
}

#[derive(Debug)]
struct Thought {
    about: (PositionVersion, Choice),
    not_before: Duration,
    decision: Option<Decision>,
}

impl ComputerPlayer {
    /// Starts or stops thinking as `matter` requires. Returns a decision once its time has come.
    pub fn poll(&mut self, matter: Option<Choice>, context: &mut Context) -> Option<Decision> {
        let Some(matter) = matter else {
            self.thought = None;
            context.outbox.stop(JobKind::Partner);
            return None;
        };
        let about = (context.session.document.position_version(), matter);
        let is_thinking = context.outbox.is_running(JobKind::Partner);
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

    fn begin(&mut self, about: (PositionVersion, Choice), context: &mut Context) {
        let (position_version, matter) = about;
        let (Choice::Turn { side, .. } | Choice::Draw { side }) = matter;
        let clock = context.session.document.record().clock;
        let budget = clock.map_or(THINKING, |clock| budget(&clock, side));
        let game = context.session.game().clone();
        let work = match matter {
            Choice::Turn { level, .. } => Work::Think {
                engine: context.session.engine.clone(),
                tables: (level >= FINISHER)
                    .then(|| {
                        context
                            .endgames
                            .for_search(game.rules(), game.position(), context.outbox)
                    })
                    .flatten(),
                game,
                level,
                limits: Limits::time(budget),
                seed: context.seed,
            },
            Choice::Draw { .. } => Work::ConsiderDraw {
                tables: context.endgames.for_rules(&game.rules()),
                game,
                side,
            },
        };
        context
            .outbox
            .start_for(position_version, JobKind::Partner, work);
        self.thought = Some(Thought {
            about,
            not_before: context.now + SHORTEST_TURN.min(budget),
            decision: None,
        });
    }

    pub fn receive(&mut self, result: Result<Answer, Crash>) {
        let Some(thought) = &mut self.thought else {
            return;
        };
        thought.decision = Some(match result {
            Ok(Answer::Turn(turn, wish)) => Decision::Play(turn, wish),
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

/// The increment comes only after the move, so it never spends most of what it has.
fn budget(clock: &Clock, side: Color) -> Duration {
    let (left, increment) = (
        clock.left[side],
        Duration::from_secs(clock.increment_seconds.into()),
    );
    (left / MOVES_TO_COME + increment * 3 / 4)
        .min(left / 4)
        .min(LONGEST_THINKING)
}
