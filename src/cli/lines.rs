//! Lines of standard input, with any line ends and a limit on their length.

use std::io::{self, BufRead, Bytes};

/// Many times the longest FEN.
const LONGEST: usize = 4096;

pub struct Lines<R> {
    bytes: Bytes<R>,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self {
            bytes: input.bytes(),
        }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<String>;

    /// Empty lines are passed over.
    fn next(&mut self) -> Option<io::Result<String>> {
        let mut line = Vec::new();
        for byte in &mut self.bytes {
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
    }
}
