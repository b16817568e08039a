//! Keeps the game on the board connected to the other end: meeting again, and what each has said.

use std::{sync::Arc, time::Duration};

use super::{
    Body, Fault, LinkStatus, NetworkEvent, Pairing, Trouble,
    connection::{Connection, News},
    jobs::ReadSecret,
    message::State,
    network::Network,
};
use crate::{
    formats::{
        Meeting,
        store::{Secret, Store},
    },
    play::jobs::{JobSlot, Jobs},
};

/// The pause before each further try at a server that fails. The last is repeated.
const RETRY_SECONDS: [u64; 5] = [0, 2, 3, 5, 10];

#[derive(Debug)]
pub struct Link {
    pub meeting_id: u32,
    is_inviter: bool,
    secret: Option<(Secret, Option<String>)>,
    reading: JobSlot<Option<(Secret, Option<String>)>>,
    /// The guest has accepted in this connection, and the inviter's game has yet to begin.
    awaits_inviter: bool,
    connection: Option<Connection>,
    /// The last that the other end has said in this connection.
    peer: Option<State>,
    /// What has ended the last connection, until the server answers again.
    trouble: Option<Trouble>,
    failures: usize,
    /// `None` unless a connection is wanted.
    retry_at: Option<Duration>,
}

impl Link {
    pub fn new(
        meeting: &Meeting,
        handed_on: Option<(Connection, Option<State>)>,
        store: &Arc<Store>,
        jobs: &mut Jobs,
    ) -> Self {
        let mut reading = JobSlot::default();
        reading.start(ReadSecret(store.clone(), meeting.id), jobs);
        let (connection, peer) = handed_on.unzip();
        Self {
            meeting_id: meeting.id,
            is_inviter: meeting.is_inviter,
            secret: None,
            reading,
            awaits_inviter: connection.is_some() && !meeting.is_inviter,
            connection,
            peer: peer.flatten(),
            trouble: None,
            failures: 0,
            retry_at: None,
        }
    }

    pub fn peer(&self) -> Option<&State> {
        self.peer.as_ref()
    }

    pub fn has_connection(&self, number: u64) -> bool {
        (self.connection.as_ref()).is_some_and(|own| own.number == number)
    }

    /// The one where the meeting began, if that was not the setting's.
    pub fn first_server(&self) -> Option<&str> {
        self.secret.as_ref()?.1.as_deref()
    }

    pub fn has_peer_left(&self) -> bool {
        matches!(self.trouble, Some(Trouble::Left))
    }

    pub fn receive(&mut self) {
        if let Some(answer) = self.reading.take_answer() {
            self.secret = answer.ok().flatten();
            if self.secret.is_none() {
                self.trouble = Some(Trouble::SecretMissing);
            }
        }
    }

    /// Returns whether the other end has sent its state.
    pub fn hear(&mut self, event: NetworkEvent, now: Duration, network: &mut Network) -> bool {
        let Some(connection) = &mut self.connection else {
            return false;
        };
        match connection.receive(event, now) {
            Ok(Some(News::Message(Body::State(state)))) => {
                (self.peer, self.trouble, self.failures) = (Some(state), None, 0);
                self.awaits_inviter = false;
                return true;
            }
            // Each repeats itself until its own game is stored.
            Ok(Some(News::Message(Body::Invitation { .. } | Body::Considering)))
                if self.peer.is_none() => {}
            Ok(Some(News::Message(_))) => {
                self.fail(Trouble::Refused(Fault::Malformed), now, network)
            }
            Ok(Some(_)) => {
                _ = self
                    .trouble
                    .take_if(|trouble| !matches!(trouble, Trouble::Left))
            }
            Ok(None) => {}
            Err(Trouble::Left) if self.awaits_inviter => {
                self.fail(Trouble::NeverBegun, now, network)
            }
            Err(trouble) => self.fail(trouble, now, network),
        }
        false
    }

    pub fn fail(&mut self, trouble: Trouble, now: Duration, network: &mut Network) {
        self.close(Some(&trouble), network);
        let pause = RETRY_SECONDS[self.failures.min(RETRY_SECONDS.len() - 1)];
        self.retry_at = Some(now + Duration::from_secs(pause));
        (self.trouble, self.failures) = (Some(trouble), self.failures + 1);
    }

    pub fn close(&mut self, cause: Option<&Trouble>, network: &mut Network) {
        (self.peer, self.retry_at, self.awaits_inviter) = (None, None, false);
        if let Some(connection) = self.connection.take() {
            connection.close(cause, network);
        }
    }

    /// Begins afresh, whatever has gone wrong.
    pub fn reset(&mut self, network: &mut Network) {
        self.close(None, network);
        self.trouble
            .take_if(|trouble| !matches!(trouble, Trouble::SecretMissing));
        self.failures = 0;
    }

    /// Connects, gives up on a silent connection, or hangs up.
    pub fn advance(&mut self, is_wanted: bool, now: Duration, network: &mut Network) {
        if !is_wanted || self.is_stopped() {
            return self.close(None, network);
        }
        if let Some(Err(trouble)) = self.connection.as_ref().map(|own| own.check_deadline(now)) {
            self.fail(trouble, now, network);
        }
        let is_due = self.connection.is_none() && self.retry_at.is_none_or(|due| now >= due);
        if let Some(&(secret, _)) = self
            .secret
            .as_ref()
            .filter(|_| is_due && network.server.is_some())
        {
            let is_inviter = self.is_inviter;
            self.retry_at = None;
            match network.open(Pairing::Again { secret, is_inviter }, self.first_server()) {
                Ok(number) => self.connection = Some(Connection::new(number, now)),
                Err(trouble) => self.trouble = Some(trouble),
            }
        }
    }

    pub fn say(&mut self, state: Option<State>, now: Duration, network: &mut Network) {
        match (&mut self.connection, state) {
            (Some(connection), Some(state)) => connection.say(Body::State(state), now, network),
            (Some(connection), None) => connection.repeat(now, network),
            (None, _) => {}
        }
    }

    /// Only a person can set it going again.
    pub fn is_stopped(&self) -> bool {
        (self.trouble.as_ref()).is_some_and(|trouble| !trouble.may_pass())
    }

    pub fn next_wake(&self) -> Option<Duration> {
        match &self.connection {
            Some(connection) => connection.next_wake(),
            None => self.retry_at.filter(|_| self.secret.is_some()),
        }
    }

    pub fn status(&self) -> LinkStatus {
        let is_trying =
            self.connection.is_some() || self.retry_at.is_some() || self.reading.is_running();
        match &self.trouble {
            _ if self.peer.is_some() => LinkStatus::Connected,
            Some(trouble) if self.is_stopped() => LinkStatus::Stopped(trouble.clone()),
            _ if !is_trying => LinkStatus::NotConnected,
            Some(Trouble::Unreachable) => LinkStatus::NoServer,
            Some(Trouble::Left) => LinkStatus::Left,
            _ => LinkStatus::Looking,
        }
    }
}
