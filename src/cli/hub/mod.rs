//! `dama-cli hub`: the engine, for programs that speak version 2 of the Hub protocol.

mod level;
mod search;
mod session;
mod syntax;

pub use session::hub;
