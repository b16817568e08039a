//! What the server waits for: lines of standard input, and the search's reports.

use std::{
    io::{self, BufRead, Read},
    sync::mpsc::Sender,
};

/// In bytes. It holds a game of 100,000 moves.
const LONGEST_LINE: u64 = 1 << 20;

pub enum Input {
    Command(String),
    TooLong,
    Ended,
    Info(String),
    Done(String),
}

pub fn read_commands(inputs: &Sender<Input>) {
    let (mut stdin, mut line) = (io::stdin().lock(), Vec::new());
    while (&mut stdin)
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)
        .is_ok_and(|read| read > 0)
    {
        let input = if line.ends_with(b"\n") || (line.len() as u64) < LONGEST_LINE {
            Input::Command(String::from_utf8_lossy(&line).into())
        } else {
            let _ = stdin.skip_until(b'\n');
            Input::TooLong
        };
        let _ = inputs.send(input);
        line.clear();
    }
    let _ = inputs.send(Input::Ended);
}
