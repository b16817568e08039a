//! Writes what a review has found into the game, as marks, comments, variations and diagrams.

use super::Finding;
use crate::{
    engine::Turn,
    game::{Annotation, Event, Game, NodeId},
    notation::{
        comment::{Drawing, Ink, NO_DIAGRAM},
        marks,
    },
    rules::Illegal,
};

/// A finding with its words, in the reader's language.
#[derive(Clone, Debug)]
pub struct WordedFinding {
    pub finding: Finding,
    /// For the turn that was played, in parts. Another finding about it may have some of the same.
    pub(super) comment: Vec<String>,
    /// The same, for a game that did not follow the punishment.
    pub(super) comment_if_spared: Vec<String>,
    /// For the better turn.
    pub(super) reason: String,
    /// For the punishment, from where the game went another way.
    pub(super) lead_in: String,
}

/// What a person has written stays. A mistake that has its mark, a comment and the better turn
/// already gets no more words, because the author may have put them another way.
pub fn write_findings(findings: &[WordedFinding], game: &mut Game) -> Result<(), Illegal> {
    let unwritten = findings.iter().filter(|one| !one.is_written(game));
    for finding in unwritten.collect::<Vec<_>>() {
        finding.write_into(game)?;
    }
    for WordedFinding { finding, .. } in findings.iter().filter(|one| one.finding.is_key) {
        let before = game.id_after(finding.begins);
        // A diagram that the author has taken out stays out.
        if !game.tree()[before].has_command(NO_DIAGRAM) {
            game.annotate(before).set_diagram(true);
        }
    }
    Ok(())
}

impl WordedFinding {
    fn is_written(&self, game: &Game) -> bool {
        let (finding, tree) = (&self.finding, game.tree());
        let notes = game.node_after(finding.ends + 1).annotation();
        let follow = |id: NodeId, event: Event| {
            let mut children = tree[id].children().iter().copied();
            children.find(|&child| tree[child].event() == Some(&event))
        };
        let better = (finding.better.events()).try_fold(game.id_after(finding.begins), follow);
        marks::is_bad(&notes.strength) && !notes.comment.is_empty() && better.is_some()
    }

    fn write_into(&self, game: &mut Game) -> Result<(), Illegal> {
        let finding = &self.finding;
        let before = game.id_after(finding.begins);
        let played = game.id_after(finding.ends + 1);
        let events = finding.reason.turns.iter().flat_map(Turn::events);
        let better = game.add_line(before, events)?;
        if let Some(&turn) = better.get(finding.better.events().count().saturating_sub(1)) {
            add_notes(game, turn, "", &self.reason);
        }
        let punishment = finding.punishment.iter().flat_map(|line| &line.turns);
        let punishment = game.add_line(played, punishment.flat_map(Turn::events))?;
        let other_way = punishment.into_iter().find(|&id| !game.is_on_main_line(id));
        if let Some(first) = other_way.filter(|&id| !game.tree()[id].has_notes()) {
            let annotation = Annotation {
                intro: self.lead_in.clone(),
                ..game.tree()[first].annotation()
            };
            game.annotate(first).set_annotation(&annotation);
        }
        let is_grave = finding.mistake.is_grave() || finding.is_key;
        let sign = if is_grave { "??" } else { "?" };
        let comment = match other_way {
            Some(_) => &self.comment_if_spared,
            None => &self.comment,
        };
        (comment.iter()).for_each(|part| add_notes(game, played, sign, part));
        if finding.is_key && game.tree()[before].drawings().is_empty() {
            let both = [(&finding.played, Ink::Red), (&finding.better, Ink::Green)];
            let shown = &both[usize::from(finding.differs_by_huff())..];
            let arrows = shown.iter().flat_map(|&(turn, ink)| drawings(turn, ink));
            (game.annotate(before)).set_drawings(&arrows.collect::<Vec<_>>());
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
