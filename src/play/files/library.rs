//! What can be opened: files, pasted text and recent games, and the collection that is open.

use std::sync::Arc;

use super::{Incoming, explorer::Explorer, opener, shelf::Shelf};
use crate::{
    formats::store::Store,
    game::Standing,
    play::{
        Action, Answer, Crash, Notice, Remark, Task, Work,
        activity::Activity,
        desk::Desk,
        outbox::Outbox,
        remark::{Availability, only_if},
    },
};

#[derive(Debug)]
pub struct Library {
    store: Arc<Store>,
    pub shelf: Shelf,
    pub explorer: Explorer,
}

impl Library {
    pub fn new(store: Arc<Store>) -> Self {
        Self {
            store,
            shelf: Shelf::default(),
            explorer: Explorer::default(),
        }
    }

    pub fn check(&self, action: Action, activity: &Activity, desk: &Desk) -> Availability {
        let has_neighbour =
            |places| only_if(self.shelf.has_neighbour(places)).or(Err(Remark::NoOtherGame));
        only_if(action == Action::RecentGames || self.shelf.listing().is_some())?;
        match action {
            Action::PreviousGame => has_neighbour(-1),
            Action::NextGame => has_neighbour(1),
            Action::FindPosition => only_if(activity.position(desk).is_some()),
            _ => Ok(()),
        }
    }

    pub fn act(&mut self, action: Action, activity: &Activity, desk: &Desk, outbox: &mut Outbox) {
        match action {
            Action::RecentGames => {
                outbox.start(Task::ListingRecent, Work::ListRecent(self.store.clone()))
            }
            Action::GameList => self.shelf.show(outbox),
            Action::PreviousGame => self.shelf.open_neighbour(-1, outbox),
            Action::NextGame => self.shelf.open_neighbour(1, outbox),
            Action::FindPosition => {
                if let Some(position) = activity.position(desk) {
                    let standing = Standing::judge(desk.game().rules(), position.into());
                    self.explorer.seek(standing, outbox);
                }
            }
            _ => {}
        }
    }

    /// Returns the game that has been read, if it is ready for the board.
    pub fn receive(
        &mut self,
        task: Task,
        result: Result<Answer, Crash>,
        desk: &mut Desk,
        outbox: &mut Outbox,
    ) -> Option<Incoming> {
        match (task, result) {
            (Task::Indexing | Task::Exploring, result) => {
                if !self.explorer.receive(result) {
                    desk.notice = Some(Notice::Crashed(task));
                }
            }
            (Task::ReadingCollection, Ok(Answer::Listing(listing))) => {
                self.shelf.complete(listing, outbox)
            }
            (Task::ReadingCollection, Ok(Answer::Game { .. })) => {}
            // Nobody has asked for the file that a restored game came from.
            (Task::ReadingCollection, Ok(_)) if self.shelf.listing().is_none() => {}
            (_, Ok(answer)) => return opener::receive(answer, &mut self.shelf, outbox),
            (_, Err(_)) => desk.notice = Some(Notice::Crashed(task)),
        }
        None
    }

    pub fn settle(&mut self, activity: &Activity, desk: &mut Desk, outbox: &mut Outbox) {
        let Self {
            shelf, explorer, ..
        } = self;
        shelf.settle(outbox);
        let shown = activity.explores(desk).then(|| *desk.shown_standing());
        if let Some(found) = explorer.settle(shelf.whole_listing(), shown, outbox) {
            if found.hits.is_empty() {
                desk.notice = Some(Notice::NotInCollection);
            } else {
                shelf.show_hits(found.hits.clone(), outbox);
            }
            explorer.settle(shelf.whole_listing(), shown, outbox);
        }
        desk.shows_collection_moves &= !explorer.has_no_index(outbox);
    }
}
