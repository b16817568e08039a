//! The last file of several games: its list, the place in that, and going from game to game.

use std::{path::Path, sync::Arc};

use super::{
    Bookmark, ListGames, ListedGame, Listing, Marks, Query, RereadGames, SavedCollection,
    TextSource,
};
use crate::{
    formats::{Origin, pdn::Hit},
    play::{
        jobs::{JobSlot, Jobs},
        protocol::{Alert, Notice, Request, Requests},
        session::Session,
    },
    rules::RuleSet,
};

/// So many games before a deleted one are tried as the bookmark. Each try reads the whole list.
const NEAR: usize = 20;

#[derive(Debug, Default)]
pub struct OpenCollection {
    listing: Option<Arc<Listing>>,
    /// The listing has only the first games. A job is making the whole one.
    is_provisional: bool,
    /// The bookmarked game is to be opened once that job has ended.
    opens_next: bool,
    bookmark: Bookmark,
    /// The games that the bookmark's query gives.
    listed: Vec<usize>,
    /// For each game, whether the query's filter lets it through, if it has one.
    filter: Option<Arc<[bool]>>,
    marks: Arc<Marks>,
    /// The place among the listed games of the bookmarked one.
    place: Option<usize>,
    /// The user's answer to which rules the file has.
    rules: Option<&'static RuleSet>,
    reading: JobSlot<Result<Option<Listing>, Alert>>,
    rereading: JobSlot<Option<Listing>>,
}

impl OpenCollection {
    pub fn listing(&self) -> Option<&Arc<Listing>> {
        self.listing.as_ref()
    }

    pub fn whole_listing(&self) -> Option<&Arc<Listing>> {
        self.listing().filter(|_| !self.is_provisional)
    }

    /// How far the reading of its other games has come.
    pub fn progress(&self) -> Option<f64> {
        self.reading.fraction()
    }

    pub fn filter(&self) -> Option<&Arc<[bool]>> {
        self.filter.as_ref()
    }

    pub fn marks(&self) -> &Arc<Marks> {
        &self.marks
    }

    pub fn set_marks(&mut self, marks: Marks) {
        self.marks = marks.into();
    }

    pub fn bookmarked(&self) -> Option<usize> {
        self.bookmark.game
    }

    pub fn is_current(&self, listing: &Arc<Listing>) -> bool {
        self.listing().is_some_and(|own| Arc::ptr_eq(own, listing))
    }

    /// The file has been saved or opened again since this listing was made.
    pub fn has_replaced(&self, listing: &Arc<Listing>) -> bool {
        self.holds(listing) && !self.is_current(listing)
    }

    /// Takes a file that has just been opened. If these are only its first games, `whole` is its text.
    pub fn replace(&mut self, listing: Arc<Listing>, whole: Option<String>, jobs: &mut Jobs) {
        *self = Self::default();
        if let Some(text) = whole {
            self.list_all(TextSource::Text(text, listing.file.clone()), jobs);
        }
        self.listing = Some(listing);
        self.set_bookmark(Bookmark::default());
    }

    fn list_all(&mut self, source: TextSource, jobs: &mut Jobs) {
        self.is_provisional = true;
        self.reading.start(ListGames(source), jobs);
    }

    pub fn reread(&mut self, jobs: &mut Jobs) {
        if let Some(listing) = self
            .whole_listing()
            .filter(|own| own.file.is_some())
            .cloned()
        {
            self.rereading.start(RereadGames(listing), jobs);
        }
    }

    /// A save lists the file itself, and must find the listing that it began with.
    pub fn stop_rereading(&mut self) {
        self.rereading.cancel();
    }

    pub fn holds_file(&self, path: &Path) -> bool {
        self.listing()
            .and_then(|listing| listing.path())
            .is_some_and(|own| own == path)
    }

    /// Takes the collection as it has been written. It was open under the path `known_as`, if at all.
    pub fn follow_saving(&mut self, known_as: &Path, saved: &SavedCollection) {
        let (old, new) = (
            self.listing.clone().filter(|_| self.holds_file(known_as)),
            &saved.listing,
        );
        let (Some(old), Some(new)) = (old, new) else {
            *self = Self::default();
            self.listing = new.clone();
            return self.set_bookmark(Bookmark {
                game: saved.added.clone().last(),
                ..Bookmark::default()
            });
        };
        let follow = |index: usize| {
            let place = (index < old.games.count()).then(|| old.games.place(index))?;
            let edited = saved
                .edited
                .iter()
                .find(|game| game.former_place == Some(place));
            let place = edited.map_or_else(|| new.locate(place), |game| game.snapshot.origin.place);
            Some(place?.index)
        };
        let mut bookmark = self.bookmark.clone();
        // After a game that has gone, the list goes on with the one that followed it.
        bookmark.game =
            (bookmark.game).and_then(|game| (0..=game).rev().take(NEAR).find_map(follow));
        let has_moved = old.games.count() + saved.added.len() != new.games.count();
        bookmark.query.position.take_if(|_| has_moved);
        self.reading.cancel();
        (self.listing, self.is_provisional, self.marks) =
            (Some(new.clone()), false, Arc::default());
        self.set_bookmark(bookmark);
    }

    /// For a game that has come onto the board from elsewhere than the list.
    pub fn return_to(&mut self, origin: &Origin, jobs: &mut Jobs) {
        let (Some(path), Some(place)) = (&origin.file, origin.place) else {
            return;
        };
        if self.holds_file(path) {
            let found = self.listing().and_then(|listing| listing.locate(place));
            return self.go_to(found.unwrap_or(place).index);
        }
        *self = Self::default();
        self.bookmark.game = Some(place.index);
        self.list_all(TextSource::File(path.clone(), origin.encoding), jobs);
    }

    pub fn go_to(&mut self, game: usize) {
        self.bookmark.game = Some(game);
        self.place = self.listed.iter().position(|&listed| listed == game);
    }

    /// The game that has waited for the whole listing, once that is there.
    pub fn take_waiting_game(&mut self) -> Option<ListedGame> {
        self.opens_next.then(|| self.bookmarked_game())?
    }

    pub fn receive(&mut self, session: &mut Session, requests: &mut Requests) {
        if let Some(Ok(Some(listing))) = self.rereading.take_answer()
            && let Some(path) = listing.path().cloned()
        {
            let written = SavedCollection {
                listing: Some(listing.into()),
                edited: Vec::new(),
                added: 0..0,
            };
            self.bookmark.query.position = None;
            self.follow_saving(&path, &written);
        }
        match self.reading.take_answer() {
            Some(Ok(Ok(Some(listing)))) => {
                (self.listing, self.is_provisional) = (Some(listing.into()), false);
                self.set_bookmark(self.bookmark.clone());
            }
            // Nobody has asked for the file that a restored game came from.
            Some(Ok(Err(_))) if self.listing.is_none() => {}
            Some(Ok(Err(alert))) => requests.alert(alert),
            Some(Err(crash)) => session.notify(Notice::from(crash)),
            Some(Ok(Ok(None))) | None => {}
        }
    }

    /// A listing that will never be right, because its job has failed or been cancelled, is dropped.
    pub fn advance(&mut self) {
        if self.is_provisional && !self.reading.is_running() {
            *self = Self::default();
        }
    }

    pub fn show(&self, requests: &mut Requests) {
        requests.push(Request::ShowGames(self.bookmark.clone()));
    }

    /// Lists the games that reach a position, with the filter and the order that were chosen.
    pub fn show_hits(&mut self, hits: Arc<[Hit]>, requests: &mut Requests) {
        let query = Query {
            position: Some(hits),
            ..self.bookmark.query.clone()
        };
        self.set_bookmark(Bookmark {
            query,
            ..self.bookmark
        });
        self.show(requests);
    }

    fn set_bookmark(&mut self, bookmark: Bookmark) {
        let Some(listing) = self.listing.clone() else {
            return self.bookmark = bookmark;
        };
        self.listed = listing.matching(&bookmark.query, &self.marks);
        self.filter = bookmark.query.filter().map(|filter| {
            let mut passes = vec![false; listing.games.count()];
            let games = listing.matching(&filter, &self.marks);
            games.into_iter().for_each(|game| passes[game] = true);
            passes.into()
        });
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

    /// The next place in the list, or with -1 the previous one. Deleted games are passed over.
    fn neighbour(&self, places: isize) -> Option<usize> {
        let (mut listed, last) = (self.listed.iter(), self.bookmark.game);
        let first = match self.place {
            Some(place) => place.checked_add_signed(places),
            // The last game is not among the listed ones, so the file's order decides.
            None if places > 0 => listed.position(|&game| Some(game) > last),
            None => listed.rposition(|&game| Some(game) < last),
        };
        std::iter::successors(first, |place| place.checked_add_signed(places))
            .take_while(|&place| place < self.listed.len())
            .find(|&place| !self.marks.is_deleted(self.listed[place]))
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

    /// With a provisional listing there is none yet, and `take_waiting_game` has it later.
    pub fn bookmarked_game(&mut self) -> Option<ListedGame> {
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
