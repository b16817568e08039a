//! The engine's work during a game.

use crate::{
    endgame::{Tables, Value},
    engine::{self, Engine, Limits, Turn, Wish},
    game::{Game, Situation},
    play::jobs::{Job, JobKind},
    progress::Progress,
    rules::Color,
};

/// Whoever plays the easier levels has to learn to finish a game, and enjoys it.
const FIRST_LEVEL_TO_RESIGN: u8 = 3;

/// What the computer has decided.
#[derive(Debug)]
pub enum Decision {
    Play(Turn, Option<Wish>),
    AnswerDraw { accepts: bool },
}

pub struct ChooseTurn {
    pub engine: Engine,
    pub game: Game,
    pub level: u8,
    pub limits: Limits,
    pub seed: u64,
    pub tables: Option<Tables>,
}

impl Job for ChooseTurn {
    type Answer = Option<Decision>;
    const KIND: JobKind = JobKind::Computer;

    fn run(self, progress: &Progress) -> Option<Decision> {
        let (engine, game, tables) = (&self.engine, &self.game, self.tables.as_ref());
        let (level, limits, seed) = (self.level, self.limits, self.seed);
        let choice = engine::choose(engine, game, level, limits, seed, tables, progress)?;
        let wish = engine::wish(game, tables, progress)
            .filter(|&wish| wish != Wish::Resign || level >= FIRST_LEVEL_TO_RESIGN);
        Some(Decision::Play(choice.turn, wish))
    }
}

pub struct ConsiderDraw {
    pub game: Game,
    pub side: Color,
    pub tables: Option<Tables>,
}

impl Job for ConsiderDraw {
    type Answer = Option<Decision>;
    const KIND: JobKind = JobKind::Computer;

    fn run(self, progress: &Progress) -> Option<Decision> {
        let accepts = engine::accepts_draw(&self.game, self.side, self.tables.as_ref(), progress);
        Some(Decision::AnswerDraw { accepts })
    }
}

/// What the tables say of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub value: Value,
    pub claim_may_come_first: bool,
}

pub struct ProbeTables(pub Tables, pub Situation);

impl Job for ProbeTables {
    type Answer = Option<Verdict>;
    const KIND: JobKind = JobKind::ProbingTables;

    fn run(self, _: &Progress) -> Option<Verdict> {
        let Self(tables, situation) = self;
        Some(Verdict {
            value: tables.probe(&situation.state)?,
            claim_may_come_first: tables.claim_may_come_first(&situation),
        })
    }
}
