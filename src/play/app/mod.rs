//! The app as a whole: its state, `update`, `view`, and the routing of messages to the features.

mod environment;
mod router;
mod start;
mod state;
mod update;
mod view;

pub use environment::Environment;
pub use start::Start;
pub use state::{AppState, Paths};
pub use update::App;
