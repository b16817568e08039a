//! Finds puzzles in games that Dáma plays against itself. The same seed gives the same puzzles.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::{
    character::{GRADES, Idea, waiting_turns},
    discovery::{best_lines, is_fair, proved_at},
    prover::lead,
    puzzle::Puzzle,
};
use crate::{
    endgame::Tables,
    engine::{self, Engine, Level, Limits, MAN, Turn},
    formats::store::{Goal, Theme},
    game::{Game, Situation},
    progress::Progress,
    rules::Rules,
};

/// Shallow players walk into more combinations. Other players give other puzzles, with other ids.
const PLAYERS: [Level; 3] = [
    Level::weak(1, 50, 0.13, 0.29),
    Level::weak(3, 25, 0.0, 0.21).finishing(),
    Level::weak(6, 14, 0.0, 0.055).finishing(),
];
const GAMES_AT_ONCE: u64 = 100;
const LONGEST_GAME: usize = 140;
const LONGEST_SHUFFLE: usize = 12;
/// For a player's turn, and for the glance that decides whether a proof is tried.
const NODES: u64 = 1500;
/// More make a board that no beginner can read.
const MOST_KINGS: u32 = 4;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub seed: u64,
    pub games: u64,
    /// How many puzzles to keep.
    pub count: usize,
}

/// The puzzles by grade, with the themes taking turns.
pub fn generate(rules: Rules, plan: Plan, tables: Option<&Tables>) -> Vec<Puzzle> {
    let mut kinds: BTreeMap<(u8, Theme), Vec<Puzzle>> = BTreeMap::new();
    let (mut ideas, mut positions) = (BTreeSet::new(), HashSet::new());
    let kind = |puzzle: &Puzzle| puzzle.grade().zip(puzzle.theme());
    let idea = |puzzle: &Puzzle| Idea::of(&rules, &puzzle.state(), &puzzle.solution);
    let enough_of_a_kind = plan.count / GRADES.count() / 2 + 1;
    for first in (0..plan.games).step_by(GAMES_AT_ONCE as usize) {
        let is_wanted = |puzzle: &Puzzle| {
            let has_room = |kind| kinds.get(&kind).map_or(0, Vec::len) < enough_of_a_kind;
            kind(puzzle).is_some_and(has_room) && !ideas.contains(&idea(puzzle))
        };
        let found: Vec<_> = (first..plan.games.min(first + GAMES_AT_ONCE))
            .into_par_iter()
            .flat_map_iter(|number| in_one_game(rules, plan.seed << 32 | number, tables))
            .filter(|puzzle| is_wanted(puzzle) && is_fair(puzzle, tables))
            .collect();
        for puzzle in found {
            if let Some(kind) = kind(&puzzle)
                && positions.insert(puzzle.state().position)
                && ideas.insert(idea(&puzzle))
            {
                kinds.entry(kind).or_default().push(puzzle);
            }
        }
    }
    mix(kinds, plan.count)
}

/// Takes from each grade in turn, and within it from each theme in turn.
fn mix(kinds: BTreeMap<(u8, Theme), Vec<Puzzle>>, count: usize) -> Vec<Puzzle> {
    let mut ranked = Vec::new();
    for grade in GRADES {
        let themes = kinds.iter().filter(|((own, _), _)| *own == grade);
        let mut of_grade = Vec::new();
        for (_, puzzles) in themes {
            let mut puzzles: Vec<_> = puzzles.iter().collect();
            puzzles.sort_by_key(|puzzle| puzzle.start.kings().len());
            of_grade.extend(puzzles.into_iter().enumerate());
        }
        of_grade.sort_by_key(|&(rank, _)| rank);
        ranked.extend(of_grade.into_iter().map(|(_, puzzle)| puzzle).enumerate());
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.truncate(count);
    ranked.sort_by_key(|(_, puzzle)| puzzle.grade());
    (ranked.into_iter().map(|(_, puzzle)| puzzle.clone())).collect()
}

/// Both players have the same level, one that errs as people do.
fn in_one_game(rules: Rules, seed: u64, tables: Option<&Tables>) -> Vec<Puzzle> {
    let level = PLAYERS[Pcg64::seed_from_u64(seed).random_range(0..PLAYERS.len())];
    let (limits, idle) = (Limits::nodes(NODES), Progress::default());
    let (engine, mut game) = (Engine::suited_to(limits), Game::new(rules));
    let (mut puzzles, mut next_look) = (Vec::new(), 0);
    while let Some(choice) = engine::choose(&engine, &game, level, limits, seed, None, &idle) {
        let has_shuffled = Situation::of(&game).countdown.quiet_turns() >= LONGEST_SHUFFLE;
        if choice.turn.play(&mut game).is_err() || has_shuffled || game.turns() > LONGEST_GAME {
            break;
        }
        if game.turns() >= next_look
            && is_promising(&game, tables)
            && let Some(puzzle) = proved_at(&game, game.present(), tables)
            && !is_dull(&puzzle)
        {
            // The turns that follow would give the tail of the same puzzle.
            next_look = game.turns() + puzzle.solution.len() + 1;
            puzzles.push(puzzle);
        }
    }
    puzzles
}

/// The game is about level, and a glance sees more in it than the pieces say.
fn is_promising(game: &Game, tables: Option<&Tables>) -> bool {
    let (situation, position) = (Situation::of(game), game.position());
    let (turns, lead) = (situation.turns(), lead(position, position.turn()));
    if turns.len() < 2 || position.kings().len() > MOST_KINGS {
        return false;
    }
    if tables.is_some_and(|tables| tables.probe(game.state()).is_some()) {
        return true;
    }
    lead.abs() <= 1 && {
        let best = best_lines(&situation, turns, (1, NODES), tables, &Progress::default());
        best.first()
            .is_some_and(|best| best.score >= MAN / 2 + MAN * lead.max(0))
    }
}

fn is_dull(puzzle: &Puzzle) -> bool {
    let choices = Turn::all(&puzzle.rules, &puzzle.state()).len();
    let takes_at_once = puzzle.solution[0].taken().any();
    // Taking back what has just been taken is no discovery.
    let is_recapture = puzzle.theme() != Some(Theme::Huff)
        && takes_at_once
        && (puzzle.before.as_ref()).is_some_and(|mv| mv.effect.taken.any());
    let is_plain_draw = puzzle.goal == Goal::Draw && puzzle.turns() == 1 && takes_at_once;
    // After a series of jumps that anyone sees, hunting the last piece down is a chore.
    let is_mopping_up =
        puzzle.goal == Goal::Win && puzzle.turns() > 1 && puzzle.solution[0].taken().len() > 1;
    // A win by waiting is found by counting moves, not by seeing anything.
    let may_wait = usize::from(puzzle.start.occupied().len() <= 6 || puzzle.turns() > 2);
    let waits = waiting_turns(&puzzle.rules, &puzzle.state(), &puzzle.solution);
    let is_squeeze = puzzle.goal != Goal::Draw && waits > may_wait;
    is_squeeze
        || is_mopping_up
        || puzzle.solution[0].mv.is_none()
        || choices < 3 && !takes_at_once
        || is_recapture && puzzle.turns() > 1
        || is_plain_draw
}
