//! What stands around the move list: the review's graph and the strip under it.

use super::{Graph, Strip};
use crate::play::{Task, desk::Desk, outbox::Outbox};

pub fn graph(desk: &Desk) -> Option<Graph> {
    let game = desk.game();
    let review = desk.review.shown().cloned()?;
    let mut path = game.tree().path_to_root(desk.cursor.node(game));
    let on_main_line = path.find(|&id| game.is_on_main_line(id));
    Some(Graph {
        review,
        shown: on_main_line.map_or(0, |id| game.tree()[id].depth()),
    })
}

pub fn strip(desk: &Desk, outbox: &Outbox) -> Option<Strip> {
    Some(match outbox.progress() {
        _ if desk.is_mid_move() && !desk.document.is_paused() => Strip::TakeBack,
        // Tables that nobody is waiting for give way to the history buttons while those are in use.
        Some((Task::Tables | Task::FivePieces | Task::ReadingCollection, _))
            if !desk.is_at_present() =>
        {
            Strip::History
        }
        Some((task, fraction)) => Strip::Progress(task, fraction),
        None => Strip::History,
    })
}
