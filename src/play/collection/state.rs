//! The open collection together with the search for positions in it.

use super::{CollectionAction, ListedGame, OpenCollection, PositionSearch};
use crate::{
    game::Standing,
    play::{
        modes::{Context, Modes, analysis::AnalysisAction},
        protocol::{Availability, Notice, Remark, only_if, require},
        session::Session,
    },
};

#[derive(Debug, Default)]
pub struct Collections {
    pub open_collection: OpenCollection,
    pub position_search: PositionSearch,
}

impl Collections {
    pub fn check(
        &self,
        action: CollectionAction,
        modes: &Modes,
        session: &Session,
    ) -> Availability {
        let collection = &self.open_collection;
        only_if(collection.listing().is_some())?;
        match action {
            CollectionAction::GameList => Ok(()),
            _ if !modes.shows_game() => Err(Remark::None),
            CollectionAction::PreviousGame => {
                require(collection.has_neighbour(-1), Remark::NoOtherGame)
            }
            CollectionAction::NextGame => require(collection.has_neighbour(1), Remark::NoOtherGame),
            CollectionAction::FindPosition => only_if(modes.position(session).is_some()),
        }
    }

    /// Returns the game that is to be opened.
    pub fn act(
        &mut self,
        action: CollectionAction,
        modes: &Modes,
        context: &mut Context,
    ) -> Option<ListedGame> {
        match action {
            CollectionAction::GameList => self.open_collection.show(&mut context.requests),
            CollectionAction::PreviousGame => return self.open_collection.choose_neighbour(-1),
            CollectionAction::NextGame => return self.open_collection.choose_neighbour(1),
            CollectionAction::FindPosition => {
                let rules = context.session.game().rules();
                let position = modes.position(&context.session)?;
                self.position_search
                    .seek(Standing::judge(rules, position.into()));
            }
        }
        None
    }

    /// Returns the game that is to be opened.
    pub fn receive(&mut self, context: &mut Context) -> Option<ListedGame> {
        let session = &mut context.session;
        session.notify(self.position_search.receive().err().map(Notice::from));
        self.open_collection.receive(session, &mut context.requests)
    }

    pub fn advance(&mut self, modes: &Modes, context: &mut Context) {
        let is_shown = modes.shows_collection_moves(context);
        let session = &mut context.session;
        let (collection, search) = (&mut self.open_collection, &mut self.position_search);
        collection.advance();
        let shown = is_shown.then(|| *session.shown_standing());
        if let Some(found) = search.advance(collection.whole_listing(), shown, &mut context.jobs) {
            if found.hits.is_empty() {
                session.notify(Notice::NotInCollection);
            } else {
                collection.show_hits(found.hits.clone(), &mut context.requests);
            }
            search.advance(collection.whole_listing(), shown, &mut context.jobs);
        }
        if search.has_no_index() {
            context.switches.turn_off(AnalysisAction::CollectionMoves);
        }
    }
}
