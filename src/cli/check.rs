//! `dama-cli check`.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{
    args::{RuleArgs, TextArgs},
    output::{Done, Output, about, complain, counted, finish},
    source::{Games, Occasion},
};
use crate::{formats::pdn, notation::fen};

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
    #[serde(flatten)]
    occasion: Occasion,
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
                occasion: Occasion::of(record),
            }
        };
        games.map(check_game).try_for_each(&mut report)?;
    }
    finish(all_ok)
}
