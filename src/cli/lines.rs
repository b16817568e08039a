//! Lines of standard input, with any line ends and a limit on their length.

use std::{
    io::{self, BufRead},
    iter::from_fn,
};

/// Many times the longest FEN.
const LONGEST: usize = 4096;

/// Empty lines are passed over.
pub fn lines(input: impl BufRead) -> impl Iterator<Item = io::Result<String>> {
    let mut bytes = input.bytes();
    from_fn(move || {
        let mut line = Vec::new();
        for byte in &mut bytes {
            match byte {
                Ok(b'\n' | b'\r') if line.is_empty() => {}
                Ok(b'\n' | b'\r') => break,
                Ok(byte) if line.len() < LONGEST => line.push(byte),
                Ok(_) => {
                    let cause = format!("a line is over the limit of {LONGEST} bytes");
                    return Some(Err(io::Error::other(cause)));
                }
                Err(error) => return Some(Err(error)),
            }
        }
        (!line.is_empty()).then(|| Ok(String::from_utf8_lossy(&line).into_owned()))
    })
}
