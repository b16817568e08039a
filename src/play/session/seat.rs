//! Who plays each colour.

use crate::{
    formats::Meeting,
    game::{Partner, Record},
    play::protocol::{Helps, Options},
    rules::{ByColor, Color},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// A person at this keyboard.
    Local(Helps),
    Computer {
        level: u8,
    },
    /// A person at another computer.
    Remote,
}

impl Seat {
    pub fn of(color: Color, record: &Record, meeting: Option<Meeting>, options: &Options) -> Self {
        if let Some(meeting) = meeting {
            let helps = Helps {
                hints: options.helps.hints && meeting.allows_help,
                warn_of_capture: options.helps.warn_of_capture && meeting.allows_help,
                ..options.helps
            };
            return if color == meeting.side() {
                Self::Local(helps)
            } else {
                Self::Remote
            };
        }
        match record.partner.filter(|partner| partner.side == color) {
            Some(partner) => Self::Computer {
                level: partner.level,
            },
            None if record.withholds_help(color) => Self::Local(options.helps.withheld()),
            None => Self::Local(options.helps),
        }
    }

    /// Only a player at this keyboard has any.
    pub fn helps(self) -> Helps {
        match self {
            Self::Local(helps) => helps,
            Self::Computer { .. } | Self::Remote => Helps::default(),
        }
    }

    /// Whether its player is at this keyboard, and so can click, answer and be helped.
    pub fn is_local(self) -> bool {
        matches!(self, Self::Local(_))
    }
}

/// What a player is called.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Name {
    Given(String),
    Side(Color),
    Computer { level: u8 },
}

impl Name {
    pub fn of(color: Color, record: &Record) -> Self {
        Self::new(color, &record.names, record.partner)
    }

    pub fn new(color: Color, names: &ByColor<String>, partner: Option<Partner>) -> Self {
        match partner.filter(|partner| partner.side == color) {
            Some(partner) => Self::Computer {
                level: partner.level,
            },
            None if names[color].trim().is_empty() => Self::Side(color),
            None => Self::Given(names[color].clone()),
        }
    }
}
