//! Tests of everything that needs no window.

mod claims;
mod cli;
mod endgame;
mod engine;
mod kpr;
mod layout;
mod limits;
mod pdn;
mod perft;
mod play;
mod properties;
mod reference;
mod rulings;
mod store;
mod support;
mod trees;
