//! The game that is played apart, for as long as one of its meeting's games is on the board.

use std::time::Duration;

use super::{
    ConnectionError, LinkStatus, NetworkEvent, apply, invitation::first_snapshot, link::Link,
    message::PeerState, network::NetworkCommands, sync,
};
use crate::{
    formats::{Meeting, Proposition},
    play::{
        modes::{AnyMode, Context, Modes},
        protocol::{PeerNews, Request, Sound},
        session::{ContentVersion, MoveInput, PresentVersion, Session},
        storage::{Autosaver, Replacer},
    },
};

/// So long after a game the two stay connected, for Play Again.
const LINGER: Duration = Duration::from_secs(15 * 60);
/// Requests that come quicker than this get no sound, focus or notification.
const BETWEEN_ANNOUNCEMENTS: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct RemoteGame {
    pub link: Link,
    /// By this, another of the meeting's games is noticed.
    shown: ContentVersion,
    /// This end's state as the autosave holds it. Nothing is sent that a crash could take back.
    stored: Option<PeerState>,
    /// There is more to send, which cannot be stored.
    is_held_back: bool,
    /// A state has come since the last `advance`.
    has_heard: bool,
    /// The running clock as it stood when the other end was last heard.
    clock_when_heard: Option<(PresentVersion, Duration)>,
    linger_until: Option<Duration>,
    /// The last round that has been sent to the board in this connection.
    begun_round: Option<u32>,
    /// The number of the last request that the player has been told of, and when.
    announced: Option<(u32, Duration)>,
}

impl RemoteGame {
    pub fn new(link: Link, session: &Session) -> Self {
        Self {
            link,
            shown: session.document().content_version(),
            stored: None,
            is_held_back: false,
            has_heard: false,
            clock_when_heard: None,
            linger_until: None,
            begun_round: None,
            announced: None,
        }
    }

    pub fn status(&self) -> LinkStatus {
        match self.link.status() {
            LinkStatus::Connected if self.is_held_back => LinkStatus::HeldBack,
            status => status,
        }
    }

    /// What the other player asks for, and this one has yet to answer.
    pub fn request(&self, session: &Session) -> Option<Proposition> {
        let meeting = session.meeting()?;
        let request = apply::request(self.link.peer()?, &meeting, session);
        request.filter(|&request| !meeting.consents().any(|own| own == request))
    }

    pub fn hear(&mut self, event: NetworkEvent, now: Duration, network: &mut NetworkCommands) {
        self.has_heard |= self.link.hear(event, now, network);
    }

    pub fn advance(
        &mut self,
        modes: &mut Modes,
        replacer: &mut Replacer,
        context: &mut Context,
        network: &mut NetworkCommands,
    ) {
        let (now, shown) = (
            context.environment.now(),
            context.session.document().content_version(),
        );
        // The wrong one of the two players' games may have been open.
        if !std::mem::replace(&mut self.shown, shown).is_of_same_game(shown)
            && self.link.is_stopped()
        {
            self.link.reset(network);
        }
        let is_wanted = self.wants_connection(modes, context);
        self.link.advance(is_wanted, now, network);
        match self
            .link
            .peer()
            .map(|peer| apply::follow(peer, modes, context))
        {
            Some(Ok(true)) => self.begin_next_round(replacer, &mut context.session),
            Some(Ok(false)) => {}
            Some(Err(fault)) => self
                .link
                .fail(ConnectionError::Refused(fault), now, network),
            None => self.begun_round = None,
        }
        self.settle(now, &mut context.session);
        self.announce_request(context);
        self.follow_clock(&mut context.session);
    }

    fn wants_connection(&mut self, modes: &Modes, context: &Context) -> bool {
        let (session, now) = (&context.session, context.environment.now());
        let has_peer_left = self.link.has_peer_left();
        self.linger_until
            .take_if(|until| has_peer_left || now >= *until);
        // Only the game's own mode runs a clock, and the other player's must not run alone.
        let is_away =
            session.document().clock_runs() && !matches!(modes.current(), AnyMode::Game(_));
        session.meeting().is_some_and(|meeting| {
            let lingers = self.linger_until.is_some() && !meeting.is_continued;
            !is_away && (!meeting.is_settled || meeting.consents().next().is_some() || lingers)
        })
    }

    fn begin_next_round(&mut self, replacer: &mut Replacer, session: &mut Session) {
        if let Some(next) = session.meeting().map(|meeting| meeting.next_round())
            && replacer.leaving().is_none()
            && self.begun_round.replace(next.round) != Some(next.round)
        {
            session.change_meeting(Meeting::continue_series);
            replacer.replace_with(first_snapshot(sync::rematch(session.record()), next).into());
        }
    }

    fn settle(&mut self, now: Duration, session: &mut Session) {
        let (Some(peer), Some(meeting)) = (self.link.peer(), session.meeting()) else {
            return;
        };
        if session.game().is_over() && apply::is_level(peer, &meeting, session) {
            session.change_meeting(Meeting::settle);
            // A request keeps the two together, so the time counts from the last one.
            if !meeting.is_settled || meeting.asks.or(peer.asks).is_some() {
                self.linger_until = Some(now + LINGER);
            }
        }
    }

    fn announce_request(&mut self, context: &mut Context) {
        let (Some(peer), Some(request)) = (self.link.peer(), self.request(&context.session)) else {
            return;
        };
        let now = context.environment.now();
        let is_due = |(number, at)| peer.requests > number && now >= at + BETWEEN_ANNOUNCEMENTS;
        if self.announced.is_none_or(is_due) {
            self.announced = Some((peer.requests, now));
            context.session.clear_notice();
            context.session.sound([Sound::Step]);
            apply::notify(PeerNews::Asks(request), context);
            if *context.session.input() == MoveInput::Idle {
                context.requests.push(Request::FocusAnswers);
            }
        }
    }

    /// It takes a while to notice that the other end has gone, and that time is given back.
    fn follow_clock(&mut self, session: &mut Session) {
        let (has_heard, present) = (
            std::mem::take(&mut self.has_heard),
            session.document().present_version(),
        );
        session.set_connected(self.link.peer().is_some());
        let Some(peer) = self.link.peer() else {
            if let Some((_, left)) = self
                .clock_when_heard
                .take()
                .filter(|&(then, _)| then == present)
            {
                session.document_mut().set_running_clock(left);
                session.document_mut().touch();
            }
            return;
        };
        if has_heard {
            apply::correct_clock(peer, session);
        }
        if has_heard
            || self
                .clock_when_heard
                .is_none_or(|(then, _)| then != present)
        {
            let clock = session.document().live_clock();
            self.clock_when_heard = clock.map(|clock| (present, clock.left[session.game().turn()]));
        }
    }

    /// Tells the other end how things stand, as far as they are stored.
    pub fn send(
        &mut self,
        autosaver: &Autosaver,
        context: &Context,
        network: &mut NetworkCommands,
    ) {
        let (session, now) = (&context.session, context.environment.now());
        let Some(meeting) = session
            .meeting()
            .filter(|own| own.id == self.link.meeting_id)
        else {
            return;
        };
        if autosaver.holds(session.document().revision()) {
            self.stored = Some(sync::state_of(session.record(), &meeting));
        }
        let mut state = self.stored.clone();
        let current = state
            .as_mut()
            .filter(|own| apply::is_level(own, &meeting, session));
        self.is_held_back = current.is_none() && autosaver.fault().is_some();
        if let Some(current) = current {
            current.left_ms = sync::own_time(session.record(), &meeting);
        }
        self.link.say(state, now, network);
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.link
            .next_wake()
            .into_iter()
            .chain(self.linger_until)
            .min()
    }
}
