//! Matches that measure the engine, and a check of the review. `docs/performance.md` has the method
//! and the results.
//!
//! `cargo bench --no-default-features --bench strength -- COMMAND`

mod contest;
mod players;
mod reviews;
mod scan;

use std::{fs, path::PathBuf, time::Duration};

use clap::{Parser, Subcommand};
use contest::Contest;
use dama::{
    engine::{
        Engine, Limits, STRONGEST, Tuning,
        evaluation::{Model, weights::Weights},
    },
    rules::{INTERNATIONAL, RULE_SETS, RuleSet, Rules, SLOVAK},
};
use players::{greedy, other_build, partner};
use scan::Scan;

/// What a level may spend where time is not the point.
const NODES: u64 = 100_000;

#[derive(Parser)]
struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[arg(long, global = true, default_value_t = 200)]
    games: u64,
    /// [default: all against another build, and otherwise slovak]
    #[arg(long, global = true, value_parser = RuleSet::named)]
    rules: Vec<&'static RuleSet>,
    /// A file of weights for the first player, in place of the built-in ones
    #[arg(long, global = true)]
    weights: Option<PathBuf>,
    /// Cargo passes this
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Each level against the one below, and level 1 against a greedy player
    Levels,
    /// Against the same level of another build's dama-cli
    Build {
        program: PathBuf,
        #[arg(long, default_value_t = STRONGEST)]
        level: u8,
        #[arg(long, default_value_t = 20)]
        ms: u64,
    },
    /// Against Scan 2.0
    Scan {
        program: PathBuf,
        #[arg(long, default_value_t = 100)]
        ms: u64,
    },
    /// A tuning of the search against the present one
    Tuning {
        /// The fields to change, such as {"trust_per_ply": 12}
        changes: String,
        #[arg(long, default_value_t = 10_000)]
        nodes: u64,
    },
    /// How the review of international games agrees with Scan 2.0
    Review {
        program: PathBuf,
        files: Vec<PathBuf>,
    },
}

impl Args {
    fn rules(&self, usual: &[&'static RuleSet]) -> Vec<Rules> {
        let sets = if self.rules.is_empty() {
            usual
        } else {
            &self.rules
        };
        sets.iter().map(|set| Rules::new(set)).collect()
    }

    fn contest(&self, rules: Rules) -> Contest {
        Contest {
            rules,
            games: self.games,
        }
    }

    fn engine(&self, rules: Rules, limits: Limits) -> Engine {
        // A table that lives through a game holds several searches.
        let mut engine = Engine::suited_to(Limits::nodes(4 * limits.expected_nodes()));
        let read = |file| Weights::from_bytes(rules.set, &fs::read(file).unwrap());
        engine.model = self
            .weights
            .as_ref()
            .map(|file| Model::new(rules.set, read(file)));
        engine
    }
}

fn tuning_with(changes: &str) -> Tuning {
    let mut tuning = serde_json::to_value(Tuning::PLAY).unwrap();
    for (field, value) in serde_json::from_str::<serde_json::Map<_, _>>(changes).unwrap() {
        *tuning.get_mut(&field).expect("no such field") = value;
    }
    serde_json::from_value(tuning).unwrap()
}

fn main() {
    let args = Args::parse();
    let timed = |ms| Limits::time(Duration::from_millis(ms));
    let ours =
        |rules, level, limits, seed| partner(args.engine(rules, limits), level, limits, seed);
    match args.command.as_ref().unwrap_or(&Command::Levels) {
        Command::Levels => {
            for rules in args.rules(&[&SLOVAK]) {
                let at = |level, seed| ours(rules, level, Limits::nodes(NODES), seed);
                args.contest(rules)
                    .run("level 1 against the greedy player", |seed| {
                        [at(1, seed), greedy(seed)]
                    });
                for level in 2..=STRONGEST {
                    let title = format!("level {level} against level {}", level - 1);
                    args.contest(rules)
                        .run(&title, |seed| [at(level, seed), at(level - 1, !seed)]);
                }
            }
        }
        &Command::Build {
            ref program,
            level,
            ms,
        } => {
            for rules in args.rules(&RULE_SETS) {
                let players = |seed| {
                    [
                        ours(rules, level, timed(ms), seed),
                        other_build(program, level, ms),
                    ]
                };
                args.contest(rules)
                    .run(&format!("level {level} against the other build"), players);
            }
        }
        &Command::Scan { ref program, ms } => {
            let rules = Rules::new(&INTERNATIONAL);
            let players = |seed| {
                [
                    ours(rules, STRONGEST, timed(ms), seed),
                    Scan::start(program).player(ms),
                ]
            };
            args.contest(rules).run("level 5 against Scan", players);
        }
        Command::Tuning { changes, nodes } => {
            let limits = Limits::nodes(*nodes);
            for rules in args.rules(&[&SLOVAK]) {
                args.contest(rules)
                    .run(&format!("{changes} against the present tuning"), |seed| {
                        let mut engine = args.engine(rules, limits);
                        engine.tuning = tuning_with(changes);
                        [
                            partner(engine, STRONGEST, limits, seed),
                            ours(rules, STRONGEST, limits, seed),
                        ]
                    });
            }
        }
        Command::Review { program, files } => reviews::check(program, files),
    }
}
