//! Writes a game as PDN 3.0.

use super::{
    clocks,
    command::{self, Branch},
    header,
    spelling::{braced, detached, move_text, set_up},
};
use crate::{
    formats::limits::DEEPEST,
    game::{Event, Game, NodeId, Note, Record, Tree},
    notation::{comment, marks},
    rules::{RuleSet, Rules, distinct_moves},
};

const LINE_WIDTH: usize = 80;

pub fn write(record: &Record) -> String {
    let first_move = Writer::new(&record.game).standard_move(record.game.id_after(1));
    let mut text = header::write(record, first_move.is_some()) + "\n";
    let mut width = 0;
    for word in words(&record.game).iter().map(String::as_str).chain(["*"]) {
        if width > 0 {
            let wrap = width + 1 + word.find('\n').unwrap_or(word.len()) > LINE_WIDTH;
            text.push(if wrap { '\n' } else { ' ' });
            width = if wrap { 0 } else { width + 1 };
        }
        text += word;
        width = word
            .rfind('\n')
            .map_or(width + word.len(), |end| word.len() - end - 1);
    }
    text + "\n"
}

/// All that follows from a node, with its notes, as the words of one comment.
pub fn as_comment(game: &Game, first: NodeId) -> String {
    let mut writer = Writer {
        text_from: Some(first),
        ..Writer::new(game)
    };
    writer.line(game.tree().line_from(first));
    comment::storable(&writer.words.join(" "))
}

fn words(game: &Game) -> Vec<String> {
    let mut writer = Writer::new(game);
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
    set: &'static RuleSet,
    words: Vec<String>,
    /// How many words there were just after the last move.
    last_move: Option<usize>,
    /// How many variations are open.
    depth: usize,
    /// Set if only people will read it, who need no commands and no set-ups.
    text_from: Option<NodeId>,
}

impl<'a> Writer<'a> {
    fn new(game: &'a Game) -> Self {
        Self {
            game,
            tree: game.tree(),
            present: game.present(),
            set: game.rules().set,
            last_move: None,
            words: Vec::new(),
            depth: 0,
            text_from: None,
        }
    }

    fn line(&mut self, nodes: impl Iterator<Item = NodeId>) {
        let mut follows_move = false;
        for id in nodes {
            let has_intro = self.intro(id);
            let is_standard = self.event(id, follows_move && !has_intro);
            let written = self.words.len();
            self.notes(id);
            let alternatives = match (self.text_from, self.tree.before(id).children()) {
                (None, _) => self.game.alternatives_to(id),
                (Some(from), [first, others @ ..]) if *first == id && from != id => others,
                _ => &[],
            };
            for &alternative in alternatives {
                let branch = (!is_standard && self.text_from.is_none()).then_some(Branch::Instead);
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
            return self.too_deep(first);
        }
        let start = self.words.len();
        self.depth += 1;
        lead_in(self);
        self.line(self.tree.line_from(first));
        self.depth -= 1;
        self.last_move = None;
        self.words[start].insert(0, '(');
        if let Some(last) = self.words.last_mut() {
            last.push(')');
        }
    }

    /// Gives other programs the position that a variation starts from.
    fn branch(&mut self, branch: Option<Branch>, first: NodeId) {
        if let Some(branch) = branch {
            self.words.push(command::write_branch(branch));
            let start = self.tree.before(first).position();
            self.words.push(set_up(self.set, start));
        }
    }

    /// Keeps the moves and the words of lines that are nested too deeply to be read again.
    fn too_deep(&mut self, first: NodeId) {
        let start = self.words.len();
        for id in self.tree.subtree(first) {
            self.intro(id);
            self.event(id, false);
            self.notes(id);
            self.unplayed(id);
        }
        let text = self.words.split_off(start).join(" ");
        self.last_move = None;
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
            self.last_move = Some(self.words.len());
            return true;
        }
        if let Some(event) = self.tree[id].event() {
            let command = command::write_event(set, event);
            if self.text_from.is_some() && command.is_some() {
                self.words
                    .extend(command.as_deref().and_then(command::as_words));
                return false;
            }
            self.words.extend(command);
            if event.changes_board() {
                self.words.push(set_up(set, self.tree[id].position()));
            }
        }
        false
    }

    /// `None` for another event, and for a move that the written game type forbids.
    fn standard_move(&self, id: NodeId) -> Option<String> {
        let Some(Event::Move(mv)) = self.tree[id].event() else {
            return None;
        };
        if self.text_from.is_some() {
            return Some(self.set.write(mv));
        }
        let before = self.tree.before(id).standing();
        let (rules, from, to) = (before.rules, mv.effect.from, mv.effect.to);
        let routes_under = |rules: Rules| rules.routes_between(before.position(), from, to);
        if let Some(borrowed) = rules.set.written_as
            && !routes_under(Rules::new(borrowed)).contains(mv)
        {
            return None;
        }
        let mut moves = routes_under(rules);
        distinct_moves(&mut moves);
        let squares = match moves.len() {
            1 => &[from, to][..],
            _ => &mv.route,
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
        let mover = self.tree.before(id).standing().turn();
        let times = node.times.filter(|_| self.text_from.is_none());
        let mut stamp = times.map(|times| clocks::write_stamp(times[mover]));
        for note in &node.notes {
            if !matches!(note, Note::Mark(_) | Note::Intro(_)) {
                self.words.extend(stamp.take());
            }
            match note {
                Note::Mark(mark) => self.mark(mark),
                Note::Variation(text) if self.depth < DEEPEST => {
                    let moves = move_text(text, self.set, DEEPEST - self.depth - 1);
                    self.words
                        .push(moves.map_or_else(|| braced(text), |moves| format!("({moves})")));
                }
                Note::Intro(_) | Note::Unplayed(_) if id != NodeId::ROOT => {}
                Note::Comment(text)
                | Note::Variation(text)
                | Note::Intro(text)
                | Note::Unplayed(text) => self.words.push(braced(text)),
            }
        }
        self.words.extend(stamp);
        let result = node.stated_result.as_deref().filter(|_| id != self.present);
        self.words.extend(result.map(command::write_result));
    }

    fn mark(&mut self, mark: &str) {
        let follows_move = self.last_move.take() == Some(self.words.len());
        match self.words.last_mut() {
            Some(word) if follows_move && marks::is_strength(mark) => word.push_str(mark),
            _ => self.words.push(detached(mark)),
        }
    }

    /// Moves that could not be played stay moves only at the end of a variation. Anywhere else
    /// they would stop the game, or the line, from being read.
    fn unplayed(&mut self, id: NodeId) {
        let node = &self.tree[id];
        let mut ends_variation = self.depth > 0 && node.children().is_empty();
        for note in &node.notes {
            let Note::Unplayed(text) = note else { continue };
            let moves = std::mem::take(&mut ends_variation)
                .then(|| move_text(text, self.set, DEEPEST - self.depth));
            let word = moves.flatten().unwrap_or_else(|| braced(text));
            self.words.push(word);
        }
    }
}
