//! Turns the bytes of a text file into text with `\n` line ends, whatever wrote it, and back.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::code_page;

pub fn decode(bytes: Vec<u8>) -> String {
    decode_noting_encoding(bytes).0
}

pub(super) fn decode_noting_encoding(bytes: Vec<u8>) -> (String, &'static Encoding) {
    let marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
    let (text, encoding) = match marked.or_else(|| unmarked_utf16(&bytes)) {
        Some(encoding) => (encoding.decode(&bytes).0.into_owned(), encoding),
        None => match String::from_utf8(bytes) {
            Ok(text) => (text, UTF_8),
            Err(error) => {
                let page = code_page::guess(error.as_bytes());
                let lines = error
                    .as_bytes()
                    .split_inclusive(|byte| b"\r\n".contains(byte));
                (
                    lines
                        .map(|line| code_page::decode_line(page, line))
                        .collect(),
                    page,
                )
            }
        },
    };
    (with_plain_line_ends(text), encoding)
}

/// `None` if the encoding lacks one of the letters.
pub(super) fn encode(text: &str, encoding: &'static Encoding) -> Option<Vec<u8>> {
    if encoding == UTF_16LE {
        Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect())
    } else if encoding == UTF_16BE {
        Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect())
    } else {
        let (bytes, _, lacks_a_letter) = encoding.encode(text);
        (!lacks_a_letter).then(|| bytes.into())
    }
}

/// A file's bytes, line by line.
pub(super) struct Lines<'a> {
    pub bytes: &'a [u8],
    pub encoding: &'static Encoding,
}

impl Lines<'_> {
    /// Where each line ends in the bytes, and with what.
    fn ends(&self) -> impl Iterator<Item = (usize, &'static str)> {
        let signs =
            ["\r\n", "\n", "\r"].map(|end| (end, encode(end, self.encoding).unwrap_or_default()));
        let (width, mut at) = (signs[1].1.len(), 0);
        std::iter::from_fn(move || {
            loop {
                let rest = self.bytes.get(at..).filter(|rest| !rest.is_empty())?;
                let may_end = matches!(rest[0], 0 | b'\r' | b'\n');
                match signs
                    .iter()
                    .find(|(_, sign)| may_end && rest.starts_with(sign))
                {
                    Some((end, sign)) => {
                        at += sign.len();
                        return Some((at, *end));
                    }
                    None => at += width,
                }
            }
        })
    }

    pub fn usual_end(&self) -> &'static str {
        self.ends().next().map_or("\n", |(_, end)| end)
    }

    /// How many bytes were decoded into this beginning of the text. `None` amid broken ones.
    pub fn length_of(&self, beginning: &str) -> Option<usize> {
        let line = match beginning.matches('\n').count().checked_sub(1) {
            Some(last) => self.ends().nth(last)?.0,
            None => Encoding::for_bom(self.bytes).map_or(0, |(_, length)| length),
        };
        let rest = beginning.rsplit('\n').next()?;
        let mut spellings = [self.encoding, UTF_8]
            .into_iter()
            .filter_map(|encoding| encode(rest, encoding));
        let spelling = spellings.find(|bytes| self.bytes[line..].starts_with(bytes))?;
        Some(line + spelling.len())
    }
}

/// Works in place, because the text may be hundreds of megabytes.
fn with_plain_line_ends(text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    let mut bytes = text.into_bytes();
    let mut follows_return = false;
    bytes.retain_mut(|byte| {
        let completes_pair = follows_return && *byte == b'\n';
        follows_return = *byte == b'\r';
        if follows_return {
            *byte = b'\n';
        }
        !completes_pair
    });
    String::from_utf8(bytes).expect("only ASCII bytes were changed")
}

/// Game files are mostly ASCII, so in UTF-16 every other byte is zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = || bytes.chunks_exact(2).take(512);
    let is_mostly_zero = |place: usize| {
        let halves = pairs().filter(|pair| pair[place] == 0 && pair[1 - place] != 0);
        2 * halves.count() > pairs().count()
    };
    if is_mostly_zero(1) {
        Some(UTF_16LE)
    } else {
        is_mostly_zero(0).then_some(UTF_16BE)
    }
}
