//! `dama-cli`: the referee without a window. `docs/cli.md` describes it.

mod analyse;
mod args;
mod files;
mod play;
mod source;

use std::{
    fmt::Display,
    io::{self, BufWriter, IsTerminal, Write},
    process::ExitCode,
    time::Duration,
};

use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use serde::Serialize;

use crate::progress::Progress;

enum Failure {
    Refused(String),
    /// Refused, and each cause has been printed already.
    Reported,
    Usage(String),
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

type Done = Result<(), Failure>;

/// Standard output, as text or as JSON lines.
struct Output {
    json: bool,
    out: BufWriter<io::StdoutLock<'static>>,
}

impl Output {
    fn line<T: Display>(
        &mut self,
        object: &impl Serialize,
        text: impl FnOnce() -> T,
    ) -> io::Result<()> {
        if self.json {
            serde_json::to_writer(&mut self.out, object)?;
            writeln!(self.out)
        } else {
            writeln!(self.out, "{}", text())
        }
    }
}

pub fn main() -> ExitCode {
    let Cli { command, json } = Cli::parse();
    let mut output = Output {
        json,
        out: BufWriter::new(io::stdout().lock()),
    };
    let result = run(command, &mut output);
    let flushed = output.out.flush().map_err(Failure::from);
    match result.and(flushed) {
        Ok(()) => return ExitCode::SUCCESS,
        // The reader, such as `head`, has seen all that it wants.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Output(error)) => complain(format_args!("cannot write the output: {error}")),
        Err(Failure::Refused(cause)) => complain(cause),
        Err(Failure::Reported) => {}
        Err(Failure::Usage(cause)) => {
            complain(cause);
            return ExitCode::from(2);
        }
    }
    ExitCode::FAILURE
}

fn run(command: Command, output: &mut Output) -> Done {
    match command {
        Command::Play(args) => play::play(&args, output),
        Command::Perft { depth, start } => {
            let game = start.game()?;
            Ok(writeln!(
                output.out,
                "{}",
                crate::rules::perft(&game.rules(), game.state(), depth)
            )?)
        }
        Command::Check { files, rules } => files::check(&files, rules, output),
        Command::Convert {
            source,
            output: target,
        } => files::convert(&source, &target, output),
        Command::Solve { fens, start } => analyse::solve(fens, start, output),
        Command::Best(args) => analyse::best(&args, output),
        Command::Review(source) => analyse::review(&source, output),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "dama-cli", &mut script);
            Ok(output.out.write_all(&script)?)
        }
    }
}

fn complain(cause: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "dama-cli: {cause}");
}

/// Runs a long job, with a progress bar if a person is watching.
fn with_progress<T: Send>(title: &'static str, job: impl FnOnce(&Progress) -> T + Send) -> T {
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
