//! What can be opened: files, pasted text and recent games, and the collection that is open.

use std::sync::Arc;

use super::{OpenCollection, PositionSearch};
use crate::{
    formats::store::Store,
    game::Standing,
    play::{
        jobs::{Answer, Crash, JobKind, Outbox, Work},
        modes::Modes,
        protocol::{Action, Availability, Notice, Remark, only_if},
        session::Session,
        storage::{IncomingGame, opener},
    },
};

#[derive(Debug)]
pub struct Collections {
    store: Arc<Store>,
    pub open_collection: OpenCollection,
    pub position_search: PositionSearch,
}

impl Collections {
    pub fn new(store: Arc<Store>) -> Self {
        Self {
            store,
            open_collection: OpenCollection::default(),
            position_search: PositionSearch::default(),
        }
    }

    pub fn check(&self, action: Action, mode: &Modes, session: &Session) -> Availability {
        let has_neighbour = |places| {
            only_if(self.open_collection.has_neighbour(places)).or(Err(Remark::NoOtherGame))
        };
        only_if(action == Action::RecentGames || self.open_collection.listing().is_some())?;
        match action {
            Action::PreviousGame => has_neighbour(-1),
            Action::NextGame => has_neighbour(1),
            Action::FindPosition => only_if(mode.position(session).is_some()),
            _ => Ok(()),
        }
    }

    pub fn act(&mut self, action: Action, mode: &Modes, session: &Session, outbox: &mut Outbox) {
        match action {
            Action::RecentGames => {
                outbox.start(JobKind::ListingRecent, Work::ListRecent(self.store.clone()))
            }
            Action::GameList => self.open_collection.show(outbox),
            Action::PreviousGame => self.open_collection.open_neighbour(-1, outbox),
            Action::NextGame => self.open_collection.open_neighbour(1, outbox),
            Action::FindPosition => {
                if let Some(position) = mode.position(session) {
                    let standing = Standing::judge(session.game().rules(), position.into());
                    self.position_search.seek(standing, outbox);
                }
            }
            _ => {}
        }
    }

    /// Returns the game that has been read, if it is ready for the board.
    pub fn receive(
        &mut self,
        task: JobKind,
        result: Result<Answer, Crash>,
        session: &mut Session,
        outbox: &mut Outbox,
    ) -> Option<IncomingGame> {
        match (task, result) {
            (JobKind::Indexing | JobKind::Exploring, result) => {
                if !self.position_search.receive(result) {
                    session.notice = Some(Notice::Crashed(task));
                }
            }
            (JobKind::ReadingCollection, Ok(Answer::Listing(listing))) => {
                self.open_collection.complete(listing, outbox)
            }
            (JobKind::ReadingCollection, Ok(Answer::Game { .. })) => {}
            // Nobody has asked for the file that a restored game came from.
            (JobKind::ReadingCollection, Ok(_)) if self.open_collection.listing().is_none() => {}
            (_, Ok(answer)) => return opener::receive(answer, &mut self.open_collection, outbox),
            (_, Err(_)) => session.notice = Some(Notice::Crashed(task)),
        }
        None
    }

    pub fn settle(&mut self, mode: &Modes, session: &mut Session, outbox: &mut Outbox) {
        let Self {
            open_collection,
            position_search,
            ..
        } = self;
        open_collection.settle(outbox);
        let shown = mode.explores(session).then(|| *session.shown_standing());
        if let Some(found) = position_search.settle(open_collection.whole_listing(), shown, outbox)
        {
            if found.hits.is_empty() {
                session.notice = Some(Notice::NotInCollection);
            } else {
                open_collection.show_hits(found.hits.clone(), outbox);
            }
            position_search.settle(open_collection.whole_listing(), shown, outbox);
        }
        session.shows_collection_moves &= !position_search.has_no_index(outbox);
    }
}
