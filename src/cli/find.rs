//! `dama-cli find`.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{
    args::{Find, RuleArgs, Start},
    output::{Done, Failure, Output, about, complain},
    source::{Games, play_actions},
};
use crate::{
    formats::{folded, pdn},
    game::{Event, Game, GameResult, Record},
    notation::MoveText,
    rules::{Color, Men, Position, RULE_SETS, RuleSet},
};

#[derive(Serialize)]
struct Found<'a> {
    file: &'a str,
    game: usize,
    white: String,
    black: String,
    result: &'static str,
    turn: Option<usize>,
    next: Option<String>,
}

impl Found<'_> {
    fn text(&self) -> String {
        let Self {
            game,
            white,
            black,
            result,
            ..
        } = self;
        let [white, black] = [white, black].map(|name| if name.is_empty() { "?" } else { name });
        let mut line = format!("game {game}: {white} – {black}, result {result}");
        line.extend(
            self.turn
                .map(|turn| format!(", after {turn} turn{}", if turn == 1 { "" } else { "s" })),
        );
        line.extend(self.next.as_ref().map(|next| format!(", then {next}")));
        about(Path::new(self.file), line.replace('\n', " "))
    }
}

/// What the position or the actions come to under one rule set.
type Wanted = Result<Vec<Position>, Failure>;

pub fn find(args: &Find, output: &mut Output) -> Done {
    let (files, actions) = files_and_actions(&args.words);
    let rules = args.start.rules.overriding()?;
    let has_position = args.start.fen.is_some() || !actions.is_empty();
    let mut wanted: Vec<_> = RULE_SETS
        .iter()
        .map(|set| wanted(&args.start, set, &actions))
        .collect();
    let player = args.player.as_deref().map(folded);
    let (mut all_read, mut first_set, mut is_meaningful) = (true, None, false);
    for path in files {
        let Ok(games) =
            Games::read(path, rules, args.text).inspect_err(|cause| complain(about(path, cause)))
        else {
            all_read = false;
            continue;
        };
        let file = &*path.to_string_lossy();
        let examine = |index| {
            let record = games.skim(index);
            let set = record.game.rules().set;
            let positions =
                has_position.then(|| wanted[set.index()].as_deref().unwrap_or_default());
            (
                set,
                matching(record, player.as_deref(), positions, file, index),
            )
        };
        for (set, found) in games.map(examine) {
            first_set.get_or_insert(set);
            is_meaningful |= wanted[set.index()].is_ok();
            found
                .map(|found| output.line(&found, || found.text()))
                .transpose()?;
        }
    }
    // A position that no game's rules allow is a mistake, and not a search that finds nothing.
    if let Some(set) = first_set.filter(|_| !is_meaningful) {
        wanted.swap_remove(set.index())?;
    }
    if all_read {
        Ok(())
    } else {
        Err(Failure::Reported)
    }
}

/// The actions begin with the first word that reads as one and names no file.
fn files_and_actions(words: &[PathBuf]) -> (&[PathBuf], Vec<String>) {
    let is_action = |word: &PathBuf| {
        let text = word.to_string_lossy();
        (MoveText::parse(&text).is_ok() || text.starts_with("huff:")) && !word.exists()
    };
    let files = 1 + words[1..]
        .iter()
        .take_while(|word| !is_action(word))
        .count();
    let actions = words[files..]
        .iter()
        .map(|word| word.to_string_lossy().into());
    (&words[..files], actions.collect())
}

/// Slovak games may begin with either number of men.
fn wanted(start: &Start, set: &'static RuleSet, actions: &[String]) -> Wanted {
    let position = |men| {
        let rules = match set.offers_options {
            true => RuleArgs {
                rules: Some(set),
                men: start.rules.men.or(Some(men)),
                ..start.rules
            },
            false => RuleArgs {
                rules: Some(set),
                blocked: None,
                captures: None,
                men: None,
            },
        };
        let mut game = Start {
            rules,
            fen: start.fen.clone(),
        }
        .game()?;
        play_actions(&mut game, actions)?;
        Ok(*game.position())
    };
    match [Men::Eight, Men::Twelve].map(position) {
        [Err(failure), Err(_)] => Err(failure),
        either => Ok(either.into_iter().flatten().collect()),
    }
}

fn matching<'a>(
    Record { game, names, .. }: Record,
    player: Option<&str>,
    positions: Option<&[Position]>,
    file: &'a str,
    index: usize,
) -> Option<Found<'a>> {
    let has_played = |part| {
        Color::BOTH
            .iter()
            .any(|&color| folded(&names[color]).contains(part))
    };
    if !player.is_none_or(has_played) {
        return None;
    }
    let events = match positions {
        Some(positions) => {
            let mut line = game.main_line().iter();
            Some(line.position(|&id| positions.contains(game.tree()[id].position()))?)
        }
        None => None,
    };
    Some(Found {
        file,
        game: index + 1,
        white: names.white,
        black: names.black,
        result: pdn::result_of(&game).map_or("ongoing", |result| match result {
            GameResult::Won(winner) => winner.name(),
            GameResult::Drawn => "draw",
        }),
        turn: events.map(|events| game.node_after(events).turns()),
        next: events.and_then(|events| next_action(&game, events)),
    })
}

fn next_action(game: &Game, events: usize) -> Option<String> {
    let set = game.rules().set;
    match game
        .log()
        .skip(events)
        .find(|event| event.changes_board())?
    {
        Event::Move(mv) => Some(set.write(mv)),
        Event::Huff(square) => Some(format!("huff:{}", set.name_of(*square))),
        _ => None,
    }
}
