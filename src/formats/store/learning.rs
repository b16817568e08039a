//! What each learner has done, and the puzzles that were kept from games.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{PuzzleEntry, SharedFile, people::folded};

/// A missed puzzle is offered again after so many others.
const REST: u64 = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LearningData {
    /// Who learnt last. Empty for somebody with no name.
    pub learner: String,
    /// By the name in lower case.
    learners: BTreeMap<String, Learner>,
    pub kept: Vec<PuzzleEntry>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Learner {
    name: String,
    lessons: BTreeSet<String>,
    solved: BTreeSet<String>,
    /// With the number of the try at which each was last missed.
    missed: BTreeMap<String, u64>,
    tries: u64,
    /// The name of the rule set whose puzzles were chosen last. Older releases ignore it.
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle_rules: Option<String>,
}

/// What has been done, with the lesson's or the puzzle's id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Achievement {
    Lesson(String),
    Solved(String),
    /// It counts as solved, and still comes back.
    SolvedAfterSlip(String),
    Missed(String),
}

#[derive(Clone, Debug)]
pub enum LearningChange {
    Choose(String),
    /// A learner, and the name of a rule set.
    ChooseRules(String, String),
    Note(String, Achievement),
    Keep(PuzzleEntry),
    Forget(String),
}

impl LearningData {
    pub fn of(&self, name: &str) -> &Learner {
        static NEWCOMER: Learner = Learner {
            name: String::new(),
            lessons: BTreeSet::new(),
            solved: BTreeSet::new(),
            missed: BTreeMap::new(),
            tries: 0,
            puzzle_rules: None,
        };
        self.learners.get(&folded(name)).unwrap_or(&NEWCOMER)
    }

    fn enrol(&mut self, name: String) -> &mut Learner {
        let learner = self.learners.entry(folded(&name)).or_default();
        learner.name = name;
        learner
    }

    /// The last learner, the remembered names, all who were ever chosen, and nobody, once each.
    pub fn names(&self, remembered: &[String]) -> Vec<String> {
        let learners = self.learners.values().map(|learner| &learner.name);
        let all = itertools::chain!([&self.learner], remembered, learners).cloned();
        all.chain([String::new()])
            .unique_by(|name| folded(name))
            .collect()
    }
}

impl Learner {
    pub fn puzzle_rules(&self) -> Option<&str> {
        self.puzzle_rules.as_deref()
    }

    pub fn has_finished(&self, lesson: &str) -> bool {
        self.lessons.contains(lesson)
    }

    pub fn has_solved(&self, puzzle: &str) -> bool {
        self.solved.contains(puzzle)
    }

    pub fn has_missed(&self, puzzle: &str) -> bool {
        self.missed.contains_key(puzzle)
    }

    /// Whether a missed puzzle should be offered again.
    pub fn is_due(&self, puzzle: &str) -> bool {
        let missed = self.missed.get(puzzle);
        missed.is_some_and(|&at| self.tries.saturating_sub(at) >= REST)
    }

    fn note(&mut self, achievement: Achievement) {
        // The slip has counted as the try already.
        let is_try = matches!(achievement, Achievement::Solved(_) | Achievement::Missed(_));
        self.tries = self.tries.saturating_add(is_try.into());
        match achievement {
            Achievement::Lesson(id) => _ = self.lessons.insert(id),
            Achievement::Solved(id) => {
                self.missed.remove(&id);
                self.solved.insert(id);
            }
            Achievement::SolvedAfterSlip(id) => _ = self.solved.insert(id),
            Achievement::Missed(id) => _ = self.missed.insert(id, self.tries),
        }
    }
}

impl SharedFile for LearningData {
    const NAME: &str = "learning";
    const VERSION: u64 = 1;
    type Change = LearningChange;

    fn apply(&mut self, change: &LearningChange) {
        match change.clone() {
            LearningChange::Choose(name) => {
                self.enrol(name.clone());
                self.learner = name;
            }
            LearningChange::ChooseRules(name, rules) => self.enrol(name).puzzle_rules = Some(rules),
            LearningChange::Note(name, achievement) => self.enrol(name).note(achievement),
            LearningChange::Keep(entry) => {
                self.kept.retain(|kept| kept.id != entry.id);
                self.kept.push(entry);
            }
            LearningChange::Forget(id) => self.kept.retain(|kept| kept.id != id),
        }
    }
}
