//! What the adapter is asked to do, and what it reports. Each connection has a number of its own.

use super::{Code, CodeWords, ConnectionError};
use crate::formats::store::Secret;

#[derive(Clone, Debug)]
pub enum NetworkCommand {
    Open {
        server: String,
        pairing: Pairing,
    },
    Send(Vec<u8>),
    /// What has been sent still goes out.
    Close,
}

/// How the other end is found.
#[derive(Clone, Debug)]
pub enum Pairing {
    Invite(CodeWords),
    Join(Code),
    Again { secret: Secret, is_inviter: bool },
}

#[derive(Clone, Debug)]
pub enum NetworkEvent {
    /// The server has answered.
    Reached,
    /// It has given the invitation this number.
    Number(u32),
    /// Both ends have the same secret, which nobody else knows.
    Paired(Secret),
    Message(Vec<u8>),
    /// It ends the connection. Whatever comes after it is ignored.
    Failed(ConnectionError),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Server {
    Setting(String),
    /// A game that begins there remembers it, so that a later run does not go to the setting's.
    ForThisRun(String),
}

/// Gathers the commands of one update.
#[derive(Debug, Default)]
pub(super) struct NetworkCommands {
    pub server: Option<Server>,
    connections: u64,
    commands: Vec<(u64, NetworkCommand)>,
}

impl NetworkCommands {
    /// `remembered` is a game's own.
    pub fn address<'a>(&'a self, remembered: Option<&'a str>) -> &'a str {
        match &self.server {
            Some(Server::ForThisRun(address)) => address,
            Some(Server::Setting(address)) => remembered.unwrap_or(address),
            None => "",
        }
    }

    pub fn to_remember(&self) -> Option<String> {
        matches!(self.server, Some(Server::ForThisRun(_))).then(|| self.address(None).into())
    }

    pub fn open(
        &mut self,
        pairing: Pairing,
        remembered: Option<&str>,
    ) -> Result<u64, ConnectionError> {
        let server = self.address(remembered).trim();
        if !server.starts_with("ws://") {
            return Err(ConnectionError::BadAddress);
        }
        let server = server.into();
        self.connections += 1;
        self.push(self.connections, NetworkCommand::Open { server, pairing });
        Ok(self.connections)
    }

    pub fn push(&mut self, connection: u64, command: NetworkCommand) {
        self.commands.push((connection, command));
    }

    pub fn take_commands(&mut self) -> Vec<(u64, NetworkCommand)> {
        std::mem::take(&mut self.commands)
    }
}
