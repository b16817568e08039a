//! Undo and Redo in a game: of moves, and of the edits between them.

use crate::{
    formats::Proposition,
    game::Node,
    play::{
        protocol::{Availability, Remark, require},
        session::{Document, Session, UndoDirection},
    },
    rules::{Color, Illegal},
};

pub fn can_undo(session: &Session) -> Availability {
    // It would take back a move that is not on the board.
    let is_looking_back = !session.is_at_present() && !session.game().is_record();
    require(
        !is_looking_back || session.document().has_edit(UndoDirection::Back),
        Remark::ReturnFirst,
    )?;
    if session.input().is_mid_move()
        || session.document().has_edit(UndoDirection::Back)
        || undo_target(session).is_some()
    {
        return Ok(());
    }
    if let Some(meeting) = session.meeting() {
        require(!session.game().is_over(), Illegal::GameOver)?;
        require(session.options().helps.undo, Remark::HelpIsOff)?;
        let last_turn = session.game().before_last_turn_of(meeting.side());
        return require(last_turn.is_some(), Remark::NothingToUndo).and(session.may_ask());
    }
    let is_allowed = Color::BOTH
        .into_iter()
        .any(|color| may_undo(color, session));
    let is_all_studied = session.document().studied_events() >= session.game().events();
    Err(
        if is_allowed || is_all_studied || !session.game().has_begun() {
            Remark::NothingToUndo
        } else {
            Remark::HelpIsOff
        },
    )
}

pub fn can_redo(session: &Session) -> Availability {
    let has_edit = session.document().has_edit(UndoDirection::Forward);
    let has_move = session.game().undone().is_some() && session.meeting().is_none();
    require(has_edit || has_move, Remark::NothingToRedo)
}

pub fn undo(session: &mut Session) {
    if session.input().is_mid_move() {
        session.return_to_present();
        session.say(Remark::TakenBack);
    } else if session.document().has_edit(UndoDirection::Back) {
        session.undo_or_redo_edit(UndoDirection::Back);
    } else if let Some(meeting) = session.meeting() {
        session.ask(Proposition::TakeBack(meeting.side()));
    } else if let Some(events) = undo_target(session) {
        session.move_present(|document| document.undo_to(events));
        session.say(Remark::Undone);
    }
}

pub fn redo(session: &mut Session) {
    if session.document().has_edit(UndoDirection::Forward) {
        return session.undo_or_redo_edit(UndoDirection::Forward);
    }
    // With no Undo to return from, it goes on to the person's turn, as Undo goes back to it.
    let is_exact = !session.game().redo_stops().is_empty();
    session.move_present(Document::redo);
    while !is_exact && session.game().undone().is_some() && is_turn_elsewhere(session) {
        session.move_present(Document::redo);
    }

    session.replay(session.game().present());
}

fn is_turn_elsewhere(session: &Session) -> bool {
    !session.game().is_over() && !session.seat(session.game().turn()).is_local()
}

/// Going back through a recorded game is no help to anyone, so any person may.
fn may_undo(color: Color, session: &Session) -> bool {
    let (seat, game) = (session.seat(color), session.game());
    seat.helps().undo || seat.is_local() && game.events() <= game.recorded()
}

/// The length of the log after Undo. It goes back to the turn of a player who may undo: undoing
/// only the computer's move would just make it play again.
fn undo_target(session: &Session) -> Option<usize> {
    let game = session.game();
    let is_allowed = |node: &&Node| may_undo(node.standing().turn(), session);
    let before_the_end = || {
        game.undo_points()
            .next()
            .filter(|_| game.is_over() && session.options().helps.undo)
    };
    game.undo_points()
        .find(is_allowed)
        .or_else(before_the_end)
        .map(Node::depth)
        .filter(|&events| {
            events >= session.document().studied_events() && session.meeting().is_none()
        })
}
