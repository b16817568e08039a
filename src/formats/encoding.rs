//! Turns the bytes of a text file into text with `\n` line ends, whatever wrote it, and back.

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::migration;

/// How to read a file that has no byte-order mark.
#[derive(Clone, Copy, Debug)]
pub enum Decoding {
    /// As UTF-8 if it is that. Otherwise in this encoding, or with none in the one that it seems to have.
    Prefer(Option<&'static Encoding>),
    Force(&'static Encoding),
}

impl Decoding {
    pub const GUESS: Self = Self::Prefer(None);
}

pub(super) struct Decoded {
    /// With the file's own line ends.
    pub text: String,
    pub encoding: &'static Encoding,
    /// The bytes show by themselves that they are Unicode, so nothing was guessed or chosen.
    pub is_unicode: bool,
}

pub fn decode(bytes: Vec<u8>) -> String {
    with_plain_line_ends(decode_as(bytes, Decoding::GUESS).text)
}

pub(super) fn decode_as(bytes: Vec<u8>, decoding: Decoding) -> Decoded {
    let decoded = |text, encoding, is_unicode| Decoded {
        text,
        encoding,
        is_unicode,
    };
    if let Some((encoding, _)) = Encoding::for_bom(&bytes) {
        return decoded(encoding.decode(&bytes).0.into(), encoding, true);
    }
    let (bytes, chosen) = match (String::from_utf8(bytes), decoding) {
        (Ok(text), Decoding::Prefer(_)) => return decoded(text, UTF_8, true),
        (Ok(text), Decoding::Force(encoding)) => {
            return decoded(encoding.decode(text.as_bytes()).0.into(), encoding, false);
        }
        (Err(error), Decoding::Prefer(chosen)) => (error.into_bytes(), chosen),
        (Err(error), Decoding::Force(encoding)) => (error.into_bytes(), Some(encoding)),
    };
    // Each part is a stretch in the file's encoding and then one in UTF-8.
    let (mut parts, mut start) = (Vec::new(), 0);
    for games in migration::utf8_games(&bytes) {
        parts.push((&bytes[start..games.start], &bytes[games.clone()]));
        start = games.end;
    }
    parts.push((&bytes[start..], &[]));
    let encoding = chosen.unwrap_or_else(|| {
        let mut detector = EncodingDetector::new();
        parts
            .iter()
            .for_each(|(own, _)| _ = detector.feed(own, false));
        detector.guess(None, false)
    });
    let texts = parts
        .iter()
        .flat_map(|(own, utf8)| [encoding.decode(own).0, String::from_utf8_lossy(utf8)]);
    decoded(texts.collect(), encoding, false)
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

    /// Where rising offsets of the decoded text lie in the bytes. `None` amid broken ones.
    pub fn offsets(&self, text: &str, offsets: impl Iterator<Item = usize>) -> Option<Vec<usize>> {
        let mut ends = self.ends();
        let mut in_bytes = Encoding::for_bom(self.bytes).map_or(0, |(_, length)| length);
        let mut in_text = 0;
        let next = |offset| {
            let passed = &text[std::mem::replace(&mut in_text, offset)..offset];
            if let Some(last) = passed.matches('\n').count().checked_sub(1) {
                in_bytes = ends.nth(last)?.0;
            }
            let rest = passed.rsplit('\n').next()?;
            // The line may be one that Dáma 2.0 added as UTF-8.
            let mut spellings = [self.encoding, UTF_8]
                .into_iter()
                .filter_map(|encoding| encode(rest, encoding));
            in_bytes += (spellings.find(|bytes| self.bytes[in_bytes..].starts_with(bytes))?).len();
            Some(in_bytes)
        };
        offsets.map(next).collect()
    }
}

/// Works in place, because the text may be hundreds of megabytes.
pub(super) fn with_plain_line_ends(text: String) -> String {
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
