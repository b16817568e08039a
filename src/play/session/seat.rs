//! Who plays each colour.

use crate::{
    game::Record,
    play::protocol::{Helps, Options},
    rules::Color,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Person(Helps),
    Computer { level: u8 },
}

impl Seat {
    pub fn of(color: Color, record: &Record, options: &Options) -> Self {
        match record.partner.filter(|partner| partner.side == color) {
            Some(partner) => Self::Computer {
                level: partner.level,
            },
            None if record.withholds_help(color) => Self::Person(options.helps.withheld()),
            None => Self::Person(options.helps),
        }
    }

    /// The computer needs none.
    pub fn helps(self) -> Helps {
        match self {
            Self::Person(helps) => helps,
            Self::Computer { .. } => Helps::default(),
        }
    }

    pub fn is_computer(self) -> bool {
        matches!(self, Self::Computer { .. })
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
        match record.partner.filter(|partner| partner.side == color) {
            Some(partner) => Self::Computer {
                level: partner.level,
            },
            None if record.names[color].trim().is_empty() => Self::Side(color),
            None => Self::Given(record.names[color].clone()),
        }
    }
}
