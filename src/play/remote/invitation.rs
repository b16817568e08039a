//! From a code to a game: inviting, joining, and accepting.

use std::{sync::Arc, time::Duration};

use super::{
    Body, Code, CodeWords, ConnectionError, InvitationView, NetworkEvent, Pairing, ProtocolError,
    connection::{Connection, ConnectionEvent},
    jobs::StoreSecret,
    message::{PeerState, plain_name},
    network::NetworkCommands,
    terms::Terms,
};
use crate::{
    formats::{
        Meeting, SaveError, Snapshot,
        store::{Secret, Store},
    },
    game::Record,
    play::{jobs::JobSlot, modes::Context, storage::IncomingGame},
};

#[derive(Debug)]
pub struct Invitation {
    /// `None` for the guest.
    words: Option<CodeWords>,
    number: Option<u32>,
    own_name: String,
    /// Known to the guest with the terms, and to the inviter once the guest has accepted.
    peer_name: Option<String>,
    guests_state: Option<PeerState>,
    terms: Option<Terms>,
    connection: Result<Connection, ConnectionError>,
    secret: Option<Secret>,
    is_accepted: bool,
    storing: JobSlot<Result<u32, SaveError>>,
    /// Once its game is on the way to the board.
    meeting_id: Option<u32>,
}

impl Invitation {
    pub fn invite(
        name: &str,
        terms: Terms,
        words: CodeWords,
        now: Duration,
        network: &mut NetworkCommands,
    ) -> Self {
        Self {
            words: Some(words),
            terms: Some(terms),
            ..Self::open(name, Pairing::Invite(words), now, network)
        }
    }

    pub fn open(
        name: &str,
        pairing: Pairing,
        now: Duration,
        network: &mut NetworkCommands,
    ) -> Self {
        Self {
            words: None,
            number: None,
            own_name: plain_name(name),
            peer_name: None,
            guests_state: None,
            terms: None,
            connection: (network.open(pairing, None)).map(|number| Connection::new(number, now)),
            secret: None,
            is_accepted: false,
            storing: JobSlot::default(),
            meeting_id: None,
        }
    }

    fn is_inviter(&self) -> bool {
        self.words.is_some()
    }

    pub fn has_connection(&self, number: u64) -> bool {
        (self.connection.as_ref()).is_ok_and(|own| own.number == number)
    }

    pub fn meeting_id(&self) -> Option<u32> {
        self.meeting_id
    }

    /// With what the guest has said in it.
    pub fn into_connection(self) -> Option<(Connection, Option<PeerState>)> {
        Some((self.connection.ok()?, self.guests_state))
    }

    pub fn hear(&mut self, event: NetworkEvent, now: Duration, network: &mut NetworkCommands) {
        let Ok(connection) = &mut self.connection else {
            return;
        };
        let is_inviter = self.words.is_some();
        match connection.receive(event, now) {
            Ok(None | Some(ConnectionEvent::Reached)) => {}
            Ok(Some(ConnectionEvent::Number(number))) => self.number = Some(number),
            Ok(Some(ConnectionEvent::Paired(secret))) => self.secret = Some(secret),
            Ok(Some(ConnectionEvent::Message(body))) => match body {
                Body::Considering if is_inviter => {}
                Body::State(state) if is_inviter => {
                    self.peer_name.get_or_insert(state.name.clone());
                    (self.guests_state, self.is_accepted) = (Some(state), true);
                }
                // What the guest has been shown must not change before it is accepted.
                Body::Invitation { name, terms } if !is_inviter => {
                    self.peer_name.get_or_insert(name);
                    if *self.terms.get_or_insert(terms.clone()) != terms {
                        self.fail(ConnectionError::Refused(ProtocolError::Malformed), network);
                    }
                }
                _ => self.fail(ConnectionError::Refused(ProtocolError::Malformed), network),
            },
            Err(error) => self.fail(error, network),
        }
    }

    pub fn accept(&mut self) {
        self.is_accepted |= !self.is_inviter() && self.terms.is_some() && self.connection.is_ok();
    }

    fn fail(&mut self, error: ConnectionError, network: &mut NetworkCommands) {
        if let Ok(connection) = std::mem::replace(&mut self.connection, Err(error.clone())) {
            connection.close(Some(&error), network);
        }
    }

    /// Returns the game, once its secret is safe.
    pub fn receive(&mut self, network: &mut NetworkCommands) -> Option<IncomingGame> {
        let stored = self.storing.take_written()?;
        let not_stored = |cause| ConnectionError::SecretNotStored(Arc::new(cause));
        let id = stored.map_err(|cause| {
            self.is_accepted = false;
            self.fail(not_stored(cause), network)
        });
        self.meeting_id = Some(id.ok()?);
        let terms = self.terms.as_ref()?;
        let meeting = Meeting {
            id: self.meeting_id?,
            is_inviter: self.is_inviter(),
            allows_help: terms.allows_help,
            ..Meeting::default()
        };
        let mut game = terms.game().ok()?;
        game.names[meeting.side()] = self.own_name.clone();
        game.names[meeting.side().other()] = self.peer_name.clone()?;
        Some(IncomingGame {
            is_new_game: true,
            ..first_snapshot(game.record(), meeting).into()
        })
    }

    pub fn advance(
        &mut self,
        store: &Arc<Store>,
        context: &mut Context,
        network: &mut NetworkCommands,
    ) {
        let now = context.environment.now();
        if let Some(secret) = self.secret.take_if(|_| self.is_accepted) {
            let (store, wanted_id) = (store.clone(), context.environment.seed() as u32);
            (self.storing).start(
                StoreSecret {
                    store,
                    secret,
                    server: network.to_remember(),
                    wanted_id,
                },
                &mut context.jobs,
            );
        }
        let Ok(connection) = &mut self.connection else {
            return;
        };
        if let Err(error) = connection.check_deadline(now) {
            return self.fail(error, network);
        }
        let body = match (self.words, self.terms.clone()) {
            (Some(_), Some(terms)) => Body::Invitation {
                name: self.own_name.clone(),
                terms,
            },
            _ => Body::Considering,
        };
        connection.say(body, now, network);
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.connection.as_ref().ok()?.next_wake()
    }

    pub fn view(&self) -> InvitationView {
        let game = self
            .terms
            .as_ref()
            .and_then(|terms| Some((terms.game().ok()?, terms.allows_help)));
        match (&self.connection, self.words.zip(self.number), game) {
            _ if self.is_accepted => InvitationView::Starting,
            (Err(error), ..) => InvitationView::Failed(error.clone()),
            (Ok(connection), Some(_), _) if connection.is_paired() => InvitationView::Considering,
            (_, Some((words, number)), _) => InvitationView::Code(Code { number, words }),
            (_, None, Some((game, allows_help))) if !self.is_inviter() => InvitationView::Invited {
                name: self.peer_name.clone().unwrap_or_default(),
                game: game.into(),
                allows_help,
            },
            _ => InvitationView::Connecting,
        }
    }
}

/// It belongs in My Games before its first move, because only from there can it be played on.
pub fn first_snapshot(record: Record, meeting: Meeting) -> Snapshot {
    let mut snapshot = Snapshot::from(record);
    (snapshot.local.meeting, snapshot.local.is_changed) = (Some(meeting), true);
    snapshot
}
