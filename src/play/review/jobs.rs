//! The engine's work for hints and the review.

use crate::{
    endgame::Tables,
    engine::{
        self, Engine, Limits, STRONGEST, Turn,
        review::{self, Attempt, Review, Thoroughness},
    },
    game::{Game, Situation},
    play::jobs::{Job, JobKind},
    progress::Progress,
};

pub struct FindHint {
    pub engine: Engine,
    pub game: Game,
    pub limits: Limits,
    pub tables: Option<Tables>,
}

impl Job for FindHint {
    type Answer = Option<Turn>;
    const KIND: JobKind = JobKind::Hint;

    fn run(self, progress: &Progress) -> Option<Turn> {
        let (engine, game, tables) = (&self.engine, &self.game, self.tables.as_ref());
        let choice = engine::choose(engine, game, STRONGEST, self.limits, 0, tables, progress);
        choice.map(|choice| choice.turn)
    }
}

pub struct ReviewGame {
    pub game: Game,
    pub thoroughness: Thoroughness,
    pub tables: Option<Tables>,
}

impl Job for ReviewGame {
    type Answer = Option<Review>;
    const KIND: JobKind = JobKind::Review;

    fn run(self, progress: &Progress) -> Option<Review> {
        let tables = self.tables.as_ref();
        review::review(&self.game, self.thoroughness, tables, progress)
    }
}

/// Judges the turn that a player has tried in place of a mistake.
pub struct JudgeAttempt {
    pub situation: Situation,
    pub turn: Turn,
    pub tables: Option<Tables>,
}

impl Job for JudgeAttempt {
    type Answer = Option<Attempt>;
    const KIND: JobKind = JobKind::JudgingAttempt;

    fn run(self, progress: &Progress) -> Option<Attempt> {
        review::judge_attempt(&self.situation, &self.turn, self.tables.as_ref(), progress)
    }
}
