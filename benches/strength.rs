//! Matches that measure the practice partner. `docs/performance.md` has the method and results.
//!
//! `cargo bench --bench strength -- [levels] [greedy] [dame]`; `dame` needs dame-rs on the PATH.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout, Command, Stdio},
    time::Duration,
};

use dama::{
    engine::{Limits, Turn, choose},
    game::{Event, Game},
    progress::Progress,
    rules::{Color, Duty, INTERNATIONAL, Move, Rules, Square},
};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use rayon::prelude::*;

const GAMES: u64 = 100;
const LONGEST_GAME: usize = 150;
const NODES: u64 = 100_000;
const TIME_AGAINST_GREEDY: Duration = Duration::from_millis(20);
const TIME_AGAINST_DAME: Duration = Duration::from_millis(50);

type Player = Box<dyn FnMut(&Game) -> Turn>;

fn partner(level: u8, limits: Limits, seed: u64) -> Player {
    Box::new(move |game| {
        choose(game, level, limits, seed, None, &Progress::default())
            .unwrap()
            .turn
    })
}

/// Always huffs, then takes the most and exposes the least.
fn greedy(seed: u64) -> Player {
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
            let taken = turn.mv.as_ref().map_or(0, |mv| mv.effect.taken.len());
            let huffs_king = turn
                .huff
                .map(|square| game.position().kings().contains(square));
            (
                huffs_king,
                taken,
                std::cmp::Reverse(exposed + u32::from(next.offenders.any())),
            )
        };
        let mut turns = Turn::all(&rules, game.state());
        let best = turns.iter().map(merit).max();
        turns.retain(|turn| Some(merit(turn)) == best);
        turns.choose(&mut random).unwrap().clone()
    })
}

/// dame-rs, through the Hub protocol.
struct Hub {
    process: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Hub {
    fn start() -> Self {
        let mut command = Command::new("dame");
        command
            .arg("hub")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut process = command
            .spawn()
            .expect("dame-rs is not on the PATH: pip install dame-rs");
        let answers = BufReader::new(process.stdout.take().unwrap()).lines();
        let mut hub = Self { process, answers };
        hub.ask("hub", "wait");
        hub.ask("init", "ready");
        hub
    }

    fn ask(&mut self, lines: &str, answer: &str) -> String {
        writeln!(self.process.stdin.as_mut().unwrap(), "{lines}").unwrap();
        let mut answers = self.answers.by_ref().map(Result::unwrap);
        answers
            .find(|line| line.starts_with(answer) || line.starts_with("error"))
            .unwrap()
    }

    fn write(mv: &Move) -> String {
        let taken = INTERNATIONAL.in_name_order(mv.taken);
        let squares: Vec<Square> = [mv.from, mv.to].into_iter().chain(taken).collect();
        INTERNATIONAL.write_squares(&squares, mv.taken.any())
    }

    fn play(&mut self, game: &Game) -> Turn {
        let moves = game.log().filter_map(|event| match event {
            Event::Move(mv) => Some(Self::write(&mv.effect)),
            _ => None,
        });
        let (moves, seconds) = (
            moves.collect::<Vec<_>>().join(" "),
            TIME_AGAINST_DAME.as_secs_f64(),
        );
        let start = ["W", &"b".repeat(20), &"e".repeat(10), &"w".repeat(20)].concat();
        let request =
            format!("pos pos={start} moves=\"{moves}\"\nlevel move-time={seconds}\ngo think");
        let answer = self.ask(&request, "done");
        let text = answer
            .split(' ')
            .find_map(|word| word.strip_prefix("move="))
            .expect(&answer);
        let squares = |text: &str| {
            let mut squares: Vec<_> = text
                .trim_matches('"')
                .split(['x', '-'])
                .map(String::from)
                .collect();
            squares[2..].sort();
            squares
        };
        let mv = game
            .moves()
            .into_iter()
            .find(|mv| squares(&Self::write(&mv.effect)) == squares(text));
        Turn {
            huff: None,
            mv: Some(mv.expect(&answer)),
        }
    }
}

impl Drop for Hub {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

/// Four random turns that leave no capture pending.
fn opening(rules: Rules, seed: u64) -> Game {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut game = Game::new(rules);
    while game.turns() < 4 {
        let mut turns = Turn::all(&rules, game.state());
        turns.retain(|turn| {
            rules
                .set
                .capturers(&turn.after(&rules, game.state()).position)
                .is_empty()
        });
        turns.choose(&mut random).unwrap().play(&mut game).unwrap();
    }
    game
}

/// Plays each opening twice, once with each colour, and prints the first player's result.
fn run(title: &str, rules: Rules, players: impl Fn(u64) -> [Player; 2] + Sync) {
    let play = |number: u64| {
        let (mut game, mut players) = (opening(rules, number / 2), players(number));
        let first = Color::BOTH[number as usize % 2];
        while !game.is_over() && game.turns() < LONGEST_GAME && game.claim().is_none() {
            players[usize::from(game.turn() != first)](&game)
                .play(&mut game)
                .unwrap();
        }
        game.outcome()
            .and_then(|outcome| outcome.winner)
            .map(|winner| winner == first)
    };
    let results: Vec<_> = (0..GAMES).into_par_iter().map(play).collect();
    let [wins, draws, losses] =
        [Some(true), None, Some(false)].map(|kind| results.iter().filter(|&&r| r == kind).count());
    let score = 100.0 * (wins as f64 + draws as f64 / 2.0) / GAMES as f64;
    println!("{title}: +{wins} ={draws} -{losses}, score {score:.1}%");
}

fn main() {
    let chosen: Vec<_> = std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with('-'))
        .collect();
    let wanted = |name: &str| chosen.is_empty() || chosen.iter().any(|arg| arg == name);
    let timed = |time| Limits {
        time: Some(time),
        nodes: None,
    };
    if wanted("levels") {
        let limits = Limits {
            time: None,
            nodes: Some(NODES),
        };
        for level in 2..=5 {
            run(
                &format!("level {level} against level {}", level - 1),
                Rules::default(),
                |seed| {
                    [
                        partner(level, limits, seed),
                        partner(level - 1, limits, seed + GAMES),
                    ]
                },
            );
        }
    }
    if wanted("greedy") {
        for level in [1, 5] {
            run(
                &format!("level {level} against the greedy player"),
                Rules::default(),
                |seed| {
                    [
                        partner(level, timed(TIME_AGAINST_GREEDY), seed),
                        greedy(seed),
                    ]
                },
            );
        }
    }
    if wanted("dame") {
        run(
            "level 5 against dame-rs",
            Rules::new(&INTERNATIONAL),
            |seed| {
                let mut hub = Hub::start();
                [
                    partner(5, timed(TIME_AGAINST_DAME), seed),
                    Box::new(move |game| hub.play(game)),
                ]
            },
        );
    }
}
