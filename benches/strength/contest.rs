//! A match: its openings, its games and its score.

use std::time::Instant;

use dama::{
    engine::Turn,
    game::{Game, Situation},
    rules::{Color, Rules},
};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use rayon::prelude::*;

use crate::players::Player;

const OPENING_TURNS: usize = 6;
const LONGEST_GAME: usize = 200;
/// Where the rules have no claims, a game is drawn after so many turns of kings alone.
const LONGEST_SHUFFLE: usize = 30;

pub struct Contest {
    pub rules: Rules,
    pub games: u64,
}

/// What a player has spent on the turns that it had to think about.
#[derive(Clone, Copy, Default)]
struct Spent {
    turns: f64,
    seconds: f64,
    nodes: f64,
}

impl Contest {
    /// Plays each opening with both colours, one game on each core, and prints how the first player did.
    pub fn run(&self, title: &str, players: impl Fn(u64) -> [Player; 2] + Sync) {
        let games = (0..self.games as usize).into_par_iter().with_max_len(1);
        let (points, spent): (Vec<_>, Vec<_>) = games
            .map(|number| self.play(number as u64, players(number as u64)))
            .unzip();
        let [won, drawn, lost] =
            [1.0, 0.5, 0.0].map(|kind| points.iter().filter(|&&result| result == kind).count());
        // The two games of an opening are not independent, so the error comes from the pairs.
        let pairs: Vec<_> = points
            .chunks(2)
            .map(|pair| 100.0 * pair.iter().sum::<f64>() / pair.len() as f64)
            .collect();
        let score = pairs.iter().sum::<f64>() / pairs.len() as f64;
        let error = pairs
            .iter()
            .map(|pair| (pair - score).powi(2))
            .sum::<f64>()
            .sqrt()
            / pairs.len() as f64;
        let effort = [0, 1].map(|player| {
            let total =
                |part: fn(Spent) -> f64| spent.iter().map(|both| part(both[player])).sum::<f64>();
            let (turns, seconds, nodes) =
                (total(|s| s.turns), total(|s| s.seconds), total(|s| s.nodes));
            format!(
                "{:.1} ms and {:.0} nodes",
                1000.0 * seconds / turns,
                nodes / turns
            )
        });
        let name = self.rules.set.name;
        println!(
            "{name}, {title}: +{won} ={drawn} -{lost}, {score:.1}% ± {error:.1}; a turn took {}",
            effort.join(" against ")
        );
    }

    fn play(&self, number: u64, mut players: [Player; 2]) -> (f64, [Spent; 2]) {
        let mut game = opening(self.rules, number / 2);
        let first = Color::BOTH[number as usize % 2];
        let mut spent = [Spent::default(); 2];
        while !game.is_over() && !is_drawn(&game) {
            let mut turns = Turn::all(&self.rules, game.state());
            let player = usize::from(game.turn() != first);
            if turns.len() > 1 {
                let began = Instant::now();
                let (turn, nodes) = players[player](&game);
                spent[player].turns += 1.0;
                spent[player].seconds += began.elapsed().as_secs_f64();
                spent[player].nodes += nodes as f64;
                turns = vec![turn];
            }
            turns[0].play(&mut game).unwrap();
        }
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        (
            winner.map_or(0.5, |winner| f64::from(winner == first)),
            spent,
        )
    }
}

fn is_drawn(game: &Game) -> bool {
    let has_shuffled = Situation::of(game).countdown.quiet_turns() >= LONGEST_SHUFFLE;
    game.turns() >= LONGEST_GAME
        || game.claim().is_some()
        || has_shuffled && !game.rules().set.has_claims()
}

/// Random turns, of which none leaves a capture.
fn opening(rules: Rules, seed: u64) -> Game {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut game = Game::new(rules);
    while game.turns() < OPENING_TURNS {
        let mut turns = Turn::all(&rules, game.state());
        turns.retain(|turn| {
            rules
                .set
                .capturers(&turn.after(&rules, game.state()).position)
                .is_empty()
        });
        match turns.choose(&mut random) {
            Some(turn) => turn.play(&mut game).unwrap(),
            None => game = Game::new(rules),
        }
    }
    game
}
