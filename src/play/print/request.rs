//! Asks the window to print the game on the board, or games of the collection.

use super::{Destination, MOST_PRINTED, PrintOrder, PrintedGames};
use crate::play::{
    collection::ListedGames,
    protocol::{Alert, Request},
    session::Session,
};

pub fn of_board(session: &Session, destination: Destination) -> Request {
    let review = session.review().shown();
    let confirmed = review.filter(|review| !review.is_provisional);
    let findings = confirmed.map_or(Vec::new(), |review| review.findings.clone());
    Request::Print(PrintOrder {
        games: PrintedGames::Board(session.record().clone().into(), findings),
        destination,
        file: session.document().origin().file.clone(),
    })
}

pub fn of_collection(games: ListedGames, destination: Destination) -> Request {
    if games.chosen.len() > MOST_PRINTED {
        return Request::Alert(Alert::TooManyToPrint);
    }
    Request::Print(PrintOrder {
        file: games.listing.path().cloned(),
        games: PrintedGames::Listed(games),
        destination,
    })
}
