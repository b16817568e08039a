//! `dama-cli best` and `analyse`.

use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    args::{Analyse, Best, Effort},
    output::{Done, Failure, Output},
    play::side,
};
use crate::{
    endgame::{Stage, Tables, cache},
    engine::{self, Aim, Engine, FINISHER, Limits, Line, Score, in_men},
    game::{Game, Situation},
    progress::Progress,
    rules::{Color, RuleSet},
};

const USUAL_MILLISECONDS: u64 = 1000;

/// The tables on disk, if the game is near enough to them to be worth the reading.
pub fn cached_tables(game: &Game) -> Option<Tables> {
    let rules = game.rules();
    let stage = Stage::near(&rules, game.position())?;
    let empty = Tables::empty(&rules);
    Some(cache::load(cache::folder().as_deref(), empty, stage))
}

impl Effort {
    fn limits(&self) -> Limits {
        let usual = self.nodes.is_none().then_some(USUAL_MILLISECONDS);
        Limits {
            time: self.time.or(usual).map(Duration::from_millis),
            nodes: self.nodes,
        }
    }

    fn engine(&self, limits: Limits) -> Engine {
        let mut engine = Engine::suited_to(limits);
        engine.threads = self.threads.into();
        engine
    }
}

fn game_is_over() -> Failure {
    Failure::Refused("the game is over, so there is no turn to play".into())
}

pub fn best(args: &Best, output: &mut Output) -> Done {
    let game = args.line.record()?.game;
    let repeatable = args.effort.nodes.filter(|_| args.seed.is_some());
    let limits = repeatable.map_or(args.effort.limits(), Limits::nodes);
    let uses_tables = args.level >= FINISHER && repeatable.is_none();
    let tables = uses_tables.then(|| cached_tables(&game)).flatten();
    let seed = args.seed.unwrap_or_else(engine::fresh_seed);
    let (engine, progress) = (args.effort.engine(limits), Progress::default());
    let (level, tables) = (args.level, tables.as_ref());
    let choice = engine::choose(&engine, &game, level, limits, seed, tables, &progress)
        .ok_or_else(game_is_over)?;
    let actions = choice.turn.actions(game.rules().set);
    let (depth, nodes) = (choice.depth, choice.nodes);
    let report = json!({"actions": actions, "depth": depth, "nodes": nodes});
    let text = || format!("{} (depth {depth}, {nodes} nodes)", actions.join(" "));
    Ok(output.line(&report, text)?)
}

pub fn analyse(args: &Analyse, output: &mut Output) -> Done {
    let game = args.line.record()?.game;
    if game.is_over() {
        return Err(game_is_over());
    }
    let (situation, limits) = (Situation::of(&game), args.effort.limits());
    let aim = Aim {
        lines: args.lines.into(),
        ..Aim::best(limits)
    };
    let (engine, tables) = (args.effort.engine(limits), cached_tables(&game));
    let (turns, progress) = (situation.turns(), Progress::default());
    let analysis = engine.analyse(&situation, turns, aim, tables.as_ref(), &progress);

    let verdict = |line: &Line| Verdict {
        advantage: game.turn().for_white(line.score),
        is_proved: line.is_proved,
    };
    let actions = |line: &Line| actions_of(&line.turns, game.rules().set);
    let as_json = |line: &Line| verdict(line).added_to(json!({"actions": actions(line)}));
    let lines: Vec<_> = analysis.lines.iter().map(as_json).collect();
    let (depth, nodes) = (analysis.depth, analysis.nodes);
    let as_text = |line| format!("{}: {}\n", verdict(line).text(), actions(line).join(" "));
    let text = || {
        let lines = analysis.lines.iter().map(as_text).join("");
        format!("{lines}(depth {depth}, {nodes} nodes)")
    };
    let report = json!({"depth": depth, "nodes": nodes, "lines": lines});
    Ok(output.line(&report, text)?)
}

pub fn actions_of(turns: &[engine::Turn], set: &RuleSet) -> Vec<String> {
    turns.iter().flat_map(|turn| turn.actions(set)).collect()
}

/// How a game stands for White.
pub struct Verdict {
    pub advantage: Score,
    pub is_proved: bool,
}

impl Verdict {
    fn leader(&self) -> Option<Color> {
        match self.advantage {
            1.. => Some(Color::White),
            0 => None,
            ..0 => Some(Color::Black),
        }
    }

    pub fn added_to(&self, mut object: Value) -> Value {
        let result = self.leader().map_or("draw", Color::name);
        object["proved"] = json!(self.is_proved.then_some(result));
        object["estimate"] = json!((!self.is_proved).then(|| in_men(self.advantage)));
        object
    }

    fn text(&self) -> String {
        match self.leader() {
            _ if !self.is_proved => format!("{:+.2}", in_men(self.advantage)),
            Some(winner) => format!("{} wins", side(winner)),
            None => "Draw".into(),
        }
    }
}
