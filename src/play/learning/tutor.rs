//! Keeps the progress, and decides which exercise comes next. Nothing is read until it is wanted.

use std::sync::Arc;

use super::{Catalogue, Choice, Pick, Place, Source};
use crate::{
    formats::store::{Feat, Learning, LearningChange, Store, Updated},
    learn::{Book, LESSONS, Puzzle},
    play::{
        Answer, Crash, Notice, Request, Task, Trouble, Work, activity::Exercise, desk::Desk,
        job::written, outbox::Outbox, pending::Pending,
    },
};

#[derive(Debug)]
pub struct Tutor {
    store: Arc<Store>,
    learning: Pending<Learning>,
    book: Option<Arc<Book>>,
    place: Place,
    /// The Learn window is to open once the progress has been read.
    wants_catalogue: bool,
}

impl Tutor {
    pub fn new(store: Arc<Store>) -> Self {
        Self {
            store,
            learning: Pending::default(),
            book: None,
            place: Place::default(),
            wants_catalogue: false,
        }
    }

    pub fn show_catalogue(&mut self) {
        self.wants_catalogue = true;
        self.learning.read_soon();
    }

    pub fn write_soon(&mut self) {
        self.wants_catalogue = false;
        self.learning.write_soon();
    }

    pub fn learner(&self) -> &str {
        &self.learning.content().learner
    }

    fn catalogue(&self) -> Catalogue {
        let learning = self.learning.content();
        Catalogue {
            learning: learning.clone(),
            kept: learning
                .kept
                .iter()
                .filter_map(Puzzle::from_entry)
                .collect(),
            book: self.book.clone(),
            place: self.place,
            ..Catalogue::default()
        }
    }

    pub fn choose(&mut self, choice: Choice, outbox: &mut Outbox) -> Option<Exercise> {
        if choice.learner != self.learner() {
            self.learning.change(LearningChange::Choose(choice.learner));
        }
        self.place = choice.place;
        match choice.pick? {
            Pick::Lesson(lesson) => Some(Exercise::Lesson { lesson, step: 0 }),
            Pick::Puzzle => puzzle_at(&self.catalogue(), self.place),
            Pick::Book(path) => {
                outbox.start(Task::ReadingBook, Work::ReadBook(path));
                self.wants_catalogue = true;
                None
            }
        }
    }

    /// The problem on the board. The rest of its file follows as a book.
    pub fn problem(&mut self, desk: &Desk, outbox: &mut Outbox) -> Option<Exercise> {
        let origin = desk.document.origin();
        let number = origin.place.map_or(1, |place| place.index + 1);
        let puzzle = Puzzle::from_record(desk.document.record(), number)?;
        self.book = None;
        self.learning.read_soon();
        self.place = Place {
            shows_puzzles: true,
            source: Source::Book,
            index: 0,
        };
        if let Some(file) = origin.file.clone().filter(|_| origin.place.is_some()) {
            outbox.start(Task::ReadingBook, Work::ReadBook(file));
        }
        Some(Exercise::Puzzle(puzzle.into()))
    }

    /// With nothing left to do there, the Learn window opens.
    pub fn after(&mut self, finished: &Exercise) -> Option<Exercise> {
        let next = match finished {
            &Exercise::Lesson { lesson, .. } => {
                let lesson = lesson + 1;
                self.place.shows_puzzles = lesson == LESSONS.len();
                (lesson < LESSONS.len()).then_some(Exercise::Lesson { lesson, step: 0 })
            }
            Exercise::Puzzle(left) => self.puzzle_after(left),
        };
        self.wants_catalogue = next.is_none();
        next
    }

    fn puzzle_after(&mut self, left: &Puzzle) -> Option<Exercise> {
        let catalogue = self.catalogue();
        let (puzzles, learner) = (
            catalogue.puzzles(self.place.source),
            catalogue.learning.of(self.learner()),
        );
        if self.place.source == Source::Book {
            let own = puzzles.iter().position(|puzzle| puzzle.title == left.title);
            self.place.index = self.place.index.max(own.unwrap_or(0));
        }
        let index = catalogue.next_puzzle(self.place, learner, Some(&left.id))?;
        let next = Place {
            index,
            ..self.place
        };
        // A puzzle that comes back does not move the learner's place.
        if !learner.has_missed(&puzzles[index].id) {
            self.place = next;
        }
        puzzle_at(&catalogue, next)
    }

    pub fn note(&mut self, feats: Vec<Feat>) {
        for feat in feats {
            (self.learning).change(LearningChange::Note(self.learner().into(), feat));
        }
    }

    pub fn keeps(&self, puzzle: &Puzzle) -> bool {
        let mut kept = self.learning.content().kept.iter();
        self.place.source == Source::Kept && kept.any(|entry| entry.id == puzzle.id)
    }

    pub fn forget(&mut self, puzzle: &Puzzle) {
        (self.learning).change(LearningChange::Forget(puzzle.id.clone()));
    }

    pub fn receive(
        &mut self,
        task: Task,
        result: Result<Answer, Crash>,
        outbox: &mut Outbox,
    ) -> Option<Notice> {
        match result {
            Ok(Answer::Learning(Updated { content, set_aside })) => {
                self.learning.written(content);
                return set_aside.map(Notice::ProgressSetAside);
            }
            Ok(Answer::Puzzle(None)) => return Some(Notice::NoClearAnswer),
            Ok(Answer::Puzzle(Some(puzzle))) => {
                self.learning.change(LearningChange::Keep(puzzle.entry()));
                return Some(Notice::PuzzleKept);
            }
            Ok(Answer::Book(book)) if book.problems.is_empty() => {
                self.wants_catalogue = false;
                outbox.alert(Trouble::NoProblems(book.file));
            }
            Ok(Answer::Book(book)) => {
                self.book = Some(book.into());
                (self.place.source, self.place.index) = (Source::Book, 0);
            }
            Ok(Answer::Unreadable { file, cause }) => {
                self.wants_catalogue = false;
                outbox.alert(Trouble::Open { file, cause });
            }
            _ if task == Task::Progress => {
                return (written(result).err()).map(|cause| Notice::ProgressNotKept(cause.into()));
            }
            _ => return Some(Notice::Crashed(task)),
        }
        None
    }

    pub fn settle(&mut self, desk: &Desk, names: &[String], outbox: &mut Outbox) {
        if !outbox.is_running(Task::Progress)
            && let Some(changes) = self.learning.take_due()
        {
            let work = Work::UpdateLearning(self.store.clone(), changes);
            outbox.start(Task::Progress, work);
        }
        let is_reading = outbox.is_running(Task::Progress) || outbox.is_running(Task::ReadingBook);
        if !is_reading && std::mem::take(&mut self.wants_catalogue) {
            let on_board = Puzzle::from_position(desk.game(), desk.shown_node());
            let is_in_sight = !desk.document.is_paused() && !desk.document.record().is_untouched();
            outbox.request(Request::ShowLearning(Box::new(Catalogue {
                names: self.learning.content().names(names),
                board: on_board.filter(|_| is_in_sight),
                ..self.catalogue()
            })));
        }
    }
}

fn puzzle_at(catalogue: &Catalogue, place: Place) -> Option<Exercise> {
    let puzzle = catalogue.puzzles(place.source).get(place.index)?;
    Some(Exercise::Puzzle(puzzle.clone().into()))
}
