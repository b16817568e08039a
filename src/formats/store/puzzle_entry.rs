//! A puzzle as files and `dama-cli puzzles` write it.

use serde::{Deserialize, Serialize};

use crate::rules::{Blocked, Captures};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PuzzleEntry {
    pub id: String,
    pub rules: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub options: Option<SlovakOptions>,
    pub fen: String,
    pub before: Vec<String>,
    pub solution: Vec<String>,
    pub goal: Goal,
    pub theme: Option<Theme>,
    /// Only a proved puzzle has one.
    pub grade: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SlovakOptions {
    pub blocked: Blocked,
    pub captures: Captures,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// The solver's lead in pieces grows, and the next turn cannot win it back.
    Gain,
    Win,
    Draw,
    /// The best turn. No built-in puzzle asks for that.
    Best,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    Chain,
    Sacrifice,
    Huff,
    /// A quiet move, after which a piece cannot be saved.
    Threat,
    Breakthrough,
    AvoidHuff,
    TrapKing,
    SaveDraw,
}
