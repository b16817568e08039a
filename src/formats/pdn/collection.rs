//! A PDN file, split into games that are read on demand.

use super::{
    Reading,
    infer::Inference,
    split::{Games, split},
    tags,
};
use crate::{
    formats::{
        FileError,
        limits::{LARGEST_FILE, MIB},
    },
    notation::Chart,
    progress::Progress,
    rules::Rules,
};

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
    pub result: String,
}

impl Collection {
    /// `text` has `\n` line ends, as from [`crate::formats::decode`].
    pub fn parse(text: String, progress: &Progress) -> Result<Self, FileError> {
        if text.len() > LARGEST_FILE {
            return Err(FileError::TooLarge {
                limit_mib: LARGEST_FILE / MIB,
            });
        }
        // Some old programs pad the end of a file with zeros; no text has them inside.
        if text.trim_end_matches(['\0', '\x1a', '\n']).contains('\0') {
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

    pub fn summary(&self, index: usize) -> Summary {
        let game = self.games.parsed(index);
        let (set, names) = match self.inference.agreed(&self.games, &game) {
            Some(set) => (set, tags::names(&game, set, Chart::OWN)),
            None => {
                let (replayed, _) = self.inference.replay(&self.games, &game, None);
                (replayed.end().standing().rules.set, replayed.names(&game))
            }
        };
        Summary {
            players: [set.first, set.first.other()].map(|color| names[color].clone()),
            event: game.tag(&["Event", "Dati"]).unwrap_or_default().into(),
            date: game.date(),
            result: game.stated_result().unwrap_or_default().into(),
        }
    }

    /// Replays the game at `index`, under `rules` if given and otherwise under those it fits.
    pub fn read(&self, index: usize, rules: Option<Rules>) -> Reading {
        let game = self.games.parsed(index);
        let (replayed, warning) = self.inference.replay(&self.games, &game, rules);
        replayed.into_reading(&game, index + 1, warning)
    }
}
