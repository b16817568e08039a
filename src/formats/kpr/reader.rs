//! Reads a `.kpr` file by replaying every line of it through the referee.

use serde::de::IgnoredAny;

use super::{
    schema::{Entry, File, Notes, Options, StoredClock, StoredStop, Variation, from_milliseconds},
    survey::{check_header, from_json},
};
use crate::{
    formats::{
        FileError,
        limits::Limit,
        pdn::{Annotator, Fault, MOST_WARNINGS, Reading, Warning, braced},
    },
    game::{Clock, Event, Game, NodeId, Note, Record, RedoStop, ScriptAction, Tree},
    notation::{MoveError, Strictness, excerpt, fen},
    rules::{Illegal, MOST_EVENTS, RuleOptions, RuleSet, Rules},
};

pub fn read(text: &str) -> Result<Record, FileError> {
    Ok(read_with_warnings(text)?.record)
}

pub fn read_with_warnings(text: &str) -> Result<Reading, FileError> {
    check_header(text)?;
    let file: File<IgnoredAny> = from_json(text)?;
    let rules = rules(&file.rules, file.options)?;
    if let Some(partner) = file.partner
        && !(1..=5).contains(&partner.level)
    {
        return Err(FileError::BadValue("level"));
    }
    let clock = file.clock.map(clock).transpose()?;
    let events = file.log.len();
    if events + file.undone.len() > MOST_EVENTS {
        return Err(FileError::OverLimit(Limit::Events));
    }
    let start = fen::parse(rules.set, &file.start, Strictness::OwnNames)?;
    let mut tree = Tree::new(rules, start);
    tree.number_from(file.first_move_number.unwrap_or(1));
    annotate(&mut tree, NodeId::ROOT, file.notes);
    tree.reserve(events + file.undone.len());
    let mut first_line = vec![NodeId::ROOT];
    for entry in file.log.into_iter().chain(file.undone) {
        let parent = first_line[first_line.len() - 1];
        let id = add(&mut tree, parent, &entry, Tree::add)?;
        fill(&mut tree, id, entry);
        first_line.push(id);
    }
    let present = first_line[events];
    if file.stated_result.is_some() {
        tree.annotate(present).stated_result = file.stated_result;
    }
    let mut warnings = add_variations(&mut tree, first_line, file.variations)?;
    warnings.extend(unfold_text(&mut tree, present));
    warnings.dedup();

    let mut game = Game::from_record(tree, events);
    let stop = |stop: StoredStop| RedoStop {
        events: stop.events,
        left: stop.left_ms.map(from_milliseconds),
    };
    game.resume(file.redo_stops.into_iter().map(stop), file.chosen_blocked);
    let parse_id = |id: String| u64::from_str_radix(&id, 16).ok();
    let record = Record {
        game,
        names: file.players,
        date: file.date,
        clock,
        partner: file.partner,
        helped: file.helped,
        id: file.game_id.and_then(parse_id),
        is_try: file.is_try.unwrap_or_default(),
        tags: file.tags.into(),
    };
    Ok(Reading {
        record,
        error: None,
        warnings,
    })
}

fn rules(name: &str, options: Option<Options>) -> Result<Rules, FileError> {
    let set = RuleSet::named(name).map_err(|_| FileError::UnknownRules(excerpt(name)))?;
    let options = options.unwrap_or_default();
    let men = options.men.map(|men| men.to_string().parse()).transpose();
    let men = men.map_err(|_| FileError::BadValue("men"))?;
    Ok(Rules::new(set).with_options(RuleOptions {
        blocked: options.blocked,
        captures: options.captures,
        men,
        priority: options.priority,
    }))
}

fn clock(stored: StoredClock) -> Result<Clock, FileError> {
    let minutes = stored.uneven_minutes.unwrap_or([stored.minutes; 2]);
    if minutes.contains(&0) {
        return Err(FileError::BadValue("minutes"));
    }
    Ok(Clock {
        minutes: minutes.into(),
        increment_seconds: stored.increment_seconds,
        left: from_milliseconds(stored.left_ms),
        paused: stored.paused,
    })
}

fn annotate(tree: &mut Tree, id: NodeId, notes: Notes) {
    let node = tree.annotate(id);
    node.notes = notes.notes;
    node.stated_result = notes.result;
}

fn fill(tree: &mut Tree, id: NodeId, entry: Entry) {
    tree.annotate(id).times = entry.left_ms.map(from_milliseconds);
    annotate(tree, id, entry.notes);
}

/// `Tree::add` or `Tree::add_to_variation`.
type Referee = fn(&mut Tree, NodeId, Event) -> Result<NodeId, Illegal>;

/// Puts an entry's event to the referee.
fn add(
    tree: &mut Tree,
    parent: NodeId,
    entry: &Entry,
    referee: Referee,
) -> Result<NodeId, FileError> {
    let (number, standing) = (tree[parent].depth() + 1, tree[parent].standing());
    if entry.event_count() != 1 {
        return Err(FileError::UnknownEvent(number));
    }
    let (text, event) = if let Some(route) = &entry.route {
        (&**route, ScriptAction::Move(route).event(tree, parent))
    } else if let Some(name) = &entry.huff {
        (&**name, ScriptAction::Huff(name).event(tree, parent))
    } else if let Some(word) = &entry.draw {
        let event = Event::draw_named(word).ok_or(FileError::UnknownEvent(number))?;
        ("draw", Ok(event))
    } else if let Some(loser) = entry.resign {
        ("resign", Ok(Event::Resignation(loser)))
    } else if let Some(blocked) = entry.blocked {
        ("blocked", Ok(Event::Blocked(blocked)))
    } else if let Some(text) = &entry.setup {
        let position = fen::parse(standing.rules.set, text, Strictness::OwnNames)?;
        ("setup", Ok(Event::SetUp(position)))
    } else if entry.out_of_time == Some(standing.turn()) {
        ("out_of_time", Ok(Event::OutOfTime))
    } else {
        return Err(FileError::BadValue("out_of_time"));
    };
    let added = event.and_then(|event| Ok(referee(tree, parent, event)?));
    added.map_err(|cause| match cause {
        MoveError::Illegal(Illegal::TooManyEvents) => FileError::OverLimit(Limit::Events),
        cause => FileError::Event {
            entry: number,
            number: tree[parent].move_number(),
            text: excerpt(text),
            cause,
        },
    })
}

/// The nodes of a stored line that could be played.
struct Played {
    /// The node that the line starts from comes first.
    nodes: Vec<NodeId>,
    /// The line's length in the file.
    entries: usize,
}

fn add_variations(
    tree: &mut Tree,
    first_line: Vec<NodeId>,
    variations: Vec<Variation>,
) -> Result<Vec<Warning>, FileError> {
    let mut warnings = Vec::new();
    let mut lines = vec![Played {
        entries: first_line.len() - 1,
        nodes: first_line,
    }];
    for Variation { line, after, log } in variations {
        let parent = lines.get(line).filter(|parent| after <= parent.entries);
        let parent = parent.ok_or(FileError::BadValue("variations"))?;
        let entries = log.len();
        let mut rest = log.into_iter().peekable();
        let mut end = parent.nodes[after.min(parent.nodes.len() - 1)];
        let mut nodes = vec![end];
        // A variation of moves that could not be played has no position to start from.
        let has_start = after < parent.nodes.len() && (parent.nodes.len() > 1 || line == 0);
        while has_start && let Some(entry) = rest.peek() {
            match add(tree, end, entry, Tree::add_to_variation) {
                Ok(id) => end = id,
                Err(FileError::Event {
                    number,
                    text,
                    cause,
                    ..
                }) => {
                    let fault = Fault::Move {
                        number,
                        ply: tree[end].turns() + 1,
                        text,
                        cause,
                    };
                    if warnings.len() < MOST_WARNINGS {
                        warnings.push(Warning::Variation { line: None, fault });
                    }
                    break;
                }
                Err(damage) => return Err(damage),
            }
            fill(tree, end, rest.next().unwrap_or_default());
            nodes.push(end);
        }
        if rest.peek().is_some() {
            let text = as_text(rest).into();
            let replaced = tree[end].first_child().unwrap_or(end);
            let (holder, note) = match nodes.len() {
                1 if has_start => (replaced, Note::Variation(text)),
                1 => (end, Note::Comment(text)),
                _ => (end, Note::Unplayed(text)),
            };
            tree.annotate(holder).notes.push(note);
        }
        lines.push(Played { nodes, entries });
    }
    Ok(warnings)
}

/// Entries that cannot be played, as move text.
fn as_text(entries: impl Iterator<Item = Entry>) -> String {
    let mut words = Vec::new();
    for mut entry in entries {
        let notes = std::mem::take(&mut entry.notes);
        words.push(match entry.route {
            Some(route) => route.into(),
            None => braced(&serde_json::to_string(&entry).unwrap_or_default()),
        });
        words.extend(notes.notes.iter().map(|note| braced(note.text())));
        words.extend(notes.result.as_deref().map(braced));
    }
    words.join(" ")
}

/// Replays the variations that are kept as text, as all are in a file of version 1.
fn unfold_text(tree: &mut Tree, present: NodeId) -> Vec<Warning> {
    let is_moves = |note: &Note| matches!(note, Note::Variation(_) | Note::Unplayed(_));
    let has_moves = |&id: &NodeId| tree[id].notes.iter().any(is_moves);
    let holders: Vec<_> = tree.subtree(NodeId::ROOT).filter(has_moves).collect();
    let mut annotator = Annotator::new(tree, present);
    for id in holders {
        annotator.unfold_notes(id);
    }
    annotator.warnings
}
