//! Carries out on the board what the other end has said, and what both have agreed on.

use std::time::Duration;

use itertools::Itertools;

use super::{
    ProtocolError,
    message::PeerState,
    sync::{self, Comparison},
};
use crate::{
    formats::{Meeting, Proposition},
    game::Event,
    play::{
        modes::{AnyMode, Context, Modes},
        protocol::{Notice, PeerNews, Remark, Request},
        session::{Name, Session},
    },
};

/// Returns whether the next game is to begin.
pub fn follow(
    peer: &PeerState,
    modes: &mut Modes,
    context: &mut Context,
) -> Result<bool, ProtocolError> {
    let Some(meeting) = context.session.meeting() else {
        return Ok(false);
    };
    match sync::compare(context.session.record(), &meeting, peer)? {
        Comparison::InNextRound => return Ok(true),
        Comparison::Ahead { back_to, events } => {
            modes.leave_mistake(context);
            let is_watched = matches!(modes.current(), AnyMode::Game(_));
            let session = &mut context.session;
            back_to
                .into_iter()
                .for_each(|events| take_back(events, session));
            for (event, left) in events {
                let mover = session.game().turn();
                session
                    .play_for_opponent(event, is_watched)
                    .map_err(|_| ProtocolError::IllegalMove)?;
                session.document_mut().stamp_time(mover, left);
            }
            // Playing on is a no.
            if let Some(asked @ Proposition::TakeBack(_)) = meeting.asks
                && back_to.is_none()
                && !session.game().is_over()
            {
                session.notify(Notice::Declined(asked));
            }
            match session.game() {
                game if game.is_over() => notify(PeerNews::GameOver, context),
                game if game.turn() == meeting.side() => notify(PeerNews::YourMove, context),
                _ => {}
            }
        }
        Comparison::Behind | Comparison::Level => {}
    }
    let session = &mut context.session;
    let Some(meeting) = session
        .meeting()
        .filter(|meeting| meeting.round == peer.round)
    else {
        return Ok(false);
    };
    if let Some(declined) = meeting.asks.filter(|_| peer.declined >= meeting.requests) {
        session.change_meeting(Meeting::withdraw_request);
        session.notify(Notice::Declined(declined));
    }
    let was_over = session.game().is_over();
    let begins_next = write_down(peer, modes, session);
    if session.game().is_over() && !was_over {
        notify(PeerNews::GameOver, context);
    }
    Ok(begins_next)
}

/// Does what falls to the side to move. Returns whether that is to begin the next game.
fn write_down(peer: &PeerState, modes: &Modes, session: &mut Session) -> bool {
    let Some(meeting) = session
        .meeting()
        .filter(|own| own.side() == session.game().turn())
    else {
        return false;
    };
    let theirs = || {
        request(peer, &meeting, session)
            .into_iter()
            .chain(peer.agrees)
    };
    let is_agreed = |own: &Proposition| is_level(peer, &meeting, session) && theirs().contains(own);
    let ending = match meeting.consents().find(is_agreed) {
        Some(Proposition::PlayAgain) => return true,
        _ if session.game().is_over() => return false,
        _ if meeting.resigns => Event::Resignation(meeting.side()),
        _ if peer.resigns => Event::Resignation(meeting.side().other()),
        Some(Proposition::Draw) => Event::Agreement,
        Some(Proposition::TakeBack(side)) => {
            let target = session.game().before_last_turn_of(side);
            target
                .into_iter()
                .for_each(|events| take_back(events, session));
            return false;
        }
        None => return false,
    };
    let is_watched = matches!(modes.current(), AnyMode::Game(_));
    if is_watched {
        session.return_to_present();
    }
    if let Err(cause) = session.play_for_opponent(ending, is_watched) {
        session.say(cause);
    }
    false
}

pub fn notify(event: PeerNews, context: &mut Context) {
    if let Some(meeting) = context.session.meeting() {
        let name = Name::of(meeting.side().other(), context.session.record());
        context.requests.push(Request::Notify(name, event));
    }
}

fn take_back(events: usize, session: &mut Session) {
    session.move_present(|document| document.undo_to(events));
    session.change_meeting(|meeting| meeting.take_back_to(events));
    session.say(Remark::Undone);
}

/// Both ends have the same game, if [`follow`] has found no fault.
pub fn is_level(peer: &PeerState, meeting: &Meeting, session: &Session) -> bool {
    let own = (meeting.round, meeting.take_backs, session.game().events());
    (peer.round, peer.take_backs, peer.events) == own
}

/// What the other player asks for, unless that has been declined.
pub fn request(peer: &PeerState, meeting: &Meeting, session: &Session) -> Option<Proposition> {
    let stands = is_level(peer, meeting, session) && peer.requests > meeting.declined;
    let asker = meeting.side().other();
    (peer.asks).filter(|&asks| stands && sync::is_possible(asks, asker, session.game()))
}

/// The other side's clock runs here only as an estimate.
pub fn correct_clock(peer: &PeerState, session: &mut Session) {
    let is_thinking =
        |own: &Meeting| own.side() != session.game().turn() && is_level(peer, own, session);
    if let (Some(_), Some(left)) = (session.meeting().filter(is_thinking), peer.left_ms) {
        session
            .document_mut()
            .set_running_clock(Duration::from_millis(left));
    }
}
