//! What can be told of a file before it is read: its size, its kind and its version.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::schema::{FORMAT, PLAIN_VERSION, RULES_VERSION};
use crate::formats::{
    FileError,
    limits::{DEEPEST, LARGEST_GAME, Limit, MIB, MOST_PARTS},
};

/// Read first, so that a newer file is refused as newer and not as damaged.
#[derive(Deserialize)]
struct Header<'a> {
    #[serde(borrow)]
    format: Option<&'a RawValue>,
    #[serde(borrow)]
    version: Option<&'a RawValue>,
}

pub fn check_header(text: &str) -> Result<(), FileError> {
    if text.len() > LARGEST_GAME {
        return Err(FileError::TooLarge {
            limit_mib: LARGEST_GAME / MIB,
        });
    }
    if text.trim().is_empty() {
        return Err(FileError::Empty);
    }
    let shape = Shape::of(text);
    if shape.deepest > DEEPEST {
        return Err(FileError::TooDeep);
    }
    if !text.trim_start().starts_with('{') {
        return Err(FileError::Foreign);
    }
    let header: Header = from_json(text)?;
    if field::<String>(header.format).as_deref() != Some(FORMAT) {
        return Err(FileError::Foreign);
    }
    match field(header.version) {
        Some(PLAIN_VERSION..=RULES_VERSION) => shape.check().map_err(FileError::OverLimit),
        Some(newer) if newer > RULES_VERSION => Err(FileError::Newer(newer)),
        _ => Err(FileError::BadValue("version")),
    }
}

/// Fails if a file that has been written could not be read again.
pub fn check_limits(text: &str) -> Result<(), Limit> {
    if text.len() > LARGEST_GAME {
        return Err(Limit::GameSize);
    }
    Shape::of(text).check()
}

fn field<'a, T: Deserialize<'a>>(value: Option<&'a RawValue>) -> Option<T> {
    serde_json::from_str(value?.get()).ok()
}

pub fn from_json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, FileError> {
    serde_json::from_str(text).map_err(|error| {
        if error.is_eof() {
            return FileError::CutShort;
        }
        FileError::Damaged {
            line: error.line(),
            detail: error.to_string().chars().take(200).collect(),
        }
    })
}

/// serde skips unknown fields at any depth, and builds a list before it can be counted. So the
/// limits need a pass of their own.
#[derive(Default)]
struct Shape {
    deepest: usize,
    /// The objects and lists that are items of a list: events, notes, variations and tags.
    parts: usize,
}

impl Shape {
    fn of(text: &str) -> Self {
        let mut shape = Self::default();
        let (mut depth, mut previous) = (0_usize, b':');
        let mut bytes = text.bytes();
        while let Some(byte) = bytes.next() {
            match byte {
                b'"' => skip_string(&mut bytes),
                b'[' | b'{' => {
                    depth += 1;
                    shape.deepest = shape.deepest.max(depth);
                    shape.parts += usize::from(previous != b':');
                }
                b']' | b'}' => depth = depth.saturating_sub(1),
                _ if byte.is_ascii_whitespace() => continue,
                _ => {}
            }
            previous = byte;
        }
        shape
    }

    fn check(&self) -> Result<(), Limit> {
        (self.parts <= MOST_PARTS).then_some(()).ok_or(Limit::Parts)
    }
}

fn skip_string(bytes: &mut impl Iterator<Item = u8>) {
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => return,
            b'\\' => _ = bytes.next(),
            _ => {}
        }
    }
}
