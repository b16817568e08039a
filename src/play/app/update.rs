//! The one `update`, and the app's life from its start until all is stored and it may close.

use std::{io, sync::Arc, time::Duration};

use super::{AppState, Paths, Start, router, view};
use crate::{
    formats::{Snapshot, store::Restored},
    play::{
        modes::Context,
        protocol::{Command, Msg, Options, Question, Request},
        storage::Storage,
        view::{Rows, View},
    },
};

/// How often a progress bar moves.
const PROGRESS_TICK: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RunState {
    Running,
    /// The user has quit, and the last writes are awaited.
    Quitting,
    Closed,
}

#[derive(Debug)]
pub struct App {
    state: AppState,
    rows: Arc<Rows>,
    life: RunState,
}

impl App {
    /// `restored` is what the store gave. Send `Msg::Wake` next, to set things going.
    pub fn new(places: Paths, restored: io::Result<Restored>, options: Options, seed: u64) -> Self {
        let start = Start::new(restored, &options);
        let state = AppState::new(places, start, options, seed);
        Self {
            rows: Arc::new(Rows::of(
                &state.context.session,
                state.modes.hides_solution(),
            )),
            state,
            life: RunState::Running,
        }
    }

    /// `now` is monotonic time.
    pub fn update(&mut self, msg: impl Into<Msg>, now: Duration) -> Vec<Command> {
        if self.life == RunState::Closed {
            return Vec::new();
        }
        let (msg, state) = (msg.into(), &mut self.state);
        state.context.now = state.context.now.max(now);
        state.context.seed = state.context.seed.wrapping_add(1);
        state.modes.charge_clock(&mut state.context);
        // The flag may have fallen, and then the answer that is coming in is a late one.
        state
            .context
            .jobs
            .cancel_outdated(state.context.session.document.position_version());
        match msg {
            Msg::Quit => self.begin_quitting(),
            Msg::QuitAnyway => self.close(),
            msg => router::dispatch(state, msg),
        }
        self.advance();
        let Context { commands, jobs, .. } = &mut self.state.context;
        let started = jobs.take_started().into_iter().map(Command::Run);
        started.chain(commands.take()).collect()
    }

    pub fn view(&self) -> View {
        view::build(&self.state, &self.rows)
    }

    /// When `Msg::Wake` is next wanted. With `None`, the app is idle until the next message.
    pub fn next_wake(&self) -> Option<Duration> {
        let AppState {
            modes,
            storage,
            context: Context {
                session, jobs, now, ..
            },
            ..
        } = &self.state;
        let wakes = [
            modes.current().as_mode().next_wake(session),
            storage.autosaver.next_wake(modes.clock_runs()),
            jobs.progress().map(|_| *now + PROGRESS_TICK),
        ];
        let first = wakes.into_iter().flatten().min();
        first.filter(|_| self.life == RunState::Running)
    }

    /// What the autosave is to hold.
    pub fn snapshot(&self) -> Snapshot {
        Storage::snapshot(&self.state.modes, &self.state.context.session)
    }

    /// Does whatever has fallen due, whichever message brought it about.
    fn advance(&mut self) {
        let state = &mut self.state;
        state.admit_incoming();
        // A question or an error must be seen, so it calls the quitting off.
        if self.life == RunState::Quitting && state.context.commands.needs_the_user() {
            self.life = RunState::Running;
        }
        match self.life {
            RunState::Running => {
                state.modes.advance(&mut state.context);
                state.collections.advance(&state.modes, &mut state.context);
            }
            RunState::Quitting => {
                state.modes.suspend();
                state.context.jobs.cancel_for_quitting();
            }
            RunState::Closed => return,
        }
        let AppState {
            modes,
            scores,
            context,
            ..
        } = state;
        scores.advance(
            &mut context.session.document,
            context.seed,
            &mut context.jobs,
        );
        state.learning.advance(modes, scores.names(), context);
        let Context {
            session, jobs, now, ..
        } = context;
        jobs.cancel_outdated(session.document.position_version());
        state.storage.advance(modes, session, *now, jobs);
        if !self.rows.are_for(session, modes.hides_solution()) {
            self.rows = Arc::new(Rows::of(session, modes.hides_solution()));
        }
        if self.life == RunState::Quitting && jobs.is_idle() {
            self.finish_quitting();
        }
    }

    fn begin_quitting(&mut self) {
        self.life = RunState::Quitting;
        self.state.storage.autosaver.write_soon();
        self.state.scores.write_soon();
        self.state.learning.write_soon();
    }

    fn finish_quitting(&mut self) {
        let fault = self.state.storage.autosaver.fault().cloned();
        let Some(fault) = fault.filter(|_| !self.snapshot().is_saved()) else {
            return self.close();
        };
        self.life = RunState::Running;
        let state = &mut self.state;
        // The question offers Save As, for which the game must be in sight.
        if !state.modes.shows_game() {
            state.modes.return_to_waiting(&mut state.context);
        }
        state.context.commands.ask(Question::QuitUnstored(fault));
        state.modes.advance(&mut state.context);
    }

    fn close(&mut self) {
        self.life = RunState::Closed;
        self.state.context.jobs.cancel_for_quitting();
        self.state.context.commands.request(Request::Close);
    }
}
