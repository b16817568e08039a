//! The last file of several games: its list, the place in that, and going from game to game.

use std::{path::Path, sync::Arc};

use encoding_rs::Encoding;

use super::{Bookmark, ListGames, ListedGame, Listing, Query, TextSource};
use crate::{
    formats::{Origin, pdn::Hit},
    play::{
        jobs::{JobSlot, Jobs},
        protocol::{Alert, Notice, Request, Requests},
        session::Session,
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
    reading: JobSlot<Result<Option<Listing>, Alert>>,
}

impl OpenCollection {
    pub fn listing(&self) -> Option<&Arc<Listing>> {
        self.listing.as_ref()
    }

    pub fn whole_listing(&self) -> Option<&Arc<Listing>> {
        self.listing().filter(|_| !self.is_provisional)
    }

    /// With how far the reading of its other games has come.
    pub fn listing_with_progress(&self) -> Option<(Arc<Listing>, Option<f64>)> {
        Some((self.listing.clone()?, self.reading.fraction()))
    }

    /// Takes a file that has just been opened. If these are only its first games, `whole` is its text.
    pub fn replace(&mut self, listing: Arc<Listing>, whole: Option<String>, jobs: &mut Jobs) {
        *self = Self::default();
        if let Some(text) = whole {
            self.list_all(TextSource::Text(text, listing.file.clone()), jobs);
        }
        self.listing = Some(listing);
    }

    fn list_all(&mut self, source: TextSource, jobs: &mut Jobs) {
        self.is_provisional = true;
        self.reading.start(ListGames(source), jobs);
    }

    fn holds_file(&self, path: &Path) -> bool {
        self.listing()
            .and_then(|listing| listing.path())
            .is_some_and(|own| own == path)
    }

    /// The encoding in which this file was read, if it is the open one and is not Unicode.
    pub fn encoding_of(&self, path: &Path) -> Option<&'static Encoding> {
        self.listing()
            .filter(|_| self.holds_file(path))?
            .assumed_encoding()
    }

    /// Reads the file again if it is the one that has been written.
    pub fn follow_saving(&mut self, path: &Path, jobs: &mut Jobs) {
        if self.holds_file(path) {
            self.list_all(TextSource::File(path.into(), self.encoding_of(path)), jobs);
        }
    }

    /// For a game that comes back from the autosave or the recent games without its collection.
    pub fn return_to(&mut self, origin: &Origin, jobs: &mut Jobs) {
        if let (Some(path), Some(place)) = (&origin.file, origin.place)
            && !self.holds_file(path)
        {
            *self = Self::default();
            self.bookmark.game = Some(place.index);
            self.list_all(TextSource::File(path.clone(), origin.encoding), jobs);
        }
    }

    /// Returns the game that has waited for the whole listing.
    pub fn receive(
        &mut self,
        session: &mut Session,
        requests: &mut Requests,
    ) -> Option<ListedGame> {
        match self.reading.take_answer()? {
            Ok(Ok(Some(listing))) => {
                (self.listing, self.is_provisional) = (Some(listing.into()), false);
                self.set_bookmark(self.bookmark.clone());
                return std::mem::take(&mut self.opens_next).then(|| self.bookmarked_game())?;
            }
            // Nobody has asked for the file that a restored game came from.
            Ok(Err(_)) if self.listing.is_none() => {}
            Ok(Err(alert)) => requests.alert(alert),
            Ok(Ok(None)) => {}
            Err(crash) => session.notify(Notice::from(crash)),
        }
        None
    }

    /// A listing that will never be right, because its job has failed or been cancelled, is dropped.
    pub fn advance(&mut self) {
        if self.is_provisional && !self.reading.is_running() {
            *self = Self::default();
        }
    }

    pub fn show(&self, requests: &mut Requests) {
        if let Some(listing) = &self.listing {
            requests.push(Request::ShowGames(listing.clone(), self.bookmark.clone()));
        }
    }

    /// Lists the games that reach a position, in the order that was chosen.
    pub fn show_hits(&mut self, hits: Arc<[Hit]>, requests: &mut Requests) {
        let query = Query {
            position: Some(hits),
            order: self.bookmark.query.order,
            ..Query::default()
        };
        self.set_bookmark(Bookmark {
            query,
            ..self.bookmark
        });
        self.show(requests);
    }

    fn set_bookmark(&mut self, bookmark: Bookmark) {
        let matching = |listing: &Arc<Listing>| listing.matching(&bookmark.query);
        self.listed = self.listing().map(matching).unwrap_or_default();
        let is_bookmarked = |&game: &usize| Some(game) == bookmark.game;
        self.place = self.listed.iter().position(is_bookmarked);
        self.bookmark = bookmark;
    }

    fn holds(&self, listing: &Listing) -> bool {
        self.listing().is_some_and(|own| {
            std::ptr::eq(&**own, listing) || own.path().is_some() && own.path() == listing.path()
        })
    }

    /// Takes note that the list has closed, and returns the game that was chosen in it.
    pub fn leave(
        &mut self,
        listing: Arc<Listing>,
        bookmark: Bookmark,
        opens_game: bool,
    ) -> Option<ListedGame> {
        if self.holds(&listing) {
            self.set_bookmark(bookmark);
            return opens_game.then(|| self.bookmarked_game())?;
        }
        let index = bookmark.game.filter(|_| opens_game)?;
        Some(ListedGame {
            listing,
            index,
            set: None,
        })
    }

    fn neighbour(&self, places: isize) -> Option<usize> {
        let (mut listed, last) = (self.listed.iter(), self.bookmark.game);
        let place = match self.place {
            Some(place) => place.checked_add_signed(places),
            // The last game is not among the listed ones, so the file's order decides.
            None if places > 0 => listed.position(|&game| Some(game) > last),
            None => listed.rposition(|&game| Some(game) < last),
        };
        place.filter(|&place| place < self.listed.len())
    }

    pub fn has_neighbour(&self, places: isize) -> bool {
        self.neighbour(places).is_some()
    }

    /// The game so many rows on in the list, as that was last filtered and sorted.
    pub fn choose_neighbour(&mut self, places: isize) -> Option<ListedGame> {
        let place = self.neighbour(places)?;
        (self.place, self.bookmark.game) = (Some(place), Some(self.listed[place]));
        self.bookmarked_game()
    }

    /// With a provisional listing there is none yet, and `receive` returns it later.
    fn bookmarked_game(&mut self) -> Option<ListedGame> {
        self.opens_next = self.is_provisional;
        let (listing, index) = (self.whole_listing()?.clone(), self.bookmark.game?);
        (index < listing.games.count()).then_some(ListedGame {
            listing,
            index,
            set: None,
        })
    }

    /// Something else has come onto the board, which a game chosen before that must not replace.
    pub fn forget_choice(&mut self) {
        self.opens_next = false;
    }

    /// The rules that the user has chosen for one game are tried for the others.
    pub fn remember_rules(&mut self, game: &ListedGame) {
        if self.holds(&game.listing) {
            self.rules = game.set.or(self.rules);
        }
    }

    pub fn answered_rules(&self, listing: &Listing) -> Option<&'static RuleSet> {
        self.rules.filter(|_| self.holds(listing))
    }

    /// After how many events a game opens: at the position that was searched for, or at its start.
    pub fn first_shown(&self, listing: &Listing, index: usize) -> usize {
        let hits = self.bookmark.query.position.as_deref().unwrap_or_default();
        let hit = hits.iter().find(|hit| hit.game == index);
        hit.filter(|_| self.holds(listing))
            .map_or(0, |hit| hit.events)
    }
}
