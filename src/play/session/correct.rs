//! Correcting a game's moves. Its result stays, and so do the words of moves that no longer fit.

use super::Session;
use crate::{
    formats::pdn,
    game::{Event, Game, NodeId, Note},
    play::protocol::Notice,
    rules::Illegal,
};

/// Returns the new node.
pub fn replace_move(old: NodeId, event: Event, session: &mut Session) -> Result<NodeId, Illegal> {
    let before = session.game().clone();
    let replacement = session.edit(|record| {
        let game = &mut record.game;
        let replacement = game.replace_move(old, event)?;
        for &(last, refused) in &replacement.refused {
            let text = pdn::as_comment(&before, refused);
            game.annotate(last).notes.push(Note::Comment(text.into()));
        }
        keep_result(&before, game);
        Ok(replacement)
    })?;
    session.notify(Notice::MoveReplaced {
        all_fit: replacement.refused.is_empty(),
    });
    Ok(replacement.node)
}

pub fn delete_from(id: NodeId, session: &mut Session) {
    let before = session.game().clone();
    let last = session.edit(|record| {
        let last = record.game.delete_from(id);
        keep_result(&before, &mut record.game);
        last
    });
    if let Some(last) = last {
        session.put_cursor(last);
        session.cut();
    }
}

fn keep_result(before: &Game, game: &mut Game) {
    let on_board = pdn::result_of(before).filter(|&result| Some(result) != pdn::result_of(game));
    let on_board = on_board.map(|result| pdn::written_result(game.rules().set, result));
    if let Some(result) = before.stated_result().or(on_board) {
        game.annotate(game.present()).stated_result = Some(result.into());
    }
}
