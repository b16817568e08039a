//! All that the Learn window offers, and what it answers with.

use std::{path::PathBuf, sync::Arc};

use crate::{
    formats::store::{Learner, LearningData},
    learn::{Book, PUZZLE_RULES, Puzzle, built_in},
    rules::{RuleSet, SLOVAK},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleSource {
    BuiltIn(&'static RuleSet),
    Kept,
    Book,
}

/// Where the learner is among the puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzlePlace {
    /// Otherwise the lessons are shown.
    pub shows_puzzles: bool,
    pub source: PuzzleSource,
    pub index: usize,
}

impl Default for PuzzlePlace {
    fn default() -> Self {
        Self {
            shows_puzzles: false,
            source: PuzzleSource::BuiltIn(&SLOVAK),
            index: 0,
        }
    }
}

impl PuzzlePlace {
    pub(super) fn remembered_by(learner: &Learner) -> Self {
        let is_chosen = |set: &&RuleSet| Some(set.name) == learner.puzzle_rules();
        let set = PUZZLE_RULES.into_iter().find(is_chosen).unwrap_or(&SLOVAK);
        Self {
            source: PuzzleSource::BuiltIn(set),
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    pub learning: LearningData,
    pub names: Vec<String>,
    pub kept: Vec<Puzzle>,
    pub book: Option<Arc<Book>>,
    /// Where a progress file that could not be read has just been put.
    pub set_aside: Option<PathBuf>,
    pub place: PuzzlePlace,
}

#[derive(Clone, Debug)]
pub struct LearnChoice {
    pub learner: String,
    pub place: PuzzlePlace,
    pub pick: Option<Pick>,
}

#[derive(Clone, Debug)]
pub enum Pick {
    Lesson(usize),
    /// The one at the place.
    Puzzle,
    /// The one that is next for the learner, from the place on.
    Next,
    Book(PathBuf),
}

impl Catalogue {
    pub fn sources(&self) -> Vec<PuzzleSource> {
        (PUZZLE_RULES.into_iter().map(PuzzleSource::BuiltIn))
            .chain([PuzzleSource::Kept])
            .chain(self.book.as_ref().map(|_| PuzzleSource::Book))
            .collect()
    }

    pub fn puzzles(&self, source: PuzzleSource) -> &[Puzzle] {
        match source {
            PuzzleSource::BuiltIn(set) => built_in(set),
            PuzzleSource::Kept => &self.kept,
            PuzzleSource::Book => self.book.as_ref().map_or(&[], |book| &book.problems),
        }
    }

    /// Where the learner was, unless that source is gone.
    pub fn first_place(&self) -> PuzzlePlace {
        if self.sources().contains(&self.place.source) {
            self.place
        } else {
            self.place_of(&self.learning.learner)
        }
    }

    /// The first puzzle of the rule set that this learner chose last.
    pub fn place_of(&self, learner: &str) -> PuzzlePlace {
        PuzzlePlace::remembered_by(self.learning.of(learner))
    }

    /// The grade at a place. Only the built-in puzzles are listed by grade.
    pub fn grade(&self, place: PuzzlePlace) -> Option<u8> {
        let is_graded = matches!(place.source, PuzzleSource::BuiltIn(_));
        (self.puzzles(place.source).get(place.index)?.grade()).filter(|_| is_graded)
    }

    pub fn first_of(&self, source: PuzzleSource, grade: u8) -> Option<PuzzlePlace> {
        let index =
            (self.puzzles(source).iter()).position(|puzzle| puzzle.grade() == Some(grade))?;
        Some(PuzzlePlace {
            shows_puzzles: true,
            source,
            index,
        })
    }

    /// The indices of the puzzles that are listed together with the one at a place.
    pub fn listed(&self, place: PuzzlePlace) -> Vec<usize> {
        let (puzzles, grade) = (self.puzzles(place.source), self.grade(place));
        let is_listed = |&index: &usize| grade.is_none() || puzzles[index].grade() == grade;
        (0..puzzles.len()).filter(is_listed).collect()
    }

    /// A missed puzzle that has rested, or else the first untried one from a place on, or else any
    /// that was missed.
    pub(in crate::play) fn next_puzzle(
        &self,
        from: PuzzlePlace,
        learner: &Learner,
        left: Option<&str>,
    ) -> Option<usize> {
        let puzzles = self.puzzles(from.source);
        let start = from.index.min(puzzles.len());
        let first_that = |fits: &dyn Fn(&str) -> bool| {
            let mut indices = (start..puzzles.len()).chain(0..start);
            indices.find(|&index| Some(&*puzzles[index].id) != left && fits(&puzzles[index].id))
        };
        // Otherwise a few that are too hard would take turns for ever.
        let wants_fresh = left.is_some_and(|left| learner.has_missed(left));
        first_that(&|id| !wants_fresh && learner.is_due(id))
            .or_else(|| first_that(&|id| !learner.has_solved(id) && !learner.has_missed(id)))
            .or_else(|| first_that(&|id| learner.has_missed(id)))
    }
}
