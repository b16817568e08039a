//! Asks the window to print the game on the board, or games of the collection.

use super::{Destination, MOST_PRINTED, PrintOrder};
use crate::play::{
    collection::GameSource,
    protocol::{Alert, Request},
    session::Session,
};

pub fn of_board(session: &Session, destination: Destination) -> Request {
    let review = session.review().shown();
    let confirmed = review.filter(|review| !review.is_provisional);
    Request::Print(PrintOrder {
        games: GameSource::Game(session.record().clone().into()),
        findings: confirmed.map_or(Vec::new(), |review| review.findings.clone()),
        destination,
        file: session.document().origin().file.clone(),
    })
}

pub fn of_collection(games: GameSource, destination: Destination) -> Request {
    let file = match &games {
        GameSource::Listed(_, games) if games.len() > MOST_PRINTED => {
            return Request::Alert(Alert::TooManyToPrint);
        }
        GameSource::Listed(listing, _) => listing.path().cloned(),
        _ => None,
    };
    Request::Print(PrintOrder {
        games,
        findings: Vec::new(),
        destination,
        file,
    })
}
