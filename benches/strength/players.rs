//! Those who play in a match, apart from Scan.

use std::{cmp::Reverse, path::Path, process::Command};

use dama::{
    engine::{Engine, Limits, Turn, choose},
    game::Game,
    progress::Progress,
    rules::Duty,
};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use serde::Deserialize;

/// Gives its turn, and the nodes that it has searched.
pub type Player = Box<dyn FnMut(&Game) -> (Turn, u64)>;

pub fn partner(engine: Engine, level: u8, limits: Limits, seed: u64) -> Player {
    Box::new(move |game| {
        let choice = choose(
            &engine,
            game,
            level,
            limits,
            seed,
            None,
            &Progress::default(),
        )
        .unwrap();
        (choice.turn, choice.nodes)
    })
}

/// Always huffs, then takes the most and exposes the least.
pub fn greedy(seed: u64) -> Player {
    let mut random = Pcg64::seed_from_u64(seed);
    Box::new(move |game| {
        let rules = game.rules();
        let merit = |turn: &Turn| {
            let next = turn.after(&rules, game.state());
            let mut replies = Vec::new();
            rules
                .set
                .moves(&next.position, Duty::Enforced, &mut replies);
            let exposed = replies.iter().map(|mv| mv.taken.len()).max().unwrap_or(0);
            let huffs_king = turn
                .huff
                .map(|square| game.position().kings().contains(square));
            (
                huffs_king,
                turn.taken().len(),
                Reverse(exposed + u32::from(next.offenders.any())),
            )
        };
        let mut turns = Turn::all(&rules, game.state());
        let best = turns.iter().map(merit).max();
        turns.retain(|turn| Some(merit(turn)) == best);
        (turns.choose(&mut random).unwrap().clone(), 0)
    })
}

/// Runs `dama-cli best` for each turn. An empty cache keeps it from any tables.
pub fn build(program: &Path, level: u8, ms: u64) -> Player {
    #[derive(Deserialize)]
    struct Answer {
        actions: Vec<String>,
        nodes: u64,
    }

    let (program, cache) = (program.to_owned(), tempfile::tempdir().unwrap());
    Box::new(move |game| {
        let set = game.rules().set;
        let output = Command::new(&program)
            .env("XDG_CACHE_HOME", cache.path())
            .args(["best", "--json", "--rules", set.name])
            .args([format!("--level={level}"), format!("--time={ms}")])
            .args(game.log().filter_map(|event| event.script_action(set)))
            .output()
            .unwrap();
        let answer: Answer = serde_json::from_slice(&output.stdout).unwrap();
        let turn = Turn::all(&game.rules(), game.state())
            .into_iter()
            .find(|turn| turn.actions(set) == answer.actions);
        (turn.unwrap(), answer.nodes)
    })
}
