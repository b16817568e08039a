//! Playing with someone at another computer. `docs/protocol.md` describes what the two say.
//!
//! This is the whole protocol, with no I/O: it gives [`NetworkCommand`]s and takes [`NetworkEvent`]s.

mod action;
mod apply;
mod card;
mod code;
mod connection;
mod encoding;
mod error;
mod game;
mod invitation;
mod jobs;
mod link;
mod message;
mod network;
mod state;
mod sync;
mod terms;
mod view;

pub use action::{RemoteAction, RemoteMsg};
pub use code::{Code, CodeError, CodeWords};
pub use error::{ConnectionError, ProtocolError};
pub use message::{Body, Envelope, LARGEST_MESSAGE, OLDEST, VERSION};
pub use network::{NetworkCommand, NetworkEvent, Pairing, Server};
pub use state::Remote;
pub use view::{InvitationView, LinkStatus};
