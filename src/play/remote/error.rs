//! Why two computers are not connected.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::formats::SaveError;

#[derive(Clone, Debug)]
pub enum ConnectionError {
    /// The server's address is not of the form `ws://…`.
    BadAddress,
    Unreachable,
    /// Nobody waits under the code's number.
    UnknownCode,
    /// The two ends have different words.
    WrongCode,
    /// The connection has broken, or the other end has fallen silent.
    Lost,
    /// The other end has said goodbye.
    Left,
    /// It did so just as the guest accepted, and so has no game.
    NeverBegun,
    SecretMissing,
    SecretNotStored(Arc<SaveError>),
    /// This end has found a fault in what the other has sent.
    Refused(ProtocolError),
    RefusedByPeer(ProtocolError),
}

/// What is wrong with a message. The names are part of the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ProtocolError {
    Oversized,
    Flood,
    /// Its sender's Dáma is too old for the reader's.
    TooOld,
    TooNew,
    IllegalMove,
    OutOfTurn,
    ChangedPast,
    /// It is about another game between the same two.
    OtherGame,
    #[serde(other)]
    Malformed,
}

impl ConnectionError {
    /// Trying again by itself could help.
    pub(super) fn may_pass(&self) -> bool {
        matches!(self, Self::Unreachable | Self::Lost | Self::Left)
    }
}
