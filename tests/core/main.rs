//! Tests of everything that needs no window.

mod claims;
mod cli;
mod endgame;
mod engine;
mod kpr;
mod pdn;
mod perft;
mod properties;
mod reference;
mod rulings;
mod session;
mod store;
mod support;
