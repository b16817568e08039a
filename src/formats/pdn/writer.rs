//! Writes a game as PDN 3.0.

use chrono::NaiveDate;

use super::{
    command::{self, Branch},
    result,
    spelling::{braced, is_mark, move_text},
    tags,
};
use crate::{
    formats::limits::DEEPEST,
    game::{Event, Game, NodeId, Note, Record, Tree},
    notation::fen,
    rules::{Position, Rules},
};

const LINE_WIDTH: usize = 80;

pub fn write(record: &Record) -> String {
    let (game, set) = (&record.game, record.game.rules().set);
    let stated = game.stated_result();
    let winner = match stated {
        Some(stated) => result::winner(set, stated),
        None => game.outcome().map(|outcome| outcome.winner),
    };
    let terminator = winner.map_or("*", |winner| result::standard(set, winner));
    // A result that says more than who won stays in the tag as it was written.
    let result = stated.filter(|text| winner.is_none() || result::is_out_of_ten(text));
    let mut text = tags(record, result.unwrap_or(terminator)) + "\n";
    let mut width = 0;
    for word in words(game).iter().map(String::as_str).chain([terminator]) {
        if width > 0 {
            let wrap = width + 1 + word.len() > LINE_WIDTH;
            text.push(if wrap { '\n' } else { ' ' });
            width = if wrap { 0 } else { width + 1 };
        }
        text += word;
        width += word.len();
    }
    text + "\n"
}

fn tags(record: &Record, result: &str) -> String {
    let (game, rules) = (&record.game, record.game.first_rules());
    let date = match record.date.parse::<NaiveDate>() {
        Ok(day) => day.format("%Y.%m.%d").to_string(),
        Err(_) => record.date.clone(),
    };
    let foreign = record.tags.iter().map(|(name, value)| {
        // The game may have been played on since it was read.
        let value = if name == "PlyCount" {
            game.turns().to_string()
        } else {
            value.clone()
        };
        (tag_name(name), value)
    });
    let (mut tags, later): (Vec<_>, Vec<_>) =
        foreign.partition(|(name, _)| matches!(name.as_str(), "Event" | "Site" | "Round"));
    let mut add = |name: &str, value: String| tags.push((name.into(), value));
    if !date.is_empty() {
        add("Date", date);
    }
    add("White", record.names.white.clone());
    add("Black", record.names.black.clone());
    add("Result", result.into());
    add("GameType", rules.set.game_type.into());
    if rules.set.written_as.is_some() || *game.start() != rules.start() {
        add("FEN", fen::write(rules.set, game.start()));
    }
    if rules.set.written_as.is_some() {
        add("DamaRules", rules.set.name.into());
        add("DamaBlocked", rules.blocked.to_string());
        add("DamaCaptures", rules.captures.to_string());
        add("DamaMen", rules.men.to_string());
    }
    let line = |(name, value): (String, String)| {
        let value = value
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace(char::is_control, " ");
        format!("[{name} \"{value}\"]\n")
    };
    tags.into_iter().chain(later).map(line).collect()
}

/// A name from a `.kpr` file may be anything, even one that would change the game's meaning.
fn tag_name(name: &str) -> String {
    let name = name.replace(|c: char| !c.is_alphanumeric(), "_");
    let reserved = tags::is_own(&name);
    if reserved || name.is_empty() {
        format!("Original{name}")
    } else {
        name
    }
}

fn words(game: &Game) -> Vec<String> {
    let mut writer = Writer {
        game,
        tree: game.tree(),
        present: game.present(),
        words: Vec::new(),
        depth: 0,
    };
    writer.notes(NodeId::ROOT);
    writer.line(game.main_line()[1..].iter().copied());
    for &undone in game.continuations() {
        writer.continuation(undone);
    }
    writer.words
}

struct Writer<'a> {
    game: &'a Game,
    tree: &'a Tree,
    present: NodeId,
    words: Vec<String>,
    /// How many variations are open.
    depth: usize,
}

impl Writer<'_> {
    fn line(&mut self, nodes: impl Iterator<Item = NodeId>) {
        let mut follows_move = false;
        for id in nodes {
            let has_intro = self.intro(id);
            let is_standard = self.event(id, follows_move && !has_intro);
            let written = self.words.len();
            self.notes(id);
            for &alternative in self.game.alternatives_to(id) {
                let branch = (!is_standard).then_some(Branch::Instead);
                self.variation(alternative, |writer| writer.branch(branch, alternative));
            }
            self.unplayed(id);
            follows_move = is_standard && self.words.len() == written;
        }
    }

    /// A line that goes on from the end of the game. PDN says that by repeating the last move.
    fn continuation(&mut self, first: NodeId) {
        self.variation(first, |writer| match writer.standard_move(writer.present) {
            Some(_) => _ = writer.event(writer.present, false),
            None => writer.branch(Some(Branch::Then), first),
        });
    }

    fn variation(&mut self, first: NodeId, lead_in: impl FnOnce(&mut Self)) {
        if self.depth == DEEPEST {
            return self.as_comment(first);
        }
        let start = self.words.len();
        self.depth += 1;
        lead_in(self);
        self.line(self.tree.line_from(first));
        self.depth -= 1;
        self.words[start].insert(0, '(');
        self.words
            .last_mut()
            .into_iter()
            .for_each(|word| word.push(')'));
    }

    /// Gives other programs the position that a variation starts from.
    fn branch(&mut self, branch: Option<Branch>, first: NodeId) {
        if let Some(branch) = branch {
            self.words.push(command::write_branch(branch));
            self.set_up(self.tree.before(first).position());
        }
    }

    /// Keeps the moves and the words of lines that are nested too deeply to be read again.
    fn as_comment(&mut self, first: NodeId) {
        let start = self.words.len();
        for id in self.tree.subtree(first) {
            self.intro(id);
            self.event(id, false);
            self.notes(id);
            self.unplayed(id);
        }
        let text = self.words.split_off(start).join(" ");
        self.words.push(braced(&text));
    }

    /// Returns whether the event was a move that any reader understands.
    fn event(&mut self, id: NodeId, follows_move: bool) -> bool {
        let before = self.tree.before(id);
        let (set, number) = (before.standing().rules.set, before.move_number());
        if let Some(text) = self.standard_move(id) {
            self.words
                .push(match before.standing().turn() == set.first {
                    true => format!("{number}. {text}"),
                    false if follows_move => text,
                    false => format!("{number}... {text}"),
                });
            return true;
        }
        if let Some(event) = self.tree[id].event() {
            self.words.extend(command::write_event(set, event));
            if event.changes_board() {
                self.set_up(self.tree[id].position());
            }
        }
        false
    }

    fn set_up(&mut self, position: &Position) {
        let set = self.tree.root().standing().rules.set;
        self.words
            .push(format!("/FEN \"{}\"/", fen::write(set, position)));
    }

    /// `None` for another event, and for a move that the written game type forbids.
    fn standard_move(&self, id: NodeId) -> Option<String> {
        let Some(Event::Move(mv)) = self.tree[id].event() else {
            return None;
        };
        let before = self.tree.before(id).standing();
        let (rules, from, to) = (before.rules, mv.effect.from, mv.effect.to);
        let routes_under = |rules: Rules| rules.routes_between(before.position(), from, to);
        if let Some(borrowed) = rules.set.written_as
            && !routes_under(Rules::new(borrowed)).contains(mv)
        {
            return None;
        }
        let ends_are_enough = routes_under(rules).len() == 1;
        let squares = if ends_are_enough {
            &[from, to][..]
        } else {
            &mv.route
        };
        Some(rules.set.write_squares(squares, mv.effect.taken.any()))
    }

    /// Returns whether there was one.
    fn intro(&mut self, id: NodeId) -> bool {
        let before = self.words.len();
        for note in &self.tree[id].notes {
            if let Note::Intro(text) = note {
                self.words.push(braced(text));
            }
        }
        self.words.len() > before
    }

    fn notes(&mut self, id: NodeId) {
        let node = &self.tree[id];
        for note in &node.notes {
            match note {
                Note::Mark(mark) if is_mark(mark) => self.mark(mark),
                Note::Variation(text) if self.depth < DEEPEST => {
                    let text = move_text(text, DEEPEST - self.depth - 1);
                    self.words.push(format!("({text})"));
                }
                Note::Intro(_) | Note::Unplayed(_) if id != NodeId::ROOT => {}
                Note::Comment(text)
                | Note::Mark(text)
                | Note::Variation(text)
                | Note::Intro(text)
                | Note::Unplayed(text) => self.words.push(braced(text)),
            }
        }
        let result = node.stated_result.as_deref().filter(|_| id != self.present);
        self.words.extend(result.map(command::write_result));
    }

    fn mark(&mut self, mark: &str) {
        let is_move = |word: &&mut String| {
            word.ends_with(|c: char| c.is_ascii_digit()) && !word.starts_with('$')
        };
        match self.words.last_mut().filter(is_move) {
            Some(word) if !mark.starts_with('$') => word.push_str(mark),
            _ => self.words.push(mark.into()),
        }
    }

    /// Moves that could not be played stay moves only at the end of a variation. Anywhere else
    /// they would stop the game, or the line, from being read.
    fn unplayed(&mut self, id: NodeId) {
        let node = &self.tree[id];
        let mut ends_variation = self.depth > 0 && node.children().is_empty();
        for note in &node.notes {
            let Note::Unplayed(text) = note else { continue };
            let word = match std::mem::take(&mut ends_variation) {
                true => move_text(text, DEEPEST - self.depth),
                false => braced(text),
            };
            self.words.push(word);
        }
    }
}
