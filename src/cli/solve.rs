//! `dama-cli solve`.

use std::io;

use serde_json::json;

use super::{
    args::Start,
    lines::lines,
    output::{Done, Failure, Output, complain, finish, with_progress},
    source::position,
};
use crate::{
    endgame::{Stage, Tables, Value, cache},
    game::Situation,
    notation::fen,
    progress::Progress,
};

pub fn solve(mut fens: Vec<String>, start: Start, output: &mut Output) -> Done {
    let rules = start.rules.settled()?;
    fens.extend(start.fen);
    let lines: Box<dyn Iterator<Item = io::Result<String>>> = if fens.is_empty() {
        Box::new(lines(io::stdin().lock()))
    } else {
        Box::new(fens.into_iter().map(Ok))
    };
    let mut tables = Tables::empty(&rules);
    let mut all_ok = true;
    for line in lines {
        let line =
            line.map_err(|cause| Failure::Refused(format!("cannot read the input: {cause}")))?;
        let line = line.trim_start_matches('\u{feff}').trim();
        let position = match position(&rules, line) {
            Ok(position) => position,
            Err(Failure::Refused(cause)) if !line.is_empty() => {
                complain(cause);
                all_ok = false;
                continue;
            }
            Err(_) => continue,
        };
        let stage = Stage::of(&rules, &position);
        if let Some(stage) = stage.filter(|&stage| Some(stage) > tables.stage()) {
            tables = extend(tables, stage)?;
        }
        let (value, turns) = match stage.and_then(|_| tables.probe(&position.into())) {
            Some(Value::Win(turns)) => ("win", Some(turns)),
            Some(Value::Loss(turns)) => ("loss", Some(turns)),
            Some(Value::Draw) => ("draw", None),
            None => ("unknown", None),
        };
        let fen = fen::write(rules.set, &position);
        let move_limit = tables.claim_may_come_first(&Situation::new(rules, position.into()));
        let text = || match turns {
            Some(1) => format!("{fen}: {value} in 1 turn"),
            Some(turns) if move_limit => {
                format!("{fen}: {value} in {turns} turns, unless a draw is claimed first")
            }
            Some(turns) => format!("{fen}: {value} in {turns} turns"),
            None => format!("{fen}: {value}"),
        };
        let report = json!({"fen": fen, "value": value, "turns": turns, "move_limit": move_limit});
        output.line(&report, text)?;
        // A script may wait for each answer before it sends the next position.
        output.flush()?;
        if output.is_closed() {
            break;
        }
    }
    finish(all_ok)
}

fn extend(tables: Tables, stage: Stage) -> Result<Tables, Failure> {
    let folder = cache::folder();
    let obtain = |progress: &Progress| cache::obtain(folder.as_deref(), tables, stage, progress);
    let obtained = with_progress("Building the endgame tables", obtain)
        .map_err(|cause| Failure::Refused(format!("cannot build the endgame tables: {cause}")))?;
    if let Some(cause) = obtained.not_cached {
        complain(format_args!(
            "warning: the endgame tables could not be kept: {cause}"
        ));
    }
    Ok(obtained.tables)
}
