//! `dama-cli review`.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    analyse::{Verdict, actions_of, cached_tables},
    args::Source,
    output::{Done, Output, with_progress},
    play::side,
    source::Games,
};
use crate::{
    endgame::{Stage, cache},
    engine::{
        MAN,
        review::{self, Finding, Mistake, Point, Review, Thoroughness, Upshot},
    },
    game::Game,
    progress::Progress,
    rules::RuleSet,
};

pub fn review(source: &Source, output: &mut Output) -> Done {
    let games = Games::open(&source.file, source.rules, source.text)?;
    games.warn_of_unused(&source.file, source.rules);
    let game = games.one(&source.file, source.game)?.game;
    let stage = Stage::reached_in(&game).unwrap_or(Stage::UNASKED);
    let tables =
        cached_tables(&game).map(|tables| cache::load(cache::folder().as_deref(), tables, stage));
    let job =
        |progress: &Progress| review::review(&game, Thoroughness::Full, tables.as_ref(), progress);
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
        "refutation": refutation(set, finding),
        "loss": f64::from(finding.loss) / f64::from(MAN),
        "key": finding.is_key,
        "proved": finding.proved,
        "text": advice(set, finding),
        "consequence": consequence(set, finding),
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
        Some(punishment) if punishment.upshot == Upshot::ClaimsDraw => vec!["draw".into()],
        Some(punishment) => actions_of(&punishment.turns, set),
        None => Vec::new(),
    }
}

/// The key moments come first.
fn review_text(game: &Game, review: &Review) -> String {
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
        format!("{number}. {played}: {advice}{basis}{}", why.trim_end())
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
        Mistake::WinThrownAway => format!("{side} threw away a win: {better} wins."),
    }
}

fn consequence(set: &RuleSet, finding: &Finding) -> Option<String> {
    let what = match finding.punishment.as_ref()?.upshot {
        Upshot::Huffs(square) => format!("huffs the piece on {}", set.name_of(square)),
        Upshot::Takes {
            given,
            taken,
            with_kings,
        } => match given {
            0 => format!("takes {}", pieces(taken, with_kings)),
            _ => format!(
                "gives {} and takes {}",
                pieces(given, with_kings),
                number(taken)
            ),
        },
        Upshot::Crowns => "breaks through to a king".into(),
        Upshot::Wins => "wins by force".into(),
        Upshot::UpperHand => "gets the upper hand".into(),
        Upshot::Escapes => "is back in the game".into(),
        Upshot::IsBlocked => "cannot move, and the game is drawn".into(),
        Upshot::ClaimsDraw => "can claim a draw".into(),
    };
    Some(format!("After this {} {what}.", side(finding.side.other())))
}

fn pieces(count: u32, with_kings: bool) -> String {
    let nouns = if with_kings {
        ["piece", "pieces"]
    } else {
        ["man", "men"]
    };
    format!("{} {}", number(count), nouns[usize::from(count > 1)])
}

fn number(count: u32) -> String {
    let words = [
        "none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
    ];
    words
        .get(count as usize)
        .map_or(count.to_string(), |&word| word.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_below_ten_are_words() {
        let said = [
            pieces(1, false),
            pieces(5, true),
            pieces(9, false),
            pieces(10, false),
        ];
        assert_eq!(said, ["one man", "five pieces", "nine men", "10 men"]);
    }
}
