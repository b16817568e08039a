//! A PDN file, split into games that are read on demand.

use std::ops::Range;

use super::{
    Reading,
    infer::Inference,
    result,
    split::{Games, split},
    tags,
};
use crate::{
    formats::{
        FileError, Place,
        limits::{LARGEST_FILE, MIB},
    },
    game::{GameResult, Record},
    notation::Chart,
    progress::Progress,
    rules::Rules,
};

/// Some old programs pad the end of a file with these.
const PADDING: [char; 2] = ['\0', '\x1a'];

pub struct Collection {
    games: Games,
    inference: Inference,
}

/// What a list of games shows of each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The one who starts comes first, as in the result.
    pub players: [String; 2],
    pub event: String,
    pub date: String,
    pub written_result: String,

    pub result: Option<GameResult>,
}

impl Collection {
    /// `text` has `\n` line ends, as from [`crate::formats::decode`].
    pub fn parse(text: String, progress: &Progress) -> Result<Self, FileError> {
        if text.len() > LARGEST_FILE {
            return Err(FileError::TooLarge {
                limit_mib: LARGEST_FILE / MIB,
            });
        }
        if text.trim_end_matches(is_blank).contains('\0') {
            return Err(FileError::Foreign);
        }
        let games = split(text, progress)?;
        if games.count() == 0 {
            return Err(FileError::Foreign);
        }
        Ok(Self {
            games,
            inference: Inference::default(),
        })
    }

    /// At least one.
    pub fn count(&self) -> usize {
        self.games.count()
    }

    /// The game's text, as the file has it.
    pub fn source(&self, index: usize) -> &str {
        self.games.source(index)
    }

    pub(in crate::formats) fn text(&self) -> &str {
        self.games.text()
    }

    /// Where the game lies in the text, without the blanks around it.
    pub(in crate::formats) fn span(&self, index: usize) -> Range<usize> {
        let source = self.source(index);
        let start = self.games.range(index).end - source.trim_start().len();
        start..start + source.trim_start().trim_end_matches(is_blank).len()
    }

    /// Where the text ends before any padding, and whether a line ends there.
    pub(in crate::formats) fn end(&self) -> (usize, bool) {
        let words = self.text().trim_end_matches(is_blank).len();
        let end = self.text()[words..]
            .find(PADDING)
            .map_or(self.text().len(), |blanks| words + blanks);
        (end, self.text()[..end].ends_with('\n'))
    }

    pub fn place(&self, index: usize) -> Place {
        Place::of(index, &self.text()[self.span(index)])
    }

    /// For the beginning of a file, whose last game may be cut short. Several must be left.
    pub(in crate::formats) fn without_last(mut self) -> Option<Self> {
        self.games.drop_last();
        (self.count() > 1).then_some(self)
    }

    /// Only the main line, the names and the result, which is quicker than [`Self::read`].
    pub fn skim(&self, index: usize, rules: Option<Rules>) -> Record {
        let game = self.games.parsed(index);
        let (replayed, _) = self.inference.replay(&self.games, &game, rules);
        replayed.into_bare_record(&game)
    }

    pub fn summary(&self, index: usize) -> Summary {
        let game = self.games.parsed(index);
        let (set, names) = match self.inference.agreed(&self.games, &game) {
            Some(set) => (set, tags::names(&game, set, Chart::OWN)),
            None => {
                let (replayed, _) = self.inference.replay(&self.games, &game, None);
                (replayed.end().standing().rules.set, replayed.names(&game))
            }
        };
        let stated = game.stated_result().unwrap_or_default();
        let result = result::parse(set, stated);
        Summary {
            players: [set.first, set.first.other()].map(|color| names[color].clone()),
            event: game.tag(&["Event", "Dati"]).unwrap_or_default().into(),
            date: game.date(),
            written_result: match result {
                // As the board and the PDN writer have it.
                Some(result) if result::is_plain(stated) => result::standard(set, result).into(),
                _ => stated.into(),
            },
            result,
        }
    }

    /// Replays the game at `index`, under `rules` if given and otherwise under those it fits.
    pub fn read(&self, index: usize, rules: Option<Rules>) -> Reading {
        let game = self.games.parsed(index);
        let (replayed, warning) = self.inference.replay(&self.games, &game, rules);
        replayed.into_reading(&game, index + 1, warning)
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || PADDING.contains(&c)
}
