//! Portable Draughts Notation, as people really write it. `docs/pdn.md` lists what is accepted.
//!
//! Text becomes tokens (`lexer`), tokens become games (`syntax`), a game finds its rule set
//! (`infer`) and goes through the referee (`replay`).

mod command;
mod infer;
mod lexer;
mod replay;
mod result;
mod syntax;
mod writer;

use std::sync::OnceLock;

pub use result::winner;
pub use writer::write;

use super::{FileError, MIB};
use crate::{
    game::Record,
    notation::{MoveError, fen::FenError},
    progress::Progress,
    rules::{RuleSet, Rules, UnknownValue},
};

pub const LARGEST: usize = 256 * MIB;

/// A PDN file, split into games that are read on demand.
pub struct Collection {
    text: String,
    spans: Vec<syntax::Span>,
    /// For games in numbers and for games in letters.
    rankings: [OnceLock<infer::Ranking>; 2],
}

/// What a list of games shows of each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub white: String,
    pub black: String,
    pub event: String,
    pub date: String,
    pub result: String,
}

/// One game, as far as it could be read.
#[derive(Clone, Debug)]
pub struct Reading {
    pub record: Record,
    pub error: Option<GameError>,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, line {line}: {fault}")]
pub struct GameError {
    /// Counted from 1.
    pub game: usize,
    pub line: usize,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("move {number} (ply {ply}), \"{text}\", is refused: {cause}")]
    Move {
        number: usize,
        ply: usize,
        text: String,
        cause: MoveError,
    },
    #[error("the position is wrong: {0}")]
    Position(#[from] FenError),
    #[error("Dáma has no rules for the game type \"{0}\"")]
    GameType(String),
    #[error("an option is wrong: {0}")]
    Option(#[from] UnknownValue),
    #[error("a comment or a variation is never closed")]
    Unclosed,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    #[error("line {line}: stray text \"{text}\" is kept as a comment")]
    Stray { line: usize, text: String },
    #[error("no GameType, and several rule sets fit: {}; --rules chooses", names(.fitting))]
    SeveralRules {
        /// The first is the one that was used.
        fitting: Vec<&'static RuleSet>,
        /// The game is unfinished, or the rule sets disagree on how it stands.
        matters: bool,
    },
    #[error("no GameType, and unlike the rest of the file it fits only {0} rules")]
    OtherRules(&'static str),
    #[error("the FEN has a man on the far row, which is read as a king")]
    Crowned,
    #[error("the board is empty")]
    EmptyBoard,
    #[error("the stated result {0} is not the result on the board")]
    ResultDiffers(String),
}

fn names(sets: &[&RuleSet]) -> String {
    sets.iter()
        .map(|set| set.name)
        .collect::<Vec<_>>()
        .join(", ")
}

impl Collection {
    /// `text` has `\n` line ends, as from [`super::decode`].
    pub fn parse(text: String, progress: &Progress) -> Result<Self, FileError> {
        if text.len() > LARGEST {
            return Err(FileError::TooLarge {
                limit_mib: LARGEST / MIB,
            });
        }
        // Some old programs pad the end of a file with zeros; no text has them inside.
        if text.trim_end_matches(['\0', '\x1a', '\n']).contains('\0') {
            return Err(FileError::Foreign);
        }
        let spans = syntax::split(&text, progress)?;
        if spans.is_empty() {
            return Err(FileError::Foreign);
        }
        Ok(Self {
            text,
            spans,
            rankings: Default::default(),
        })
    }

    /// At least one.
    pub fn count(&self) -> usize {
        self.spans.len()
    }

    fn parsed(&self, index: usize) -> syntax::Parsed<'_> {
        syntax::parse(&self.text, &self.spans[index])
    }

    pub fn summary(&self, index: usize) -> Summary {
        let game = self.parsed(index);
        let [white, black] = game.names();
        let event = game.tag(&["Event", "Dati"]).unwrap_or_default().into();
        let result = game.stated_result().unwrap_or_default().into();
        Summary {
            white,
            black,
            event,
            date: game.date(),
            result,
        }
    }

    /// Replays the game at `index`, under `rules` if given and otherwise under those it fits.
    pub fn read(&self, index: usize, rules: Option<Rules>) -> Reading {
        let game = self.parsed(index);
        let (replayed, warning) = self.replay_under_best_rules(&game, rules);
        replayed.into_reading(&game, index + 1, warning)
    }
}
