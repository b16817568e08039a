//! Writing in a game: comments, marks, the header, and what the review has found.

use super::{Draft, Edit, Session};
use crate::{
    engine::review::write_findings,
    play::protocol::{Notice, Remark},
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
            let before = session.document.content_version();
            session.edit(|record| record.game.annotate(id).set_annotation(&annotation));
            let (after, inputs) = (session.document.content_version(), session.inputs());
            // Each letter comes as an edit, and Undo takes back all that was typed in one go.
            let goes_on = session.last_notes_edit == Some((id, before, inputs - 1));
            if goes_on && after != before {
                session.document.merge_last_edits();
            }
            session.last_notes_edit = (goes_on || after != before).then_some((id, after, inputs));
        }
        Edit::Details(details) => {
            session.document.confirm_names();
            session.edit(|record| details.write_into(record))
        }
        Edit::Findings(findings) if content_version == session.document.content_version() => {
            session.forget_advice();
            let written = session.edit(|record| write_findings(&findings, &mut record.game));
            match written {
                Ok(()) => session.notify(Notice::ReviewWritten),
                Err(cause) => session.remark = cause.into(),
            }
        }
        Edit::Notes(..) | Edit::Findings(_) => {}
    }
}
