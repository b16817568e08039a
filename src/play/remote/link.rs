//! Keeps the game on the board connected to the other end: meeting again, and what each has said.

use std::{sync::Arc, time::Duration};

use super::{
    Body, ConnectionError, LinkStatus, NetworkEvent, Pairing, ProtocolError,
    connection::{Connection, ConnectionEvent},
    jobs::ReadSecret,
    message::PeerState,
    network::NetworkCommands,
};
use crate::{
    formats::{
        Meeting,
        store::{Store, StoredSecret},
    },
    play::jobs::{JobSlot, Jobs},
};

/// The pause before each further try at a server that fails. The last is repeated.
const RETRY_SECONDS: [u64; 5] = [0, 2, 3, 5, 10];

#[derive(Debug)]
pub struct Link {
    pub meeting_id: u32,
    is_inviter: bool,
    secret: Option<StoredSecret>,
    reading: JobSlot<Option<StoredSecret>>,
    /// The guest has accepted in this connection, and the inviter's game has yet to begin.
    awaits_inviter: bool,
    connection: Option<Connection>,
    /// The last that the other end has said in this connection.
    peer: Option<PeerState>,
    /// What has ended the last connection, until the server answers again.
    error: Option<ConnectionError>,
    failures: usize,
    /// `None` unless a connection is wanted.
    retry_at: Option<Duration>,
}

impl Link {
    pub fn new(
        meeting: &Meeting,
        handed_on: Option<(Connection, Option<PeerState>)>,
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
            error: None,
            failures: 0,
            retry_at: None,
        }
    }

    pub fn peer(&self) -> Option<&PeerState> {
        self.peer.as_ref()
    }

    pub fn has_connection(&self, number: u64) -> bool {
        (self.connection.as_ref()).is_some_and(|own| own.number == number)
    }

    /// The one where the meeting began, if that was not the setting's.
    pub fn first_server(&self) -> Option<&str> {
        self.secret.as_ref()?.server.as_deref()
    }

    pub fn has_peer_left(&self) -> bool {
        matches!(self.error, Some(ConnectionError::Left))
    }

    pub fn receive(&mut self) {
        if let Some(answer) = self.reading.take_answer() {
            self.secret = answer.ok().flatten();
            if self.secret.is_none() {
                self.error = Some(ConnectionError::SecretMissing);
            }
        }
    }

    /// Returns whether the other end has sent its state.
    pub fn hear(
        &mut self,
        event: NetworkEvent,
        now: Duration,
        network: &mut NetworkCommands,
    ) -> bool {
        let Some(connection) = &mut self.connection else {
            return false;
        };
        match connection.receive(event, now) {
            Ok(Some(ConnectionEvent::Message(Body::State(state)))) => {
                (self.peer, self.error, self.failures) = (Some(state), None, 0);
                self.awaits_inviter = false;
                return true;
            }
            // Each repeats itself until its own game is stored.
            Ok(Some(ConnectionEvent::Message(Body::Invitation { .. } | Body::Considering)))
                if self.peer.is_none() => {}
            Ok(Some(ConnectionEvent::Message(_))) => self.fail(
                ConnectionError::Refused(ProtocolError::Malformed),
                now,
                network,
            ),
            Ok(Some(_)) => {
                _ = self
                    .error
                    .take_if(|error| !matches!(error, ConnectionError::Left))
            }
            Ok(None) => {}
            Err(ConnectionError::Left) if self.awaits_inviter => {
                self.fail(ConnectionError::NeverBegun, now, network)
            }
            Err(error) => self.fail(error, now, network),
        }
        false
    }

    pub fn fail(&mut self, error: ConnectionError, now: Duration, network: &mut NetworkCommands) {
        self.close(Some(&error), network);
        let pause = RETRY_SECONDS[self.failures.min(RETRY_SECONDS.len() - 1)];
        self.retry_at = Some(now + Duration::from_secs(pause));
        (self.error, self.failures) = (Some(error), self.failures + 1);
    }

    pub fn close(&mut self, cause: Option<&ConnectionError>, network: &mut NetworkCommands) {
        (self.peer, self.retry_at, self.awaits_inviter) = (None, None, false);
        if let Some(connection) = self.connection.take() {
            connection.close(cause, network);
        }
    }

    /// Begins afresh, whatever has gone wrong.
    pub fn reset(&mut self, network: &mut NetworkCommands) {
        self.close(None, network);
        self.error
            .take_if(|error| !matches!(error, ConnectionError::SecretMissing));
        self.failures = 0;
    }

    /// Connects, gives up on a silent connection, or hangs up.
    pub fn advance(&mut self, is_wanted: bool, now: Duration, network: &mut NetworkCommands) {
        if !is_wanted || self.is_stopped() {
            return self.close(None, network);
        }
        if let Some(Err(error)) = self.connection.as_ref().map(|own| own.check_deadline(now)) {
            self.fail(error, now, network);
        }
        let is_due = self.connection.is_none() && self.retry_at.is_none_or(|due| now >= due);
        if let Some(&StoredSecret { secret, .. }) = self
            .secret
            .as_ref()
            .filter(|_| is_due && network.server.is_some())
        {
            let is_inviter = self.is_inviter;
            self.retry_at = None;
            match network.open(Pairing::Again { secret, is_inviter }, self.first_server()) {
                Ok(number) => self.connection = Some(Connection::new(number, now)),
                Err(error) => self.error = Some(error),
            }
        }
    }

    pub fn say(&mut self, state: Option<PeerState>, now: Duration, network: &mut NetworkCommands) {
        match (&mut self.connection, state) {
            (Some(connection), Some(state)) => connection.say(Body::State(state), now, network),
            (Some(connection), None) => connection.repeat(now, network),
            (None, _) => {}
        }
    }

    /// Only a person can set it going again.
    pub fn is_stopped(&self) -> bool {
        (self.error.as_ref()).is_some_and(|error| !error.may_pass())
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
        match &self.error {
            _ if self.peer.is_some() => LinkStatus::Connected,
            Some(error) if self.is_stopped() => LinkStatus::Stopped(error.clone()),
            _ if !is_trying => LinkStatus::NotConnected,
            Some(ConnectionError::Unreachable) => LinkStatus::NoServer,
            Some(ConnectionError::Left) => LinkStatus::Left,
            _ => LinkStatus::Looking,
        }
    }
}
