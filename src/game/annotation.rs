//! A node's notes as an annotator sees them: words, marks, drawings and the wish for a diagram.

use std::mem::discriminant;

use ecow::EcoString;
use itertools::Itertools;

use super::{Node, Note};
use crate::{
    notation::{
        comment::{self, Drawing},
        marks,
    },
    rules::RuleSet,
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// The words before the event.
    pub intro: String,
    pub comment: String,
    /// Such as `!?`, or empty.
    pub strength: String,
    /// Such as `±`, or empty.
    pub verdict: String,
}

fn is_strength(note: &Note) -> bool {
    note.sign().is_some_and(marks::is_strength)
}

fn is_verdict(note: &Note) -> bool {
    note.sign().is_some() && !is_strength(note)
}

impl Node {
    pub fn annotation(&self) -> Annotation {
        let words = |is_wanted: fn(&Note) -> bool| {
            let notes = self.notes.iter().filter(|note| is_wanted(note));
            let parts = notes.map(Note::words);
            parts.filter(|words| !words.is_empty()).join(" ")
        };
        let sign = |is_wanted: fn(&Note) -> bool| {
            let found = self.notes.iter().find(|note| is_wanted(note));
            found.and_then(Note::sign).unwrap_or_default().to_owned()
        };
        Annotation {
            intro: words(|note| matches!(note, Note::Intro(_))),
            comment: words(|note| matches!(note, Note::Comment(_))),
            strength: sign(is_strength),
            verdict: sign(is_verdict),
        }
    }

    /// Touches only the parts that differ. Commands inside comments stay.
    pub fn set_annotation(&mut self, new: &Annotation) {
        let old = self.annotation();
        if new.intro != old.intro {
            self.set_words(Note::Intro, &new.intro);
        }
        if new.comment != old.comment {
            self.set_words(Note::Comment, &new.comment);
        }
        if new.strength != old.strength {
            self.set_mark(is_strength, &new.strength);
        }
        if new.verdict != old.verdict {
            self.set_mark(is_verdict, &new.verdict);
        }
        self.put_notes_in_order();
    }

    fn set_words(&mut self, kind: fn(EcoString) -> Note, words: &str) {
        let mut parts = vec![comment::storable(words)];
        let is_of_kind = |note: &Note| discriminant(note) == discriminant(&kind(EcoString::new()));
        for note in self.notes.iter().filter(|note| is_of_kind(note)) {
            parts.extend(comment::commands(note.text()).map(String::from));
        }
        self.notes.retain(|note| !is_of_kind(note));
        parts.retain(|part| !part.is_empty());
        self.notes
            .extend((!parts.is_empty()).then(|| kind(parts.join(" ").into())));
    }

    fn set_mark(&mut self, is_replaced: fn(&Note) -> bool, sign: &str) {
        self.notes.retain(|note| !is_replaced(note));
        // PDN has signs only for the strength of a move.
        let mark = match marks::number(sign) {
            Some(number) if !marks::is_strength(sign) => format!("${number}"),
            _ => sign.into(),
        };
        self.notes
            .extend((!mark.is_empty()).then_some(Note::Mark(mark.into())));
    }

    /// The order in which PDN has them.
    fn put_notes_in_order(&mut self) {
        self.notes.make_mut().sort_by_key(|note| match note {
            Note::Intro(_) => 0,
            Note::Mark(_) if is_strength(note) => 1,
            Note::Mark(_) => 2,
            Note::Comment(_) => 3,
            Note::Variation(_) | Note::Unplayed(_) => 4,
        });
    }

    fn set(&self) -> &'static RuleSet {
        self.standing().rules.set
    }

    pub fn drawings(&self) -> Vec<Drawing> {
        let is_comment = |note: &&Note| matches!(note, Note::Comment(_));
        let comments = self.notes.iter().filter(is_comment);
        let drawn = comments.flat_map(|note| comment::drawings(self.set(), note.text()));
        drawn.take(comment::MOST_DRAWINGS).collect()
    }

    pub fn set_drawings(&mut self, drawings: &[Drawing]) {
        let commands = comment::write_drawings(self.set(), drawings);
        self.set_commands(comment::is_drawing, &commands);
    }

    /// Whether there is something to read or to see here, beyond a mark.
    pub fn has_notes(&self) -> bool {
        self.notes.iter().any(Note::is_for_readers) || !self.drawings().is_empty()
    }

    pub fn has_command(&self, wanted: &str) -> bool {
        let comments = (self.notes.iter()).filter(|note| matches!(note, Note::Comment(_)));
        (comments.flat_map(|note| comment::commands(note.text()))).any(|command| command == wanted)
    }

    /// Whether the position is printed: where the author has asked for that, or has drawn on it.
    pub fn has_diagram(&self) -> bool {
        let is_marked = |note: &Note| matches!(note, Note::Mark(mark) if marks::is_diagram(mark));
        !self.has_command(comment::NO_DIAGRAM)
            && (self.has_command(comment::DIAGRAM)
                || self.notes.iter().any(is_marked)
                || !self.drawings().is_empty())
    }

    pub fn set_diagram(&mut self, is_wanted: bool) {
        let is_about_diagram =
            |command: &str| [comment::DIAGRAM, comment::NO_DIAGRAM].contains(&command);
        self.set_commands(is_about_diagram, "");
        match is_wanted {
            true => self.set_commands(is_about_diagram, comment::DIAGRAM),
            false if self.has_diagram() => self.set_commands(is_about_diagram, comment::NO_DIAGRAM),
            false => {}
        }
    }

    /// Puts commands in place of those of their kind.
    pub fn set_commands(&mut self, is_replaced: fn(&str) -> bool, commands: &str) {
        self.notes.retain(|note| match note {
            // Text that stays as it is must stay shared with the states that Undo keeps.
            Note::Comment(text) if comment::commands(text).any(is_replaced) => {
                *text = comment::without(text, is_replaced).into();
                !text.is_empty()
            }
            _ => true,
        });
        self.notes
            .extend((!commands.is_empty()).then_some(Note::Comment(commands.into())));
        self.put_notes_in_order();
    }
}
