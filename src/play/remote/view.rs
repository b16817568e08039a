//! What is shown of an invitation and of the connection.

use super::{Code, ConnectionError};
use crate::play::modes::game::NewGame;

#[derive(Clone, Debug)]
pub enum InvitationView {
    Connecting,
    /// The inviter is to read it out.
    Code(Code),
    /// The guest has joined, and has yet to accept.
    Considering,
    Invited {
        name: String,
        game: Box<NewGame>,
        allows_help: bool,
    },
    Starting,
    Failed(ConnectionError),
}

#[derive(Clone, Debug)]
pub enum LinkStatus {
    Connected,
    /// The same, but a move cannot be stored, and so is not sent.
    HeldBack,
    Looking,
    /// These two are looking as well, and know why the other player is not there.
    Left,
    NoServer,
    Stopped(ConnectionError),
    /// No connection is wanted, as after the game.
    NotConnected,
}
