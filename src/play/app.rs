//! The one `update`: it hands each message to the part that it concerns, then lets all parts settle.

use std::{io, path::PathBuf, sync::Arc, time::Duration};

use super::{
    Action, Answer, Command, Crash, Effect, Export, Gesture, Incoming, Input, Msg, Name, Notice,
    Options, Question, Remark, Request, Rows, Studied, Task, Trouble, View, Work,
    activity::{Activity, Context, Debrief, Exercise, Practice, SetUp, Study, Transition},
    adviser, author,
    cursor::Cursor,
    desk::Desk,
    document::Document,
    endgames::Endgames,
    explorer::Explorer,
    files::{Autosaver, Replacer, Saver, Shelf, opener},
    job::written,
    learning::Tutor,
    move_input::MoveInput,
    outbox::Outbox,
    remark::{Availability, only_if},
    scorekeeper::Scorekeeper,
    start::Start,
    view::{self, Sources},
};
use crate::{
    endgame::Stage,
    formats::{
        self, Sitting, pdn,
        store::{Change, Player, Restored, Store},
    },
    game::{Game, NodeId, Record, Standing},
    learn::Puzzle,
    notation::{Strictness, fen},
    rules::ByColor,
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
    shelf: Shelf,
    explorer: Explorer,
    /// The game that Play from Here has left.
    studied: Option<Box<Incoming>>,
    replacer: Replacer,
    saver: Saver,
    autosaver: Autosaver,
    scorekeeper: Scorekeeper,
    tutor: Tutor,
    outbox: Outbox,
    store: Arc<Store>,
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
            shelf: Shelf::default(),
            explorer: Explorer::default(),
            studied: None,
            replacer: Replacer::new(places.store.clone()),
            saver: Saver::default(),
            autosaver: Autosaver::new(places.store.clone(), stored),
            scorekeeper: Scorekeeper::new(places.store.clone()),
            tutor: Tutor::new(places.store.clone()),
            outbox: Outbox::default(),
            store: places.store,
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
            autosave_fault: self.autosaver.fault(),
            scorekeeper: &self.scorekeeper,
            shelf: &self.shelf,
            explorer: &self.explorer,
            inputs: self.inputs,
        })
    }

    /// When `Msg::Wake` is next wanted. With `None`, the app is idle until the next message.
    pub fn next_wake(&self) -> Option<Duration> {
        let wakes = [
            self.activity.next_wake(&self.desk),
            self.autosaver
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
        sitting(&self.desk, &self.activity)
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
            saver,
            replacer,
            ..
        } = self;
        match msg {
            Msg::Input(input) => self.input(input),
            Msg::NewGame(record) => {
                outbox.stop(Task::Loading);
                replacer.bring(Incoming {
                    is_chosen: true,
                    ..(*record).into()
                });
            }
            Msg::Open(path) => outbox.start(Task::Loading, Work::Open(path)),
            Msg::Paste(text) => self.paste(text),
            Msg::OpenListed {
                listing,
                index,
                set,
            } => self.shelf.open(listing, index, set, outbox),
            Msg::LeaveListing {
                listing,
                bookmark,
                is_chosen,
            } => self.shelf.leave(listing, bookmark, is_chosen, outbox),
            Msg::OpenRecent(path) => outbox.start(Task::Loading, Work::ReadRecent(path)),
            Msg::Bring(incoming) => replacer.bring(*incoming),
            Msg::BringAnyway(incoming) => replacer.bring_anyway(*incoming),
            Msg::SaveTo(export, path) => saver.save_to(export, path, &desk.document, outbox),
            Msg::SavePicture(bytes, path) => saver.save_picture(bytes, path, outbox),
            Msg::SaveAnyway(order) => saver.save_anyway(order, outbox),
            Msg::Options(options) => self.set_options(options),
            Msg::Shown => outbox.start(Task::Housekeeping, Work::ConfirmStart(self.store.clone())),
            Msg::Type(text) => {
                self.note_input();
                self.study_if_branching();
                self.in_activity(|activity, context| activity.typed(&text, context));
            }
            Msg::PlayLine(from, events) => {
                self.note_input();
                self.in_activity(|activity, context| {
                    if let Activity::Study(study) = activity {
                        study.play_line(from, events, context);
                    }
                });
            }
            Msg::Edit(draft) => {
                self.note_input();
                self.end_debrief();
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
                self.autosaver.write_soon();
                self.scorekeeper.write_soon();
                self.tutor.write_soon();
            }
            Msg::QuitAnyway => self.close(),
        }
    }

    fn check(&self, action: Action) -> Availability {
        let exercise = self.activity.practice().map(Practice::exercise);
        match action {
            Action::Learn => Ok(()),
            Action::ForgetPuzzle => only_if(
                matches!(exercise, Some(Exercise::Puzzle(puzzle)) if self.tutor.keeps(puzzle)),
            ),
            // These are about a game that is out of sight.
            Action::PlayAgain
            | Action::Save
            | Action::SaveAs
            | Action::ExportPdn
            | Action::AddToCollection
            | Action::CopyGame
            | Action::ResetScore
            | Action::SolveEndings
            | Action::PreviousGame
            | Action::NextGame
            | Action::FindPosition
            | Action::BackToStudy
            | Action::KeepPuzzle
            | Action::SolveProblem
                if exercise.is_some() =>
            {
                Err(Remark::None)
            }
            Action::KeepPuzzle => only_if(
                self.desk
                    .shown_finding()
                    .is_some_and(|finding| finding.is_key)
                    && !self.desk.confirmed_findings().is_empty(),
            ),
            Action::SolveProblem => {
                let game = self.desk.game();
                only_if(
                    Puzzle::is_problem(game)
                        && (game.recorded() > 0 || game.stated_result().is_some())
                        && self.activity.stored().is_none(),
                )
            }
            Action::PlayAgain
            | Action::RecentGames
            | Action::Save
            | Action::SaveAs
            | Action::ExportPdn
            | Action::AddToCollection
            | Action::CopyGame => Ok(()),
            Action::CopyPosition | Action::ExportPng | Action::ExportSvg => {
                only_if(self.activity.position(&self.desk).is_some())
            }
            Action::ResetScore => only_if(
                self.scorekeeper
                    .score(self.desk.document.record())
                    .is_some(),
            ),
            Action::SolveEndings => {
                let rules = self.desk.game().rules();
                let is_missing = Stage::last(&rules) == Stage::FivePieces
                    && self.endgames.stage(&rules) < Some(Stage::FivePieces);
                only_if(is_missing && !self.outbox.is_running(Task::FivePieces))
            }
            Action::GameList => only_if(self.shelf.listing().is_some()),
            Action::PreviousGame
            | Action::NextGame
            | Action::FindPosition
            | Action::CollectionMoves
                if self.shelf.listing().is_none() =>
            {
                Err(Remark::None)
            }
            Action::PreviousGame => {
                only_if(self.shelf.has_neighbour(-1)).or(Err(Remark::NoOtherGame))
            }
            Action::NextGame => only_if(self.shelf.has_neighbour(1)).or(Err(Remark::NoOtherGame)),
            Action::FindPosition => only_if(self.activity.position(&self.desk).is_some()),
            Action::BackToStudy => only_if(self.studied.is_some()),
            Action::Cancel => only_if(self.outbox.progress().is_some()),
            _ => self.activity.check(action, &self.desk, &self.outbox),
        }
    }

    fn input(&mut self, input: Input) {
        if let Input::Act(action) = input {
            match self.check(action) {
                Err(Remark::None) => return,
                Err(reason) => {
                    self.note_input();
                    self.desk.remark = reason;
                    return;
                }
                Ok(()) if self.act_on_document(action) => return,
                Ok(()) => {}
            }
        }
        self.note_input();
        match input {
            Input::Board(Gesture::Erase(_)) => {}
            Input::Board(Gesture::Draw(..))
                if matches!(self.activity, Activity::Match(_))
                    && self.check(Action::Pen).is_ok() =>
            {
                self.study(false)
            }
            Input::Board(_) => self.study_if_branching(),
            Input::Act(Action::CollectionMoves) => self.explorer.try_again(&self.outbox),
            _ => {}
        }
        match self.in_activity(|activity, context| activity.handle(input, context)) {
            Some(Transition::Study(action)) => {
                // A switch that was left on is being asked for, not turned off.
                self.desk.analyses_live &= action != Some(Action::LiveAnalysis);
                self.desk.shows_collection_moves &= action != Some(Action::CollectionMoves);
                self.study(true);
                action
                    .into_iter()
                    .for_each(|action| self.input(Input::Act(action)));
            }
            Some(Transition::SetUp(position)) => {
                let set_up = SetUp::new(position, self.desk.left_set_up.take());
                self.switch_to(Activity::SetUp(set_up))
            }
            Some(Transition::Debrief(opening)) => {
                if let Some(debrief) = self.in_activity(|_, context| Debrief::new(opening, context))
                {
                    let waiting = std::mem::take(&mut self.activity).into_waiting();
                    self.change_activity(Activity::Debrief(Box::new(debrief), Box::new(waiting)));
                }
            }
            Some(Transition::Return) => self.resume_waiting(),
            Some(Transition::NextExercise) => {
                let finished = self.activity.practice().map(Practice::exercise);
                let next = finished.and_then(|finished| self.tutor.after(finished));
                self.practise(next);
            }
            Some(Transition::Leave(input)) => {
                self.resume_waiting();
                self.input(input);
            }
            Some(Transition::Match) => self.switch_to(Activity::default()),
            Some(Transition::Begin(game)) => {
                self.replacer.bring_from_set_up(self.same_players(game))
            }
            None => {}
        }
    }

    fn note_input(&mut self) {
        self.inputs += 1;
        self.desk.notice = None;
    }

    /// Returns whether the action was one of those that every activity has.
    fn act_on_document(&mut self, action: Action) -> bool {
        let Self { desk, outbox, .. } = self;
        let (document, set) = (&desk.document, self.activity.rules(desk).set);
        match action {
            Action::Learn => {
                desk.mentions_lessons = false;
                self.tutor.show_catalogue();
            }
            Action::SolveProblem => {
                let problem = self.tutor.problem(desk, outbox);
                self.practise(problem);
            }
            Action::KeepPuzzle => adviser::ask_for_puzzle(desk, &self.endgames, outbox),
            Action::ForgetPuzzle => {
                if let Some(Exercise::Puzzle(puzzle)) =
                    self.activity.practice().map(Practice::exercise)
                {
                    self.tutor.forget(puzzle);
                }
                self.input(Input::Act(Action::NextExercise));
            }
            Action::PlayAgain => self
                .replacer
                .bring(document.record().rematch(desk.options.rules(set)).into()),
            Action::ResetScore => {
                if let Some(pair) = Player::pair(document.record()) {
                    let names = ByColor::from_fn(|color| Name::of(color, document.record()));
                    outbox.ask(Question::ResetScore(Change::Reset(pair), names));
                }
            }
            Action::RecentGames => {
                outbox.start(Task::Listing, Work::ListRecent(self.store.clone()))
            }
            Action::GameList => self.shelf.show(outbox),
            Action::PreviousGame => self.shelf.open_neighbour(-1, outbox),
            Action::NextGame => self.shelf.open_neighbour(1, outbox),
            Action::FindPosition => {
                if let Some(position) = self.activity.position(desk) {
                    self.explorer.seek(
                        Standing::judge(desk.game().rules(), position.into()),
                        outbox,
                    );
                }
            }
            Action::BackToStudy => self
                .studied
                .iter()
                .for_each(|game| self.replacer.bring((**game).clone())),
            Action::AddToCollection => self.saver.choose_file(Export::Collection, document, outbox),
            Action::SolveEndings => outbox.ask(Question::BuildTables(
                desk.game().rules(),
                Stage::FivePieces,
            )),
            // Writing it would only respell it.
            Action::Save
                if document.origin().place.is_some()
                    && document.origin().holds(document.game()) =>
            {
                desk.notice = Some(Notice::NothingToSave)
            }
            Action::Save => self.saver.save(document, outbox),
            Action::SaveAs => self.saver.choose_file(Export::Game, document, outbox),
            Action::ExportPdn => self.saver.choose_file(Export::Pdn, document, outbox),
            Action::ExportPng => self.saver.choose_file(Export::Png, document, outbox),
            Action::ExportSvg => self.saver.choose_file(Export::Svg, document, outbox),
            Action::CopyGame => {
                outbox.request(Request::Copy(pdn::write(document.record())));
                desk.notice = Some(Notice::GameCopied);
            }
            Action::CopyPosition => {
                if let Some(position) = self.activity.position(desk) {
                    outbox.request(Request::Copy(fen::write(set, &position)));
                    desk.notice = Some(Notice::PositionCopied);
                }
            }
            Action::Cancel => {
                if let Some((task, _)) = outbox.progress() {
                    outbox.stop(task);
                }
            }
            _ => return false,
        }
        true
    }

    fn same_players(&self, game: Game) -> Incoming {
        Record::with_same_players(self.desk.document.record(), game).into()
    }

    fn paste(&mut self, text: String) {
        let text = formats::decode(text.into_bytes());
        if text.trim().is_empty() {
            return self.outbox.alert(Trouble::NothingToPaste);
        }
        let Some(position) = fen::alone_in(&text) else {
            return self.outbox.start(Task::Loading, Work::Parse(text));
        };
        let rules = self.desk.game().rules();
        let incoming = match fen::parse(rules.set, position, Strictness::OwnNames) {
            Ok(position) if self.activity.take_position(position, &mut self.desk) => None,
            Ok(position) => Some(self.same_players(Game::from_position(rules, position))),
            // A file may list one side only.
            Err(fen::FenError::Shape) if fen::first_name(position).is_some() => {
                return self.outbox.start(Task::Loading, Work::Parse(text));
            }
            Err(refusal) => {
                opener::under_other_rules(position, refusal, &self.desk, &mut self.outbox)
            }
        };
        if let Some(incoming) = incoming {
            self.replacer.bring(incoming);
        }
    }

    fn set_options(&mut self, options: Options) {
        let before = std::mem::replace(&mut self.desk.options, options);
        if options.flipped != before.flipped {
            self.note_input();
            self.desk.remark = Remark::Flipped(self.desk.near_side());
        }
        if let Some(blocked) = options
            .blocked
            .filter(|_| options.blocked != before.blocked)
        {
            let moment = self.desk.document.moment();
            self.desk.document.choose_blocked(blocked);
            if self.desk.document.moment() != moment {
                self.desk.forget_advice();
            }
        }
    }

    fn receive(&mut self, task: Task, result: Result<Answer, Crash>) {
        let Self {
            desk,
            endgames,
            outbox,
            ..
        } = self;
        match task {
            Task::Partner | Task::Attempt | Task::Verdict | Task::Analysis => {
                self.in_activity(|activity, context| activity.receive(task, result, context))
            }
            Task::Hint => adviser::receive_hint(result, desk),
            Task::Review => {
                adviser::receive_review(result, desk, endgames, outbox);
                if !self.in_activity(Activity::follow_review) {
                    self.end_debrief();
                }
            }
            Task::Tables | Task::FivePieces => {
                let is_reviewing = desk.review.is_some() || outbox.is_running(Task::Review);
                let rules = desk.game().rules();
                let before = endgames.stage(&rules);
                desk.notice = endgames
                    .receive(task, result, outbox)
                    .or(desk.notice.take());
                if is_reviewing && endgames.stage(&rules) > before {
                    adviser::ask_for_review(desk, endgames, outbox);
                }
            }
            Task::Saving => {
                if let Some(collection) = self.saver.receive(result, desk, outbox) {
                    self.shelf.follow_saving(&collection, outbox);
                }
            }
            Task::Indexing | Task::Exploring => {
                if !self.explorer.receive(result) {
                    desk.notice = Some(Notice::Crashed(task));
                }
            }
            Task::BackingUp => self.replacer.receive(written(result).err(), outbox),
            Task::Autosaving => self.autosaver.receive(written(result).err()),
            Task::Scoring => desk.notice = self.scorekeeper.receive(result).or(desk.notice.take()),
            Task::Progress | Task::Keeping | Task::ReadingBook => {
                desk.notice = self
                    .tutor
                    .receive(task, result, outbox)
                    .or(desk.notice.take())
            }
            Task::Housekeeping => {}
            Task::Loading | Task::Listing | Task::Cataloguing => match result {
                Ok(Answer::Listing(listing)) if task == Task::Cataloguing => {
                    self.shelf.complete(listing, outbox)
                }
                Ok(Answer::Game { .. }) if task == Task::Cataloguing => {}
                // Nobody has asked for the file that a restored game came from.
                Ok(_) if task == Task::Cataloguing && self.shelf.listing().is_none() => {}
                Ok(answer) => {
                    if let Some(incoming) = opener::receive(answer, &mut self.shelf, outbox) {
                        self.replacer.bring(incoming);
                    }
                }
                Err(_) => desk.notice = Some(Notice::Crashed(task)),
            },
        }
    }

    /// Changes the activity, and shows the present.
    fn switch_to(&mut self, activity: Activity) {
        self.desk.return_to_present(&mut self.outbox);
        self.desk.hides_solution = false;
        self.desk.document.touch();
        self.change_activity(activity);
    }

    fn end_debrief(&mut self) {
        if matches!(self.activity, Activity::Debrief(..)) {
            self.resume_waiting();
        }
    }

    fn resume_waiting(&mut self) {
        let waiting = std::mem::take(&mut self.activity).into_waiting();
        self.change_activity(waiting);
    }

    /// The activity that was on waits, with its clock stopped.
    fn practise(&mut self, exercise: Option<Exercise>) {
        let Some(exercise) = exercise else { return };
        self.resume_waiting();
        self.note_input();
        if let Some(practice) = self.in_activity(|_, context| Practice::new(exercise, context)) {
            let mut waiting = std::mem::take(&mut self.activity);
            waiting.suspend();
            self.activity = Activity::Practice(Box::new(practice), Box::new(waiting));
            self.outbox.request(Request::FocusBoard);
        }
    }

    /// Goes to the analysis board, at the position that is shown.
    fn study(&mut self, is_chosen: bool) {
        self.desk.input = MoveInput::Idle;
        self.change_activity(Activity::Study(Box::new(Study::new(&self.desk, is_chosen))));
    }

    fn study_if_branching(&mut self) {
        if self.activity.would_branch(&self.desk) {
            self.study(false);
        }
    }

    /// A game from a collection is studied from its start, also when it comes back later.
    fn begin_study(&mut self, studied: Option<Studied>) {
        let Desk { document, .. } = &self.desk;
        let is_filed = document.origin().place.is_some()
            && document.game().is_record()
            && self.activity.stored().is_none();
        let (id, may_hide) = match studied {
            Some(Studied::At(id)) => (id, id == NodeId::ROOT),
            Some(Studied::Again(id)) => (id, false),
            None if is_filed => (NodeId::ROOT, true),
            _ => return,
        };
        if let (Some(file), Some(place)) = (&document.origin().file, document.origin().place) {
            self.shelf.return_to(file, place.index, &mut self.outbox);
        }
        self.desk.hides_solution = may_hide && document.record().is_problem();
        self.desk.put_cursor(id);
        self.study(true);
    }

    fn change_activity(&mut self, activity: Activity) {
        self.activity = activity;
        self.desk.remark = Remark::None;
        for task in [
            Task::Partner,
            Task::Hint,
            Task::Attempt,
            Task::Verdict,
            Task::Analysis,
        ] {
            self.outbox.stop(task);
        }
        self.outbox.animate([Effect::Cut]);
    }

    fn replace(&mut self, incoming: Incoming) {
        let Sitting {
            record,
            origin,
            set_up,
        } = incoming.sitting;
        if incoming.is_chosen {
            self.scorekeeper.remember_names(&record);
        }
        let left = self.sitting();
        let had_changes = left.origin.place.is_some() && !left.is_saved();
        self.studied = (incoming.studied == Some(Studied::PlayedOn)).then(|| {
            let studied = Some(Studied::Again(self.desk.shown_node()));
            self.studied.take().unwrap_or_else(|| {
                Box::new(Incoming {
                    studied,
                    ..left.into()
                })
            })
        });
        self.shelf.forget_choice();
        self.desk.document.replace(record, origin);
        self.desk.document.pause_if_running();
        self.desk.cursor = Cursor::Present;
        self.desk.left_set_up = None;
        self.desk.begin_turn();
        self.switch_to(Activity::resume(set_up));
        self.begin_study(incoming.studied);
        let changes = (had_changes && self.studied.is_none()).then_some(Notice::ChangesAreRecent);
        self.desk.notice = changes.or(incoming.warning.map(Notice::Warning));
        self.outbox.request(Request::FocusBoard);
        if incoming.is_chosen {
            self.outbox.request(Request::KeepChoices);
        }
    }

    /// Does whatever has fallen due, whichever message brought it about.
    fn settle(&mut self) {
        self.keep_score();
        let Self {
            desk,
            activity,
            outbox,
            ..
        } = self;
        let revision = desk.document.revision();
        // A game that is being filed must first learn its new place.
        if !self.saver.is_filing()
            && let Some(incoming) = self
                .replacer
                .settle(revision, outbox, || sitting(desk, activity))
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
                self.explore();
            }
            Life::Quitting => {
                self.activity.suspend();
                self.outbox.wind_down();
            }
            Life::Closed => return,
        }
        self.keep_score();
        if let Activity::Practice(practice, _) = &mut self.activity {
            self.tutor.note(practice.take_feats());
        }
        self.tutor
            .settle(&self.desk, self.scorekeeper.names(), &mut self.outbox);
        let Self {
            desk,
            activity,
            outbox,
            ..
        } = self;
        outbox.stop_outdated(desk.document.moment());
        let (revision, clock_runs) = (desk.document.revision(), activity.clock_runs());
        self.autosaver
            .settle(revision, clock_runs, self.now, outbox, || {
                sitting(desk, activity)
            });
        if !self.rows.are_for(desk) {
            self.rows = Arc::new(Rows::of(desk));
        }
        if self.life == Life::Quitting && outbox.is_idle() {
            self.finish_quitting();
        }
    }

    fn explore(&mut self) {
        let Self {
            desk,
            shelf,
            outbox,
            ..
        } = self;
        shelf.settle(outbox);
        let shown = self.activity.explores(desk).then(|| *desk.shown_standing());
        if let Some(found) = self.explorer.settle(shelf.whole_listing(), shown, outbox) {
            if found.hits.is_empty() {
                desk.notice = Some(Notice::NotInCollection);
            } else {
                shelf.show_hits(found.hits.clone(), outbox);
            }
            self.explorer.settle(shelf.whole_listing(), shown, outbox);
        }
        desk.shows_collection_moves &= !self.explorer.has_no_index(outbox);
    }

    /// It comes before a game is backed up or stored, which must have its id by then.
    fn keep_score(&mut self) {
        self.scorekeeper
            .settle(&mut self.desk.document, self.seed, &mut self.outbox);
    }

    fn finish_quitting(&mut self) {
        let Some(fault) = self
            .autosaver
            .fault()
            .filter(|_| !self.sitting().is_saved())
        else {
            return self.close();
        };
        self.outbox.ask(Question::QuitUnstored(fault.clone()));
        self.life = Life::Running;
        self.in_activity(Activity::settle);
    }

    fn close(&mut self) {
        self.life = Life::Closed;
        self.outbox.wind_down();
        self.outbox.request(Request::Close);
    }
}

fn sitting(desk: &Desk, activity: &Activity) -> Sitting {
    Sitting {
        record: desk.document.record().clone(),
        origin: desk.document.origin().clone(),
        set_up: activity.stored(),
    }
}
