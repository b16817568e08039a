//! What stands around the move list: the review's graph and the bar under it.

use super::{BottomBar, Graph};
use crate::play::{
    jobs::{JobKind, JobPolicy, Jobs},
    session::Session,
};

pub fn graph(session: &Session) -> Option<Graph> {
    let game = session.game();
    let review = session.review().shown().cloned()?;
    let mut path = game.tree().path_to_root(session.cursor().node(game));
    let on_main_line = path.find(|&id| game.is_on_main_line(id));
    Some(Graph {
        review,
        shown: on_main_line.map_or(0, |id| game.tree()[id].depth()),
    })
}

pub fn bottom_bar(session: &Session, jobs: &Jobs) -> Option<BottomBar> {
    Some(match jobs.progress() {
        _ if session.is_mid_move() && !session.document().is_paused() => BottomBar::TakeBack,
        // Tables that nobody is waiting for give way to the history buttons while those are in use.
        Some((
            JobKind::LoadingTables | JobKind::BuildingTables | JobKind::ReadingCollection,
            _,
        )) if !session.is_at_present() => BottomBar::History,
        Some((kind, fraction)) => match kind.policy() {
            JobPolicy::ShowProgress(label) => BottomBar::Progress(label, fraction),
            _ => BottomBar::History,
        },
        None => BottomBar::History,
    })
}
