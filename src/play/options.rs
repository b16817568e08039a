//! The user's settings, as far as they decide anything.

use crate::rules::{Blocked, Captures, Men, RuleSet, Rules};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Helps {
    pub mark_huffable: bool,
    pub show_targets: bool,
    pub auto_finish: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub helps: Helps,
    pub flipped: bool,
    pub blocked: Option<Blocked>,
    pub captures: Option<Captures>,
    pub men: Option<Men>,
}

impl Options {
    /// The rules for a new game.
    pub fn rules(&self, set: &'static RuleSet) -> Rules {
        Rules::new(set).with_options(self.blocked, self.captures, self.men)
    }
}
