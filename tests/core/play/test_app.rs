//! Stands in for the window: it sends messages, hands in the time, and runs the jobs.

use std::{collections::VecDeque, fs, path::PathBuf, sync::Arc, time::Duration};

use dama::{
    engine::{
        Engine, Limits,
        explanation::English,
        review::{Review, Thoroughness},
    },
    formats::{self, Contents, store::Store},
    game::{Annotation, Game, Record},
    play::{
        Action, Analyse, AnalysisAction, App, BoardAction, Bookmark, ChooseTurn, Command, Delivery,
        Draft, Edit, Effect, FindHint, GameAction, Gesture, Helps, JobKind, JobRunner, Mark, Msg,
        MyGamesList, NetworkCommand, Notice, Options, Paths, Query, Remark, Request, ReviewAction,
        ReviewGame, Sentence, Sound, View,
    },
    progress::Progress,
    rules::{SLOVAK, Square},
};
use tempfile::TempDir;

use crate::support::{game, square};

pub const OPTIONS: Options = Options {
    helps: Helps {
        mark_huffable: true,
        show_targets: false,
        auto_finish: false,
        hints: true,
        undo: true,
        warn_of_capture: false,
    },
    flipped: false,
    face_to_face: false,
    blocked: None,
    captures: None,
    men: None,
    priority: None,
};

pub struct TestApp {
    pub inner: App,
    pub store: Arc<Store>,
    pub requests: Vec<Request>,
    pub effects: Vec<Effect>,
    pub sounds: Vec<Sound>,
    pub network: Vec<(u64, NetworkCommand)>,
    /// Jobs of these kinds wait in `jobs` until the test runs them.
    pub held: Vec<JobKind>,
    pub jobs: VecDeque<JobRunner>,
    pub now: Duration,
    starts: u64,
    folder: TempDir,
}

impl TestApp {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let store = Arc::new(Store::new(&folder.path().join("store")));
        let mut app = Self {
            inner: launch(&store, 1),
            store,
            requests: Vec::new(),
            effects: Vec::new(),
            sounds: Vec::new(),
            network: Vec::new(),
            held: vec![JobKind::LoadingTables, JobKind::BuildingTables],
            jobs: VecDeque::new(),
            now: Duration::ZERO,
            starts: 1,
            folder,
        };
        app.send(Msg::Shown);
        app
    }

    pub fn with(record: Record) -> Self {
        let mut app = Self::new();
        app.send(Msg::NewGame(Box::new(record)));
        if app.view().actions.get(GameAction::Pause).is_on_card {
            app.send(GameAction::Pause);
        }
        app.requests.clear();
        app.effects.clear();
        app
    }

    pub fn slovak(position: &str, actions: &str) -> Self {
        Self::with(Record::new(game(&SLOVAK, position, actions)))
    }

    /// Starts again with no warning, as after a power cut.
    pub fn restart(&mut self) {
        self.jobs.clear();
        self.starts += 1;
        self.inner = launch(&self.store, self.starts);
        self.send(Msg::Shown);
    }

    /// Sends a message, and runs all jobs that follow from it and are not held.
    pub fn send(&mut self, msg: impl Into<Msg>) {
        self.send_only(msg);
        while let Some(place) = self
            .jobs
            .iter()
            .position(|job| !self.held.contains(&job.kind))
        {
            let job = self.jobs.remove(place).unwrap();
            run_briefly(job)
                .into_iter()
                .for_each(|answer| self.send_only(answer));
        }
    }

    pub fn send_only(&mut self, msg: impl Into<Msg>) {
        for command in self.inner.update(msg, self.now) {
            match command {
                Command::Run(job) => self.jobs.push_back(job),
                Command::Sound(sound) => self.sounds.push(sound),
                Command::Animate(effect) => self.effects.push(effect),
                Command::Request(Request::FocusBoard | Request::KeepChoices) => {}
                Command::Network(number, command) => self.network.push((number, command)),
                Command::Request(request) => self.requests.push(request),
            }
        }
    }

    #[track_caller]
    pub fn take_job(&mut self, kind: JobKind) -> JobRunner {
        let place = self.jobs.iter().position(|job| job.kind == kind);
        self.jobs
            .remove(place.expect("a job of this kind"))
            .unwrap()
    }

    #[track_caller]
    pub fn take_request(&mut self) -> Request {
        assert_eq!(self.requests.len(), 1, "{:?}", self.requests);
        self.requests.remove(0)
    }

    /// Lets time pass, and wakes the app only when it has asked for that.
    pub fn wait(&mut self, seconds: u64) {
        let end = self.now + Duration::from_secs(seconds);
        while let Some(wake) = self.inner.next_wake().filter(|&wake| wake <= end) {
            self.now = self.now.max(wake);
            self.send(Msg::Wake);
        }
        self.now = end;
    }

    pub fn click(&mut self, squares: &str) {
        for name in squares.split(' ') {
            self.send(Gesture::Click(Some(square(name))));
        }
    }

    pub fn play(&mut self, squares: &str) {
        self.click(squares);
        self.send(BoardAction::FinishMove);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file and opens it.
    pub fn open(&mut self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        fs::write(&path, text).unwrap();
        self.send(Msg::Open(path.clone()));
        path
    }

    /// Takes the request for the list of the collection, and opens a game in it.
    #[track_caller]
    pub fn choose_game(&mut self, query: Query, game: usize) {
        assert!(matches!(self.take_request(), Request::ShowGames(_)));
        self.send(Msg::LeaveListing {
            listing: self.view().collection.unwrap().listing,
            bookmark: Bookmark {
                query,
                game: Some(game),
            },
            opens_game: true,
        });
    }

    /// Opens My Games, and leaves it open.
    #[track_caller]
    pub fn my_games(&mut self) -> Arc<MyGamesList> {
        self.send(Action::MyGames);
        assert!(matches!(self.take_request(), Request::ShowMyGames));
        self.view().my_games.unwrap()
    }

    /// Adds words to the comment on the move that is shown.
    #[track_caller]
    pub fn comment(&mut self, words: &str) {
        let edit = self.notes_edit(|notes| notes.comment += &format!(" {words}"));
        self.send(edit);
    }

    /// Opens the comment editor, and returns what it would send after this change.
    #[track_caller]
    pub fn notes_edit(&mut self, change: impl FnOnce(&mut Annotation)) -> Draft<Edit> {
        self.send_only(AnalysisAction::EditNotes);
        assert!(matches!(self.requests.pop(), Some(Request::EditNotes)));
        let draft = self.view().study.unwrap().notes.unwrap();
        let mut annotation = draft.content.annotation.clone();
        change(&mut annotation);
        draft.with(Edit::Notes(draft.content.node, annotation))
    }

    #[track_caller]
    pub fn write_review(&mut self) {
        self.send(ReviewAction::WriteReview);
        let Request::WordFindings(findings) = self.take_request() else {
            panic!("nothing to word")
        };
        let set = self.view().rules.set;
        let worded = (findings.content.iter()).map(|finding| finding.worded(set, &English));
        self.send(findings.with(Edit::Findings(worded.collect())));
    }

    pub fn type_moves(&mut self, text: &str) {
        self.send(Msg::Type(text.into()));
    }

    /// Runs the jobs that were held, and holds no more of them.
    pub fn release(&mut self, kind: JobKind) {
        self.held.retain(|&held| held != kind);
        self.send(Msg::Wake);
    }

    /// Another running copy, with the same folder of data.
    pub fn another_copy(&self) -> Self {
        let mut other = Self::new();
        other.store = Arc::new(Store::new(&self.path("store")));
        other.restart();
        other
    }

    pub fn read(&self, name: &str) -> Record {
        match formats::open(&self.path(name), &Progress::default()).unwrap() {
            Contents::Game(reading) => reading.record,
            Contents::Collection(games) => games.read(0, None).record,
        }
    }

    pub fn view(&self) -> View {
        self.inner.view()
    }

    pub fn record(&self) -> Record {
        self.inner.snapshot().record
    }

    pub fn game(&self) -> Game {
        self.record().game
    }

    pub fn remark(&self) -> Remark {
        match self.view().message[..] {
            [Sentence::Remark(remark), ..] => remark,
            _ => Remark::None,
        }
    }

    pub fn notice(&self) -> Option<Notice> {
        match self.view().message.pop() {
            Some(Sentence::Notice(notice)) => Some(notice),
            _ => None,
        }
    }

    pub fn marked(&self, wanted: Mark) -> Vec<Square> {
        let marks = self.view().scene.marks.into_iter();
        marks
            .filter_map(|(square, mark)| (mark == wanted).then_some(square))
            .collect()
    }
}

fn launch(store: &Arc<Store>, starts: u64) -> App {
    let places = Paths {
        store: store.clone(),
        tables: None,
    };
    App::new(places, store.restore(), OPTIONS, starts << 32)
}

/// Runs a job, with short searches that count nodes and not real time, and returns its answers.
pub fn run_briefly(mut job: JobRunner) -> Vec<Delivery> {
    let short = Limits::nodes(300);
    if let Some(job) = job.downcast_mut::<ChooseTurn>() {
        (job.limits, job.engine) = (short, Engine::suited_to(short));
    } else if let Some(job) = job.downcast_mut::<FindHint>() {
        (job.limits, job.engine) = (short, Engine::suited_to(short));
    } else if let Some(job) = job.downcast_mut::<Analyse>() {
        job.searches.fill(short);
        job.engine = Engine::suited_to(short);
    } else if let Some(full) = job.downcast_mut::<ReviewGame>()
        && full.thoroughness == Thoroughness::Full
    {
        let (tables, progress) = (full.tables.as_ref(), &Progress::default());
        let glance =
            dama::engine::review::review(&full.game, Thoroughness::Glance, tables, progress);
        let review = glance.map(|glance| Review {
            is_provisional: false,
            ..glance
        });
        return vec![job.answer::<ReviewGame>(review).unwrap()];
    }
    let (sender, answers) = std::sync::mpsc::channel();
    job.run(move |answer| sender.send(answer).unwrap());
    answers.into_iter().collect()
}

/// The same, for a job with one answer.
pub fn answer_briefly(job: JobRunner) -> Delivery {
    let [answer] = run_briefly(job).try_into().unwrap();
    answer
}

/// Makes every autosave fail, until the returned function is called.
pub fn fill_the_disk(app: &TestApp) -> impl Fn() + use<> {
    let autosave = app.path("store/autosave.kpr");
    fs::remove_file(&autosave).unwrap();
    fs::create_dir(&autosave).unwrap();
    move || fs::remove_dir(&autosave).unwrap()
}
