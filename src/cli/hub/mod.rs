//! `dama-cli hub`: the engine, for programs that speak version 2 of the Hub protocol.

mod input;
mod level;
mod running;
mod search;
mod server;
mod syntax;

pub use server::hub;
