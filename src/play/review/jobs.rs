//! The engine's work for hints and the review.

use crate::{
    endgame::Tables,
    engine::{
        Aim, Engine, Limits, Turn,
        explanation::Explanation,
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
    /// Its line begins with the turn to play.
    type Answer = Option<Explanation>;
    const KIND: JobKind = JobKind::Hint;

    fn run(self, progress: &Progress) -> Option<Explanation> {
        let (engine, tables) = (&self.engine, self.tables.as_ref());
        let situation = Situation::of(&self.game).played_on();
        let aim = Aim {
            shuns_repetition: true,
            ..Aim::best(self.limits)
        };
        let mut analysis = engine.analyse(&situation, situation.turns(), aim, tables, progress);
        let line = engine.extended(&situation, analysis.lines.pop()?, tables, progress);
        Some(Explanation::of_good_turn(&situation, &line))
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
