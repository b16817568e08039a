//! Has Scan judge what the review marks, and what it does not.

use std::path::{Path, PathBuf};

use dama::{
    engine::{
        Turn,
        review::{Mistake, Review, Thoroughness, review},
    },
    formats::{self, Contents},
    game::Game,
    progress::Progress,
    rules::Position,
};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use rayon::prelude::*;

use crate::scan::Scan;

const JUDGING_MS: u64 = 500;
/// Every turn is first screened quickly, and judged only if it seems to lose this much.
const SCREENING_MS: u64 = 25;
const SUSPICIOUS: i32 = 40;
const LEVEL: i32 = 50;
const PLANTED_PER_GAME: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Case {
    Marked {
        is_false: bool,
    },
    /// The game is decided either way, so Scan may see no loss in it.
    GivenAway {
        is_harmless: bool,
    },
    LosesAMan {
        is_planted: bool,
        is_found: bool,
    },
}

pub fn check(program: &Path, files: &[PathBuf]) {
    let games: Vec<_> = files.iter().flat_map(|file| read(file)).collect();
    let reviews: Vec<_> = games.iter().map(|(_, game)| reviewed(game)).collect();
    let judge = |(seed, ((name, game), review)): (usize, (&(String, Game), &Review))| {
        let mut scan = Scan::start(program);
        [
            played_cases(&mut scan, name, game, review),
            planted_cases(&mut scan, name, game, seed as u64),
        ]
        .concat()
    };
    let cases: Vec<_> = games
        .par_iter()
        .zip(&reviews)
        .enumerate()
        .with_max_len(1)
        .flat_map(judge)
        .collect();
    let count = |wanted: Case| cases.iter().filter(|&&case| case == wanted).count();
    let [wrong, right] = [true, false].map(|is_false| count(Case::Marked { is_false }));
    println!(
        "{wrong} of {} marks in {} games lose less than 0.3 of a man",
        wrong + right,
        games.len()
    );
    let [harmless, harmful] =
        [true, false].map(|is_harmless| count(Case::GivenAway { is_harmless }));
    println!(
        "{harmless} of {} pieces given away in a decided game lose less than that",
        harmless + harmful
    );
    for (is_planted, kind) in [(false, "played"), (true, "planted")] {
        let [found, missed] = [true, false].map(|is_found| {
            count(Case::LosesAMan {
                is_planted,
                is_found,
            })
        });
        println!(
            "{found} of {} {kind} moves that lose a man from a level position are found",
            found + missed
        );
    }
}

fn read(file: &Path) -> Vec<(String, Game)> {
    let Contents::Collection(games) = formats::open(file, &Progress::default()).unwrap() else {
        panic!("{} is no collection", file.display());
    };
    let name = |index| {
        format!(
            "{}, game {}",
            file.file_name().unwrap().display(),
            index + 1
        )
    };
    (0..games.count())
        .map(|index| (name(index), games.read(index, None).record.game))
        .collect()
}

fn reviewed(game: &Game) -> Review {
    review(game, Thoroughness::Full, None, &Progress::default()).unwrap()
}

/// The score before a turn, and what the turn loses. A lead counts up to ten men.
fn judge(scan: &mut Scan, before: &Position, after: &Position, ms: u64) -> (i32, i32) {
    let [before, after] =
        [before, after].map(|position| scan.score(position, ms).clamp(-1000, 1000));
    (before, before + after)
}

fn loses_a_man((score, loss): (i32, i32)) -> bool {
    score.abs() <= LEVEL && loss >= 100
}

fn played_cases(scan: &mut Scan, name: &str, game: &Game, review: &Review) -> Vec<Case> {
    let positions: Vec<_> = (0..=game.turns())
        .map(|events| *game.node_after(events).position())
        .collect();
    let screened: Vec<_> = positions
        .iter()
        .map(|position| scan.score(position, SCREENING_MS))
        .collect();
    let mut cases = Vec::new();
    for turn in 0..game.turns() {
        let is_found = !review.findings_after(turn + 1).is_empty();
        // A quick search may see the loss only a turn or two later.
        let later = |turns: usize| {
            screened
                .get(turn + turns)
                .map(|score| if turns % 2 == 1 { -score } else { *score })
        };
        let drops = (1..=3)
            .filter_map(later)
            .any(|score| screened[turn] - score >= SUSPICIOUS);
        let is_suspect = drops && screened[turn].abs() <= 2 * LEVEL;
        if !is_found && !is_suspect {
            continue;
        }
        let verdict = judge(scan, &positions[turn], &positions[turn + 1], JUDGING_MS);
        let is_false = is_found && verdict.1 < 30;
        cases.extend(review.findings_after(turn + 1).first().map(
            |finding| match finding.mistake {
                Mistake::PieceGivenAway => Case::GivenAway {
                    is_harmless: is_false,
                },
                _ => Case::Marked { is_false },
            },
        ));
        cases.extend(loses_a_man(verdict).then_some(Case::LosesAMan {
            is_planted: false,
            is_found,
        }));
        if is_false || loses_a_man(verdict) && !is_found {
            println!(
                "{name}, turn {}: marked {is_found}; Scan's score and loss are {verdict:?}",
                turn + 1
            );
        }
    }
    cases
}

/// Each is a game of one random turn, so the review gets no help from what followed.
fn planted_cases(scan: &mut Scan, name: &str, game: &Game, seed: u64) -> Vec<Case> {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut cases = Vec::new();
    for _ in 0..100 {
        let before = *game
            .node_after(random.random_range(0..game.turns()))
            .position();
        let mut planted = Game::from_position(game.rules(), before);
        let turn = Turn::all(&game.rules(), planted.state())
            .choose(&mut random)
            .unwrap()
            .clone();
        turn.play(&mut planted).unwrap();
        let mut loses = |ms| loses_a_man(judge(scan, &before, planted.position(), ms));
        if loses(SCREENING_MS) && loses(JUDGING_MS) {
            let is_found = !reviewed(&planted).findings.is_empty();
            cases.push(Case::LosesAMan {
                is_planted: true,
                is_found,
            });
            if !is_found {
                println!(
                    "{name}: {:?} was planted and missed",
                    turn.actions(game.rules().set)
                );
            }
        }
        if cases.len() == PLANTED_PER_GAME {
            break;
        }
    }
    cases
}
