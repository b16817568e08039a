//! `dama-cli solve`, `best` and `review`.

use std::{io, time::Duration};

use serde_json::json;

use super::{
    args::{Best, Source, Start},
    lines::Lines,
    output::{Done, Failure, Output, complain, with_progress},
    play::side,
    source::{Games, position},
};
use crate::{
    endgame::{Stage, Tables, Value, cache},
    engine::{
        self, Limits, STRONGEST,
        review::{self, Finding, Mistake},
    },
    game::Game,
    notation::fen,
    progress::Progress,
    rules::{Color, Rules},
};

pub fn solve(mut fens: Vec<String>, start: Start, output: &mut Output) -> Done {
    let rules = start.rules.settled()?;
    fens.extend(start.fen);
    let lines: Box<dyn Iterator<Item = io::Result<String>>> = if fens.is_empty() {
        Box::new(Lines::new(io::stdin().lock()))
    } else {
        Box::new(fens.into_iter().map(Ok))
    };
    let mut tables = Tables::empty(&rules);
    let mut all_ok = true;
    for line in lines {
        let line =
            line.map_err(|cause| Failure::Refused(format!("cannot read the input: {cause}")))?;
        let line = line.trim_start_matches('\u{feff}').trim();
        let position = match position(&rules, line) {
            Ok(position) => position,
            Err(Failure::Refused(cause)) if !line.is_empty() => {
                complain(cause);
                all_ok = false;
                continue;
            }
            Err(_) => continue,
        };
        let stage = Stage::of(&rules, &position);
        if let Some(stage) = stage.filter(|&stage| Some(stage) > tables.stage()) {
            tables = extend(tables, stage);
        }
        let (value, turns) = match stage.and_then(|_| tables.probe(&position.into())) {
            Some(Value::Win(turns)) => ("win", Some(turns)),
            Some(Value::Loss(turns)) => ("loss", Some(turns)),
            Some(Value::Draw) => ("draw", None),
            None => ("unknown", None),
        };
        let fen = fen::write(rules.set, &position);
        output.line(
            &json!({"fen": fen, "value": value, "turns": turns}),
            || match turns {
                Some(1) => format!("{fen}: {value} in 1 turn"),
                Some(turns) => format!("{fen}: {value} in {turns} turns"),
                None => format!("{fen}: {value}"),
            },
        )?;
        // A script may wait for each answer before it sends the next position.
        output.flush()?;
        if output.is_closed() {
            break;
        }
    }
    if all_ok {
        Ok(())
    } else {
        Err(Failure::Reported)
    }
}

fn extend(tables: Tables, stage: Stage) -> Tables {
    let folder = cache::folder();
    let obtain =
        |progress: &Progress| cache::obtain(folder.as_deref(), tables.clone(), stage, progress);
    let Some(obtained) = with_progress("Building the endgame tables", obtain) else {
        return tables;
    };
    if let Some(cause) = obtained.not_cached {
        complain(format_args!(
            "warning: the endgame tables could not be kept: {cause}"
        ));
    }
    obtained.tables
}

/// The tables on disk, if the game is near enough to them to be worth the reading.
fn cached_tables(game: &Game) -> Option<Tables> {
    let near = Stage::exists_for(&game.rules()) && game.position().occupied().len() <= 8;
    near.then(|| cache::load(cache::folder().as_deref(), &game.rules()))
}

pub fn best(args: &Best, output: &mut Output) -> Done {
    let game = args.line.record()?.game;
    let repeatable = args.seed.is_some() && args.nodes.is_some();
    let time = args
        .time
        .or(args.nodes.is_none().then_some(1000))
        .filter(|_| !repeatable);
    let limits = Limits {
        time: time.map(Duration::from_millis),
        nodes: args.nodes,
    };
    let tables = (args.level == STRONGEST && !repeatable)
        .then(|| cached_tables(&game))
        .flatten();
    let seed = args.seed.unwrap_or_else(engine::fresh_seed);
    let choice = engine::choose(
        &game,
        args.level,
        limits,
        seed,
        tables.as_ref(),
        &Progress::default(),
    )
    .ok_or_else(|| Failure::Refused("the game is over, so there is no turn to play".into()))?;
    let actions = choice.turn.actions(game.rules().set);
    let report = json!({"actions": actions, "depth": choice.depth, "nodes": choice.nodes});
    Ok(output.line(&report, || {
        format!(
            "{} (depth {}, {} nodes)",
            actions.join(" "),
            choice.depth,
            choice.nodes
        )
    })?)
}

pub fn review(source: &Source, output: &mut Output) -> Done {
    let game = Games::open(&source.file, source.rules)?
        .one(&source.file, source.game)?
        .game;
    let (rules, tables) = (game.rules(), cached_tables(&game));
    let review = with_progress("Reviewing", |progress| {
        review::review(&game, tables.as_ref(), progress)
    });
    let review = review.unwrap_or_default();
    let number = |finding: &Finding| game.node_after(finding.ends).move_number();
    let turn_of = |events| review.points.partition_point(|point| point.events < events);
    let finding = |finding: &Finding| {
        json!({
            "turn": turn_of(finding.begins) + 1,
            "move": number(finding),
            "side": finding.side,
            "kind": finding.mistake,
            "played": finding.played.actions(rules.set),
            "better": finding.better.actions(rules.set),
            "proved": finding.proved,
            "text": sentence(&rules, finding),
        })
    };
    let point = |(turns, point): (usize, &review::Point)| {
        let result = point.proved.then_some(match point.advantage.signum() {
            1 => Color::White.name(),
            -1 => Color::Black.name(),
            _ => "draw",
        });
        let estimate = (!point.proved).then_some(f64::from(point.advantage) / 100.0);
        json!({"turns": turns, "proved": result, "estimate": estimate})
    };
    let report = json!({
        "rules": rules.set.name,
        "turns": game.turns(),
        "findings": review.findings.iter().map(finding).collect::<Vec<_>>(),
        "advantage": review.points.iter().enumerate().map(point).collect::<Vec<_>>(),
    });
    Ok(output.line(&report, || {
        let line = |finding: &Finding| {
            let played = finding.played.actions(rules.set).join(" ");
            let basis = if finding.proved { "proved" } else { "estimate" };
            format!(
                "{}. {played}: {} ({basis})",
                number(finding),
                sentence(&rules, finding)
            )
        };
        let lines: Vec<_> = review.findings.iter().map(line).collect();
        if lines.is_empty() {
            "No mistakes found.".into()
        } else {
            lines.join("\n")
        }
    })?)
}

fn sentence(rules: &Rules, finding: &Finding) -> String {
    let (side, better) = (
        side(finding.side),
        finding.better.actions(rules.set).join(" "),
    );
    match finding.mistake {
        Mistake::MissedCapture => format!("{side} missed a capture: {better}."),
        Mistake::MissedHuff => format!("{side} missed a huff: {better}."),
        Mistake::Blunder => format!("{side} made a blunder; {better} was better."),
        Mistake::WinThrownAway => format!("{side} threw away a win: {better} wins."),
    }
}
