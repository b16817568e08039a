//! `App`: its `update`, and quitting once everything is stored.

use std::{io, sync::Arc, time::Duration};

use super::{AppState, Paths, Start, router, view};
use crate::{
    formats::{Snapshot, store::Restored},
    play::{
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
    run_state: RunState,
    /// The user has quit although the worksheet or the progress could not be stored.
    may_lose_changes: bool,
}

impl App {
    /// `restored` is what the store gave. Send `Msg::Wake` next, to set things going.
    pub fn new(paths: Paths, restored: io::Result<Restored>, options: Options, seed: u64) -> Self {
        let start = Start::new(restored, &options);
        let state = AppState::new(paths, start, options, seed);
        let rows = Rows::of(&state.context.session, state.modes.hides_solution());
        Self {
            rows: rows.into(),
            state,
            run_state: RunState::Running,
            may_lose_changes: false,
        }
    }

    /// `now` is monotonic time.
    pub fn update(&mut self, msg: impl Into<Msg>, now: Duration) -> Vec<Command> {
        if self.run_state == RunState::Closed {
            return Vec::new();
        }
        let (msg, state) = (msg.into(), &mut self.state);
        let environment = &mut state.context.environment;
        environment.now = environment.now.max(now);
        environment.seed = environment.seed.wrapping_add(1);
        state.modes.charge_clock(&mut state.context);
        // The flag may have fallen, and then the answer that is coming in is a late one.
        state.context.cancel_outdated_jobs();
        match msg {
            Msg::Quit => self.begin_quitting(false),
            Msg::QuitLosingChanges => self.begin_quitting(true),
            Msg::QuitAnyway => self.close(),
            msg => router::dispatch(state, msg),
        }
        self.advance();
        let context = &mut self.state.context;
        let jobs = context.jobs.take_started().into_iter().map(Command::Run);
        let requests = context.requests.take().into_iter().map(Command::Request);
        let effects = context.session.take_effects();
        let network = self.state.remote.take_commands().into_iter();
        let network = network.map(|(number, command)| Command::Network(number, command));
        jobs.chain(network).chain(effects).chain(requests).collect()
    }

    pub fn view(&self) -> View {
        view::build(&self.state, &self.rows)
    }

    /// When `Msg::Wake` is next wanted. With `None`, the app is idle until the next message.
    pub fn next_wake(&self) -> Option<Duration> {
        let (modes, context) = (&self.state.modes, &self.state.context);
        let wakes = [
            modes.current().as_mode().next_wake(&context.session),
            self.state.storage.autosaver.next_wake(modes.clock_runs()),
            self.state.remote.next_wake(),
            (context.jobs.progress()).map(|_| context.environment.now() + PROGRESS_TICK),
        ];
        let first = wakes.into_iter().flatten().min();
        first.filter(|_| self.run_state == RunState::Running)
    }

    /// What the autosave is to hold.
    pub fn snapshot(&self) -> Snapshot {
        Storage::snapshot(&self.state.modes, &self.state.context.session)
    }

    /// Does whatever has fallen due, whichever message brought it about.
    fn advance(&mut self) {
        let state = &mut self.state;
        state.replace_game_if_safe();
        // A question or an error must be seen, so it calls the quitting off.
        if self.run_state == RunState::Quitting && state.context.requests.has_dialog() {
            self.run_state = RunState::Running;
        }
        match self.run_state {
            RunState::Running => {
                state.exchange_moves();
                state.modes.current_mut().advance(&mut state.context);
                state.collections.advance(&state.modes, &mut state.context);
            }
            RunState::Quitting => {
                state.modes.current_mut().suspend();
                state.context.jobs.cancel_for_quitting();
            }
            RunState::Closed => return,
        }
        let (modes, context) = (&mut state.modes, &mut state.context);
        state.scores.advance(context);
        state.learning.advance(modes, state.scores.names(), context);
        state.worksheets.advance(context);
        context.cancel_outdated_jobs();
        state.store_games();
        let (modes, context) = (&state.modes, &mut state.context);
        state.storage.advance(modes, context);
        state.remote.send(&state.storage.autosaver, context);
        if !self.rows.are_for(&context.session, modes.hides_solution()) {
            self.rows = Arc::new(Rows::of(&context.session, modes.hides_solution()));
        }
        if self.run_state == RunState::Quitting && context.jobs.is_idle() {
            self.finish_quitting();
        }
    }

    fn begin_quitting(&mut self, may_lose_changes: bool) {
        self.may_lose_changes = may_lose_changes;
        self.run_state = RunState::Quitting;
        self.state.storage.autosaver.write_soon();
        self.state.scores.write_soon();
        self.state.learning.write_soon();
        self.state.worksheets.write_soon();
        self.state.collections.changes.write_soon();
        self.state.my_games.entry_writer.write_soon();
        self.state.my_games.close();
    }

    fn finish_quitting(&mut self) {
        let unwritten = [
            self.state.worksheets.unwritten(),
            self.state.learning.unwritten(),
        ];
        let unwritten = Vec::from_iter(unwritten.into_iter().flatten());
        if !unwritten.is_empty() && !self.may_lose_changes {
            return self.ask_before_quitting(Question::QuitUnwritten(unwritten));
        }
        let fault = self.state.storage.autosaver.fault().cloned();
        let Some(fault) = fault.filter(|_| !self.snapshot().is_saved()) else {
            return self.close();
        };
        let state = &mut self.state;
        // The question offers Save As, for which the game must be in sight.
        if !state.modes.shows_game() {
            state.modes.return_to_waiting(&mut state.context);
        }
        self.ask_before_quitting(Question::QuitUnstored(fault));
    }

    fn ask_before_quitting(&mut self, question: Question) {
        self.run_state = RunState::Running;
        let state = &mut self.state;
        state.context.requests.ask(question);
        state.modes.current_mut().advance(&mut state.context);
    }

    fn close(&mut self) {
        self.run_state = RunState::Closed;
        self.state.context.jobs.cancel_for_quitting();
        self.state.remote.hang_up();
        self.state.context.requests.push(Request::Close);
    }
}
