//! Compares this end's record with the other end's state, and referees what is new in that.
//!
//! Only the side to move ever changes the record, so the two can never go different ways.

use std::time::Duration;

use itertools::Itertools;

use super::{
    ProtocolError,
    encoding::{actions, event, fingerprint, milliseconds},
    message::{Entry, PeerState, plain_name},
};
use crate::{
    formats::{Meeting, Proposition},
    game::{Event, Game, Record},
    rules::Color,
};

/// One end can be ahead by a huff and one more event.
const LAST: usize = 2;

#[derive(Debug, PartialEq)]
pub enum Comparison {
    /// It has yet to hear of something that was done here.
    Behind,
    Level,
    Ahead {
        /// The length of the log after a take-back.
        back_to: Option<usize>,
        /// Each with the time that its player then had left.
        events: Vec<(Event, Option<Duration>)>,
    },
    InNextRound,
}

pub fn state_of(record: &Record, meeting: &Meeting) -> PeerState {
    let (game, mut actions) = (&record.game, actions(&record.game));
    let first = actions.len().saturating_sub(LAST);
    let entry = |(action, place): (String, usize)| {
        let (writer, times) = (writer(game, place), game.node_after(place + 1).times);
        let left_ms = times.map(|times| milliseconds(times[writer]));
        Entry { action, left_ms }
    };
    PeerState {
        name: plain_name(&record.names[meeting.side()]),
        round: meeting.round,
        take_backs: meeting.take_backs,
        back_to: meeting.back_to,
        events: game.events(),
        last: actions.drain(first..).zip(first..).map(entry).collect(),
        earlier: fingerprint(&actions),
        left_ms: own_time(record, meeting),
        requests: meeting.requests,
        declined: meeting.declined,
        asks: meeting.asks,
        agrees: meeting.agrees,
        resigns: meeting.resigns,
    }
}

pub fn own_time(record: &Record, meeting: &Meeting) -> Option<u64> {
    (record.clock).map(|clock| milliseconds(clock.left[meeting.side()]))
}

pub fn compare(
    record: &Record,
    meeting: &Meeting,
    peer: &PeerState,
) -> Result<Comparison, ProtocolError> {
    let consents_to_rematch = meeting.consents().contains(&Proposition::PlayAgain);
    match i64::from(peer.round) - i64::from(meeting.round) {
        0 => {}
        -1 => return Ok(Comparison::Behind),
        1 if consents_to_rematch => {
            let next = compare(&rematch(record), &meeting.next_round(), peer);
            return next
                .map(|_| Comparison::InNextRound)
                .map_err(|_| ProtocolError::OtherGame);
        }
        _ => return Err(ProtocolError::OtherGame),
    }
    match i64::from(peer.take_backs) - i64::from(meeting.take_backs) {
        0 => compare_logs(record, meeting, peer),
        -1 => Ok(Comparison::Behind),
        1 if record.game.turn() != meeting.side() => after_take_back(record, meeting, peer),
        _ => Err(ProtocolError::ChangedPast),
    }
}

pub fn rematch(record: &Record) -> Record {
    record.rematch(record.game.first_rules())
}

/// Whether a player may ask for this now.
pub fn is_possible(proposition: Proposition, asker: Color, game: &Game) -> bool {
    match proposition {
        Proposition::Draw => {
            asker == game.turn() && game.standing().draw_available() && game.claim().is_none()
        }
        Proposition::TakeBack(side) => {
            side == asker && game.before_last_turn_of(side).is_some() && !game.is_over()
        }
        Proposition::PlayAgain => game.is_over(),
    }
}

fn after_take_back(
    record: &Record,
    meeting: &Meeting,
    peer: &PeerState,
) -> Result<Comparison, ProtocolError> {
    let target = |proposition| match proposition {
        Proposition::TakeBack(side) => record.game.before_last_turn_of(side),
        _ => None,
    };
    let mut without_consents = *meeting;
    without_consents.forget_consents();
    let mut agreed = meeting.consents().filter_map(target);
    let back_to =
        (agreed.find(|&events| Some(events) == peer.back_to)).ok_or(ProtocolError::ChangedPast)?;
    let mut earlier = record.clone();
    earlier.game.undo_to(back_to, None);
    let events = match compare_logs(&earlier, &without_consents, peer)? {
        Comparison::Level => Vec::new(),
        Comparison::Ahead { events, .. } => events,
        Comparison::Behind | Comparison::InNextRound => return Err(ProtocolError::ChangedPast),
    };
    let back_to = Some(back_to);
    Ok(Comparison::Ahead { back_to, events })
}

fn compare_logs(
    record: &Record,
    meeting: &Meeting,
    peer: &PeerState,
) -> Result<Comparison, ProtocolError> {
    let (mut game, own) = (record.game.clone(), actions(&record.game));
    let first = (peer.events.checked_sub(peer.last.len())).ok_or(ProtocolError::Malformed)?;
    let (earlier, later) = own
        .split_at_checked(first)
        .ok_or(ProtocolError::ChangedPast)?;
    let is_same = (later.iter().zip(&peer.last)).all(|(own, entry)| *own == entry.action);
    let has_all_its_own =
        (peer.events..own.len()).all(|place| writer(&game, place) == meeting.side());
    if fingerprint(earlier) != peer.earlier || !is_same || !has_all_its_own {
        return Err(ProtocolError::ChangedPast);
    } else if peer.events <= own.len() {
        return Ok(if peer.events < own.len() {
            Comparison::Behind
        } else {
            Comparison::Level
        });
    }
    let mut events = Vec::new();
    for Entry { action, left_ms } in &peer.last[later.len()..] {
        if game.turn() == meeting.side() {
            return Err(ProtocolError::OutOfTurn);
        }
        let event = event(action, &game).ok_or(ProtocolError::IllegalMove)?;
        let is_allowed = match event {
            Event::Agreement => {
                events.is_empty() && meeting.consents().contains(&Proposition::Draw)
            }
            Event::Resignation(loser) => loser != meeting.side() || meeting.resigns,
            Event::OutOfTime => record.clock.is_some(),
            _ => true,
        };
        // Another spelling of the same move would not fit the next fingerprint.
        let is_played = is_allowed && game.apply(event.clone()).is_ok();
        if !is_played || actions(&game).last() != Some(action) {
            return Err(ProtocolError::IllegalMove);
        }
        events.push((event, left_ms.map(Duration::from_millis)));
    }
    Ok(Comparison::Ahead {
        back_to: None,
        events,
    })
}

/// The side whose end has written the event at this place of the log.
fn writer(game: &Game, place: usize) -> Color {
    game.node_after(place).standing().turn()
}
