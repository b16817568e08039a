//! Writes what a review has found into the game, as marks, comments, variations and diagrams.

use super::Finding;
use crate::{
    engine::Turn,
    game::{Annotation, Game, NodeId},
    notation::comment::{Drawing, Ink},
    rules::Illegal,
};

/// A finding with its words, in the reader's language.
#[derive(Clone, Debug)]
pub struct WordedFinding {
    pub finding: Finding,
    /// For the turn that was played, in parts. Another finding about it may have some of the same.
    pub(super) comment: Vec<String>,
    /// For the better turn.
    pub(super) reason: String,
    /// For the punishment, from where the game went another way.
    pub(super) lead_in: String,
}

impl WordedFinding {
    /// What a person has written stays, and nothing is written twice.
    pub fn write_into(&self, game: &mut Game) -> Result<(), Illegal> {
        let finding = &self.finding;
        let before = game.id_after(finding.begins);
        let played = game.id_after(finding.ends + 1);
        let known = game.tree()[played].annotation().comment;
        let is_new = !self.comment.iter().all(|part| known.contains(part));
        let is_grave = finding.mistake.is_grave() || finding.is_key;
        let sign = if is_grave { "??" } else { "?" };
        (self.comment.iter()).for_each(|part| add_notes(game, played, sign, part));
        let events = finding.reason.turns.iter().flat_map(Turn::events);
        let better = game.add_line(before, events)?;
        if let Some(&turn) = better.get(finding.better.events().count().saturating_sub(1)) {
            add_notes(game, turn, "", &self.reason);
        }
        let punishment = finding.punishment.iter().flat_map(|line| &line.turns);
        let punishment = game.add_line(played, punishment.flat_map(Turn::events))?;
        let other_way = punishment.into_iter().find(|&id| !game.is_on_main_line(id));
        if let Some(first) = other_way.filter(|&id| is_new && !game.tree()[id].has_notes()) {
            let annotation = Annotation {
                intro: self.lead_in.clone(),
                ..game.tree()[first].annotation()
            };
            game.annotate(first).set_annotation(&annotation);
        }
        // A diagram that the author has taken out since stays out.
        if finding.is_key && is_new {
            let node = game.annotate(before);
            if node.drawings().is_empty() {
                let both = [(&finding.played, Ink::Red), (&finding.better, Ink::Green)];
                let shown = &both[usize::from(finding.differs_by_huff())..];
                let arrows = shown.iter().flat_map(|&(turn, ink)| drawings(turn, ink));
                node.set_drawings(&arrows.collect::<Vec<_>>());
            }
            node.set_diagram(true);
        }
        Ok(())
    }
}

fn add_notes(game: &mut Game, id: NodeId, sign: &str, words: &str) {
    let mut annotation = game.tree()[id].annotation();
    if annotation.strength.is_empty() {
        annotation.strength = sign.into();
    }
    if !annotation.comment.contains(words) {
        // A published comment often breaks off, to go on after the next move.
        let earlier = annotation.comment.trim_end();
        let joint = if earlier.ends_with(char::is_alphanumeric) {
            " - "
        } else {
            " "
        };
        annotation.comment = format!("{earlier}{joint}{words}");
    }
    game.annotate(id).set_annotation(&annotation);
}

fn drawings(turn: &Turn, ink: Ink) -> impl Iterator<Item = Drawing> {
    let legs = turn.mv.iter().flat_map(|mv| mv.route.windows(2));
    let huff = turn.huff.map(|square| (square, square));
    (huff.into_iter().chain(legs.map(|leg| (leg[0], leg[1])))).map(move |(from, to)| Drawing {
        ink,
        from,
        to,
    })
}
