//! Playing with someone at another computer. `docs/protocol.md` describes what the two say.
//!
//! This is the whole protocol, with no I/O: it gives [`NetworkCommand`]s and takes [`NetworkEvent`]s.

mod action;
mod card;
mod code;
mod connection;
mod exchange;
mod game;
mod invitation;
mod jobs;
mod link;
mod message;
mod network;
mod state;
mod sync;
mod terms;
mod trouble;
mod view;

pub use action::{RemoteAction, RemoteMsg};
pub use code::{Code, CodeError, CodeWords};
pub use message::{Body, Envelope, LARGEST_MESSAGE, OLDEST, VERSION};
pub use network::{NetworkCommand, NetworkEvent, Pairing, Server};
pub use state::Remote;
pub use trouble::{Fault, Trouble};
pub use view::{InvitationView, LinkStatus};
