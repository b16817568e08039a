//! Carries the app's messages to another computer, through a magic-wormhole mailbox server.

mod connections;
mod pairing;
mod worker;

pub use connections::{Connections, wait_until_closed};
