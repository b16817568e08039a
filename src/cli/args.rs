//! The command line of `dama-cli`.

use std::path::PathBuf;

use clap::{
    Args, Parser, Subcommand, ValueHint,
    builder::{PossibleValuesParser, TypedValueParser},
    value_parser,
};
use encoding_rs::Encoding;
use strum::VariantNames;

use crate::rules::{Blocked, Captures, Color, Men, Priority, RULE_SETS, RuleSet};

/// The referee of Dáma, without a window.
#[derive(Parser)]
#[command(name = "dama-cli", version)]
#[command(after_help = "Exit status: 0 done, 1 a move or a file was refused, 2 wrong usage.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play the actions and print the state
    Play(Play),
    /// Count the move tree, with one thread and no hash table
    Perft {
        /// Turns to count
        #[arg(value_parser = value_parser!(u8).range(..=64))]
        depth: u8,
        #[command(flatten)]
        start: Start,
    },
    /// Replay every game in .kpr and PDN files
    Check {
        #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        rules: RuleArgs,
        #[command(flatten)]
        text: TextArgs,
    },
    /// List the games that a player played, or that reach a position
    Find(Find),
    /// Convert between .kpr and PDN, by the extension of OUT
    Convert {
        #[command(flatten)]
        source: Source,
        #[arg(value_name = "OUT", value_hint = ValueHint::FilePath)]
        output: PathBuf,
        /// Add the games to the PDN file OUT, whose own games stay as they are
        #[arg(long)]
        append: bool,
    },
    /// Give the exact values of small endings
    Solve {
        /// Positions; with none, one a line is read from standard input
        #[arg(id = "fens", value_name = "FEN")]
        fens: Vec<String>,
        #[command(flatten)]
        start: Start,
    },
    /// Give the practice partner's turn after the actions
    Best(Best),
    /// Give the best lines after the actions
    Analyse(Analyse),
    /// Find the mistakes in a game
    Review(Review),
    /// List the built-in puzzles
    Puzzles(RuleArgs),
    /// Be an engine for version 2 of the Hub protocol, on standard input and output
    Hub,
    /// Print the completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args, Clone, Copy)]
pub struct RuleArgs {
    /// The rule set [default: slovak, or the file's own]
    #[arg(long, value_name = "NAME", value_parser =
        PossibleValuesParser::new(RULE_SETS.map(|set| set.name)).try_map(|name| RuleSet::named(&name)))]
    pub rules: Option<&'static RuleSet>,
    /// Slovak rules: what happens to a side that cannot move [default: draw]
    #[arg(long, value_parser = PossibleValuesParser::new(Blocked::VARIANTS).try_map(|s| s.parse::<Blocked>()))]
    pub blocked: Option<Blocked>,
    /// Slovak rules: whether a missed capture is huffed or refused [default: huffing]
    #[arg(long, value_parser =
        PossibleValuesParser::new(Captures::VARIANTS).try_map(|s| s.parse::<Captures>()))]
    pub captures: Option<Captures>,
    /// Slovak rules: men a side [default: 8]
    #[arg(long, value_parser = PossibleValuesParser::new(Men::VARIANTS).try_map(|s| s.parse::<Men>()))]
    pub men: Option<Men>,
    /// Slovak rules: whether a king has to capture before any man [default: none]
    #[arg(long, value_parser =
        PossibleValuesParser::new(Priority::VARIANTS).try_map(|s| s.parse::<Priority>()))]
    pub priority: Option<Priority>,
}

#[derive(Args, Clone, Copy)]
pub struct TextArgs {
    /// The encoding of the file, such as windows-1250 [default: UTF-8, or else a guess]
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
}

fn color() -> impl TypedValueParser<Value = Color> {
    PossibleValuesParser::new(Color::BOTH.map(Color::name)).map(|name| {
        if name == Color::White.name() {
            Color::White
        } else {
            Color::Black
        }
    })
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or("no encoding has this label")
}

#[derive(Args)]
pub struct Start {
    #[command(flatten)]
    pub rules: RuleArgs,
    /// The position to start from, such as W:WKa1,c3:Bd4,h8
    #[arg(long)]
    pub fen: Option<String>,
}

/// A game and what is played in it.
#[derive(Args)]
pub struct Line {
    /// Go on from the game in this file
    #[arg(long, value_name = "FILE", conflicts_with = "fen", value_hint = ValueHint::FilePath)]
    pub open: Option<PathBuf>,
    /// Which game of the opened file, counted from 1
    #[arg(long, value_name = "N", requires = "open", value_parser = value_parser!(u32).range(1..))]
    pub game: Option<u32>,
    #[command(flatten)]
    pub text: TextArgs,
    #[command(flatten)]
    pub start: Start,
    /// A move (c3-d4, c3xe5xg7, 32-28), huff:SQUARE, draw or resign
    #[arg(value_name = "ACTION")]
    pub actions: Vec<String>,
}

#[derive(Args)]
pub struct Find {
    /// The files, and then any actions that lead to the position
    #[arg(required = true, value_name = "FILE|ACTION", value_hint = ValueHint::FilePath)]
    pub words: Vec<PathBuf>,
    /// A part of either name. Case and accents are ignored
    #[arg(long, value_name = "TEXT")]
    pub player: Option<String>,
    /// The side that this player had
    #[arg(long, requires = "player", value_parser = color())]
    pub color: Option<Color>,
    /// Also write the matching games to this file, as PDN
    #[arg(long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub text: TextArgs,
    #[command(flatten)]
    pub start: Start,
}

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    pub line: Line,
    /// Save the game: as PDN if the name ends in .pdn, otherwise as .kpr
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub save: Option<PathBuf>,
}

#[derive(Args)]
pub struct Effort {
    /// Milliseconds to think [default: 1000, unless --nodes is given]
    #[arg(long, value_name = "MS")]
    pub time: Option<u64>,
    /// Positions to look at
    #[arg(long, value_name = "N")]
    pub nodes: Option<u64>,
    /// Threads to search with. With more than one, no answer is sure to repeat
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    pub threads: u16,
}

#[derive(Args)]
pub struct Analyse {
    #[command(flatten)]
    pub effort: Effort,
    /// How many lines to give, each with another first turn
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    pub lines: u16,
    #[command(flatten)]
    pub line: Line,
}

#[derive(Args)]
pub struct Best {
    /// From 1, for a small child, to 5
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u8).range(1..=5))]
    pub level: u8,
    #[command(flatten)]
    pub effort: Effort,
    /// With --nodes, makes the answer repeat
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub line: Line,
}

#[derive(Args)]
pub struct Review {
    #[command(flatten)]
    pub source: Source,
    /// Only this side's mistakes
    #[arg(long, value_parser = color())]
    pub side: Option<Color>,
    /// Also write the game, or all the games of a collection, with the findings in it
    #[arg(long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    pub save: Option<PathBuf>,
}

#[derive(Args)]
pub struct Source {
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    /// Which game of the file, counted from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub game: Option<u32>,
    #[command(flatten)]
    pub text: TextArgs,
    #[command(flatten)]
    pub rules: RuleArgs,
}
