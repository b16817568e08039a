//! The one `update`: it hands each message to the part that it concerns, then lets all parts settle.

use std::{io, path::PathBuf, sync::Arc, time::Duration};

use super::{
    Action, Answer, Command, Crash, Incoming, Input, Msg, Notice, Options, Question, Remark,
    Request, Rows, Studied, Task, View, Work,
    activity::{Activity, Context, Exercise, Transition, switch},
    adviser, author,
    desk::Desk,
    document::Document,
    endgames::Endgames,
    files::{Keeper, Library, opener},
    learning::Tutor,
    outbox::Outbox,
    owner::{Owner, Recipient},
    remark::{Availability, only_if},
    scorekeeper::Scorekeeper,
    start::Start,
    view::{self, Sources},
};
use crate::{
    endgame::Stage,
    formats::{
        Sitting,
        store::{Restored, Store},
    },
    game::Record,
};

/// How often a progress bar moves.
const PROGRESS_TICK: Duration = Duration::from_millis(100);

/// Where the app's jobs keep things.
#[derive(Clone, Debug)]
pub struct Places {
    pub store: Arc<Store>,
    pub tables: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Life {
    Running,
    /// The user has quit, and the last writes are awaited.
    Quitting,
    Closed,
}

#[derive(Debug)]
pub struct App {
    desk: Desk,
    activity: Activity,
    endgames: Endgames,
    library: Library,
    keeper: Keeper,
    scorekeeper: Scorekeeper,
    tutor: Tutor,
    outbox: Outbox,
    rows: Arc<Rows>,
    life: Life,
    now: Duration,
    seed: u64,
    inputs: u64,
}

impl App {
    /// `restored` is what the store gave. Send `Msg::Wake` next, to set things going.
    pub fn new(
        places: Places,
        restored: io::Result<Restored>,
        options: Options,
        seed: u64,
    ) -> Self {
        let Start {
            sitting,
            is_stored,
            notice,
            is_first,
        } = Start::new(restored, &options);
        let mut document = Document::new(sitting.record, sitting.origin);
        let stored = is_stored.then(|| document.revision());
        document.pause_if_running();
        let mut desk = Desk::new(document, options);
        desk.notice = notice;
        desk.mentions_lessons = is_first;
        let mut app = Self {
            rows: Arc::new(Rows::of(&desk)),
            desk,
            activity: Activity::resume(sitting.set_up),
            endgames: Endgames::new(places.tables),
            library: Library::new(places.store.clone()),
            keeper: Keeper::new(places.store.clone(), stored),
            scorekeeper: Scorekeeper::new(places.store.clone()),
            tutor: Tutor::new(places.store),
            outbox: Outbox::default(),

            life: Life::Running,
            now: Duration::ZERO,
            seed,
            inputs: 0,
        };
        app.begin_study(None);
        app
    }

    /// `now` is monotonic time.
    pub fn update(&mut self, msg: impl Into<Msg>, now: Duration) -> Vec<Command> {
        if self.life == Life::Closed {
            return Vec::new();
        }
        self.now = self.now.max(now);
        self.seed = self.seed.wrapping_add(1);
        self.in_activity(Activity::catch_up);
        // The flag may have fallen, and then the answer that is coming in is a late one.
        self.outbox.stop_outdated(self.desk.document.moment());
        self.dispatch(msg.into());
        self.settle();
        self.outbox.take()
    }

    pub fn view(&self) -> View {
        view::build(&Sources {
            desk: &self.desk,
            activity: &self.activity,
            outbox: &self.outbox,
            rows: &self.rows,
            actions: Action::ALL
                .iter()
                .map(|&action| self.check(action))
                .collect(),
            autosave_fault: self.keeper.autosaver.fault(),
            scorekeeper: &self.scorekeeper,
            library: &self.library,
            inputs: self.inputs,
        })
    }

    /// When `Msg::Wake` is next wanted. With `None`, the app is idle until the next message.
    pub fn next_wake(&self) -> Option<Duration> {
        let wakes = [
            self.activity.next_wake(&self.desk),
            self.keeper
                .autosaver
                .next_wake(self.activity.clock_runs(), &self.outbox),
            self.outbox.progress().map(|_| self.now + PROGRESS_TICK),
        ];
        wakes
            .into_iter()
            .flatten()
            .min()
            .filter(|_| self.life == Life::Running)
    }

    /// What the autosave is to hold.
    pub fn sitting(&self) -> Sitting {
        Keeper::sitting(&self.activity, &self.desk)
    }

    fn in_activity<T>(&mut self, call: impl FnOnce(&mut Activity, &mut Context) -> T) -> T {
        let mut context = Context {
            desk: &mut self.desk,
            endgames: &mut self.endgames,
            outbox: &mut self.outbox,
            now: self.now,
            seed: self.seed,
        };
        call(&mut self.activity, &mut context)
    }

    fn dispatch(&mut self, msg: Msg) {
        let Self {
            desk,
            outbox,
            keeper,
            ..
        } = self;
        let (saver, replacer, shelf) = (
            &mut keeper.saver,
            &mut keeper.replacer,
            &mut self.library.shelf,
        );
        match msg {
            Msg::Input(input) => self.input(input),
            Msg::NewGame(record) => {
                outbox.stop(Task::Loading);
                replacer.bring(Incoming {
                    is_new_game: true,
                    ..(*record).into()
                });
            }
            Msg::Open(path) => outbox.start(Task::Loading, Work::Open(path)),
            Msg::Paste(text) => {
                if let Some(incoming) = opener::paste(text, &mut self.activity, desk, outbox) {
                    replacer.bring(incoming);
                }
            }
            Msg::OpenListed {
                listing,
                index,
                set,
            } => shelf.open(listing, index, set, outbox),
            Msg::LeaveListing {
                listing,
                bookmark,
                opens_game,
            } => shelf.leave(listing, bookmark, opens_game, outbox),
            Msg::OpenRecent(path) => outbox.start(Task::Loading, Work::ReadRecent(path)),
            Msg::Bring(incoming) => replacer.bring(*incoming),
            Msg::BringAnyway(incoming) => replacer.bring_anyway(*incoming),
            Msg::SaveTo(export, path) => saver.save_to(export, path, &desk.document, outbox),
            Msg::SavePicture(bytes, path) => saver.save_picture(bytes, path, outbox),
            Msg::SaveAnyway(order) => saver.save_anyway(order, outbox),
            Msg::Options(options) => {
                if options.flipped != desk.options.flipped {
                    self.note_input();
                }
                self.desk.set_options(options);
            }
            Msg::Shown => keeper.confirm_start(outbox),
            Msg::Type(text) => {
                self.note_input();
                self.in_activity(switch::to_study_if_branching);
                self.in_activity(|activity, context| activity.typed(&text, context));
            }
            Msg::PlayLine(from, events) => {
                self.note_input();
                self.in_activity(|activity, context| activity.play_line(from, events, context));
            }
            Msg::Edit(draft) => {
                self.note_input();
                self.in_activity(switch::from_debrief);
                author::apply(*draft, &mut self.desk);
            }
            Msg::PlayFromHere(game, partner) => {
                let record = Record {
                    partner,
                    ..Record::dated_today(*game)
                };
                replacer.bring(Incoming {
                    studied: Some(Studied::PlayedOn),
                    ..record.into()
                });
            }
            Msg::Learn(choice) => {
                let exercise = self.tutor.choose(choice, outbox);
                self.practise(exercise);
            }
            Msg::Hidden(is_hidden) => desk.is_hidden = is_hidden,
            Msg::ChangeScore(change) => {
                self.scorekeeper.change(change);
                desk.notice = Some(Notice::ScoreReset);
            }
            Msg::BuildTables(rules, stage) => self.endgames.build(rules, stage, outbox),
            Msg::Covered(is_covered) => desk.is_covered = is_covered,
            Msg::Wake => {}
            Msg::Done(finished) => {
                if let Some(task) = outbox.finish(finished.ticket) {
                    self.receive(task, finished.result);
                }
            }
            Msg::Quit => {
                self.life = Life::Quitting;
                keeper.autosaver.write_soon();
                self.scorekeeper.write_soon();
                self.tutor.write_soon();
            }
            Msg::QuitAnyway => self.close(),
        }
    }

    fn check(&self, action: Action) -> Availability {
        let Self {
            activity,
            desk,
            outbox,
            ..
        } = self;
        only_if(action.needs_no_game() || activity.practice().is_none())?;
        match action.owner() {
            Owner::Activity => activity.check(action, desk, outbox),
            Owner::Endgames => only_if(self.endgames.can_build_more(&desk.game().rules(), outbox)),
            Owner::Explorer => (self.library.check(action, activity, desk))
                .and_then(|()| activity.check(action, desk, outbox)),
            Owner::Keeper => self.keeper.check(action, activity, desk),
            Owner::Library => self.library.check(action, activity, desk),
            Owner::Outbox => only_if(outbox.progress().is_some()),
            Owner::Scorekeeper => only_if(self.scorekeeper.score(desk.document.record()).is_some()),
            Owner::Tutor => self.tutor.check(action, activity, desk),
        }
    }

    fn input(&mut self, input: Input) {
        let Input::Act(action) = input else {
            return self.hand_to_activity(input);
        };
        match self.check(action) {
            Ok(()) => self.act(action),
            Err(Remark::None) => {}
            Err(reason) => {
                self.note_input();
                self.desk.remark = reason;
            }
        }
    }

    fn note_input(&mut self) {
        self.inputs += 1;
        self.desk.notice = None;
    }

    fn act(&mut self, action: Action) {
        let Self {
            activity,
            desk,
            outbox,
            ..
        } = self;
        match action.owner() {
            Owner::Activity => self.hand_to_activity(Input::Act(action)),
            Owner::Endgames => outbox.ask(Question::BuildTables(
                desk.game().rules(),
                Stage::FivePieces,
            )),
            Owner::Explorer => {
                self.library.explorer.try_again(outbox);
                self.hand_to_activity(Input::Act(action));
            }
            Owner::Keeper => self.keeper.act(action, activity, desk, outbox),
            Owner::Library => self.library.act(action, activity, desk, outbox),
            Owner::Outbox => {
                if let Some((task, _)) = outbox.progress() {
                    outbox.stop(task);
                }
            }
            Owner::Scorekeeper => Scorekeeper::ask_to_reset(desk.document.record(), outbox),
            Owner::Tutor => {
                let exercise = self
                    .tutor
                    .act(action, activity, desk, &self.endgames, outbox);
                self.practise(exercise);
            }
        }
    }

    fn hand_to_activity(&mut self, input: Input) {
        self.note_input();
        let transition = self.in_activity(|activity, context| {
            switch::ahead_of(activity, input, context);
            activity.handle(input, context)
        });
        let Some(transition) = transition else { return };
        match transition {
            Transition::Study(action) => {
                self.in_activity(|activity, context| {
                    switch::to_study_for(activity, action, context)
                });
                if let Some(action) = action {
                    self.input(Input::Act(action));
                }
            }
            Transition::SetUp(position) => {
                self.in_activity(|activity, context| switch::to_set_up(activity, position, context))
            }
            Transition::Debrief(start) => {
                self.in_activity(|activity, context| switch::to_debrief(activity, start, context))
            }
            Transition::Return => self.in_activity(switch::to_waiting),
            Transition::Leave(input) => {
                self.in_activity(switch::to_waiting);
                self.input(input);
            }
            Transition::NextExercise => {
                let next = self.tutor.after(&self.activity);
                self.practise(next);
            }
            Transition::Match => self.in_activity(|activity, context| {
                switch::to(activity, Activity::default(), context)
            }),
            Transition::Begin(game) => {
                let record = self.desk.document.record().with_same_players(game);
                self.keeper.replacer.bring_from_set_up(record.into());
            }
        }
    }

    fn practise(&mut self, exercise: Option<Exercise>) {
        if let Some(exercise) = exercise {
            self.note_input();
            self.in_activity(|activity, context| switch::to_practice(activity, exercise, context));
        }
    }

    fn receive(&mut self, task: Task, result: Result<Answer, Crash>) {
        let Self {
            desk,
            endgames,
            outbox,
            ..
        } = self;
        match task.recipient() {
            Recipient::Hint => adviser::receive_hint(result, desk),
            Recipient::Review => {
                adviser::receive_review(result, desk, endgames, outbox);
                if !self.in_activity(Activity::follow_review) {
                    self.in_activity(switch::from_debrief);
                }
            }
            Recipient::Activity => {
                self.in_activity(|activity, context| activity.receive(task, result, context))
            }
            Recipient::Endgames => adviser::receive_tables(task, result, desk, endgames, outbox),
            Recipient::Keeper => {
                if let Some(collection) = self.keeper.receive(task, result, desk, outbox) {
                    self.library.shelf.follow_saving(&collection, outbox);
                }
            }
            Recipient::Library => {
                if let Some(incoming) = self.library.receive(task, result, desk, outbox) {
                    self.keeper.replacer.bring(incoming);
                }
            }
            Recipient::Scorekeeper => desk.notify(self.scorekeeper.receive(result)),
            Recipient::Tutor => desk.notify(self.tutor.receive(task, result, outbox)),
        }
    }

    /// Does whatever has fallen due, whichever message brought it about.
    fn settle(&mut self) {
        // A game must have its id before it is backed up or stored.
        self.scorekeeper
            .settle(&mut self.desk.document, self.seed, &mut self.outbox);
        if let Some(incoming) =
            self.keeper
                .take_incoming(&self.activity, &self.desk, &mut self.outbox)
        {
            self.replace(incoming);
        }
        // A question or an error must be seen, so it calls the quitting off.
        if self.life == Life::Quitting && self.outbox.needs_the_user() {
            self.life = Life::Running;
        }
        match self.life {
            Life::Running => {
                self.in_activity(Activity::settle);
                self.library
                    .settle(&self.activity, &mut self.desk, &mut self.outbox);
            }
            Life::Quitting => {
                self.activity.suspend();
                self.outbox.wind_down();
            }
            Life::Closed => return,
        }
        let Self {
            desk,
            activity,
            outbox,
            ..
        } = self;
        self.scorekeeper
            .settle(&mut desk.document, self.seed, outbox);
        self.tutor
            .settle(activity, desk, self.scorekeeper.names(), outbox);
        outbox.stop_outdated(desk.document.moment());
        self.keeper.settle(activity, desk, self.now, outbox);
        if !self.rows.are_for(desk) {
            self.rows = Arc::new(Rows::of(desk));
        }
        if self.life == Life::Quitting && outbox.is_idle() {
            self.finish_quitting();
        }
    }

    fn replace(&mut self, incoming: Incoming) {
        let changes = self.keeper.leave(&incoming, &self.activity, &self.desk);
        let Sitting {
            record,
            origin,
            set_up,
        } = incoming.sitting;
        if incoming.is_new_game {
            self.scorekeeper.remember_names(&record);
        }
        self.library.shelf.forget_choice();
        self.desk.replace(record, origin);
        self.in_activity(|activity, context| {
            switch::to(activity, Activity::resume(set_up), context)
        });
        self.begin_study(incoming.studied);
        self.desk.notice = changes.or(incoming.warning.map(Notice::Warning));
        self.outbox.request(Request::FocusBoard);
        if incoming.is_new_game {
            self.outbox.request(Request::KeepChoices);
        }
    }

    fn begin_study(&mut self, studied: Option<Studied>) {
        let is_studied = self.in_activity(|activity, context| {
            switch::to_study_if_listed(activity, studied, context)
        });
        let origin = self.desk.document.origin();
        if is_studied && let (Some(file), Some(place)) = (&origin.file, origin.place) {
            self.library
                .shelf
                .return_to(file, place.index, &mut self.outbox);
        }
    }

    fn finish_quitting(&mut self) {
        let fault = self.keeper.autosaver.fault().cloned();
        let Some(fault) = fault.filter(|_| !self.sitting().is_saved()) else {
            return self.close();
        };
        self.life = Life::Running;
        // The question offers Save As, for which the game must be in sight.
        if self.activity.practice().is_some() {
            self.in_activity(switch::to_waiting);
        }
        self.outbox.ask(Question::QuitUnstored(fault));
        self.in_activity(Activity::settle);
    }

    fn close(&mut self) {
        self.life = Life::Closed;
        self.outbox.wind_down();
        self.outbox.request(Request::Close);
    }
}
