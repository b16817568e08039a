//! Makes the weights in `data/weights` again. `docs/engine.md` describes the method.
//!
//! `cargo run --release --no-default-features --example train -- [RULES…]`

use std::{error::Error, fs, path::PathBuf, time::Instant};

use clap::Parser;
use dama::{
    endgame::{Stage, Tables, cache},
    engine::training::{Plan, Refinement, Report, refine, train},
    progress::Progress,
    rules::{
        Blocked, Captures, ENGLISH, INTERNATIONAL, RULE_SETS, RuleOptions, RuleSet, Rules, SLOVAK,
    },
};

#[derive(Parser)]
struct Args {
    /// The rule sets [default: all]
    #[arg(value_parser = RuleSet::named)]
    rules: Vec<&'static RuleSet>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The folder to write to
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/data/weights"))]
    to: PathBuf,
}

/// The larger board has more to learn, and the Slovak game has four sets of options.
fn plan(set: &RuleSet, seed: u64) -> Plan {
    let (rounds, games_per_round, nodes) = match set.board.size {
        _ if !set.is_won_as_usual() => (30, 2000, 700),
        10 => (40, 7000, 700),
        _ if set.offers_options => (30, 4000, 1000),
        _ => (30, 2000, 1000),
    };
    Plan {
        seed,
        rounds,
        games_per_round,
        nodes,
    }
}

/// Chosen by matches, with `benches/strength tuning --weights`.
fn refinement(set: &RuleSet, seed: u64) -> Option<Refinement> {
    let sizes = [
        (&SLOVAK, 80_000, 2500, 1.0),
        (&ENGLISH, 40_000, 1000, 1.0),
        (&INTERNATIONAL, 120_000, 1500, 0.4),
    ];
    let (_, games, nodes, pace) = sizes.into_iter().find(|&(sized, ..)| sized == set)?;
    Some(Refinement {
        seed,
        games,
        nodes,
        pace,
    })
}

fn tables(set: &'static RuleSet) -> Result<Vec<Tables>, Box<dyn Error>> {
    let mut all: Vec<Tables> = Vec::new();
    for blocked in [Blocked::Draw, Blocked::Loss] {
        for captures in [Captures::Huffing, Captures::Compulsory] {
            let rules = Rules::new(set).with_options(RuleOptions {
                blocked: Some(blocked),
                captures: Some(captures),
                ..RuleOptions::default()
            });
            if !all.iter().any(|tables| tables.suit(&rules)) {
                let (folder, empty) = (cache::folder(), Tables::empty(&rules));
                all.push(
                    cache::obtain(
                        folder.as_deref(),
                        empty,
                        Stage::FourPieces,
                        &Progress::default(),
                    )?
                    .tables,
                );
            }
        }
    }
    Ok(all)
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    for set in if args.rules.is_empty() {
        RULE_SETS.to_vec()
    } else {
        args.rules
    } {
        let (began, plan) = (Instant::now(), plan(set, args.seed));
        let tell = |Report {
                        round,
                        examples,
                        error,
                        ..
                    }: Report| {
            println!(
                "{} {round}/{}: {examples} examples, error {error:.4}, {:.0?}",
                set.name,
                plan.rounds,
                began.elapsed()
            );
        };
        let tables = tables(set)?;
        let mut weights = train(set, plan, &tables, tell);
        if let Some(refinement) = refinement(set, args.seed) {
            println!("{}: refining on {} games", set.name, refinement.games);
            weights = refine(set, weights, refinement, &tables);
        }
        fs::write(
            args.to.join(format!("{}.bin", set.name)),
            weights.to_bytes(),
        )?;
    }
    Ok(())
}
