//! The open collection together with the search for positions in it.

use super::{ListedGame, OpenCollection, PositionSearch};
use crate::{
    game::Standing,
    play::{
        modes::{Context, Modes},
        protocol::{Action, Availability, Notice, Remark, only_if},
        session::Session,
    },
};

#[derive(Debug, Default)]
pub struct Collections {
    pub open_collection: OpenCollection,
    pub position_search: PositionSearch,
}

impl Collections {
    pub fn check(&self, action: Action, mode: &Modes, session: &Session) -> Availability {
        let has_neighbour = |places| {
            only_if(self.open_collection.has_neighbour(places)).or(Err(Remark::NoOtherGame))
        };
        only_if(self.open_collection.listing().is_some())?;
        match action {
            Action::PreviousGame => has_neighbour(-1),
            Action::NextGame => has_neighbour(1),
            Action::FindPosition => only_if(mode.position(session).is_some()),
            _ => Ok(()),
        }
    }

    /// Returns the game that is to be opened.
    pub fn act(
        &mut self,
        action: Action,
        mode: &Modes,
        context: &mut Context,
    ) -> Option<ListedGame> {
        match action {
            Action::GameList => self.open_collection.show(&mut context.commands),
            Action::PreviousGame => return self.open_collection.choose_neighbour(-1),
            Action::NextGame => return self.open_collection.choose_neighbour(1),
            Action::FindPosition => {
                let (rules, position) = (
                    context.session.game().rules(),
                    mode.position(&context.session)?,
                );
                self.position_search
                    .seek(Standing::judge(rules, position.into()));
            }
            _ => {}
        }
        None
    }

    /// Returns the game that is to be opened.
    pub fn receive(&mut self, context: &mut Context) -> Option<ListedGame> {
        let Context {
            session, commands, ..
        } = context;
        session.notify(self.position_search.receive().err().map(Notice::from));
        self.open_collection.receive(session, commands)
    }

    pub fn advance(&mut self, mode: &Modes, context: &mut Context) {
        let Context {
            session,
            commands,
            jobs,
            ..
        } = context;
        let (collection, search) = (&mut self.open_collection, &mut self.position_search);
        collection.advance();
        let shown = mode.explores(session).then(|| *session.shown_standing());
        if let Some(found) = search.advance(collection.whole_listing(), shown, jobs) {
            if found.hits.is_empty() {
                session.notify(Notice::NotInCollection);
            } else {
                collection.show_hits(found.hits.clone(), commands);
            }
            search.advance(collection.whole_listing(), shown, jobs);
        }
        session.shows_collection_moves &= !search.has_no_index();
    }
}
