//! The messages, as JSON. Their fields are promised, so a change needs a new `VERSION`.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{ProtocolError, terms::Terms};
use crate::formats::{Fingerprint, Proposition};

pub const VERSION: u32 = 1;
/// The oldest version with which this one can play.
pub const OLDEST: u32 = 1;
/// In bytes.
pub const LARGEST_MESSAGE: usize = 4096;
/// In characters.
const LONGEST_NAME: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub struct Envelope {
    /// Grows with each message of a connection, so that a late or repeated one can be dropped.
    pub serial: u64,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Body {
    Invitation {
        name: String,
        terms: Terms,
    },
    /// The guest is there, and has not accepted yet.
    Considering,
    /// The guest's first one accepts the invitation.
    State(PeerState),
    Bye,
    Refusal {
        fault: ProtocolError,
    },
    /// From a later version. It counts as a sign of life.
    #[serde(other)]
    Unknown,
}

/// All that one end has to say. Each replaces the one before, so none needs to be confirmed.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PeerState {
    pub name: String,
    pub round: u32,
    pub take_backs: u32,
    pub back_to: Option<usize>,
    /// The length of the log.
    pub events: usize,
    /// Of the events before `last`.
    pub earlier: Fingerprint,
    pub last: Vec<Entry>,
    /// On the sender's own clock.
    pub left_ms: Option<u64>,
    pub requests: u32,
    pub declined: u32,
    pub asks: Option<Proposition>,
    pub agrees: Option<Proposition>,
    pub resigns: bool,
}

/// An event of the log.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub action: String,
    /// What the side that was to move had left after it.
    pub left_ms: Option<u64>,
}

/// Every version begins its messages like this.
#[derive(Serialize, Deserialize)]
struct Header<Rest> {
    version: u32,
    oldest: u32,
    serial: u64,
    #[serde(flatten)]
    rest: Rest,
}

impl Envelope {
    pub fn write(&self) -> Vec<u8> {
        let message = Header {
            version: VERSION,
            oldest: OLDEST,
            serial: self.serial,
            rest: &self.body,
        };
        serde_json::to_vec(&message).expect("strings and numbers always serialise")
    }

    pub fn read(bytes: &[u8]) -> Result<Self, ProtocolError> {
        if bytes.len() > LARGEST_MESSAGE {
            return Err(ProtocolError::Oversized);
        }
        let header: Header<serde_json::Value> =
            serde_json::from_slice(bytes).map_err(|_| ProtocolError::Malformed)?;
        if header.oldest > VERSION {
            return Err(ProtocolError::TooNew);
        } else if header.version < OLDEST {
            return Err(ProtocolError::TooOld);
        }
        let mut body = Body::deserialize(header.rest).map_err(|_| ProtocolError::Malformed)?;
        match &mut body {
            Body::Unknown if header.version <= VERSION => return Err(ProtocolError::Malformed),
            Body::Invitation { name, terms } => {
                terms.game()?;
                *name = plain_name(name);
            }
            Body::State(PeerState { name, .. }) => *name = plain_name(name),
            Body::Considering | Body::Bye | Body::Refusal { .. } | Body::Unknown => {}
        }
        Ok(Self {
            serial: header.serial,
            body,
        })
    }
}

/// One short line, with nothing that turns the text round it about.
pub(super) fn plain_name(name: &str) -> String {
    let is_direction = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words = name.split(|c: char| c.is_control() || c.is_whitespace() || is_direction(c));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let short: String = words.join(" ").chars().take(LONGEST_NAME).collect();
    short.trim_end().into()
}
