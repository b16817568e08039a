//! The core of Dáma, shared by `dama` and `dama-cli`. It knows nothing of GTK.
//!
//! This library has no public Rust API. Its modules are visible only so that the two programs and
//! their tests can use them, and they change without notice. Script the referee through `dama-cli`.
//!
//! `docs/architecture.md` gives the layers, and follows one click through [`play`].

pub mod cli;
pub mod endgame;
pub mod engine;
pub mod formats;
pub mod game;
pub mod learn;
pub mod notation;
pub mod play;
pub mod progress;
pub mod rules;
