//! `dama-cli convert`.

use std::{io, path::Path};

use rayon::prelude::*;
use serde_json::json;

use super::{
    args::Source,
    output::{Done, Failure, Output, about, complain, counted, finish, not_saved},
    source::{Games, warn},
};
use crate::formats::{
    self, CollectionEdit, Format, SaveError, disk,
    pdn::{self, Fault, GameError},
};

pub fn convert(source: &Source, target: &Path, appends: bool, output: &mut Output) -> Done {
    let format = Format::of(target)
        .ok_or_else(|| Failure::Usage(about(target, "the name must end in .kpr or .pdn")))?;
    if appends && format == Format::Kpr {
        let cause = "a .kpr file holds one game; --append needs a .pdn file";
        return Err(Failure::Usage(about(target, cause)));
    }
    let games = Games::open(&source.file, source.rules, source.text)?;
    games.warn_of_unused(&source.file, source.rules);
    let is_whole = format == Format::Pdn && source.game.is_none() && games.count() > 1;
    let indices = match is_whole {
        true => 0..games.count(),
        false => games
            .index(&source.file, source.game)
            .map(|index| index..index + 1)?,
    };
    let has_unknown_rules = || {
        let error = games.reading(indices.start).error;
        error.is_some_and(|error| matches!(error.fault, Fault::GameType(_)))
    };

    let mut all_ok = true;
    let texts = if is_whole || format == Format::Pdn && has_unknown_rules() {
        let converted = indices
            .clone()
            .into_par_iter()
            .map(|index| as_pdn(&games, index));
        let (texts, errors): (Vec<_>, Vec<_>) = converted.unzip();
        for error in errors.into_iter().flatten() {
            all_ok = false;
            let fate = match error.is_before_moves() {
                true => "it is copied as it is",
                false => "the rest is kept as a comment",
            };
            complain(about(&source.file, format_args!("{error}; {fate}")));
        }
        texts
    } else {
        let record = games.one(&source.file, source.game)?;
        if appends {
            vec![pdn::write(&record)]
        } else {
            formats::save(target, &record).map_err(|cause| not_saved(target, cause))?;
            Vec::new()
        }
    };
    if appends {
        append(target, texts).map_err(|cause| not_saved(target, cause))?;
    } else if !texts.is_empty() {
        save_games(target, &texts, "; --append adds to it")?;
    }

    let report = json!({"file": target.to_string_lossy(), "games": indices.len()});
    let text = || about(target, counted(indices.len(), "game") + " written");
    output.line(&report, text)?;
    finish(all_ok)
}

/// `advice` follows the warning that a collection has been replaced.
pub fn save_games(target: &Path, games: &[String], advice: &str) -> Done {
    if formats::save_games(target, games, true).map_err(|cause| not_saved(target, cause))? {
        warn(
            target,
            format_args!("the collection that it held is replaced{advice}"),
        );
    }
    Ok(())
}

fn as_pdn(games: &Games, index: usize) -> (String, Option<GameError>) {
    let reading = games.reading(index);
    let text = match reading
        .error
        .as_ref()
        .is_some_and(GameError::is_before_moves)
    {
        true => games.portable(index),
        false => pdn::write(&reading.record),
    };
    (text, reading.error)
}

fn append(target: &Path, added: Vec<String>) -> Result<(), SaveError> {
    match disk::create(target, b"") {
        Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => return Err(cause.into()),
        _ => {}
    }
    let edit = CollectionEdit {
        added,
        ..CollectionEdit::default()
    };
    formats::edit_collection(target, &edit).map(drop)
}
