//! `dama --pdf OUT FILE [--game N]`, which needs no display and leaves a running Dáma alone.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use clap::{Parser, value_parser};
use dama::{
    formats::{self, Format, SaveError},
    play::{MOST_PRINTED, Printable},
    progress::Progress,
};
use gettextrs::gettext;

use super::Printout;
use crate::ui::text::{self, errors, tr};

#[derive(Parser)]
#[command(name = "dama")]
struct Args {
    #[arg(long, value_name = "OUT")]
    pdf: PathBuf,
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    game: Option<u32>,
}

/// `None` if the arguments do not ask for it. Wrong usage ends the program.
pub fn run(args: &[OsString]) -> Option<glib::ExitCode> {
    let options = args.iter().skip(1).take_while(|arg| *arg != "--");
    let mut names =
        options.filter_map(|arg| arg.as_encoded_bytes().split(|&byte| byte == b'=').next());
    names.find(|&name| name == b"--pdf" || name == b"--game")?;
    let args = Args::parse_from(args);
    Some(match write(&args) {
        Ok(true) => glib::ExitCode::SUCCESS,
        Ok(false) => glib::ExitCode::FAILURE,
        Err((path, cause)) => {
            complain(path, &cause);
            glib::ExitCode::FAILURE
        }
    })
}

fn complain(path: &Path, cause: &str) {
    glib::g_printerr!(
        "dama: {}: {}\n",
        text::shown(&path.to_string_lossy()),
        cause
    );
}

/// Returns whether every game was free of errors. One that is not is printed as far as it was read.
fn write(args: &Args) -> Result<bool, (&Path, String)> {
    let (file, target) = (&*args.file, &*args.pdf);
    if Format::of(target).is_some() {
        let cause = gettext("That is the name of a game. The PDF comes first, and then the game.");
        return Err((target, cause));
    }
    let games = formats::open(file, &Progress::default());
    let games = games.map_err(|cause| (file, errors::file(&cause)))?;
    let indices = match args.game.map(|number| number as usize) {
        Some(number) if number <= games.count() => number - 1..number,
        Some(number) => {
            let last = games.count();
            let cause = tr!(
                "There is no game {number}. The last is game {last}.",
                number,
                last
            );
            return Err((file, cause));
        }
        None if games.count() > MOST_PRINTED => return Err((file, errors::too_many_to_print())),
        None => 0..games.count(),
    };
    let Printable { records, errors } = indices.map(|index| games.read(index, None)).collect();
    (errors.iter()).for_each(|error| complain(file, &errors::game(error)));
    if !records.is_empty() {
        (Printout::of_file(records).pdf().map_err(SaveError::Io))
            .and_then(|bytes| formats::save_picture(target, &bytes))
            .map_err(|cause| (target, errors::save(&cause)))?;
    }
    Ok(errors.is_empty())
}
