//! What goes into the app, and what comes out of it.

mod action;
mod command;
mod commands;
mod effect;
mod msg;
mod options;
mod remark;

pub use action::Action;
pub use command::{Alert, Command, Question, Request};
pub use commands::Commands;
pub use effect::{Effect, Sound};
pub use msg::{Gesture, Input, Msg};
pub use options::{Helps, Options};
pub use remark::{
    Availability, Notice, Remark, ReviewSummary, SetUpError, Topic, only_if, require,
};
