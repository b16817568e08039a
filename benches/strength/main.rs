//! Matches that measure the engine, and a check of the review. `docs/performance.md` has the method
//! and the results.
//!
//! `cargo bench --no-default-features --bench strength -- COMMAND`

mod contest;
mod players;
mod reviews;
mod scan;

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{Parser, Subcommand};
use contest::Contest;
use dama::{
    engine::{
        Engine, Limits, STRONGEST, Tuning,
        evaluation::{Model, weights::Weights},
    },
    rules::{INTERNATIONAL, RULE_SETS, RuleSet, Rules, SLOVAK},
};
use players::{build, greedy, partner};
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
    /// Another tuning of the search, or other weights, against the present ones
    Tuning {
        /// The fields to change, such as {"trust_per_ply": 12}
        changes: String,
        /// A file of weights for the changed player, in place of the built-in ones
        #[arg(long)]
        weights: Option<PathBuf>,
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
}

/// A table that lives through a game holds several searches.
fn engine(limits: Limits) -> Engine {
    Engine::suited_to(Limits::nodes(4 * limits.expected_nodes()))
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
    let ours = |level, limits, seed| partner(engine(limits), level, limits, seed);
    match args.command.as_ref().unwrap_or(&Command::Levels) {
        Command::Levels => {
            for rules in args.rules(&[&SLOVAK]) {
                let at = |level, seed| ours(level, Limits::nodes(NODES), seed);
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
                // Both start anew for each turn, so that neither keeps a table.
                let own = Path::new(env!("CARGO_BIN_EXE_dama-cli"));
                let players = |_| [own, program].map(|program| build(program, level, ms));
                args.contest(rules)
                    .run(&format!("level {level} against the other build"), players);
            }
        }
        &Command::Scan { ref program, ms } => {
            let rules = Rules::new(&INTERNATIONAL);
            let players = |seed| {
                [
                    ours(STRONGEST, timed(ms), seed),
                    Scan::start(program).player(ms),
                ]
            };
            args.contest(rules).run("level 5 against Scan", players);
        }
        Command::Tuning {
            changes,
            weights,
            nodes,
        } => {
            let limits = Limits::nodes(*nodes);
            for rules in args.rules(&[&SLOVAK]) {
                let read = |file| Weights::from_bytes(rules.set, &fs::read(file).unwrap());
                let model = weights
                    .as_ref()
                    .map(|file| Model::new(rules.set, read(file)));
                args.contest(rules)
                    .run(&format!("{changes} against the present tuning"), |seed| {
                        let mut engine = engine(limits);
                        engine.model = model.clone();
                        engine.tuning = tuning_with(changes);
                        [
                            partner(engine, STRONGEST, limits, seed),
                            ours(STRONGEST, limits, seed),
                        ]
                    });
            }
        }
        Command::Review { program, files } => reviews::check(program, files),
    }
}
