//! The actions that mean the same in a game and on the analysis board.

use super::{CommonAction, Context, TellAction, Transition};
use crate::{
    formats::pdn::Details,
    play::{
        protocol::{Availability, Question, Remark, Request, Topic, require},
        session::{Draft, Session},
    },
    rules::{Color, Illegal},
};

impl CommonAction {
    pub fn check(self, session: &Session) -> Availability {
        match self {
            Self::SetUp => session.may_be_helped(),
            Self::EditDetails => session.may_correct(),
            Self::PlayFromHere => {
                session.may_study()?;
                require(!session.shown_standing().is_over(), Illegal::GameOver)
            }
        }
    }

    pub fn act(self, context: &mut Context) -> Option<Transition> {
        let session = &mut context.session;
        match self {
            Self::SetUp => return Some(Transition::SetUp(session.shown_position())),
            Self::EditDetails => {
                let details = Draft::new(Details::of(session.record()), session.document());
                let is_over = session.game().is_over();
                context
                    .requests
                    .push(Request::EditDetails { details, is_over });
            }
            Self::PlayFromHere => {
                let game = session.game().starting_at(session.shown_node());
                context.requests.ask(Question::PlayFromHere(Box::new(game)));
            }
        }
        None
    }
}

impl TellAction {
    /// `own` is the side whose pieces are "mine" to the person who asks.
    pub fn act(self, own: Color, session: &mut Session) {
        session.say(Remark::Tell(match self {
            Self::TellLastMove => Topic::LastMove,
            Self::TellClocks => Topic::Clocks(session.record().clock.map(|clock| clock.left)),
            Self::TellOwnPieces => Topic::Pieces(own),
            Self::TellOtherPieces => Topic::Pieces(own.other()),
            Self::TellMoves => Topic::Moves,
        }));
    }
}
