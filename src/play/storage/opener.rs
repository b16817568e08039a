//! From a file or pasted text to a game for the board. Whatever goes wrong on the way, the game on
//! the board stays as it is.

use std::{path::PathBuf, sync::Arc};

use super::{AnalysisLink, IncomingGame};
use crate::{
    formats::{
        self, Fingerprint, Format, Origin, Snapshot,
        pdn::{Reading, Warning},
    },
    game::{Game, NodeId},
    notation::{Strictness, fen},
    play::{
        collection::{Listing, OpenCollection},
        jobs::{Answer, JobKind, Outbox, Work},
        modes::Modes,
        protocol::{Alert, Question, Request},
        session::Session,
    },
    rules::RULE_SETS,
};

/// Returns the game, unless there is something to ask or to tell first.
pub fn receive(
    answer: Answer,
    open_collection: &mut OpenCollection,
    outbox: &mut Outbox,
) -> Option<IncomingGame> {
    match answer {
        Answer::Game { reading, file } => {
            let read_only = !is_saved_as(Format::Kpr, file.as_ref());
            return accept(*reading, origin(file, read_only), None, outbox);
        }
        Answer::Listed {
            reading,
            listing,
            index,
        } => {
            return listed(*reading, listing, index, open_collection, outbox);
        }
        Answer::Recent(snapshot, path) => {
            return Some(IncomingGame {
                backup: Some(path),
                ..(*snapshot).into()
            });
        }
        Answer::Listing(listing) => open_collection.put(listing, None, outbox),
        Answer::FirstGames(listing, text) => {
            let rest = Work::ListText(text, listing.file.clone());
            open_collection.put(listing, Some(rest), outbox);
        }
        Answer::RecentGames(games) => outbox.request(Request::ShowRecent(games)),
        Answer::Unreadable { file, cause } => outbox.alert(Alert::Open { file, cause }),
        _ => {}
    }
    None
}

/// Returns the game that begins from a pasted position, unless the activity takes that itself.
pub fn paste(
    text: String,
    mode: &mut Modes,
    session: &mut Session,
    outbox: &mut Outbox,
) -> Option<IncomingGame> {
    let text = formats::decode(text.into_bytes());
    if text.trim().is_empty() {
        outbox.alert(Alert::NothingToPaste);
        return None;
    }
    let Some(position) = fen::alone_in(&text) else {
        outbox.start(JobKind::Loading, Work::Parse(text));
        return None;
    };
    let rules = session.game().rules();
    match fen::parse(rules.set, position, Strictness::OwnNames) {
        Ok(position) if mode.take_position(position, session) => None,
        Ok(position) => {
            let game = Game::from_position(rules, position);
            Some(session.document.record().with_same_players(game).into())
        }
        Err(refusal) => under_other_rules(position, refusal, session, outbox),
    }
}

/// A game from a pasted position that the present rules refuse, under others that it fits.
fn under_other_rules(
    text: &str,
    refusal: fen::FenError,
    session: &Session,
    outbox: &mut Outbox,
) -> Option<IncomingGame> {
    let incoming = |set| {
        let position = fen::parse(set, text, Strictness::OwnNames).ok()?;
        let game = Game::from_position(session.options.rules(set), position);
        Some(session.document.record().with_same_players(game).into())
    };
    let mut fitting: Vec<_> = RULE_SETS.into_iter().filter_map(incoming).collect();
    match fitting.len() {
        0 => outbox.alert(Alert::PastedPosition(refusal)),
        1 => return fitting.pop(),
        _ => outbox.ask(Question::WhichGame(fitting)),
    }
    None
}

fn listed(
    reading: Reading,
    listing: Arc<Listing>,
    index: usize,
    open_collection: &OpenCollection,
    outbox: &mut Outbox,
) -> Option<IncomingGame> {
    let answered = open_collection.answered_rules(&listing);
    if let Some((fitting, matters)) = reading.doubt() {
        if let Some(set) = answered.filter(|set| fitting.contains(set)) {
            outbox.start(
                JobKind::Loading,
                Work::ReadListed {
                    listing,
                    index,
                    set: Some(set),
                },
            );
            return None;
        }
        if matters {
            outbox.ask(Question::WhichRules {
                fitting: fitting.to_vec(),
                listing,
                index,
            });
            return None;
        }
    }
    let is_one_of_many = listing.games.count() > 1;
    let read_only = is_one_of_many
        || reading.error.is_some()
        || !is_saved_as(Format::Pdn, listing.file.as_ref());
    let has_place = is_one_of_many && reading.error.is_none() && listing.file.is_some();
    let origin = Origin {
        place: has_place.then(|| listing.games.place(index)),
        ..origin(listing.file.clone(), read_only)
    };
    let studied = is_one_of_many.then(|| {
        reading
            .record
            .game
            .id_after(open_collection.first_shown(&listing, index))
    });
    accept(reading, origin, studied, outbox)
}

fn origin(file: Option<(PathBuf, Fingerprint)>, read_only: bool) -> Origin {
    let (file, fingerprint) = file.unzip();
    Origin {
        file,
        read_only,
        fingerprint,
        ..Origin::default()
    }
}

/// Save goes by the name, and must not turn a file into another format.
fn is_saved_as(format: Format, file: Option<&(PathBuf, Fingerprint)>) -> bool {
    file.is_some_and(|(path, _)| Format::for_saving(path) == format)
}

fn accept(
    reading: Reading,
    mut origin: Origin,
    studied: Option<NodeId>,
    outbox: &mut Outbox,
) -> Option<IncomingGame> {
    let Reading {
        record,
        error,
        warnings,
    } = reading;
    let has_moves = record.game.has_begun();
    origin.saved_events = Some(record.game.events());
    let concerns_players = |warning: &Warning| match warning {
        // Words without figures hold no move.
        Warning::Stray { text, .. } => text.contains(|c: char| c.is_ascii_digit() || c == '…'),
        Warning::EmptyBoard => false,
        _ => true,
    };
    let incoming = IncomingGame {
        warning: warnings.into_iter().rfind(concerns_players),
        studied: studied.map(AnalysisLink::At),
        ..Snapshot {
            record,
            origin,
            set_up: None,
        }
        .into()
    };
    match error {
        Some(error) if has_moves => outbox.ask(Question::ShowPart(error, Box::new(incoming))),
        Some(error) => outbox.alert(Alert::Game(error)),
        None => return Some(incoming),
    }
    None
}
