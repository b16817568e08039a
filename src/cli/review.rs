//! `dama-cli review`.

use std::path::Path;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    analyse::{Verdict, actions_of, cached_tables},
    args,
    convert::save_games,
    output::{Done, Failure, Output, about, complain, finish, not_saved, with_progress},
    play::side,
    source::Games,
};
use crate::{
    endgame::{Stage, cache},
    engine::{
        MAN,
        explanation::{English, Fact},
        review::{self, Finding, Mistake, Point, Review, Thoroughness},
    },
    formats::{self, Format, pdn},
    game::{Game, Record},
    progress::Progress,
    rules::{Color, RuleSet},
};

pub fn review(args: &args::Review, output: &mut Output) -> Done {
    let (source, target) = (&args.source, args.save.as_deref());
    let games = Games::open(&source.file, source.rules, source.text)?;
    games.warn_of_unused(&source.file, source.rules);
    if let Some(target) = target.filter(|_| source.game.is_none() && games.count() > 1) {
        return review_all(&games, args, target, output);
    }
    let mut record = games.one(&source.file, source.game)?;
    let review = review_of(&record.game, args.side);
    let (report, text) = (report(&record.game, &review), text(&record.game, &review));
    output.line(&report, || text)?;
    let Some(target) = target else { return Ok(()) };
    annotate(&mut record, &review)?;
    let saved = formats::save(target, &record);
    saved.map(drop).map_err(|cause| not_saved(target, cause))
}

/// A game with an error is copied as it is.
fn review_all(games: &Games, args: &args::Review, target: &Path, output: &mut Output) -> Done {
    if Format::for_saving(target) == Format::Kpr {
        let cause = "a .kpr file holds one game; choose one with --game, or save as .pdn";
        return Err(Failure::Usage(about(target, cause)));
    }
    // Otherwise a wrong folder would come to light only after hours of work.
    let folder = target.parent().filter(|folder| *folder != Path::new(""));
    std::fs::read_dir(folder.unwrap_or(Path::new(".")))
        .map_err(|cause| not_saved(target, cause))?;
    let (mut texts, mut all_ok) = (Vec::new(), true);
    for index in 0..games.count() {
        let pdn::Reading {
            mut record, error, ..
        } = games.reading(index);
        if let Some(error) = error {
            let cause = format_args!("{error}; it is copied as it is");
            complain(about(&args.source.file, cause));
            texts.push(games.portable(index));
            all_ok = false;
            continue;
        }
        let (review, number) = (review_of(&record.game, args.side), index + 1);
        let mut report = report(&record.game, &review);
        report["game"] = number.into();
        let text = || format!("Game {number}\n\n{}\n", text(&record.game, &review));
        output.line(&report, text)?;
        output.flush()?;
        annotate(&mut record, &review)?;
        texts.push(pdn::write(&record));
    }
    save_games(target, &texts, "")?;
    finish(all_ok)
}

fn review_of(game: &Game, side: Option<Color>) -> Review {
    let stage = Stage::reached_in(game).unwrap_or(Stage::UNASKED);
    let tables =
        cached_tables(game).map(|tables| cache::load(cache::folder().as_deref(), tables, stage));
    let job =
        |progress: &Progress| review::review(game, Thoroughness::Full, tables.as_ref(), progress);
    let review = with_progress("Reviewing", job).unwrap_or_default();
    match side {
        Some(side) => review.about([side]),
        None => review,
    }
}

fn annotate(record: &mut Record, review: &Review) -> Done {
    let set = record.game.rules().set;
    let worded = (review.findings.iter()).map(|finding| finding.worded(set, &English));
    review::write_findings(&worded.collect::<Vec<_>>(), &mut record.game)
        .map_err(|cause| Failure::Refused(format!("the findings do not fit in: {cause}")))
}

fn report(game: &Game, review: &Review) -> Value {
    let findings = (review.findings.iter()).map(|finding| finding_json(game, review, finding));
    let advantage = review.points.iter().enumerate().map(point_json);
    json!({
        "rules": game.rules().set.name,
        "turns": game.turns(),
        "findings": findings.collect::<Vec<_>>(),
        "advantage": advantage.collect::<Vec<_>>(),
    })
}

fn finding_json(game: &Game, review: &Review, finding: &Finding) -> Value {
    let set = game.rules().set;
    let turns_before = review
        .points
        .partition_point(|point| point.events < finding.begins);
    json!({
        "turn": turns_before + 1,
        "move": game.node_after(finding.ends).move_number(),
        "side": finding.side,
        "kind": finding.mistake,
        "played": finding.played.actions(set),
        "better": finding.better.actions(set),
        "better_line": actions_of(&finding.reason.turns, set),
        "refutation": refutation(set, finding),
        "loss": f64::from(finding.loss) / f64::from(MAN),
        "key": finding.is_key,
        "decided": finding.mistake == Mistake::PieceGivenAway,
        "proved": finding.proved,
        "text": advice(set, finding),
        "consequence": consequence(set, finding),
        "reason": finding.reason.text(set, &English),
    })
}

fn point_json((turns, point): (usize, &Point)) -> Value {
    Verdict {
        advantage: point.advantage,
        is_proved: point.proved,
    }
    .added_to(json!({"turns": turns}))
}

fn refutation(set: &RuleSet, finding: &Finding) -> Vec<String> {
    match &finding.punishment {
        Some(punishment) if punishment.facts == [Fact::ClaimsDraw] => vec!["draw".into()],
        Some(punishment) => actions_of(&punishment.turns, set),
        None => Vec::new(),
    }
}

/// The key moments come first.
fn text(game: &Game, review: &Review) -> String {
    if review.findings.is_empty() {
        return "No mistakes found.".into();
    }
    let set = game.rules().set;
    let entry = |finding: &Finding| {
        let number = game.node_after(finding.ends).move_number();
        let played = finding.played.actions(set).join(" ");
        let basis = match finding.proved {
            _ if finding.mistake.is_fact() => "",
            true => " (proved)",
            false => " (estimate)",
        };
        let why = consequence(set, finding)
            .map(|words| format!("\n   {words} {}", refutation(set, finding).join(" ")));
        let (advice, why) = (advice(set, finding), why.unwrap_or_default());
        let reason = finding.reason.text(set, &English);
        let line = actions_of(&finding.reason.turns, set).join(" ");
        let why = why.trim_end();
        format!("{number}. {played}: {advice}{basis}{why}\n   {reason} {line}")
    };
    let section = |(title, is_key): (&str, bool)| {
        let is_listed = |finding: &&Finding| finding.is_key == is_key;
        let mut entries = review.findings.iter().filter(is_listed).map(entry);
        let text = entries.join("\n");
        (!text.is_empty()).then(|| format!("{title}\n{text}"))
    };
    let sections = [("Key moments", true), ("Lesser mistakes", false)];
    sections.into_iter().filter_map(section).join("\n\n")
}

fn advice(set: &RuleSet, finding: &Finding) -> String {
    let (side, better) = (side(finding.side), finding.better.actions(set).join(" "));
    let better = match finding.better.huff {
        _ if finding.mistake.is_fact() || !finding.differs_by_huff() => better,
        Some(square) => format!("the same move after a huff on {}", set.name_of(square)),
        None => "the same move without the huff".into(),
    };
    match finding.mistake {
        Mistake::MissedCapture => format!("{side} missed a capture: {better}."),
        Mistake::MissedHuff => format!("{side} missed a huff: {better}."),
        Mistake::Blunder => format!("{side} made a blunder; {better} was better."),
        Mistake::PieceGivenAway => format!("{side} gave a piece away; {better} was better."),
        Mistake::WinThrownAway => format!("{side} threw away a win: {better} wins."),
    }
}

fn consequence(set: &RuleSet, finding: &Finding) -> Option<String> {
    Some(finding.punishment.as_ref()?.text(set, &English))
}
