//! The games that a person has asked to print.

use std::path::PathBuf;

use crate::{
    engine::review::Finding,
    formats::pdn::{GameError, Reading},
    game::Record,
    play::collection::ListedGames,
};

/// The games of one document. All its pages may have to be in memory at once.
pub const MOST_PRINTED: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Printer,
    Pdf,
}

#[derive(Debug)]
pub struct PrintOrder {
    pub games: PrintedGames,
    pub destination: Destination,
    /// The file that the games are from.
    pub file: Option<PathBuf>,
}

#[derive(Debug)]
pub enum PrintedGames {
    /// With what the review shows of it, which is printed as if it had been written in.
    Board(Box<Record>, Vec<Finding>),
    Listed(ListedGames),
}

/// The games of a file, each as far as it could be read.
#[derive(Debug, Default)]
pub struct Printable {
    pub records: Vec<Record>,
    pub errors: Vec<GameError>,
}

impl FromIterator<Reading> for Printable {
    fn from_iter<I: IntoIterator<Item = Reading>>(readings: I) -> Self {
        let mut all = Self::default();
        for Reading { record, error, .. } in readings {
            if !error.as_ref().is_some_and(GameError::is_before_moves) {
                all.records.push(record);
            }
            all.errors.extend(error);
        }
        all
    }
}
