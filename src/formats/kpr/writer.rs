//! Writes a game as `.kpr`.

use std::collections::VecDeque;

use serde::Serialize;

use super::schema::{
    Entry, FORMAT, File, Notes, Options, PLAIN_VERSION, RULES_VERSION, StoredClock, StoredStop,
    TREE_VERSION, Variation, to_milliseconds,
};
use crate::{
    game::{Event, Game, NodeId, Note, Record, RedoStop},
    notation::fen,
};

/// The first so many of the rule sets are known to versions 1 and 2.
const SETS_OF_VERSION_2: usize = 9;
const _: () = assert!(
    crate::rules::RULE_SETS.len() == 12,
    "a new rule set needs a new version"
);

pub fn write(record: &Record) -> String {
    write_with(record, None::<()>)
}

pub(super) fn write_with(record: &Record, autosave: Option<impl Serialize>) -> String {
    let (game, rules) = (&record.game, record.game.first_rules());
    let first_line = game.tree().line_from(NodeId::ROOT).skip(1);
    let mut log: Vec<_> = first_line.map(|id| entry(game, id)).collect();
    let undone = log.split_off(game.events());
    let variations = variations(game);
    let is_old = |&id: &NodeId| are_known_to_version_1(&notes(game, id));
    let is_plain = variations.is_empty()
        && undone.iter().all(|entry| entry.notes.is_empty())
        && game.main_line().iter().all(is_old);
    let stop = |stop: &RedoStop| StoredStop {
        events: stop.events,
        left_ms: stop.left.map(to_milliseconds),
    };
    let priority = Some(rules.priority).filter(|&own| own != Default::default());
    let file = File {
        format: FORMAT.into(),
        version: if priority.is_some() || rules.set.index() >= SETS_OF_VERSION_2 {
            RULES_VERSION
        } else if is_plain {
            PLAIN_VERSION
        } else {
            TREE_VERSION
        },
        rules: rules.set.name.into(),
        options: rules.set.offers_options.then_some(Options {
            blocked: Some(rules.blocked),
            captures: Some(rules.captures),
            men: Some(rules.men.count()),
            priority,
        }),
        start: fen::write(rules.set, game.start()),
        first_move_number: u16::try_from(game.tree().root().move_number())
            .ok()
            .filter(|&number| number > 1),
        players: record.names.clone(),
        date: record.date.clone(),
        clock: record.clock.map(|clock| StoredClock {
            minutes: clock.minutes.white.max(clock.minutes.black),
            uneven_minutes: (clock.minutes.white != clock.minutes.black)
                .then(|| clock.minutes.into()),
            increment_seconds: clock.increment_seconds,
            left_ms: to_milliseconds(clock.left),
            paused: clock.paused,
        }),
        partner: record.partner,
        helped: record.helped,
        game_id: record.id.map(|id| format!("{id:x}")),
        is_try: record.is_try.then_some(true),
        stated_result: game.stated_result().map(String::from),
        tags: record.tags.to_vec(),
        notes: notes(game, NodeId::ROOT),
        log,
        undone,
        redo_stops: game.redo_stops().iter().map(stop).collect(),
        chosen_blocked: Some(game.chosen_blocked())
            .filter(|&chosen| chosen != game.standing().rules.blocked),
        variations,
        autosave,
    };
    serde_json::to_string_pretty(&file).expect("strings and numbers always serialise") + "\n"
}

fn are_known_to_version_1(notes: &Notes) -> bool {
    let is_newer = |note: &Note| matches!(note, Note::Intro(_) | Note::Unplayed(_));
    notes.result.is_none() && !notes.notes.iter().any(is_newer)
}

fn variations(game: &Game) -> Vec<Variation> {
    let tree = game.tree();
    let mut variations = Vec::new();
    // Each line's number and first node. The root stands before the first entry of line 0.
    let mut lines = VecDeque::from([(0, NodeId::ROOT)]);
    while let Some((line, first)) = lines.pop_front() {
        for (after, id) in (usize::from(line > 0)..).zip(tree.line_from(first)) {
            for &branch in tree[id].children().iter().skip(1) {
                let mut log: Vec<_> = tree.line_from(branch).map(|id| entry(game, id)).collect();
                log.shrink_to_fit();
                variations.push(Variation { line, after, log });
                lines.push_back((variations.len(), branch));
            }
        }
    }
    variations
}

fn notes(game: &Game, id: NodeId) -> Notes {
    let node = &game.tree()[id];
    // The present's result has a field of its own.
    Notes {
        notes: node.notes.clone(),
        result: node.stated_result.clone().filter(|_| id != game.present()),
    }
}

fn entry(game: &Game, id: NodeId) -> Entry {
    let node = &game.tree()[id];
    let set = node.standing().rules.set;
    let mut entry = Entry {
        left_ms: node.times.map(to_milliseconds),
        notes: notes(game, id),
        ..Entry::default()
    };
    match node.event() {
        Some(Event::Move(mv)) => entry.route = Some(set.write(mv).into()),
        Some(Event::Huff(square)) => entry.huff = Some(set.name_of(*square).to_string().into()),
        Some(draw @ (Event::Agreement | Event::Claim(_))) => {
            entry.draw = draw.draw_name().map(Into::into)
        }
        Some(Event::Resignation(loser)) => entry.resign = Some(*loser),
        Some(Event::OutOfTime) => entry.out_of_time = Some(node.standing().turn()),
        Some(Event::Blocked(blocked)) => entry.blocked = Some(*blocked),
        Some(Event::SetUp(position)) => entry.setup = Some(fen::write(set, position).into()),
        None => {}
    }
    entry
}
