//! `dama-cli find`.

use std::{
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::{
    args::{Find, Start},
    convert::save_games,
    output::{Done, Failure, Output, about, complain, counted, finish},
    play::result_word,
    source::{Games, Occasion, play_actions},
};
use crate::{
    formats::{Format, folded, pdn},
    game::{Game, Record},
    notation::MoveText,
    rules::{Color, Men, Position, RULE_SETS, RuleOptions, RuleSet, Rules},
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
    #[serde(flatten)]
    occasion: Occasion,
}

impl Found<'_> {
    fn text(&self) -> String {
        let (game, result) = (self.game, self.result);
        let [white, black] =
            [&self.white, &self.black].map(|name| if name.is_empty() { "?" } else { name });
        let mut line = format!("game {game}: {white} – {black}, result {result}");
        if let Some(turn) = self.turn {
            line += &format!(", after {}", counted(turn, "turn"));
        }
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
    let wanted = RULE_SETS.map(|set| wanted(&args.start, set, &actions));
    let player = args
        .player
        .as_deref()
        .map(|name| (folded(name), args.color));
    if let Some(target) = &args.save {
        check_target(target, files)?;
    }
    let mut texts = Vec::new();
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
            let found = matching(record, player.as_ref(), positions, file, index);
            let is_saved = found.is_some() && args.save.is_some();
            (set, found, is_saved.then(|| games.portable(index)))
        };
        for (set, found, text) in games.map(examine) {
            texts.extend(text);
            first_set.get_or_insert(set);
            is_meaningful |= wanted[set.index()].is_ok();
            if let Some(found) = found {
                output.line(&found, || found.text())?;
            }
        }
    }
    // A position that no game's rules allow is a mistake, and not a search that finds nothing.
    if let Some(set) = first_set.filter(|_| !is_meaningful) {
        Vec::from(wanted).swap_remove(set.index())?;
    }
    // A search that could read nothing has no result to put in place of an earlier one.
    if let Some(target) = args.save.as_ref().filter(|_| first_set.is_some()) {
        save_games(target, &texts, "")?;
    }
    finish(all_read)
}

fn check_target(target: &Path, searched: &[PathBuf]) -> Done {
    let identity = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
    let is_target =
        |path: &PathBuf| identity(path).is_some_and(|own| Some(own) == identity(target));
    let cause = if searched.iter().any(is_target) {
        "--save would replace a file that is searched"
    } else if Format::of(target) == Some(Format::Kpr) {
        "--save writes PDN, not .kpr"
    } else {
        return Ok(());
    };
    Err(Failure::Usage(about(target, cause)))
}

/// The actions begin with the first word that reads as one and names no file.
fn files_and_actions(words: &[PathBuf]) -> (&[PathBuf], Vec<String>) {
    let is_action = |word: &PathBuf| {
        let text = word.to_string_lossy();
        (MoveText::parse(&text).is_ok() || text.starts_with("huff:")) && !word.exists()
    };
    let first_action = (1..words.len()).find(|&place| is_action(&words[place]));
    let (files, actions) = words.split_at(first_action.unwrap_or(words.len()));
    let actions = actions.iter().map(|word| word.to_string_lossy().into());
    (files, actions.collect())
}

/// Slovak games may begin with either number of men.
fn wanted(start: &Start, set: &'static RuleSet, actions: &[String]) -> Wanted {
    let position = |men| {
        let rules = (start.rules).applied_to(Rules::new(set).with_options(RuleOptions {
            men: Some(men),
            ..RuleOptions::default()
        }));
        let mut game = start.game_under(rules)?;
        play_actions(&mut game, actions)?;
        Ok(*game.position())
    };
    match [Men::Eight, Men::Twelve].map(position) {
        [Err(failure), Err(_)] => Err(failure),
        either => Ok(either.into_iter().flatten().collect()),
    }
}

fn matching<'a>(
    record: Record,
    player: Option<&(String, Option<Color>)>,
    positions: Option<&[Position]>,
    file: &'a str,
    index: usize,
) -> Option<Found<'a>> {
    let occasion = Occasion::of(&record);
    let Record { game, names, .. } = record;
    let has_played = |(part, side): &(String, Option<Color>)| {
        let is_player =
            |color| side.is_none_or(|side| side == color) && folded(&names[color]).contains(part);
        Color::BOTH.into_iter().any(is_player)
    };
    if !player.is_none_or(has_played) {
        return None;
    }
    let events = match positions {
        Some(positions) => Some(game.positions().position(|at| positions.contains(at))?),
        None => None,
    };
    Some(Found {
        file,
        game: index + 1,
        white: names.white,
        black: names.black,
        result: result_word(pdn::result_of(&game)),
        turn: events.map(|events| game.node_after(events).turns()),
        next: events.and_then(|events| next_action(&game, events)),
        occasion,
    })
}

fn next_action(game: &Game, events: usize) -> Option<String> {
    let mut later = game.log().skip(events);
    later
        .find(|event| event.changes_board())?
        .script_action(game.rules().set)
}
