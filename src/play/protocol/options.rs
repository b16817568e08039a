//! The user's settings, as far as they decide anything.

use crate::rules::{Blocked, Captures, Men, Priority, RuleOptions, RuleSet, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Helps {
    pub mark_huffable: bool,
    pub auto_finish: bool,
    pub show_targets: bool,
    pub hints: bool,
    pub undo: bool,
    pub warn_of_capture: bool,
}

impl Helps {
    /// What is left for a player whose opponent alone gets help.
    pub fn withheld(self) -> Self {
        Self {
            mark_huffable: self.mark_huffable,
            auto_finish: self.auto_finish,
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub helps: Helps,
    pub flipped: bool,
    pub face_to_face: bool,
    pub blocked: Option<Blocked>,
    pub captures: Option<Captures>,
    pub men: Option<Men>,
    pub priority: Option<Priority>,
}

impl Options {
    /// The rules for a new game.
    pub fn rules(&self, set: &'static RuleSet) -> Rules {
        Rules::new(set).with_options(RuleOptions {
            blocked: self.blocked,
            captures: self.captures,
            men: self.men,
            priority: self.priority,
        })
    }
}
