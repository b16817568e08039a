//! What goes into the app, and what comes out of it.

mod action;
mod command;
mod effect;
mod msg;
mod options;
mod remark;
mod requests;

pub use action::Action;
pub use command::{Alert, Command, PeerNews, Question, Request};
pub use effect::{Effect, Sound};
pub use msg::{Gesture, Input, Msg};
pub use options::{Helps, Options};
pub use remark::{
    Availability, Notice, Remark, ReviewSummary, SetUpError, Topic, only_if, require,
};
pub use requests::Requests;
