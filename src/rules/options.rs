//! The rules that players may choose, where a rule set lets them.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{value:?} is not one of: {known}")]
pub struct UnknownValue {
    pub value: String,
    pub known: String,
}

/// An option whose values have one spelling in files, settings and flags.
macro_rules! option {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $text:literal),+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum $name {
            $(#[serde(rename = $text)] $variant),+
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(match self { $(Self::$variant => $text),+ })
            }
        }

        impl FromStr for $name {
            type Err = UnknownValue;
            fn from_str(text: &str) -> Result<Self, UnknownValue> {
                match text {
                    $($text => Ok(Self::$variant),)+
                    _ => Err(UnknownValue { value: text.into(), known: [$($text),+].join(", ") }),
                }
            }
        }
    };
}

option! {
    /// What happens to a side that cannot move.
    Blocked { Draw = "draw", Loss = "loss" }
}
option! {
    /// What happens to a missed capture: it is punished, or it is refused.
    Captures { Huffing = "huffing", Compulsory = "compulsory" }
}
option! {
    /// Men a side at the start, where the rule set leaves it open.
    Men { Eight = "8", Twelve = "12" }
}

impl Men {
    pub fn count(self) -> u8 {
        match self {
            Self::Eight => 8,
            Self::Twelve => 12,
        }
    }
}
