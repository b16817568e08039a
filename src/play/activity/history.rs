//! Undo and Redo in a match: of moves, and of the edits between them.

use crate::{
    game::Node,
    play::{
        Effect, Remark,
        cursor::Cursor,
        desk::Desk,
        edits::Way,
        outbox::Outbox,
        remark::{Availability, only_if},
    },
    rules::Color,
};

pub fn can_undo(desk: &Desk) -> Availability {
    if desk.input.is_mid_move() || desk.document.has_edit(Way::Back) || undo_target(desk).is_some()
    {
        return Ok(());
    }
    let is_allowed = Color::BOTH.into_iter().any(|color| may_undo(color, desk));
    Err(if is_allowed || !desk.game().has_begun() {
        Remark::NothingToUndo
    } else {
        Remark::HelpIsOff
    })
}

pub fn can_redo(desk: &Desk) -> Availability {
    only_if(desk.game().undone().is_some() || desk.document.has_edit(Way::Forward))
        .or(Err(Remark::NothingToRedo))
}

pub fn undo(desk: &mut Desk, outbox: &mut Outbox) {
    if desk.input.is_mid_move() {
        desk.return_to_present(outbox);
        desk.remark = Remark::TakenBack;
    } else if desk.document.has_edit(Way::Back) {
        desk.retrace_edit(Way::Back, outbox);
    } else if let Some(events) = undo_target(desk) {
        desk.document.undo_to(events);
        start_afresh(desk, outbox);
        desk.remark = Remark::Undone;
    }
}

pub fn redo(desk: &mut Desk, outbox: &mut Outbox) {
    if desk.document.has_edit(Way::Forward) {
        return desk.retrace_edit(Way::Forward, outbox);
    }
    // With no Undo to return from, it goes on to the person's turn, as Undo goes back to it.
    let is_exact = !desk.game().redo_stops().is_empty();
    desk.document.redo();
    while !is_exact && desk.game().undone().is_some() && is_computers_turn(desk) {
        desk.document.redo();
    }
    start_afresh(desk, outbox);
    desk.replay(desk.game().present(), outbox);
}

fn start_afresh(desk: &mut Desk, outbox: &mut Outbox) {
    desk.begin_turn();
    desk.cursor = Cursor::Present;
    outbox.animate([Effect::Cut]);
}

fn is_computers_turn(desk: &Desk) -> bool {
    !desk.game().is_over() && desk.seat(desk.game().turn()).is_computer()
}

/// Going back through a recorded game is no help to anyone, so any person may.
fn may_undo(color: Color, desk: &Desk) -> bool {
    let (seat, game) = (desk.seat(color), desk.game());
    seat.helps().undo || !seat.is_computer() && game.events() <= game.recorded()
}

/// The length of the log after Undo. It goes back to the turn of a player who may undo: undoing
/// only the computer's move would just make it play again.
fn undo_target(desk: &Desk) -> Option<usize> {
    let game = desk.game();
    let is_allowed = |node: &&Node| may_undo(node.standing().turn(), desk);
    let before_the_end = || {
        game.undo_points()
            .next()
            .filter(|_| game.is_over() && desk.options.helps.undo)
    };
    game.undo_points()
        .find(is_allowed)
        .or_else(before_the_end)
        .map(Node::depth)
}
