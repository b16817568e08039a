//! Writing in a game: comments, marks, the header, and what the review has found.

use super::{Draft, Edit, Session};
use crate::{
    engine::{Turn, review::Finding},
    game::{Event, Game, NodeId},
    play::protocol::{Notice, Remark},
    rules::Illegal,
};

pub fn apply(
    Draft {
        content,
        content_version,
    }: Draft<Edit>,
    session: &mut Session,
) {
    if !content_version.is_of_same_game(session.document.content_version()) {
        return;
    }
    session.remark = Remark::None;
    match content {
        Edit::Notes(id, annotation) if session.game().is_kept(id) => {
            session.edit(|record| record.game.annotate(id).set_annotation(&annotation))
        }
        Edit::Details(details) => {
            session.document.confirm_names();
            session.edit(|record| details.write_into(record))
        }
        Edit::Findings(findings) if content_version == session.document.content_version() => {
            session.forget_advice();
            let written = session.edit(|record| {
                findings.iter().try_for_each(|(finding, words)| {
                    write_finding(&mut record.game, finding, words)
                })
            });
            match written {
                Ok(()) => session.notify(Notice::ReviewWritten),
                Err(cause) => session.remark = cause.into(),
            }
        }
        Edit::Notes(..) | Edit::Findings(_) => {}
    }
}

/// Follows the tree as far as it has these events, and adds the rest. Returns their nodes.
pub fn add_line(
    game: &mut Game,
    mut from: NodeId,
    events: impl IntoIterator<Item = Event>,
) -> Result<Vec<NodeId>, Illegal> {
    let add = |event| {
        from = game.branch(from, event)?;
        Ok(from)
    };
    events.into_iter().map(add).collect()
}

/// What a person has written stays, and nothing is written twice.
fn write_finding(game: &mut Game, finding: &Finding, words: &str) -> Result<(), Illegal> {
    let before = game.id_after(finding.begins);
    let played = game.id_after(finding.ends + 1);
    let mut annotation = game.tree()[played].annotation();
    if annotation.strength.is_empty() {
        annotation.strength = if finding.mistake.is_fact() { "?" } else { "??" }.into();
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
    game.annotate(played).set_annotation(&annotation);
    add_line(game, before, finding.better.events())?;
    let punishment = finding
        .punishment
        .iter()
        .flat_map(|punishment| &punishment.turns);
    add_line(game, played, punishment.flat_map(Turn::events)).map(drop)
}
