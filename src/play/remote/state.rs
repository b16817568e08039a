//! The feature's state: an invitation, the game on the board, and what its actions do.

use std::{sync::Arc, time::Duration};

use super::{
    ConnectionError, InvitationView, LinkStatus, NetworkCommand, Pairing, RemoteAction, RemoteMsg,
    game::RemoteGame, invitation::Invitation, link::Link, message::PeerState,
    network::NetworkCommands, terms::Terms,
};
use crate::{
    formats::{Proposition, Snapshot, store::Store},
    play::{
        modes::{Context, ModeAction, Modes, game::GameAction},
        protocol::{Action, Availability, only_if},
        session::Session,
        storage::{Autosaver, Replacer},
    },
};

#[derive(Debug)]
pub struct Remote {
    store: Arc<Store>,
    network: NetworkCommands,
    invitation: Option<Invitation>,
    game: Option<RemoteGame>,
}

impl Remote {
    pub fn new(store: Arc<Store>) -> Self {
        Self {
            store,
            network: NetworkCommands::default(),
            invitation: None,
            game: None,
        }
    }

    pub fn take_commands(&mut self) -> Vec<(u64, NetworkCommand)> {
        self.network.take_commands()
    }

    /// The one that is in use, for naming it.
    pub fn server(&self) -> &str {
        let game = self.game.as_ref().filter(|_| self.invitation.is_none());
        self.network
            .address(game.and_then(|game| game.link.first_server()))
    }

    pub fn invitation(&self) -> Option<InvitationView> {
        self.invitation.as_ref().map(Invitation::view)
    }

    pub fn status(&self) -> Option<LinkStatus> {
        self.game.as_ref().map(RemoteGame::status)
    }

    fn peer(&self) -> Option<&PeerState> {
        self.game.as_ref()?.link.peer()
    }

    /// What the other player asks for, and this one has yet to answer.
    pub fn request(&self, session: &Session) -> Option<Proposition> {
        self.game.as_ref()?.request(session)
    }

    /// A draw is answered by the same actions as at home.
    pub fn meaning_of(&self, action: Action, session: &Session) -> Action {
        let answer = match action {
            Action::Mode(ModeAction::Game(GameAction::AcceptDraw)) => RemoteAction::AcceptRequest,
            Action::Mode(ModeAction::Game(GameAction::DeclineDraw)) => RemoteAction::DeclineRequest,
            _ => return action,
        };
        match self.request(session) {
            Some(Proposition::Draw) => answer.into(),
            _ => action,
        }
    }

    pub fn check(&self, action: RemoteAction, modes: &Modes, session: &Session) -> Availability {
        only_if(modes.shows_game() && modes.set_up().is_none())?;
        only_if(match action {
            RemoteAction::AcceptRequest | RemoteAction::DeclineRequest => {
                self.request(session).is_some()
            }
            RemoteAction::ConnectAgain => match self.status() {
                Some(LinkStatus::Stopped(
                    ConnectionError::SecretMissing | ConnectionError::NeverBegun,
                )) => false,
                Some(LinkStatus::Stopped(_)) => true,
                _ => false,
            },
            RemoteAction::PlayHere => session.may_correct().is_err() && self.peer().is_none(),
        })
    }

    pub fn act(&mut self, action: RemoteAction, replacer: &mut Replacer, session: &mut Session) {
        session.begin_input();
        let (request, number) = (self.request(session), self.peer().map(|peer| peer.requests));
        match action {
            RemoteAction::AcceptRequest => session.change_meeting(|meeting| meeting.agree(request)),
            RemoteAction::DeclineRequest => {
                session.change_meeting(|meeting| meeting.decline(number.unwrap_or_default()))
            }
            RemoteAction::ConnectAgain => self.reset_link(),
            RemoteAction::PlayHere => {
                let mut copy = Snapshot::from(session.record().clone());
                copy.local.is_changed = false;
                replacer.replace_with(copy.into());
            }
        }
    }

    fn reset_link(&mut self) {
        (self.game.iter_mut()).for_each(|game| game.link.reset(&mut self.network));
    }

    pub fn handle(&mut self, msg: RemoteMsg, now: Duration) {
        match msg {
            RemoteMsg::Server(server) if self.network.server.as_ref() == Some(&server) => {}
            RemoteMsg::Server(server) => {
                self.network.server = Some(server);
                self.reset_link();
            }
            RemoteMsg::Invite {
                name,
                game,
                allows_help,
                words,
            } => {
                self.leave_invitation();
                let terms = Terms::of(&game, allows_help);
                self.invitation = Some(Invitation::invite(
                    &name,
                    terms,
                    words,
                    now,
                    &mut self.network,
                ));
            }
            RemoteMsg::Join { name, code } => {
                self.leave_invitation();
                self.invitation = Some(Invitation::open(
                    &name,
                    Pairing::Join(code),
                    now,
                    &mut self.network,
                ));
            }
            RemoteMsg::Accept => self.invitation.iter_mut().for_each(Invitation::accept),
            RemoteMsg::Leave => self.leave_invitation(),
            RemoteMsg::Network(number, event) => {
                if let Some(invitation) = self
                    .invitation
                    .as_mut()
                    .filter(|own| own.has_connection(number))
                {
                    invitation.hear(event, now, &mut self.network);
                } else if let Some(game) = self
                    .game
                    .as_mut()
                    .filter(|own| own.link.has_connection(number))
                {
                    game.hear(event, now, &mut self.network);
                }
            }
        }
    }

    fn leave_invitation(&mut self) {
        let connection = self.invitation.take().and_then(Invitation::into_connection);
        (connection.into_iter()).for_each(|(own, _)| own.close(None, &mut self.network));
    }

    pub fn receive(&mut self, replacer: &mut Replacer) {
        self.game.iter_mut().for_each(|game| game.link.receive());
        if let Some(game) = self
            .invitation
            .as_mut()
            .and_then(|own| own.receive(&mut self.network))
        {
            replacer.replace_with(game);
        }
    }

    /// Brings the link into line with the board, and the board with what the other end has said.
    pub fn advance(&mut self, modes: &mut Modes, replacer: &mut Replacer, context: &mut Context) {
        self.follow_board(context);
        if let Some(invitation) = &mut self.invitation {
            invitation.advance(&self.store, context, &mut self.network);
        }
        if let Some(game) = &mut self.game {
            game.advance(modes, replacer, context, &mut self.network);
        }
    }

    fn follow_board(&mut self, context: &mut Context) {
        let meeting = context.session.meeting();
        let id = meeting.map(|meeting| meeting.id);
        if self.game.as_ref().map(|game| game.link.meeting_id) == id {
            return;
        }
        self.leave_game();
        let invitation = self
            .invitation
            .take_if(|own| id.is_some() && own.meeting_id() == id);
        let connection = invitation.and_then(Invitation::into_connection);
        let link =
            meeting.map(|meeting| Link::new(&meeting, connection, &self.store, &mut context.jobs));
        self.game = link.map(|link| RemoteGame::new(link, &context.session));
    }

    fn leave_game(&mut self) {
        (self.game.take().iter_mut()).for_each(|game| game.link.close(None, &mut self.network));
    }

    pub fn send(&mut self, autosaver: &Autosaver, context: &Context) {
        (self.game.iter_mut()).for_each(|game| game.send(autosaver, context, &mut self.network));
    }

    pub fn hang_up(&mut self) {
        self.leave_invitation();
        self.leave_game();
    }

    pub fn next_wake(&self) -> Option<Duration> {
        let invitation = self.invitation.as_ref().and_then(Invitation::next_wake);
        let game = self.game.as_ref().and_then(RemoteGame::next_wake);
        invitation.into_iter().chain(game).min()
    }
}
