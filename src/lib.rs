//! The core of Dáma, shared by `dama` and `dama-cli`. It knows nothing of GTK.
//!
//! This library has no public Rust API. Its modules are visible only so that the two programs and
//! their tests can use them, and they change without notice. Script the referee through `dama-cli`.

#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod endgame;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod learn;
#[doc(hidden)]
pub mod notation;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod progress;
#[doc(hidden)]
pub mod rules;
