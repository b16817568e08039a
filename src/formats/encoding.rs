//! Turns the bytes of a text file into text with `\n` line ends, whatever wrote it.

use chardetng::EncodingDetector;
use encoding_rs::{
    Encoding, IBM866, ISO_8859_2, KOI8_U, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1251,
    WINDOWS_1252,
};

pub fn decode(bytes: Vec<u8>) -> String {
    let marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
    let text = match marked.or_else(|| unmarked_utf16(&bytes)) {
        Some(encoding) => encoding.decode(&bytes).0.into_owned(),
        None => String::from_utf8(bytes).unwrap_or_else(|error| {
            code_page(error.as_bytes())
                .decode(error.as_bytes())
                .0
                .into_owned()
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

fn code_page(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new();
    let (mut utf8_lines, mut other_lines) = (0, 0);
    for line in bytes
        .split_inclusive(|&byte| byte == b'\n')
        .filter(|line| !line.is_ascii())
        .take(5000)
    {
        if str::from_utf8(line).is_ok() {
            utf8_lines += 1;
        } else {
            other_lines += 1;
            detector.feed(line, false);
        }
    }
    // A few broken bytes should not garble a whole UTF-8 file.
    if utf8_lines > other_lines {
        return UTF_8;
    }
    detector.feed(b"", true);
    // A few names are little evidence, so only code pages that game files really use may win.
    let likely = [
        WINDOWS_1250,
        WINDOWS_1251,
        WINDOWS_1252,
        ISO_8859_2,
        KOI8_U,
        IBM866,
    ];
    let guesses = [None, Some(&b"sk"[..])].map(|region| detector.guess(region, false));
    guesses
        .into_iter()
        .find(|guess| likely.contains(guess))
        .unwrap_or(WINDOWS_1250)
}
