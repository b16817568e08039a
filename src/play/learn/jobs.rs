//! The work behind lessons and puzzles.

use std::{path::PathBuf, sync::Arc};

use encoding_rs::Encoding;

use crate::{
    endgame::Tables,
    engine::{Turn, review::Finding},
    formats::{
        SaveError,
        store::{LearningChange, LearningData, Store, Updated},
    },
    game::Game,
    learn::{self, Book, Puzzle, Ruling},
    play::{
        collection::{TextSource, parse_games},
        jobs::{Job, JobKind},
        protocol::{Alert, Question, Request},
    },
    progress::Progress,
    rules::RuleSet,
};

/// Judges the turns that a learner has played in a puzzle, and finds the reply.
pub struct JudgePuzzle {
    pub puzzle: Arc<Puzzle>,
    pub played: Vec<Turn>,
    pub tables: Option<Tables>,
}

impl Job for JudgePuzzle {
    type Answer = Ruling;
    const KIND: JobKind = JobKind::JudgingAttempt;

    fn run(self, progress: &Progress) -> Ruling {
        learn::judge(&self.puzzle, &self.played, self.tables.as_ref(), progress)
    }
}

/// Looks for the puzzle in a mistake.
#[derive(Debug)]
pub struct FindPuzzle {
    pub game: Game,
    pub finding: Finding,
    pub tables: Option<Tables>,
}

impl Job for FindPuzzle {
    type Answer = Option<Puzzle>;
    const KIND: JobKind = JobKind::FindingPuzzle;

    fn run(self, _: &Progress) -> Option<Puzzle> {
        learn::from_mistake(&self.game, &self.finding, self.tables.as_ref())
    }
}

/// Reads a book of problems, under this rule set where several fit.
pub struct ReadBook {
    pub path: PathBuf,
    pub set: Option<&'static RuleSet>,
    pub encoding: Option<&'static Encoding>,
}

impl Job for ReadBook {
    /// The book, or else what the user must be asked or told.
    type Answer = Result<Book, Request>;
    const KIND: JobKind = JobKind::ReadingBook;

    fn run(self, progress: &Progress) -> Self::Answer {
        let Self {
            path,
            set,
            encoding,
        } = self;
        let (text, file) =
            (TextSource::File(path.clone(), encoding).read()).map_err(Request::Alert)?;
        let contents = parse_games(text, &file, progress).map_err(Request::Alert)?;
        match Book::read(path.clone(), &contents, set, progress) {
            Ok(book) if book.problems.is_empty() => Err(Request::Alert(Alert::NoProblems(path))),
            Ok(book) => Ok(book),
            Err(fitting) => Err(Request::Ask(Question::WhichRulesForBook(path, fitting))),
        }
    }
}

pub struct UpdateLearning(pub Arc<Store>, pub Vec<LearningChange>);

impl Job for UpdateLearning {
    type Answer = Result<Updated<LearningData>, SaveError>;
    const KIND: JobKind = JobKind::StoringProgress;

    fn run(self, _: &Progress) -> Self::Answer {
        self.0.update(&self.1)
    }
}
