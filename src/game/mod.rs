//! A game is a tree of refereed events, with one node of it as the present.

mod annotation;
mod claims;
mod clock;
mod corrections;
mod countdown;
mod event;
mod handicap;
mod played;
mod record;
mod script;
mod situation;
mod standing;
mod tree;
mod variations;

pub use annotation::Annotation;
pub use clock::{Clock, Times};
pub use corrections::Replacement;
pub use countdown::Countdown;
pub use event::{Claim, Event, GameResult, Note, Outcome, Reason};
pub use handicap::Handicap;
pub use played::{Game, RedoStop};
pub use record::{Partner, Record, today};
pub use script::ScriptAction;
pub use situation::Situation;
pub use standing::Standing;
pub use tree::{Node, NodeId, Tree};
