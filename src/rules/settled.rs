//! A rule set with its options settled: all that a game is played by.

use super::{Blocked, Captures, Men, Position, Precedence, Priority, RuleSet, SLOVAK, SquareSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub set: &'static RuleSet,
    pub blocked: Blocked,
    pub captures: Captures,
    pub men: Men,
    pub priority: Priority,
}

/// What has been chosen. `None` leaves an option as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleOptions {
    pub blocked: Option<Blocked>,
    pub captures: Option<Captures>,
    pub men: Option<Men>,
    pub priority: Option<Priority>,
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(&SLOVAK)
    }
}

impl Rules {
    pub fn new(set: &'static RuleSet) -> Self {
        Self {
            set,
            blocked: set.blocked,
            captures: set.captures,
            men: set.men,
            priority: Priority::None,
        }
    }

    /// Sets the options that are given, if the rule set offers them.
    pub fn with_options(self, options: RuleOptions) -> Self {
        if !self.set.offers_options {
            return self;
        }
        Self {
            set: self.set,
            blocked: options.blocked.unwrap_or(self.blocked),
            captures: options.captures.unwrap_or(self.captures),
            men: options.men.unwrap_or(self.men),
            priority: options.priority.unwrap_or(self.priority),
        }
    }

    /// The tests that decide between captures, the weightiest first.
    pub fn precedence(&self) -> &'static [Precedence] {
        match self.priority {
            Priority::None => self.set.precedence,
            Priority::King => &[Precedence::ByKing],
        }
    }

    #[inline]
    pub fn huffing(&self) -> bool {
        self.captures == Captures::Huffing
    }

    pub fn start(&self) -> Position {
        let size = self.set.board.size;
        let rows = if self.set.offers_options {
            self.men.count() / (size / 2)
        } else {
            self.set.rows_of_men
        };
        let white = SquareSet::rows(size, 0, rows);
        let sides = [white, white.turned(size)];
        Position::from_sets(sides, SquareSet::EMPTY, self.set.first)
    }
}
