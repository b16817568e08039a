//! From options and files to a game.

use std::path::Path;

use rayon::prelude::*;

use super::{
    args::{Line, RuleArgs, Start, TextArgs},
    output::{Failure, about, complain},
};
use crate::{
    formats::{self, Contents, Decoding, FileError, TextFile, pdn::Reading},
    game::{Game, Record},
    notation::{Strictness, excerpt, fen},
    progress::Progress,
    rules::{Position, Rules, SLOVAK},
};

impl RuleArgs {
    pub fn settled(&self) -> Result<Rules, Failure> {
        let rules = Rules::new(self.rules.unwrap_or(&SLOVAK));
        let rules = rules.with_options(self.blocked, self.captures, self.men);
        if self.disagree_with(&rules) {
            let name = rules.set.name;
            return Err(Failure::Usage(format!(
                "--blocked, --captures and --men belong to the slovak rules, not the {name} rules"
            )));
        }
        Ok(rules)
    }

    /// The rules to read PDN under, if they were named.
    pub fn overriding(&self) -> Result<Option<Rules>, Failure> {
        self.rules.map(|_| self.settled()).transpose()
    }

    fn disagree_with(&self, rules: &Rules) -> bool {
        self.rules.is_some_and(|set| set != rules.set)
            || self.blocked.is_some_and(|blocked| blocked != rules.blocked)
            || self
                .captures
                .is_some_and(|captures| captures != rules.captures)
            || self.men.is_some_and(|men| men != rules.men)
    }
}

pub fn position(rules: &Rules, text: &str) -> Result<Position, Failure> {
    fen::parse(rules.set, text, Strictness::OwnNames)
        .map_err(|cause| Failure::Refused(format!("bad FEN \"{}\": {cause}", excerpt(text))))
}

impl Start {
    pub fn game(&self) -> Result<Game, Failure> {
        let rules = self.rules.settled()?;
        let start = self
            .fen
            .as_ref()
            .map(|text| position(&rules, text))
            .transpose()?;
        Ok(Game::from_position(
            rules,
            start.unwrap_or_else(|| rules.start()),
        ))
    }
}

pub fn play_actions(game: &mut Game, actions: &[String]) -> Result<(), Failure> {
    for (number, action) in (1..).zip(actions) {
        game.act(action.as_str()).map_err(|cause| {
            Failure::Refused(format!(
                "action {number}, \"{}\", is refused: {cause}",
                excerpt(action)
            ))
        })?;
    }
    Ok(())
}

impl Line {
    pub fn record(&self) -> Result<Record, Failure> {
        let mut record = match &self.open {
            Some(path) => self.reopen(path)?,
            None => Record::dated_today(self.start.game()?),
        };
        play_actions(&mut record.game, &self.actions)?;
        Ok(record)
    }

    fn reopen(&self, path: &Path) -> Result<Record, Failure> {
        let given = self.start.rules;
        let mut record = Games::open(path, given, self.text)?.one(path, self.game)?;
        if (RuleArgs {
            blocked: None,
            ..given
        })
        .disagree_with(&record.game.rules())
        {
            return Err(Failure::Usage(about(
                path,
                "the game's rules were fixed when it began",
            )));
        }
        if let Some(blocked) = given.blocked {
            record.game.choose_blocked(blocked);
        }
        Ok(record)
    }
}

/// The games of a file of either format.
pub struct Games {
    pub file: TextFile,
    contents: Contents,
    rules: Option<Rules>,
}

impl Games {
    pub fn read(path: &Path, rules: Option<Rules>, given: TextArgs) -> Result<Self, FileError> {
        let decoding = given.encoding.map_or(Decoding::GUESS, Decoding::Force);
        let (text, file) = formats::read_text(path, decoding)?;
        let (contents, name) = (
            formats::parse(text, &Progress::default())?,
            file.encoding.name(),
        );
        match given.encoding {
            None if !file.is_unicode => complain(about(
                path,
                format_args!(
                    "warning: it is not Unicode, and is read as {name}; --encoding chooses another"
                ),
            )),
            Some(chosen) if chosen != file.encoding => complain(about(
                path,
                format_args!("warning: its byte-order mark says {name}, so --encoding is ignored"),
            )),
            _ => {}
        }
        Ok(Self {
            file,
            contents,
            rules,
        })
    }

    pub fn open(path: &Path, rules: RuleArgs, text: TextArgs) -> Result<Self, Failure> {
        Self::read(path, rules.overriding()?, text)
            .map_err(|cause| Failure::Refused(about(path, cause)))
    }

    /// Says which of the options have no effect on this file. Scripts may pass them, so they are no error.
    pub fn warn_of_unused(&self, path: &Path, given: RuleArgs) {
        let has_options =
            given.blocked.is_some() || given.captures.is_some() || given.men.is_some();
        let warning = match &self.contents {
            Contents::Game(reading) if given.disagree_with(&reading.record.game.rules()) => {
                "a .kpr game keeps its own rules and options"
            }
            Contents::Collection(_) if given.rules.is_none() && has_options => {
                "--blocked, --captures and --men are ignored without --rules slovak"
            }
            _ => return,
        };
        complain(about(path, format_args!("warning: {warning}")));
    }

    pub fn count(&self) -> usize {
        match &self.contents {
            Contents::Game(_) => 1,
            Contents::Collection(games) => games.count(),
        }
    }

    pub fn reading(&self, index: usize) -> Reading {
        match &self.contents {
            Contents::Game(reading) => (**reading).clone(),
            Contents::Collection(games) => games.read(index, self.rules),
        }
    }

    /// At least a game's main line, names and result.
    pub fn skim(&self, index: usize) -> Record {
        match &self.contents {
            Contents::Game(reading) => reading.record.clone(),
            Contents::Collection(games) => games.skim(index, self.rules),
        }
    }

    /// Works on all cores, a batch at a time, so that output flows and memory stays flat.
    pub fn map<T: Send>(&self, work: impl Fn(usize) -> T + Sync) -> impl Iterator<Item = T> {
        const BATCH: usize = 2048;
        (0..self.count()).step_by(BATCH).flat_map(move |start| {
            let batch = start..self.count().min(start + BATCH);
            batch.into_par_iter().map(&work).collect::<Vec<_>>()
        })
    }

    /// A game's own text in a PDN file.
    pub fn source(&self, index: usize) -> Option<&str> {
        match &self.contents {
            Contents::Game(_) => None,
            Contents::Collection(games) => Some(games.source(index)),
        }
    }

    /// The game with this number, or the only one. It must be free of errors.
    pub fn one(&self, path: &Path, number: Option<u32>) -> Result<Record, Failure> {
        let count = self.count();
        let index = match number.map(|number| number as usize) {
            Some(number) if number <= count => number - 1,
            None if count == 1 => 0,
            Some(number) => {
                let cause = format!("there is no game {number}; the last is game {count}");
                return Err(Failure::Refused(about(path, cause)));
            }
            None => {
                let cause = format!("it holds {count} games; choose one with --game");
                return Err(Failure::Refused(about(path, cause)));
            }
        };
        let Reading {
            record,
            error,
            warnings,
        } = self.reading(index);
        warnings
            .iter()
            .for_each(|warning| complain(about(path, format_args!("warning: {warning}"))));
        error.map_or(Ok(record), |error| {
            Err(Failure::Refused(about(path, error)))
        })
    }
}
