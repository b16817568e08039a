//! `dama-cli best` and `review`.

use std::time::Duration;

use serde_json::{Value, json};

use super::{
    args::{Best, Source},
    output::{Done, Failure, Output, with_progress},
    play::side,
    source::Games,
};
use crate::{
    endgame::{Stage, Tables, cache},
    engine::{
        self, Limits, STRONGEST,
        review::{self, Finding, Mistake, Point, Review},
    },
    game::Game,
    progress::Progress,
    rules::{Color, Rules},
};

const USUAL_MILLISECONDS: u64 = 1000;

/// The tables on disk, if the game is near enough to them to be worth the reading.
fn cached_tables(game: &Game) -> Option<Tables> {
    let near = Stage::exists_for(&game.rules()) && game.position().occupied().len() <= 8;
    near.then(|| cache::load(cache::folder().as_deref(), &game.rules()))
}

pub fn best(args: &Best, output: &mut Output) -> Done {
    let game = args.line.record()?.game;
    let is_repeatable = args.seed.is_some() && args.nodes.is_some();
    let milliseconds = match (args.time, args.nodes) {
        _ if is_repeatable => None,
        (None, None) => Some(USUAL_MILLISECONDS),
        (time, _) => time,
    };
    let limits = Limits {
        time: milliseconds.map(Duration::from_millis),
        nodes: args.nodes,
    };
    let uses_tables = args.level == STRONGEST && !is_repeatable;
    let tables = uses_tables.then(|| cached_tables(&game)).flatten();
    let seed = args.seed.unwrap_or_else(engine::fresh_seed);

    let progress = Progress::default();
    let choice = engine::choose(&game, args.level, limits, seed, tables.as_ref(), &progress);
    let Some(choice) = choice else {
        return Err(Failure::Refused(
            "the game is over, so there is no turn to play".into(),
        ));
    };
    let actions = choice.turn.actions(game.rules().set);
    let (depth, nodes) = (choice.depth, choice.nodes);
    let report = json!({"actions": actions, "depth": depth, "nodes": nodes});
    let text = || format!("{} (depth {depth}, {nodes} nodes)", actions.join(" "));
    Ok(output.line(&report, text)?)
}

pub fn review(source: &Source, output: &mut Output) -> Done {
    let games = Games::open(&source.file, source.rules)?;
    let game = games.one(&source.file, source.game)?.game;
    let tables = cached_tables(&game);
    let job = |progress: &Progress| review::review(&game, tables.as_ref(), progress);
    let review = with_progress("Reviewing", job).unwrap_or_default();

    let findings = review
        .findings
        .iter()
        .map(|finding| finding_json(&game, &review, finding));
    let advantage = review.points.iter().enumerate().map(point_json);
    let report = json!({
        "rules": game.rules().set.name,
        "turns": game.turns(),
        "findings": findings.collect::<Vec<_>>(),
        "advantage": advantage.collect::<Vec<_>>(),
    });
    Ok(output.line(&report, || review_text(&game, &review))?)
}

fn finding_json(game: &Game, review: &Review, finding: &Finding) -> Value {
    let rules = game.rules();
    let turns_before = review
        .points
        .partition_point(|point| point.events < finding.begins);
    json!({
        "turn": turns_before + 1,
        "move": game.node_after(finding.ends).move_number(),
        "side": finding.side,
        "kind": finding.mistake,
        "played": finding.played.actions(rules.set),
        "better": finding.better.actions(rules.set),
        "proved": finding.proved,
        "text": sentence(&rules, finding),
    })
}

fn point_json((turns, point): (usize, &Point)) -> Value {
    let result = match point.advantage.signum() {
        1 => Color::White.name(),
        -1 => Color::Black.name(),
        _ => "draw",
    };
    let proved = point.proved.then_some(result);
    let estimate = (!point.proved).then_some(f64::from(point.advantage) / 100.0);
    json!({"turns": turns, "proved": proved, "estimate": estimate})
}

fn review_text(game: &Game, review: &Review) -> String {
    if review.findings.is_empty() {
        return "No mistakes found.".into();
    }
    let rules = game.rules();
    let line = |finding: &Finding| {
        let number = game.node_after(finding.ends).move_number();
        let played = finding.played.actions(rules.set).join(" ");
        let basis = if finding.proved { "proved" } else { "estimate" };
        format!(
            "{number}. {played}: {} ({basis})",
            sentence(&rules, finding)
        )
    };
    let lines: Vec<_> = review.findings.iter().map(line).collect();
    lines.join("\n")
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
