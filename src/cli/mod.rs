//! `dama-cli`: the referee without a window. `docs/cli.md` describes it.

mod analyse;
mod args;
mod check;
mod convert;
mod find;
mod hub;
mod lines;
mod output;
mod play;
mod puzzles;
mod review;
mod solve;
mod source;

use std::process::ExitCode;

use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use output::{Done, Failure, Output, complain};

use crate::rules::perft;

pub fn main() -> ExitCode {
    let Cli { command, json } = Cli::parse();
    let mut output = Output::new(json);
    let result = run(command, &mut output);
    let flushed = output.flush().map_err(Failure::from);
    match result.and(flushed) {
        Ok(()) => return ExitCode::SUCCESS,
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
            let count = perft(&game.rules(), game.state(), depth);
            Ok(output.write(format!("{count}\n").as_bytes())?)
        }
        Command::Check { files, rules, text } => check::check(&files, rules, text, output),
        Command::Find(args) => find::find(&args, output),
        Command::Convert {
            source,
            output: target,
            append,
        } => convert::convert(&source, &target, append, output),
        Command::Solve { fens, start } => solve::solve(fens, start, output),
        Command::Best(args) => analyse::best(&args, output),
        Command::Analyse(args) => analyse::analyse(&args, output),
        Command::Review(args) => review::review(&args, output),
        Command::Puzzles(rules) => puzzles::puzzles(rules, output),
        Command::Hub => hub::hub(output),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "dama-cli", &mut script);
            Ok(output.write(&script)?)
        }
    }
}
