//! The feature's state: an invitation, the link of the game on the board, and what its actions do.

use std::{sync::Arc, time::Duration};

use super::{
    InvitationView, LinkStatus, NetworkCommand, Pairing, RemoteAction, RemoteMsg, Trouble,
    exchange,
    invitation::{Invitation, first_snapshot},
    link::Link,
    message::State,
    network::Network,
    sync,
    terms::Terms,
};
use crate::{
    formats::{Proposition, Snapshot, store::Store},
    play::{
        modes::{AnyMode, Context, ModeAction, Modes, game::GameAction},
        protocol::{Action, Availability, PeerNews, Request, Sound, only_if},
        session::{ContentVersion, MoveInput, PresentVersion, Session},
        storage::{Replacer, Storage},
    },
};

/// So long after a game the two stay connected, for Play Again.
const LINGER: Duration = Duration::from_secs(15 * 60);

#[derive(Debug)]
pub struct Remote {
    store: Arc<Store>,
    network: Network,
    invitation: Option<Invitation>,
    link: Option<Link>,
    /// By this, another game on the board is noticed.
    game: Option<ContentVersion>,
    /// This end's state as the autosave holds it. Nothing is sent that a crash could take back.
    stored: Option<State>,
    /// The running clock as it stood when the other end was last heard.
    clock_when_heard: Option<(PresentVersion, Duration)>,
    linger_until: Option<Duration>,
    /// The last round that has been sent to the board in this connection.
    begun_round: Option<u32>,
    /// The number of the last request that the player has been told of.
    announced_request: Option<u32>,
}

impl Remote {
    pub fn new(store: Arc<Store>) -> Self {
        Self {
            store,
            network: Network::default(),
            invitation: None,
            link: None,
            game: None,
            stored: None,
            clock_when_heard: None,
            linger_until: None,
            begun_round: None,
            announced_request: None,
        }
    }

    pub fn take_commands(&mut self) -> Vec<(u64, NetworkCommand)> {
        self.network.take_commands()
    }

    pub fn server(&self) -> &str {
        self.network.server.as_deref().unwrap_or_default()
    }

    pub fn invitation(&self) -> Option<InvitationView> {
        self.invitation.as_ref().map(Invitation::view)
    }

    pub fn status(&self) -> Option<LinkStatus> {
        self.link.as_ref().map(Link::status)
    }

    fn peer(&self) -> Option<&State> {
        self.link.as_ref()?.peer()
    }

    /// What the other player asks for, and this one has yet to answer.
    pub fn request(&self, session: &Session) -> Option<Proposition> {
        let meeting = session.meeting()?;
        let request = exchange::request(self.peer()?, &meeting, session);
        request.filter(|&request| !meeting.consents().any(|own| own == request))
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
                Some(LinkStatus::Stopped(trouble)) => !matches!(trouble, Trouble::SecretMissing),
                _ => false,
            },
            RemoteAction::PlayHere => session.is_played_apart() && self.peer().is_none(),
        })
    }

    pub fn act(&mut self, action: RemoteAction, replacer: &mut Replacer, session: &mut Session) {
        session.begin_input();
        let (request, number) = (self.request(session), self.peer().map(|peer| peer.requests));
        match action {
            RemoteAction::AcceptRequest => {
                session.change_meeting(|meeting| meeting.agrees = request)
            }
            RemoteAction::DeclineRequest => {
                session.change_meeting(|meeting| meeting.declined = number.unwrap_or_default())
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
        (self.link.iter_mut()).for_each(|link| link.reset(&mut self.network));
    }

    pub fn handle(&mut self, msg: RemoteMsg, context: &mut Context) {
        let (now, session) = (context.environment.now(), &mut context.session);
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
                } else if let Some(link) =
                    self.link.as_mut().filter(|own| own.has_connection(number))
                    && link.hear(event, now, &mut self.network)
                    && let Some(peer) = link.peer()
                {
                    exchange::correct_clock(peer, session);
                    let (document, turn) = (session.document(), session.game().turn());
                    let left = document.live_clock().map(|clock| clock.left[turn]);
                    self.clock_when_heard = left.map(|left| (document.present_version(), left));
                }
            }
        }
    }

    fn leave_invitation(&mut self) {
        let connection = self.invitation.take().and_then(Invitation::into_connection);
        (connection.into_iter()).for_each(|(own, _)| own.close(None, &mut self.network));
    }

    pub fn receive(&mut self, replacer: &mut Replacer) {
        self.link.iter_mut().for_each(Link::receive);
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
        let (now, is_wanted) = (
            context.environment.now(),
            self.wants_connection(modes, context),
        );
        if let Some(link) = &mut self.link {
            link.advance(is_wanted, now, &mut self.network);
            match link
                .peer()
                .map(|peer| exchange::follow(peer, modes, context))
            {
                Some(Ok(true)) => self.begin_next_round(replacer, &context.session),
                Some(Ok(false)) => {}
                Some(Err(fault)) => link.fail(Trouble::Refused(fault), now, &mut self.network),
                None => self.begun_round = None,
            }
        }
        self.settle(now, &mut context.session);
        self.announce_request(context);
        self.follow_connection(&mut context.session);
    }

    fn follow_board(&mut self, context: &mut Context) {
        let meeting = context.session.meeting();
        let id = meeting.map(|meeting| meeting.id);
        let shown = context.session.document().content_version();
        let is_same_game = self
            .game
            .replace(shown)
            .is_some_and(|old| old.is_of_same_game(shown));
        if self.link.as_ref().map(|link| link.meeting_id) == id {
            // The wrong game of the two players' may have been open.
            if !is_same_game && self.link.as_ref().is_some_and(Link::is_stopped) {
                self.reset_link();
            }
            return;
        }
        (self.link.iter_mut()).for_each(|link| link.close(None, &mut self.network));
        let invitation = self
            .invitation
            .take_if(|own| id.is_some() && own.meeting_id() == id);
        let connection = invitation.and_then(Invitation::into_connection);
        self.link =
            meeting.map(|meeting| Link::new(&meeting, connection, &self.store, &mut context.jobs));
        (self.stored, self.linger_until, self.announced_request) = (None, None, None);
    }

    fn wants_connection(&mut self, modes: &Modes, context: &Context) -> bool {
        let (session, now) = (&context.session, context.environment.now());
        let has_peer_left = self.link.as_ref().is_some_and(Link::has_peer_left);
        self.linger_until
            .take_if(|until| has_peer_left || now >= *until);
        // Only the game's own mode runs a clock, and the other player's must not run alone.
        let is_away =
            session.document().clock_runs() && !matches!(modes.current(), AnyMode::Game(_));
        session.meeting().is_some_and(|meeting| {
            let has_business = meeting.consents().next().is_some() || self.linger_until.is_some();
            !is_away && (!meeting.is_settled || has_business)
        })
    }

    fn begin_next_round(&mut self, replacer: &mut Replacer, session: &Session) {
        if let Some(next) = session.meeting().map(|meeting| meeting.next_round())
            && replacer.leaving().is_none()
            && self.begun_round.replace(next.round) != Some(next.round)
        {
            let record = sync::rematch(session.record());
            replacer.replace_with(first_snapshot(record, next).into());
        }
    }

    fn settle(&mut self, now: Duration, session: &mut Session) {
        let (Some(peer), Some(meeting)) = (self.peer(), session.meeting()) else {
            return;
        };
        if session.game().is_over() && exchange::is_level(peer, &meeting, session) {
            session.change_meeting(|meeting| meeting.is_settled = true);
            // A request keeps the two together, so the time counts from the last one.
            if !meeting.is_settled || meeting.asks.or(peer.asks).is_some() {
                self.linger_until = Some(now + LINGER);
            }
        }
    }

    fn announce_request(&mut self, context: &mut Context) {
        let number = self.peer().map(|peer| peer.requests);
        if let Some(request) = self
            .request(&context.session)
            .filter(|_| number > self.announced_request)
        {
            self.announced_request = number;
            context.session.clear_notice();
            context.session.sound([Sound::Step]);
            exchange::notify(PeerNews::Asks(request), context);
            if *context.session.input() == MoveInput::Idle {
                context.requests.push(Request::FocusAnswers);
            }
        }
    }

    /// It takes a while to notice that the other end has gone, and that time is given back.
    fn follow_connection(&mut self, session: &mut Session) {
        let is_connected = self.peer().is_some();
        session.set_connected(is_connected);
        let heard = self.clock_when_heard.take_if(|_| !is_connected);
        let present = session.document().present_version();
        if let Some((_, left)) = heard.filter(|&(then, _)| then == present) {
            session.document_mut().set_running_clock(left);
            session.document_mut().touch();
        }
    }

    /// Tells the other end how things stand, as far as they are stored.
    pub fn send(&mut self, storage: &Storage, context: &Context) {
        let (session, now) = (&context.session, context.environment.now());
        let (Some(link), Some(meeting)) = (&mut self.link, session.meeting()) else {
            return;
        };
        if storage.autosaver.has_tried(session.document().revision())
            && link.meeting_id == meeting.id
        {
            self.stored = Some(sync::state_of(session.record(), &meeting));
        }
        if let Some(mut state) = self.stored.clone() {
            if exchange::is_level(&state, &meeting, session) {
                state.left_ms = sync::own_time(session.record(), &meeting);
            }
            link.say(state, now, &mut self.network);
        }
    }

    pub fn hang_up(&mut self) {
        self.leave_invitation();
        (self.link.take().iter_mut()).for_each(|link| link.close(None, &mut self.network));
    }

    pub fn next_wake(&self) -> Option<Duration> {
        let invitation = self.invitation.as_ref().and_then(Invitation::next_wake);
        let link = self.link.as_ref().and_then(Link::next_wake);
        [invitation, link, self.linger_until]
            .into_iter()
            .flatten()
            .min()
    }
}
