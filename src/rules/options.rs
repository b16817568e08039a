//! The rules that players may choose, where a rule set lets them.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{value:?} is not one of: {known}")]
pub struct UnknownValue {
    pub value: String,
    pub known: String,
}

fn unknown<T: VariantNames>(value: &str) -> UnknownValue {
    UnknownValue {
        value: value.into(),
        known: T::VARIANTS.join(", "),
    }
}

/// What happens to a side that cannot move.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[strum(parse_err_ty = UnknownValue, parse_err_fn = unknown::<Self>)]
pub enum Blocked {
    Draw,
    Loss,
}

/// What happens to a missed capture: it is punished, or it is refused.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[strum(parse_err_ty = UnknownValue, parse_err_fn = unknown::<Self>)]
pub enum Captures {
    Huffing,
    Compulsory,
}

/// Whether a king that can capture has to do so before any man.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[strum(parse_err_ty = UnknownValue, parse_err_fn = unknown::<Self>)]
pub enum Priority {
    #[default]
    None,
    King,
}

/// Men a side at the start, where the rule set leaves it open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(parse_err_ty = UnknownValue, parse_err_fn = unknown::<Self>)]
pub enum Men {
    #[strum(serialize = "8")]
    Eight = 8,
    #[strum(serialize = "12")]
    Twelve = 12,
}

impl Men {
    pub fn count(self) -> u8 {
        self as u8
    }
}
