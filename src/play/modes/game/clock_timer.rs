//! Turns the time that is handed in into time on the players' clocks.

use std::time::Duration;

use crate::play::{
    modes::Context,
    protocol::Sound,
    session::{Document, Session},
};

pub const SHORT_OF_TIME: Duration = Duration::from_secs(20);

/// A running clock wakes the app each second. After a longer gap the program has been frozen, and
/// two who play apart were parted meanwhile.
const LONGEST_TICK: Duration = Duration::from_secs(2);

#[derive(Debug, Default)]
pub struct ClockTimer {
    /// The time up to which the running clock has been charged.
    charged_until: Option<Duration>,
}

impl ClockTimer {
    pub fn is_running(&self) -> bool {
        self.charged_until.is_some()
    }

    /// Returns whether the time of the side to move has run out.
    pub fn charge(&mut self, context: &mut Context) -> bool {
        let Some(since) = &mut self.charged_until else {
            return false;
        };
        // Files keep whole milliseconds, so the rest stays to be charged next time.
        let elapsed = context.environment.now().saturating_sub(*since);
        let elapsed = elapsed - Duration::from_nanos((elapsed.subsec_nanos() % 1_000_000).into());
        *since += elapsed;
        let is_apart = context.session.meeting().is_some();
        let elapsed = if is_apart {
            elapsed.min(LONGEST_TICK)
        } else {
            elapsed
        };
        let is_short = |session: &Session| {
            session
                .document()
                .live_clock()
                .is_some_and(|clock| clock.left[session.game().turn()] <= SHORT_OF_TIME)
        };
        let was_short = is_short(&context.session);
        let has_run_out = context.session.document_mut().charge(elapsed);
        if is_short(&context.session) && !was_short && !has_run_out {
            context.session.sound([Sound::LowTime]);
        }
        has_run_out
    }

    /// Starts or stops, as the game calls for.
    pub fn advance(&mut self, context: &Context) {
        let session = &context.session;
        let since = self.charged_until.unwrap_or(context.environment.now());
        let is_at_board = match session.meeting() {
            Some(_) => session.is_connected(),
            None => !context.environment.is_covered(),
        };
        self.charged_until = (session.document().clock_runs() && is_at_board).then_some(since);
    }

    /// When the clock's face changes. It shows whole seconds, rounded up.
    pub fn next_wake(&self, document: &Document) -> Option<Duration> {
        let left = document.live_clock()?.left[document.game().turn()];
        let wait = match left.subsec_nanos() {
            0 => Duration::from_secs(1),
            nanos => Duration::from_nanos(nanos.into()),
        };
        Some(self.charged_until? + wait)
    }
}
