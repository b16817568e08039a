//! The last file of several games: its list, the place in that, and going from game to game.

use std::{path::Path, sync::Arc};

use super::{Bookmark, Listing, Query};
use crate::{
    formats::pdn::Hit,
    play::{
        jobs::{JobKind, Outbox, Work},
        protocol::Request,
    },
    rules::RuleSet,
};

#[derive(Debug, Default)]
pub struct OpenCollection {
    listing: Option<Arc<Listing>>,
    /// The listing has only the first games, or is from before a Save. A job is making the right one.
    is_provisional: bool,
    /// The bookmarked game is to be opened once that job has ended.
    opens_next: bool,
    bookmark: Bookmark,
    /// The games that the bookmark's query gives.
    listed: Vec<usize>,
    /// The place among them of the bookmarked one.
    place: Option<usize>,
    /// The user's answer to which rules the file has.
    rules: Option<&'static RuleSet>,
}

impl OpenCollection {
    pub fn listing(&self) -> Option<&Arc<Listing>> {
        self.listing.as_ref()
    }

    pub fn whole_listing(&self) -> Option<&Arc<Listing>> {
        self.listing().filter(|_| !self.is_provisional)
    }

    /// Takes a file that has just been opened. `rest` makes its whole listing, if this is not that.
    pub fn put(&mut self, listing: Arc<Listing>, rest: Option<Work>, outbox: &mut Outbox) {
        *self = Self {
            listing: Some(listing),
            ..Self::default()
        };
        outbox.stop(JobKind::ReadingCollection);
        rest.into_iter()
            .for_each(|work| self.list_all(work, outbox));
        self.show(outbox);
    }

    fn list_all(&mut self, work: Work, outbox: &mut Outbox) {
        self.is_provisional = true;
        outbox.start(JobKind::ReadingCollection, work);
    }

    fn holds_file(&self, path: &Path) -> bool {
        self.listing()
            .and_then(|listing| listing.path())
            .is_some_and(|own| own == path)
    }

    /// Reads the file again if it is the one that has been written.
    pub fn follow_saving(&mut self, path: &Path, outbox: &mut Outbox) {
        if self.holds_file(path) {
            self.list_all(Work::ListFile(path.into()), outbox);
        }
    }

    /// For a game that comes back from the autosave or the recent games without its collection.
    pub fn return_to(&mut self, path: &Path, game: usize, outbox: &mut Outbox) {
        if !self.holds_file(path) {
            *self = Self::default();
            self.bookmark.game = Some(game);
            self.list_all(Work::ListFile(path.into()), outbox);
        }
    }

    pub fn complete(&mut self, listing: Arc<Listing>, outbox: &mut Outbox) {
        (self.listing, self.is_provisional) = (Some(listing), false);
        self.set_bookmark(self.bookmark.clone());
        if std::mem::take(&mut self.opens_next) {
            self.open_bookmarked(outbox);
        }
    }

    /// A listing that will never be right, because its job has failed or been cancelled, is dropped.
    pub fn settle(&mut self, outbox: &Outbox) {
        if self.is_provisional && !outbox.is_running(JobKind::ReadingCollection) {
            *self = Self::default();
        }
    }

    pub fn show(&self, outbox: &mut Outbox) {
        if let Some(listing) = &self.listing {
            outbox.request(Request::ShowGames(listing.clone(), self.bookmark.clone()));
        }
    }

    /// Lists the games that reach a position, in the order that was chosen.
    pub fn show_hits(&mut self, hits: Arc<[Hit]>, outbox: &mut Outbox) {
        let query = Query {
            position: Some(hits),
            order: self.bookmark.query.order,
            ..Query::default()
        };
        self.set_bookmark(Bookmark {
            query,
            ..self.bookmark
        });
        self.show(outbox);
    }

    fn set_bookmark(&mut self, bookmark: Bookmark) {
        self.listed = self
            .listing()
            .map(|listing| listing.matching(&bookmark.query))
            .unwrap_or_default();
        self.place = self
            .listed
            .iter()
            .position(|&game| Some(game) == bookmark.game);
        self.bookmark = bookmark;
    }

    fn holds(&self, listing: &Listing) -> bool {
        self.listing().is_some_and(|own| {
            std::ptr::eq(&**own, listing) || own.path().is_some() && own.path() == listing.path()
        })
    }

    pub fn leave(
        &mut self,
        listing: Arc<Listing>,
        bookmark: Bookmark,
        opens_game: bool,
        outbox: &mut Outbox,
    ) {
        match bookmark.game.filter(|_| opens_game) {
            _ if self.holds(&listing) => {
                self.set_bookmark(bookmark);
                if opens_game {
                    self.open_bookmarked(outbox);
                }
            }
            Some(index) => self.open(listing, index, None, outbox),
            None => {}
        }
    }

    fn neighbour(&self, places: isize) -> Option<usize> {
        let place = match self.place {
            Some(place) => place.checked_add_signed(places),
            // The last game is not among the listed ones, so the file's order decides.
            None if places > 0 => self
                .listed
                .iter()
                .position(|&game| Some(game) > self.bookmark.game),
            None => self
                .listed
                .iter()
                .rposition(|&game| Some(game) < self.bookmark.game),
        };
        place.filter(|&place| place < self.listed.len())
    }

    pub fn has_neighbour(&self, places: isize) -> bool {
        self.neighbour(places).is_some()
    }

    /// Opens the game so many rows on in the list, as that was last filtered and sorted.
    pub fn open_neighbour(&mut self, places: isize, outbox: &mut Outbox) {
        if let Some(place) = self.neighbour(places) {
            (self.place, self.bookmark.game) = (Some(place), Some(self.listed[place]));
            self.open_bookmarked(outbox);
        }
    }

    fn open_bookmarked(&mut self, outbox: &mut Outbox) {
        self.opens_next = self.is_provisional;
        if let (Some(listing), Some(index)) = (self.whole_listing().cloned(), self.bookmark.game)
            && index < listing.games.count()
        {
            self.open(listing, index, None, outbox);
        }
    }

    /// Something else has come onto the board, which a game chosen before that must not replace.
    pub fn forget_choice(&mut self) {
        self.opens_next = false;
    }

    pub fn open(
        &mut self,
        listing: Arc<Listing>,
        index: usize,
        set: Option<&'static RuleSet>,
        outbox: &mut Outbox,
    ) {
        if self.holds(&listing) {
            self.rules = set.or(self.rules);
        }
        outbox.start(
            JobKind::Loading,
            Work::ReadListed {
                listing,
                index,
                set,
            },
        );
    }

    pub fn answered_rules(&self, listing: &Listing) -> Option<&'static RuleSet> {
        self.rules.filter(|_| self.holds(listing))
    }

    /// After how many events a game opens: at the position that was searched for, or at its start.
    pub fn first_shown(&self, listing: &Listing, index: usize) -> usize {
        let hits = self
            .bookmark
            .query
            .position
            .as_deref()
            .filter(|_| self.holds(listing));
        let hit = hits
            .unwrap_or_default()
            .iter()
            .find(|hit| hit.game == index);
        hit.map_or(0, |hit| hit.events)
    }
}
