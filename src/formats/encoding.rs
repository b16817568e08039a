//! Turns the bytes of a text file into text with `\n` line ends, whatever wrote it.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::code_page;

pub fn decode(bytes: Vec<u8>) -> String {
    let marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
    let text = match marked.or_else(|| unmarked_utf16(&bytes)) {
        Some(encoding) => encoding.decode(&bytes).0.into_owned(),
        None => String::from_utf8(bytes).unwrap_or_else(|error| {
            let bytes = error.as_bytes();
            code_page::guess(bytes).decode(bytes).0.into_owned()
        }),
    };
    with_plain_line_ends(text)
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
