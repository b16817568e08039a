//! What reading a game gives: the game, and what was wrong with it.

use itertools::Itertools;

use crate::{
    formats::limits::Limit,
    game::Record,
    notation::{MoveError, fen::FenError},
    rules::{RuleSet, UnknownValue},
};

/// So many warnings of one kind are kept for a game.
pub const MOST_WARNINGS: usize = 10;

/// One game, as far as it could be read.
#[derive(Clone, Debug)]
pub struct Reading {
    pub record: Record,
    pub error: Option<GameError>,
    pub warnings: Vec<Warning>,
}

impl Reading {
    /// Where several rule sets fit: those, and whether the choice matters to the game.
    pub fn doubt(&self) -> Option<(&[&'static RuleSet], bool)> {
        self.warnings.iter().find_map(|warning| match warning {
            Warning::SeveralRules { fitting, matters } => Some((fitting.as_slice(), *matters)),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, line {line}: {fault}")]
pub struct GameError {
    /// Counted from 1.
    pub game: usize,
    pub line: usize,
    pub fault: Fault,
}

impl GameError {
    /// The game's rules or its start are unknown, so a record of it would be another game.
    pub fn is_before_moves(&self) -> bool {
        !matches!(self.fault, Fault::Move { .. } | Fault::Unclosed)
    }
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
    #[error("{0}")]
    OverLimit(Limit),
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
    #[error("the tags name {stated} rules, which fit no game; it is read under {used} rules")]
    WrongRules {
        stated: &'static str,
        used: &'static str,
    },
    #[error("the FEN has a man on the far row, which is read as a king")]
    Crowned,
    #[error("the board is empty")]
    EmptyBoard,
    #[error("the stated result {0} is not the result on the board")]
    ResultDiffers(String),
    #[error("{}a variation is kept as text from where {fault}", on_line(*.line))]
    Variation {
        /// A `.kpr` file has no lines of move text.
        line: Option<usize>,
        fault: Fault,
    },
}

fn on_line(line: Option<usize>) -> String {
    line.map_or(String::new(), |line| format!("line {line}: "))
}

fn names(sets: &[&RuleSet]) -> String {
    sets.iter().map(|set| set.name).join(", ")
}
