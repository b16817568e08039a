//! `dama-cli check` and `dama-cli convert`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::{
    args::{RuleArgs, Source, TextArgs},
    output::{Done, Failure, Output, about, complain, counted, finish, not_saved},
    source::Games,
};
use crate::{
    formats::{self, Format, disk, pdn},
    notation::fen,
};

#[derive(Default, Serialize)]
struct Checked<'a> {
    file: &'a str,
    game: usize,
    white: String,
    black: String,
    rules: Option<&'static str>,
    ok: bool,
    turns: usize,
    variations: usize,
    fen: Option<String>,
    error: Option<String>,
    warnings: Vec<String>,
    encoding: Option<&'static str>,
}

impl Checked<'_> {
    fn text(&self) -> String {
        let verdict = if self.ok { "ok" } else { "REFUSED" };
        let mut line = about(
            Path::new(self.file),
            format!("game {}: {verdict}", self.game),
        );
        if let Some(rules) = self.rules {
            line += &format!(", {rules}, {}", counted(self.turns, "turn"));
        }
        for warning in &self.warnings {
            line += &format!("; warning: {warning}");
        }
        line
    }
}

pub fn check(files: &[PathBuf], given: RuleArgs, text: TextArgs, output: &mut Output) -> Done {
    let rules = given.overriding()?;
    let mut all_ok = true;
    for path in files {
        let file = &*path.to_string_lossy();
        let mut report = |checked: Checked| {
            if let Some(error) = &checked.error {
                all_ok = false;
                complain(about(path, error));
            }
            output.line(&checked, || checked.text())
        };
        let games = match Games::read(path, rules, text) {
            Ok(games) => games,
            Err(cause) => {
                report(Checked {
                    file,
                    game: 1,
                    error: Some(cause.to_string()),
                    ..Checked::default()
                })?;
                continue;
            }
        };
        games.warn_of_unused(path, given);
        let check_game = |index: usize| {
            let reading = games.reading(index);
            let (record, error) = (&reading.record, reading.error.as_ref());
            let set = record.game.rules().set;
            let known = !error.is_some_and(|error| matches!(error.fault, pdn::Fault::GameType(_)));
            Checked {
                file,
                game: index + 1,
                white: record.names.white.clone(),
                black: record.names.black.clone(),
                rules: known.then_some(set.name),
                ok: error.is_none(),
                turns: record.game.turns(),
                variations: record.game.variations(),
                fen: known.then(|| fen::write(set, record.game.position())),
                error: error.map(|error| error.to_string()),
                warnings: reading.warnings.iter().map(ToString::to_string).collect(),
                encoding: Some(games.file.encoding.name()),
            }
        };
        games.map(check_game).try_for_each(&mut report)?;
    }
    finish(all_ok)
}

pub fn convert(source: &Source, target: &Path, output: &mut Output) -> Done {
    let format = Format::of(target)
        .ok_or_else(|| Failure::Usage(about(target, "the name must end in .kpr or .pdn")))?;
    let games = Games::open(&source.file, source.rules, source.text)?;
    games.warn_of_unused(&source.file, source.rules);

    let (mut written, mut all_ok) = (1, true);
    if format == Format::Kpr || source.game.is_some() || games.count() == 1 {
        let record = games.one(&source.file, source.game)?;
        formats::save(target, &record).map_err(|cause| not_saved(target, cause))?;
    } else {
        let convert_game = |index| {
            let reading = games.reading(index);
            let is_unread = reading.error.as_ref().is_some_and(is_over_limit);
            let source = games.source(index).filter(|_| is_unread);
            let text = source.map_or_else(|| pdn::write(&reading.record), String::from);
            (text, reading.error)
        };
        let (texts, errors): (Vec<_>, Vec<_>) =
            (0..games.count()).into_par_iter().map(convert_game).unzip();
        for error in errors.into_iter().flatten() {
            all_ok = false;
            let fate = if is_over_limit(&error) {
                "it is copied as it is"
            } else {
                "the rest is kept as a comment"
            };
            complain(about(&source.file, format_args!("{error}; {fate}")));
        }
        disk::write_atomically(target, texts.join("\n").as_bytes())
            .map_err(|cause| not_saved(target, cause))?;
        written = texts.len();
    }

    let report = json!({"file": target.to_string_lossy(), "games": written});
    let text = || about(target, counted(written, "game") + " written");
    output.line(&report, text)?;
    finish(all_ok)
}

fn is_over_limit(error: &pdn::GameError) -> bool {
    matches!(error.fault, pdn::Fault::OverLimit(_))
}
