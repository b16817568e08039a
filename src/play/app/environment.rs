//! What the app is told of the world around it. Features can only read it.

use std::time::Duration;

use crate::engine::Engine;

#[derive(Debug)]
pub struct Environment {
    pub(super) now: Duration,
    pub(super) seed: u64,
    pub(super) is_covered: bool,
    pub(super) is_drafting: bool,
    pub(super) is_hidden: bool,
    engine: Engine,
}

impl Environment {
    pub fn new(seed: u64) -> Self {
        Self {
            now: Duration::ZERO,
            seed,
            is_covered: false,
            is_drafting: false,
            is_hidden: false,
            engine: Engine::on_all_cores(),
        }
    }

    /// Monotonic time.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// For random choices. It differs from message to message.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// A dialog is in front of the board.
    pub fn is_covered(&self) -> bool {
        self.is_covered
    }

    /// The window is minimised, or on another workspace.
    pub fn is_hidden(&self) -> bool {
        self.is_hidden
    }

    /// A handle for a job. All handles share what earlier searches have found.
    pub fn engine(&self) -> Engine {
        self.engine.clone()
    }
}
