//! From options and files to a game.

use std::{fmt::Display, path::Path};

use rayon::prelude::*;
use serde::Serialize;

use super::{
    args::{Line, RuleArgs, Start, TextArgs},
    output::{Failure, about, complain, refused},
};
use crate::{
    formats::{
        self, Contents, Decoding, FileError, TextFile,
        pdn::{self, Reading},
    },
    game::{Game, Record},
    notation::{Strictness, excerpt, fen},
    progress::Progress,
    rules::{Position, RuleOptions, Rules, SLOVAK},
};

impl RuleArgs {
    pub fn applied_to(&self, rules: Rules) -> Rules {
        rules.with_options(RuleOptions {
            blocked: self.blocked,
            captures: self.captures,
            men: self.men,
            priority: self.priority,
        })
    }

    pub fn settled(&self) -> Result<Rules, Failure> {
        let rules = self.applied_to(Rules::new(self.rules.unwrap_or(&SLOVAK)));
        if self.disagree_with(&rules) {
            let name = rules.set.name;
            return Err(Failure::Usage(format!(
                "--blocked, --captures, --men and --priority belong to the slovak rules, not the {name} rules"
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
            || self.captures.is_some_and(|given| given != rules.captures)
            || self.men.is_some_and(|men| men != rules.men)
            || self.priority.is_some_and(|given| given != rules.priority)
    }
}

pub fn position(rules: &Rules, text: &str) -> Result<Position, Failure> {
    fen::parse(rules.set, text, Strictness::OwnNames)
        .map_err(|cause| Failure::Refused(format!("bad FEN \"{}\": {cause}", excerpt(text))))
}

impl Start {
    pub fn game(&self) -> Result<Game, Failure> {
        self.game_under(self.rules.settled()?)
    }

    pub fn game_under(&self, rules: Rules) -> Result<Game, Failure> {
        match &self.fen {
            Some(text) => Ok(Game::from_position(rules, position(&rules, text)?)),
            None => Ok(Game::new(rules)),
        }
    }
}

pub fn play_actions(game: &mut Game, actions: &[String]) -> Result<(), Failure> {
    for (number, action) in (1..).zip(actions) {
        game.act(action.as_str()).map_err(|cause| {
            let action = excerpt(action);
            Failure::Refused(format!(
                "action {number}, \"{action}\", is refused: {cause}"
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
        let fixed = RuleArgs {
            blocked: None,
            ..given
        };
        if fixed.disagree_with(&record.game.rules()) {
            let cause = "the game's rules were fixed when it began";
            return Err(Failure::Usage(about(path, cause)));
        }
        if let Some(blocked) = given.blocked {
            record.game.choose_blocked(blocked);
        }
        Ok(record)
    }
}

/// When and where a game was played, by its tags.
#[derive(Default, Serialize)]
pub struct Occasion {
    event: Option<String>,
    date: Option<String>,
    round: Option<String>,
}

impl Occasion {
    pub fn of(record: &Record) -> Self {
        let known = |text: Option<&str>| text.filter(|text| pdn::is_known(text)).map(String::from);
        Self {
            event: known(record.tag("Event").or(record.tag("Dati"))),
            date: known(Some(&record.date)),
            round: known(record.tag("Round")),
        }
    }
}

pub fn warn(path: &Path, warning: impl Display) {
    complain(about(path, format_args!("warning: {warning}")));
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
        let contents = formats::parse(text, &Progress::default())?;
        let name = file.encoding.name();
        match given.encoding {
            None if !file.is_unicode => warn(
                path,
                format!("it is not Unicode, and is read as {name}; --encoding chooses another"),
            ),
            Some(chosen) if chosen != file.encoding => warn(
                path,
                format!("its byte-order mark says {name}, so --encoding is ignored"),
            ),
            _ => {}
        }
        Ok(Self {
            file,
            contents,
            rules,
        })
    }

    pub fn open(path: &Path, rules: RuleArgs, text: TextArgs) -> Result<Self, Failure> {
        Self::read(path, rules.overriding()?, text).map_err(|cause| refused(path, cause))
    }

    /// Says which of the options have no effect on this file. Scripts may pass them, so they are no error.
    pub fn warn_of_unused(&self, path: &Path, given: RuleArgs) {
        let has_options = given.blocked.is_some()
            || given.captures.is_some()
            || given.men.is_some()
            || given.priority.is_some();
        let warning = match &self.contents {
            Contents::Game(reading) if given.disagree_with(&reading.record.game.rules()) => {
                "a .kpr game keeps its own rules and options"
            }
            Contents::Collection(_) if given.rules.is_none() && has_options => {
                "--blocked, --captures, --men and --priority are ignored without --rules slovak"
            }
            _ => return,
        };
        warn(path, warning);
    }

    pub fn count(&self) -> usize {
        self.contents.count()
    }

    pub fn reading(&self, index: usize) -> Reading {
        self.contents.read(index, self.rules)
    }

    /// At least a game's main line, header and result.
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

    /// A game as PDN for another file. One from PDN keeps its own text wherever it can.
    pub fn portable(&self, index: usize) -> String {
        self.contents.portable(index, self.rules)
    }

    /// The index of the game with this number, or of the only one.
    pub fn index(&self, path: &Path, number: Option<u32>) -> Result<usize, Failure> {
        let count = self.count();
        let cause = match number.map(|number| number as usize) {
            Some(number) if number <= count => return Ok(number - 1),
            None if count == 1 => return Ok(0),
            Some(number) => format!("there is no game {number}; the last is game {count}"),
            None => format!("it holds {count} games; choose one with --game"),
        };
        Err(refused(path, cause))
    }

    /// The same game, which must be free of errors.
    pub fn one(&self, path: &Path, number: Option<u32>) -> Result<Record, Failure> {
        let reading = self.reading(self.index(path, number)?);
        for warning in &reading.warnings {
            warn(path, warning);
        }
        match reading.error {
            Some(error) => Err(refused(path, error)),
            None => Ok(reading.record),
        }
    }
}
