//! One connection: its deadlines, the order and the rate of its messages, and its heartbeat.

use std::time::Duration;

use super::{
    Body, ConnectionError, Envelope, NetworkCommand, NetworkEvent, ProtocolError,
    network::NetworkCommands,
};
use crate::formats::store::Secret;

/// A server that has not answered by then is named as unreachable.
const TO_REACH: Duration = Duration::from_secs(8);
const HEARTBEAT: Duration = Duration::from_secs(5);
/// Neither the server nor the library tells when the other end has gone.
const SILENCE: Duration = Duration::from_secs(12);
/// More than one message in this time is a flood, once the allowance is used up.
const PER_MESSAGE: Duration = Duration::from_millis(50);
const ALLOWANCE: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub struct Connection {
    pub number: u64,
    /// By then the server, or the other end, must be heard.
    deadline: Option<Duration>,
    is_paired: bool,
    /// The serials of the last messages.
    sent: u64,
    heard: u64,
    last_said: Option<(Body, Duration)>,
    /// When the messages so far would have ended, had they come at the highest rate.
    busy_until: Duration,
}

/// What a connection passes on.
pub enum ConnectionEvent {
    Reached,
    Number(u32),
    Paired(Secret),
    Message(Body),
}

impl Connection {
    /// For one that `NetworkCommands` has just opened.
    pub fn new(number: u64, now: Duration) -> Self {
        Self {
            number,
            deadline: Some(now + TO_REACH),
            is_paired: false,
            sent: 0,
            heard: 0,
            last_said: None,
            busy_until: now,
        }
    }

    pub fn is_paired(&self) -> bool {
        self.is_paired
    }

    /// After an error, [`Self::close`] it.
    pub fn receive(
        &mut self,
        event: NetworkEvent,
        now: Duration,
    ) -> Result<Option<ConnectionEvent>, ConnectionError> {
        let event = match event {
            NetworkEvent::Reached => ConnectionEvent::Reached,
            NetworkEvent::Number(number) => ConnectionEvent::Number(number),
            NetworkEvent::Paired(secret) => {
                self.is_paired = true;
                ConnectionEvent::Paired(secret)
            }
            NetworkEvent::Message(bytes) => {
                match self.read(&bytes, now).map_err(ConnectionError::Refused)? {
                    None => return Ok(None),
                    Some(Body::Unknown) => ConnectionEvent::Reached,
                    Some(Body::Bye) => return Err(ConnectionError::Left),
                    Some(Body::Refusal { fault }) => {
                        return Err(ConnectionError::RefusedByPeer(fault));
                    }
                    Some(body) => ConnectionEvent::Message(body),
                }
            }
            NetworkEvent::Failed(error) => return Err(error),
        };
        self.deadline = self.is_paired.then_some(now + SILENCE);
        Ok(Some(event))
    }

    fn read(&mut self, bytes: &[u8], now: Duration) -> Result<Option<Body>, ProtocolError> {
        self.busy_until = self.busy_until.max(now) + PER_MESSAGE;
        if self.busy_until > now + ALLOWANCE {
            return Err(ProtocolError::Flood);
        }
        let Envelope { serial, body } = Envelope::read(bytes)?;
        let is_new = serial > self.heard;
        self.heard = self.heard.max(serial);
        Ok(is_new.then_some(body))
    }

    pub fn check_deadline(&self, now: Duration) -> Result<(), ConnectionError> {
        match self.deadline {
            Some(deadline) if now >= deadline && self.is_paired => Err(ConnectionError::Lost),
            Some(deadline) if now >= deadline => Err(ConnectionError::Unreachable),
            _ => Ok(()),
        }
    }

    /// Sends what is new, and repeats the rest as a heartbeat. A running clock alone is not event.
    pub fn say(&mut self, body: Body, now: Duration, network: &mut NetworkCommands) {
        let mut gist = body.clone();
        if let Body::State(state) = &mut gist {
            state.left_ms = None;
        }
        let is_said = |(said, at): &(Body, Duration)| *said == gist && now < *at + HEARTBEAT;
        if self.is_paired && !self.last_said.as_ref().is_some_and(is_said) {
            self.last_said = Some((gist, now));
            self.send(body, network);
        }
    }

    /// The heartbeat alone, with nothing new to say.
    pub fn repeat(&mut self, now: Duration, network: &mut NetworkCommands) {
        if let Some((body, _)) = self.last_said.clone() {
            self.say(body, now, network);
        }
    }

    fn send(&mut self, body: Body, network: &mut NetworkCommands) {
        self.sent += 1;
        let serial = self.sent;
        network.push(
            self.number,
            NetworkCommand::Send(Envelope { serial, body }.write()),
        );
    }

    /// Tells the other end why, unless that knows or cannot hear.
    pub fn close(mut self, cause: Option<&ConnectionError>, network: &mut NetworkCommands) {
        match cause {
            _ if !self.is_paired => {}
            Some(&ConnectionError::Refused(fault)) => self.send(Body::Refusal { fault }, network),
            Some(
                ConnectionError::Left | ConnectionError::Lost | ConnectionError::RefusedByPeer(_),
            ) => {}
            _ => self.send(Body::Bye, network),
        }
        network.push(self.number, NetworkCommand::Close);
    }

    pub fn next_wake(&self) -> Option<Duration> {
        let heartbeat = self.last_said.as_ref().map(|(_, at)| *at + HEARTBEAT);
        heartbeat.into_iter().chain(self.deadline).min()
    }
}
