//! The actions of a game that is played apart, and what a person does in the invitation's dialog.

use enum_iterator::Sequence;
use strum::IntoStaticStr;

use super::{Code, CodeWords, NetworkEvent, Server};
use crate::play::modes::game::NewGame;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Sequence, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum RemoteAction {
    AcceptRequest,
    DeclineRequest,
    ConnectAgain,
    /// Goes on with a copy of the game, between two people at this computer.
    PlayHere,
}

#[derive(Debug)]
pub enum RemoteMsg {
    /// Nothing connects before it is known.
    Server(Server),
    Invite {
        name: String,
        game: Box<NewGame>,
        allows_help: bool,
        words: CodeWords,
    },
    Join {
        name: String,
        code: Code,
    },
    Accept,
    /// Declines the invitation, or calls it off.
    Leave,
    /// From the connection with this number.
    Network(u64, NetworkEvent),
}
