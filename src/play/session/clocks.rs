//! The document's clocks: when they run, and what they show.

use std::time::Duration;

use super::Document;
use crate::{
    game::{Clock, Event, Game, Record, Times},
    rules::Color,
};

impl Document {
    pub(super) fn set_clocks_by_stamp(&mut self) {
        let Record {
            game,
            clock: Some(clock),
            ..
        } = &mut self.record
        else {
            return;
        };
        clock.left = last_stamp(game, game.events(), clock);
    }

    /// The clock of a game that is not over.
    pub fn live_clock(&self) -> Option<Clock> {
        self.record.clock.filter(|_| !self.game().is_over())
    }

    pub fn is_paused(&self) -> bool {
        self.live_clock().is_some_and(|clock| clock.paused)
    }

    /// The clocks start with the first move that is played at this board. Looking through a
    /// recorded game costs nobody any time.
    pub fn clock_runs(&self) -> bool {
        let game = self.game();
        let is_live =
            game.has_begun() && game.events() > game.recorded() && game.stated_result().is_none();
        is_live && self.live_clock().is_some_and(|clock| !clock.paused)
    }

    pub fn toggle_pause(&mut self) {
        if let Some(clock) = &mut self.record.clock {
            clock.paused = !clock.paused;
            self.touch();
        }
    }

    /// Charges the side to move. Returns whether its time has run out.
    pub fn charge(&mut self, elapsed: Duration) -> bool {
        let turn = self.game().turn();
        let clock = self.record.clock.as_mut();
        clock.is_some_and(|clock| clock.charge(turn, elapsed))
    }

    /// For a game that comes back, whose players may not be at the board yet.
    pub fn pause_if_running(&mut self) {
        if self.clock_runs() && self.meeting().is_none() {
            self.toggle_pause();
        }
    }

    /// Corrects the time of the side to move, but not to more than it began its turn with.
    pub fn set_running_clock(&mut self, left: Duration) {
        let Record { game, clock, .. } = &mut self.record;
        if let Some(clock) = clock.as_mut().filter(|_| !game.is_over()) {
            let most = last_stamp(game, game.events(), clock)[game.turn()];
            clock.left[game.turn()] = left.min(most);
        }
    }

    /// Takes another computer's word for the time that its player had left after the last event.
    pub fn stamp_time(&mut self, mover: Color, left: Option<Duration>) {
        let Record {
            game,
            clock: Some(clock),
            ..
        } = &mut self.record
        else {
            return;
        };
        let before = last_stamp(game, game.events().saturating_sub(1), clock)[mover];
        let is_earned = game.events() > 1 && matches!(game.log().last(), Some(Event::Move(_)));
        let increment = Duration::from_secs(clock.increment_seconds.into()) * u32::from(is_earned);
        clock.left[mover] = left.unwrap_or(before).min(before.saturating_add(increment));
        game.annotate(game.present()).times = Some(clock.left);
    }
}

/// The clocks as they stood after so many events.
fn last_stamp(game: &Game, events: usize, clock: &Clock) -> Times {
    let mut latest_first = game.main_line().iter().take(events + 1).rev();
    let stamp = latest_first.find_map(|&id| game.tree()[id].times);
    stamp.unwrap_or(clock.reset().left)
}
