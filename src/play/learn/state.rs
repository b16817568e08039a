//! Keeps the progress, and decides which exercise comes next. Nothing is read until it is wanted.

use std::{collections::VecDeque, path::PathBuf, sync::Arc};

use super::{
    Catalogue, Exercise, ExerciseMode, FindPuzzle, LearnAction, LearnChoice, Pick, PuzzlePlace,
    PuzzleSource, ReadBook, UpdateLearning, path::Path,
};
use crate::{
    formats::store::{Achievement, LearningChange, LearningData, Store},
    game::Record,
    learn::{Book, Puzzle},
    play::{
        endgames::Endgames,
        jobs::{JobSlot, Jobs, PendingChanges},
        modes::{Context, Modes},
        protocol::{Availability, Notice, Remark, Request, Requests, only_if},
        session::Session,
    },
    rules::RuleSet,
};

#[derive(Debug)]
pub struct Learning {
    learning: PendingChanges<LearningData>,
    /// Set once it is known, because another running copy may store its own as the last.
    learner: Option<String>,
    book: Option<Arc<Book>>,
    /// Key moments that are to be kept, and wait for an earlier one.
    to_keep: VecDeque<FindPuzzle>,
    finding_puzzle: JobSlot<Option<Puzzle>>,
    reading_book: JobSlot<Result<Book, Request>>,
    set_aside: Option<PathBuf>,
    place: PuzzlePlace,
    /// What follows the lesson that was finished last, until something else is picked.
    path: Option<Path>,
    /// The Learn window is to open once the progress has been read.
    wants_catalogue: bool,
}

impl Learning {
    pub fn new(store: Arc<Store>) -> Self {
        Self {
            learning: PendingChanges::new(store),
            reading_book: JobSlot::default(),
            finding_puzzle: JobSlot::default(),
            learner: None,
            book: None,
            to_keep: VecDeque::new(),
            set_aside: None,
            place: PuzzlePlace::default(),
            path: None,
            wants_catalogue: false,
        }
    }

    pub fn check(&self, action: LearnAction, modes: &Modes, session: &Session) -> Availability {
        only_if(match action {
            LearnAction::Learn => true,
            // A puzzle can be skipped, but a lesson's step cannot.
            LearnAction::NextExercise => modes
                .exercise()
                .is_some_and(|mode| mode.is_done() || mode.exercise().step().is_none()),
            LearnAction::KeepPuzzle => {
                modes.shows_game()
                    && session
                        .shown_finding()
                        .is_some_and(|finding| finding.is_key)
                    && !session.review().confirmed_findings().is_empty()
            }
            LearnAction::ForgetPuzzle => self.kept_puzzle(modes).is_some(),
            LearnAction::SolveProblem => {
                modes.shows_game() && modes.set_up().is_none() && Puzzle::sets_task(session.game())
            }
        })
    }

    /// Returns the exercise that is to begin.
    pub fn act(
        &mut self,
        action: LearnAction,
        modes: &Modes,
        context: &mut Context,
    ) -> Option<Exercise> {
        let session = &mut context.session;
        match action {
            LearnAction::Learn => {
                session.stop_mentioning_lessons();
                self.wants_catalogue = true;
                self.learning.read_soon();
            }
            LearnAction::KeepPuzzle => self
                .to_keep
                .extend(search_for_puzzle(session, &context.endgames)),
            LearnAction::SolveProblem => {
                let record = modes.hidden_problem().unwrap_or(session.record());
                return self.problem(record, session, &mut context.jobs);
            }
            LearnAction::ForgetPuzzle => {
                let id = self.kept_puzzle(modes)?.id.clone();
                self.learning.change(LearningChange::Forget(id));
                return self.after(modes);
            }
            LearnAction::NextExercise => {
                session.begin_input();
                session.say(Remark::None);
                let next_step = modes.exercise()?.exercise().next_step();
                return next_step.or_else(|| self.after(modes));
            }
        }
        None
    }

    /// The lesson whose puzzles are being solved.
    pub fn practised_lesson(&self) -> Option<usize> {
        self.path.as_ref().map(Path::lesson)
    }

    /// Why progress, or a person's own puzzles, would be lost by quitting now.
    pub fn unwritten(&self) -> Option<Notice> {
        self.learning.unwritten().map(Notice::ProgressNotKept)
    }

    pub fn write_soon(&mut self) {
        self.wants_catalogue = false;
        self.learning.write_soon();
    }

    fn learner(&self) -> &str {
        (self.learner.as_ref()).unwrap_or(&self.learning.content().learner)
    }

    fn catalogue(&self) -> Catalogue {
        let mut learning = self.learning.content().clone();
        learning.learner = self.learner().into();
        Catalogue {
            kept: learning
                .kept
                .iter()
                .filter_map(Puzzle::from_entry)
                .collect(),
            learning,
            book: self.book.clone(),
            place: self.place,
            ..Catalogue::default()
        }
    }

    pub fn choose(&mut self, choice: LearnChoice, jobs: &mut Jobs) -> Option<Exercise> {
        self.learner = Some(choice.learner.clone());
        if choice.learner != self.learning.content().learner {
            self.learning.change(LearningChange::Choose(choice.learner));
        }
        self.place = choice.place;
        self.remember_rules();
        let pick = choice.pick?;
        self.path = None;
        match pick {
            Pick::Lesson(lesson) => Some(Exercise::Lesson { lesson, step: 0 }),
            Pick::Puzzle => puzzle_at(&self.catalogue(), self.place),
            Pick::Next => {
                let catalogue = self.catalogue();
                (self.next_puzzle(&catalogue, None)).or_else(|| puzzle_at(&catalogue, self.place))
            }
            Pick::Book(path) => {
                self.open_book(path, None, jobs);
                None
            }
        }
    }

    fn remember_rules(&mut self) {
        let known = PuzzlePlace::remembered_by(self.learning.content().of(self.learner()));
        if let PuzzleSource::BuiltIn(set) = self.place.source
            && self.place.source != known.source
        {
            let change = LearningChange::ChooseRules(self.learner().into(), set.name.into());
            self.learning.change(change);
        }
    }

    pub fn open_book(&mut self, path: PathBuf, set: Option<&'static RuleSet>, jobs: &mut Jobs) {
        self.reading_book.start(
            ReadBook {
                path,
                set,
                encoding: None,
            },
            jobs,
        );
        self.wants_catalogue = true;
    }

    /// The problem on the board. The rest of its file follows as a book.
    fn problem(&mut self, record: &Record, session: &Session, jobs: &mut Jobs) -> Option<Exercise> {
        let origin = session.document().origin();
        let number = origin.place.map_or(1, |place| place.index + 1);
        let puzzle = Puzzle::from_record(record, number)?;
        self.book = None;
        self.path = None;
        self.learning.read_soon();
        self.place = PuzzlePlace {
            shows_puzzles: true,
            source: PuzzleSource::Book,
            index: 0,
        };
        if let Some(file) = origin.file.clone().filter(|_| origin.place.is_some()) {
            let job = ReadBook {
                path: file,
                set: Some(puzzle.rules.set),
                encoding: origin.encoding,
            };
            self.reading_book.start(job, jobs);
        }
        Some(Exercise::Puzzle(puzzle.into()))
    }

    /// With nothing left to do there, the Learn window opens.
    fn after(&mut self, modes: &Modes) -> Option<Exercise> {
        let left = modes.exercise()?.exercise();
        if let &Exercise::Lesson { lesson, .. } = left {
            let learner = self.learning.content().of(self.learner());
            self.path = Some(Path::after(lesson, learner));
        }
        let next = match (&mut self.path, left) {
            (None, Exercise::Puzzle(left)) => self.puzzle_after(left),
            (path, _) => {
                let next = path.as_mut()?.go_on();
                self.place.shows_puzzles = next.is_none();
                next
            }
        };
        self.wants_catalogue = next.is_none();
        next
    }

    fn puzzle_after(&mut self, left: &Puzzle) -> Option<Exercise> {
        if let (PuzzleSource::Book, Some(book)) = (self.place.source, &self.book) {
            let own = book
                .problems
                .iter()
                .position(|puzzle| puzzle.title == left.title);
            self.place.index = self.place.index.max(own.unwrap_or(0));
        }
        let catalogue = self.catalogue();
        let puzzles = catalogue.puzzles(self.place.source);
        if puzzles
            .get(self.place.index)
            .is_some_and(|own| own.id == left.id)
        {
            self.place.index = (self.place.index + 1) % puzzles.len();
        }
        // One that has come back and is skipped rests again, or it would be offered for ever.
        if self.learning.content().of(self.learner()).is_due(&left.id) {
            self.note(vec![Achievement::Missed(left.id.clone())]);
        }
        self.next_puzzle(&catalogue, Some(&left.id))
    }

    fn next_puzzle(&mut self, catalogue: &Catalogue, left: Option<&str>) -> Option<Exercise> {
        let puzzles = catalogue.puzzles(self.place.source);
        let learner = self.learning.content().of(self.learner());
        let index = catalogue.next_puzzle(self.place, learner, left)?;
        let next = PuzzlePlace {
            index,
            ..self.place
        };
        // A puzzle that comes back does not move the learner's place.
        if !learner.has_missed(&puzzles[index].id) {
            self.place = next;
        }
        puzzle_at(catalogue, next)
    }

    fn note(&mut self, achievements: Vec<Achievement>) {
        for achievement in achievements {
            (self.learning).change(LearningChange::Note(self.learner().into(), achievement));
        }
    }

    /// The puzzle on the board, if it is one of the player's own.
    fn kept_puzzle<'a>(&self, modes: &'a Modes) -> Option<&'a Puzzle> {
        let Some(Exercise::Puzzle(puzzle)) = modes.exercise().map(ExerciseMode::exercise) else {
            return None;
        };
        let mut kept = self.learning.content().kept.iter();
        (self.place.source == PuzzleSource::Kept && kept.any(|entry| entry.id == puzzle.id))
            .then_some(puzzle)
    }

    pub fn receive(&mut self, session: &mut Session, requests: &mut Requests) {
        let stored = self.learning.receive();
        if let Some(Ok(_)) = stored {
            if self.learner.is_none() && self.place == PuzzlePlace::default() {
                self.place = PuzzlePlace::remembered_by(self.learning.content().of(self.learner()));
            }
            self.learner = Some(self.learner().into());
        }
        match stored {
            Some(Ok(Some(set_aside))) => {
                self.set_aside = Some(set_aside.clone());
                session.notify(Notice::ProgressSetAside(set_aside));
            }
            Some(Err(cause)) => session.notify(Notice::ProgressNotKept(cause)),
            Some(Ok(None)) | None => {}
        }
        session.notify(
            self.finding_puzzle
                .take_answer()
                .map(|answer| match answer {
                    Ok(Some(puzzle)) => {
                        self.learning.change(LearningChange::Keep(puzzle.entry()));
                        Notice::PuzzleKept(puzzle.solver)
                    }
                    Ok(None) => Notice::NoClearAnswer,
                    Err(crash) => crash.into(),
                }),
        );
        match self.reading_book.take_answer() {
            Some(Ok(Ok(book))) => {
                self.book = Some(book.into());
                (self.place.source, self.place.index) = (PuzzleSource::Book, 0);
            }
            Some(Ok(Err(request))) => {
                self.wants_catalogue = false;
                requests.push(request);
            }
            Some(Err(crash)) => session.notify(Notice::from(crash)),
            None => {}
        }
    }

    pub fn advance(&mut self, modes: &mut Modes, names: &[String], context: &mut Context) {
        self.note(modes.take_achievements());
        if !self.finding_puzzle.is_running()
            && let Some(job) = self.to_keep.pop_front()
        {
            self.finding_puzzle.start(job, &mut context.jobs);
        }
        self.learning.advance(UpdateLearning, &mut context.jobs);
        let is_reading = self.learning.is_busy() || self.reading_book.is_running();
        if !is_reading && std::mem::take(&mut self.wants_catalogue) {
            let catalogue = self.catalogue();
            context
                .requests
                .push(Request::ShowLearning(Box::new(Catalogue {
                    names: catalogue.learning.names(names),
                    set_aside: self.set_aside.take(),
                    ..catalogue
                })));
        }
    }
}

/// In the key moment that is shown.
fn search_for_puzzle(session: &Session, endgames: &Endgames) -> Option<FindPuzzle> {
    Some(FindPuzzle {
        game: session.game().clone(),
        finding: session.shown_finding()?.clone(),
        tables: endgames.for_rules(&session.shown_standing().rules),
    })
}

fn puzzle_at(catalogue: &Catalogue, place: PuzzlePlace) -> Option<Exercise> {
    let puzzle = catalogue.puzzles(place.source).get(place.index)?;
    Some(Exercise::Puzzle(puzzle.clone().into()))
}
