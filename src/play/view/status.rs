//! What the referee's card says of a position, in any mode.

use itertools::chain;

use super::{Heading, Sentence};
use crate::{
    engine::review::Finding,
    game::{Event, NodeId, Note, Standing, Tree},
    play::session::{Cursor, MoveInput, Session},
};

/// Says where in the game the cursor is.
pub fn place_heading(session: &Session) -> Heading {
    let game = session.game();
    if let Some(finding) = session.shown_finding() {
        return Heading::Mistake(finding.mistake);
    }
    let number = |id| game.tree().before(id).move_number();
    match (session.cursor(), game.outcome()) {
        (Cursor::At(NodeId::ROOT), _) => Heading::Start,
        (Cursor::At(id), _) if game.is_on_main_line(id) => Heading::Move(number(id)),
        (Cursor::At(id), _) => Heading::VariationMove(number(id)),
        (_, Some(outcome)) => Heading::Result(outcome.winner),
        (_, None) => Heading::ToMove(game.turn()),
    }
}

pub fn other_position(session: &Session, id: NodeId) -> Vec<Sentence> {
    let game = session.game();
    if let Some(finding) = session.shown_finding() {
        // Any other finding about the same turn has the same answer.
        let told = match is_secret(finding, session) {
            true => &[],
            false => session.shown_findings(),
        };
        let whose = whose(finding, session);
        return chain!([whose], punished(finding), told.iter().flat_map(advice)).collect();
    }
    let mut notes = game.tree()[id].notes.iter();
    let comment = notes.find(|note| matches!(note, Note::Comment(_)) && note.is_for_readers());
    let mut sentences = last_event(game.tree(), id);
    sentences.push(match comment {
        Some(comment) => Sentence::Comment(comment.words().into()),
        None if game.is_on_main_line(id) => Sentence::EarlierPosition,
        None => Sentence::InVariation,
    });
    sentences
}

/// At a key moment, the better turn is kept back so that the player can look for it.
pub fn is_secret(finding: &Finding, session: &Session) -> bool {
    finding.is_key && !session.document().clock_runs()
}

pub fn whose(finding: &Finding, session: &Session) -> Sentence {
    let before = session.game().node_after(finding.begins);
    Sentence::WhoseTurn(finding.side, before.move_number())
}

pub fn punished(finding: &Finding) -> Option<Sentence> {
    finding.punishment.clone().map(Sentence::Explained)
}

/// What should have been played, and why.
pub fn advice(finding: &Finding) -> [Sentence; 2] {
    let reason = Sentence::Explained(finding.reason.clone());
    [Sentence::Finding(finding.clone()), reason]
}

/// Those of the piece in hand, if there is one.
pub fn possible_moves(standing: &Standing, input: &MoveInput) -> Sentence {
    let mut moves = standing.moves();
    let held = input.route().first();
    moves.retain(|mv| held.is_none_or(|&from| mv.effect.from == from));
    Sentence::Moves(moves)
}

pub fn told_last_turn(session: &Session) -> Vec<Sentence> {
    told(session.game().tree(), session.cursor().node(session.game()))
}

pub fn told(tree: &Tree, id: NodeId) -> Vec<Sentence> {
    let told = last_turn(tree, id);
    if told.is_empty() {
        vec![Sentence::NothingPlayed]
    } else {
        told
    }
}

/// The last move, after the huff that began its turn.
pub fn last_turn(tree: &Tree, id: NodeId) -> Vec<Sentence> {
    let changes_board = |&id: &NodeId| tree[id].event().is_some_and(Event::changes_board);
    let last = tree.path_to_root(id).find(changes_board);
    let events = tree.huff_before(id).into_iter().chain(last);
    events.flat_map(|id| last_event(tree, id)).collect()
}

/// What a player did last, if it was done on the board.
pub fn last_event(tree: &Tree, id: NodeId) -> Vec<Sentence> {
    let id = tree.last_action(id);
    let before = tree.before(id).position();
    let side = before.turn();
    match tree[id].event() {
        Some(Event::Move(mv)) => {
            let moved = Sentence::Moved {
                side,
                from: mv.effect.from,
                to: mv.effect.to,
                taken: mv.effect.taken,
            };
            let crowned = before.is_crowning(&mv.effect).then_some(Sentence::Crowned);
            [moved].into_iter().chain(crowned).collect()
        }
        Some(&Event::Huff(square)) => {
            let huffed = |missed| Sentence::Huffed {
                side,
                square,
                missed,
            };
            tree.missed_capture(id).map(huffed).into_iter().collect()
        }
        _ => Vec::new(),
    }
}
