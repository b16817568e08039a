//! What `dama-cli` prints, and how a command can fail.

use std::{
    borrow::Cow,
    fmt::Display,
    io::{self, BufWriter, ErrorKind, IsTerminal, Write},
    path::Path,
    time::Duration,
};

use derive_more::From;
use itertools::Itertools;
use serde::Serialize;

use crate::progress::Progress;

#[derive(From)]
pub enum Failure {
    Refused(String),
    /// Refused, and each cause has been printed already.
    Reported,
    Usage(String),
    #[from]
    Output(io::Error),
}

pub type Done = Result<(), Failure>;

/// Ends a command that has printed each of its errors already.
pub fn finish(all_ok: bool) -> Done {
    all_ok.then_some(()).ok_or(Failure::Reported)
}

/// Standard output, as text or as JSON lines.
pub struct Output {
    json: bool,
    out: BufWriter<io::StdoutLock<'static>>,
    /// The reader, such as `head`, has seen all that it wants.
    is_closed: bool,
}

impl Output {
    pub fn new(json: bool) -> Self {
        Self {
            json,
            out: BufWriter::new(io::stdout().lock()),
            is_closed: false,
        }
    }

    pub fn line<T: Display>(
        &mut self,
        object: &impl Serialize,
        text: impl FnOnce() -> T,
    ) -> io::Result<()> {
        let line = if self.json {
            let json = serde_json::to_string(object)?;
            replace_controls(&json, |control| format!("\\u{:04x}", u32::from(control))).into_owned()
        } else {
            text().to_string().split('\n').map(printable).join("\n")
        };
        self.write((line + "\n").as_bytes())
    }

    /// A closed pipe is no error, so that the work goes on and the exit status tells its verdict.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.unless_closed(|out| out.write_all(bytes))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.unless_closed(|out| out.flush())
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn unless_closed(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.is_closed {
            return Ok(());
        }
        let written = write(&mut self.out);
        self.is_closed = matches!(&written, Err(error) if error.kind() == ErrorKind::BrokenPipe);
        if self.is_closed { Ok(()) } else { written }
    }
}

/// Text from a file or its name, with nothing left in it that a terminal would obey.
fn printable(text: &str) -> Cow<'_, str> {
    replace_controls(text, |_| char::REPLACEMENT_CHARACTER.into())
}

fn replace_controls(text: &str, replacement: impl Fn(char) -> String) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let replace = |c: char| match c {
        _ if c.is_control() => replacement(c),
        _ => c.into(),
    };
    text.chars().map(replace).collect()
}

pub fn about(path: &Path, cause: impl Display) -> String {
    format!("{}: {cause}", printable(&path.to_string_lossy()))
}

pub fn refused(path: &Path, cause: impl Display) -> Failure {
    Failure::Refused(about(path, cause))
}

pub fn not_saved(path: &Path, cause: impl Display) -> Failure {
    refused(path, format_args!("not saved: {cause}"))
}

/// `1 turn` or `2 turns`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn complain(cause: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "dama-cli: {}", printable(&cause.to_string()));
}

/// Runs a long job, with a progress bar if a person is watching.
pub fn with_progress<T: Send>(title: &'static str, job: impl FnOnce(&Progress) -> T + Send) -> T {
    let progress = Progress::default();
    if !io::stderr().is_terminal() {
        return job(&progress);
    }
    let style = indicatif::ProgressStyle::with_template("{msg} {wide_bar} {percent}%");
    let bar = indicatif::ProgressBar::new(1000).with_message(title);
    bar.set_style(style.unwrap_or_else(|_| indicatif::ProgressStyle::default_bar()));
    let (finished, wait) = std::sync::mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let progress = &progress;
        scope.spawn(move || {
            let timed_out = Err(std::sync::mpsc::RecvTimeoutError::Timeout);
            while wait.recv_timeout(Duration::from_millis(200)) == timed_out {
                bar.set_position((progress.fraction() * 1000.0) as u64);
            }
            bar.finish_and_clear();
        });
        let result = job(progress);
        drop(finished);
        result
    })
}
