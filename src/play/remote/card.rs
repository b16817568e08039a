//! Adds the connection, and the other player's request, to whatever a mode shows.

use super::{LinkStatus, Remote, RemoteAction};
use crate::formats::Proposition;
use crate::play::{
    modes::game::GameAction,
    protocol::Remark,
    session::{MoveInput, Session},
    view::{Heading, Sentence, View},
};

impl Remote {
    pub fn show(&self, view: &mut View, session: &Session) {
        let Some(far) = session.meeting().map(|meeting| meeting.side().other()) else {
            return;
        };
        view.link = self.status().map(|status| (far, status));
        let is_stopped = matches!(view.link, Some((_, LinkStatus::Stopped(_))));
        // A player with a piece in hand is answering by playing on.
        let request = self
            .request(session)
            .filter(|_| *session.input() == MoveInput::Idle);
        let actions = &mut view.actions;
        actions.put_on_card(RemoteAction::ConnectAgain, true);
        actions.put_on_card(RemoteAction::PlayHere, is_stopped);
        actions.put_on_card(GameAction::AcceptDraw, false);
        actions.put_on_card(GameAction::DeclineDraw, false);
        if let Some(request) = request {
            actions.clear_card();
            actions.put_on_card(RemoteAction::AcceptRequest, true);
            actions.put_on_card(RemoteAction::DeclineRequest, true);
            (view.heading, view.prompt) = (Heading::Request(far, request), None);
            if matches!(session.remark(), Remark::None | Remark::Undone) {
                let is_answered = request == Proposition::TakeBack(session.game().turn());
                view.message = Vec::from_iter(is_answered.then_some(Sentence::ReplyGoesToo));
                view.message.push(Sentence::DoYouAgree);
            }
        }
    }
}
