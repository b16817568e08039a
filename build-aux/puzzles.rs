//! Makes the puzzles in `data/puzzles` again. `docs/learning.md` describes the method.
//!
//! `cargo run --release --no-default-features --example puzzles -- [RULES…]`

use std::{error::Error, fs, path::PathBuf, time::Instant};

use clap::Parser;
use dama::{
    endgame::{Stage, Tables, cache},
    learn::{
        PUZZLE_RULES,
        generator::{Plan, generate},
    },
    progress::Progress,
    rules::{RuleSet, Rules},
};

#[derive(Parser)]
struct Args {
    /// The rule sets [default: those that have puzzles]
    #[arg(value_parser = RuleSet::named)]
    rules: Vec<&'static RuleSet>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many games to look through
    #[arg(long)]
    games: Option<u64>,
    /// The folder to write to
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/data/puzzles"))]
    to: PathBuf,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = Args::parse();
    if args.rules.is_empty() {
        args.rules = PUZZLE_RULES.to_vec();
    }
    for set in args.rules {
        let (began, rules, idle) = (Instant::now(), Rules::new(set), Progress::default());
        let (games, count) = if rules.huffing() {
            (7000, 330)
        } else {
            (600, 110)
        };
        let plan = Plan {
            seed: args.seed,
            games: args.games.unwrap_or(games),
            count,
        };
        let (folder, empty) = (cache::folder(), Tables::empty(&rules));
        let tables = cache::obtain(folder.as_deref(), empty, Stage::FourPieces, &idle)?.tables;
        let puzzles = generate(rules, plan, Some(&tables));
        let mut lines = String::new();
        for puzzle in &puzzles {
            lines += &(serde_json::to_string(&puzzle.entry())? + "\n");
        }
        fs::write(args.to.join(format!("{}.jsonl", set.name)), lines)?;
        println!(
            "{}: {} puzzles, {:.0?}",
            set.name,
            puzzles.len(),
            began.elapsed()
        );
    }
    Ok(())
}
