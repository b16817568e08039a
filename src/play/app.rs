//! The one `update`, and the app's life from its start until all is stored and it may close.

use std::{io, sync::Arc, time::Duration};

use super::{
    Action, Command, Msg, Options, Places, Question, Request, Rows, View,
    activity::{Activity, switch},
    files::Keeper,
    parts::Parts,
    router,
    start::Start,
    view::{self, Sources},
};
use crate::formats::{Sitting, store::Restored};

/// How often a progress bar moves.
const PROGRESS_TICK: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Life {
    Running,
    /// The user has quit, and the last writes are awaited.
    Quitting,
    Closed,
}

#[derive(Debug)]
pub struct App {
    parts: Parts,
    rows: Arc<Rows>,
    life: Life,
}

impl App {
    /// `restored` is what the store gave. Send `Msg::Wake` next, to set things going.
    pub fn new(
        places: Places,
        restored: io::Result<Restored>,
        options: Options,
        seed: u64,
    ) -> Self {
        let start = Start::new(restored, &options);
        let parts = Parts::new(places, start, options, seed);
        Self {
            rows: Arc::new(Rows::of(&parts.desk)),
            parts,
            life: Life::Running,
        }
    }

    /// `now` is monotonic time.
    pub fn update(&mut self, msg: impl Into<Msg>, now: Duration) -> Vec<Command> {
        if self.life == Life::Closed {
            return Vec::new();
        }
        let (msg, parts) = (msg.into(), &mut self.parts);
        parts.now = parts.now.max(now);
        parts.seed = parts.seed.wrapping_add(1);
        parts.in_activity(Activity::catch_up);
        // The flag may have fallen, and then the answer that is coming in is a late one.
        parts.outbox.stop_outdated(parts.desk.document.moment());
        match msg {
            Msg::Quit => self.begin_quitting(),
            Msg::QuitAnyway => self.close(),
            msg => router::dispatch(parts, msg),
        }
        self.settle();
        self.parts.outbox.take()
    }

    pub fn view(&self) -> View {
        let parts = &self.parts;
        let check = |&action| router::check(parts, action);
        view::build(&Sources {
            desk: &parts.desk,
            activity: &parts.activity,
            outbox: &parts.outbox,
            rows: &self.rows,
            actions: Action::ALL.iter().map(check).collect(),
            autosave_fault: parts.keeper.autosaver.fault(),
            scorekeeper: &parts.scorekeeper,
            library: &parts.library,
            inputs: parts.inputs,
        })
    }

    /// When `Msg::Wake` is next wanted. With `None`, the app is idle until the next message.
    pub fn next_wake(&self) -> Option<Duration> {
        let Parts {
            desk,
            activity,
            keeper,
            outbox,
            now,
            ..
        } = &self.parts;
        let wakes = [
            activity.next_wake(desk),
            keeper.autosaver.next_wake(activity.clock_runs(), outbox),
            outbox.progress().map(|_| *now + PROGRESS_TICK),
        ];
        let first = wakes.into_iter().flatten().min();
        first.filter(|_| self.life == Life::Running)
    }

    /// What the autosave is to hold.
    pub fn sitting(&self) -> Sitting {
        Keeper::sitting(&self.parts.activity, &self.parts.desk)
    }

    /// Does whatever has fallen due, whichever message brought it about.
    fn settle(&mut self) {
        let parts = &mut self.parts;
        parts.admit_incoming();
        // A question or an error must be seen, so it calls the quitting off.
        if self.life == Life::Quitting && parts.outbox.needs_the_user() {
            self.life = Life::Running;
        }
        match self.life {
            Life::Running => {
                parts.in_activity(Activity::settle);
                parts
                    .library
                    .settle(&parts.activity, &mut parts.desk, &mut parts.outbox);
            }
            Life::Quitting => {
                parts.activity.suspend();
                parts.outbox.wind_down();
            }
            Life::Closed => return,
        }
        let Parts {
            desk,
            activity,
            scorekeeper,
            outbox,
            ..
        } = parts;
        scorekeeper.settle(&mut desk.document, parts.seed, outbox);
        parts
            .tutor
            .settle(activity, desk, scorekeeper.names(), outbox);
        outbox.stop_outdated(desk.document.moment());
        parts.keeper.settle(activity, desk, parts.now, outbox);
        if !self.rows.are_for(desk) {
            self.rows = Arc::new(Rows::of(desk));
        }
        if self.life == Life::Quitting && outbox.is_idle() {
            self.finish_quitting();
        }
    }

    fn begin_quitting(&mut self) {
        self.life = Life::Quitting;
        self.parts.keeper.autosaver.write_soon();
        self.parts.scorekeeper.write_soon();
        self.parts.tutor.write_soon();
    }

    fn finish_quitting(&mut self) {
        let fault = self.parts.keeper.autosaver.fault().cloned();
        let Some(fault) = fault.filter(|_| !self.sitting().is_saved()) else {
            return self.close();
        };
        self.life = Life::Running;
        let parts = &mut self.parts;
        // The question offers Save As, for which the game must be in sight.
        if parts.activity.practice().is_some() {
            parts.in_activity(switch::to_waiting);
        }
        parts.outbox.ask(Question::QuitUnstored(fault));
        parts.in_activity(Activity::settle);
    }

    fn close(&mut self) {
        self.life = Life::Closed;
        self.parts.outbox.wind_down();
        self.parts.outbox.request(Request::Close);
    }
}
