//! What the referee's card says in a match.

use super::{Heading, Sentence};
use crate::{
    endgame::Value,
    engine::review::Finding,
    formats::pdn,
    game::{Event, Game, NodeId, Note, Standing, Tree},
    play::{
        modes::{
            Context,
            game::{DrawOffer, GameMode, RefereeStatus, Verdict},
        },
        protocol::{Remark, Topic},
        session::{Cursor, MoveInput, Seat, Session},
    },
    rules::{Color, Illegal},
};

pub fn heading(mode: &GameMode, session: &Session) -> Heading {
    if session.document.is_paused() {
        return Heading::Paused;
    }
    match session.cursor {
        Cursor::Present if mode.offer().is_some() => Heading::DrawOffered(session.game().turn()),
        _ => place_heading(session),
    }
}

/// Says where in the game the cursor is.
pub fn place_heading(session: &Session) -> Heading {
    let game = session.game();
    if let Some(finding) = session.shown_finding() {
        return Heading::Mistake(finding.mistake);
    }
    let number = |id| game.tree().before(id).move_number();
    match (session.cursor, game.outcome()) {
        (Cursor::At(NodeId::ROOT), _) => Heading::Start,
        (Cursor::At(id), _) if game.is_on_main_line(id) => Heading::Move(number(id)),
        (Cursor::At(id), _) => Heading::VariationMove(number(id)),
        (_, Some(outcome)) => Heading::Result(outcome.winner),
        (_, None) => Heading::ToMove(game.turn()),
    }
}

pub fn message(mode: &GameMode, context: &Context) -> Vec<Sentence> {
    let session = &context.session;
    if session.document.is_paused()
        && !matches!(session.remark, Remark::Tell(_) | Remark::ResumeFirst)
    {
        return vec![Sentence::ClocksStopped];
    }
    if context.advice.is_finding_hint() {
        return vec![Sentence::LookingForHint];
    }
    match (session.remark, &session.hint) {
        (Remark::Hint, Some(turn)) => return vec![Sentence::Hint(turn.clone())],
        (Remark::None | Remark::Hint, _) => {}
        (Remark::Undone, _) => {
            let undone = Sentence::Remark(Remark::Undone);
            return [undone]
                .into_iter()
                .chain(prospects(session.game()))
                .collect();
        }
        (Remark::Tell(Topic::LastMove), _) => return told_last_turn(session),
        (Remark::Tell(Topic::Moves), _) => {
            let moves = possible_moves(session.game().standing(), &session.input);
            return [moves]
                .into_iter()
                .chain(prospects(session.game()))
                .collect();
        }
        (remark @ Remark::Refused(Illegal::DrawUnavailable), _) => {
            return vec![Sentence::Remark(remark), Sentence::WhenToAgree];
        }
        (remark @ Remark::Refused(Illegal::Occupied), _) if session.input != MoveInput::Idle => {
            return vec![Sentence::Remark(remark), Sentence::HowToJump];
        }
        (remark, _) => return vec![Sentence::Remark(remark)],
    }
    if let Cursor::At(id) = session.cursor {
        return other_position(session, id);
    }
    if let Some(offer) = mode.offer() {
        return draw_offer(offer, context);
    }
    if let Some(proposal) = mode.proposal(session) {
        return [
            last_turn(session.game().tree(), session.game().present()),
            vec![Sentence::Proposes(proposal)],
        ]
        .concat();
    }
    match (&session.input, mode.player(session)) {
        (MoveInput::Huffing, Ok(helps)) => vec![Sentence::HowToHuff {
            is_marked: helps.mark_huffable,
        }],
        (MoveInput::Moving(route), _) if route.len() > 1 => {
            vec![Sentence::Remark(Remark::Stepped(route[route.len() - 1]))]
        }
        _ => present(session),
    }
}

pub fn other_position(session: &Session, id: NodeId) -> Vec<Sentence> {
    let game = session.game();
    if let Some(finding) = session.shown_finding() {
        let told = session
            .shown_findings()
            .iter()
            .filter(|finding| !is_secret(finding, session));
        return told
            .cloned()
            .map(Sentence::Finding)
            .chain(punished(finding))
            .collect();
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
    finding.is_key && !finding.mistake.is_fact() && !session.document.clock_runs()
}

pub fn punished(finding: &Finding) -> Option<Sentence> {
    Some(Sentence::Punished(
        finding.side.other(),
        finding.punishment.as_ref()?.upshot,
    ))
}

fn present(session: &Session) -> Vec<Sentence> {
    let game = session.game();
    if let Some(summary) = session.review.summary() {
        return vec![Sentence::ReviewSummary(summary)];
    }
    let stated = game
        .stated_result()
        .and_then(|text| pdn::parse_result(game.rules().set, text));
    let mut sentences = match session.opponents_huff() {
        Some(_) => last_turn(game.tree(), game.present()),
        None => last_event(game.tree(), game.present()),
    };
    sentences.extend(match (game.outcome(), stated) {
        (Some(outcome), _) => Some(Sentence::Ended {
            outcome,
            to_move: game.turn(),
        }),
        (None, Some(result)) => Some(Sentence::ByRecord(result)),
        _ if matches!(session.seat(game.turn()), Seat::Computer { .. }) => Some(Sentence::Thinking),
        _ => prospects(game),
    });
    if sentences.is_empty() {
        sentences.push(Sentence::HowToBegin);
    }
    sentences
}

/// What the side to move can do besides moving.
fn prospects(game: &Game) -> Option<Sentence> {
    if game.standing().must_huff() {
        Some(Sentence::Remark(Illegal::MustHuff.into()))
    } else if game.huffable().any() {
        Some(Sentence::CanHuff)
    } else {
        game.claim().map(Sentence::CanClaim)
    }
}

/// Those of the piece in hand, if there is one.
pub fn possible_moves(standing: &Standing, input: &MoveInput) -> Sentence {
    let mut moves = standing.moves();
    moves.retain(|mv| {
        input
            .route()
            .first()
            .is_none_or(|&from| mv.effect.from == from)
    });
    Sentence::Moves(moves)
}

pub fn told_last_turn(session: &Session) -> Vec<Sentence> {
    told(session.game().tree(), session.cursor.node(session.game()))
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
fn last_turn(tree: &Tree, id: NodeId) -> Vec<Sentence> {
    let huff = tree
        .huff_before(id)
        .into_iter()
        .flat_map(|huff| last_event(tree, huff));
    let mut on_board = tree
        .path_to_root(id)
        .filter(|&id| tree[id].event().is_some_and(Event::changes_board));
    huff.chain(
        on_board
            .next()
            .into_iter()
            .flat_map(|id| last_event(tree, id)),
    )
    .collect()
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

fn draw_offer(offer: &DrawOffer, context: &Context) -> Vec<Sentence> {
    let game = context.session.game();
    let by = game.turn();
    let is_coming = offer.is_waiting(&context.endgames) || context.endgames.is_building();
    match offer.referee() {
        _ if !context.session.opponent().is_local() => vec![Sentence::Thinking],
        RefereeStatus::NotAsked if game.rules().set.draw_needs_kings => {
            vec![Sentence::DoesAccept(by.other()), Sentence::WhenToAgree]
        }
        RefereeStatus::NotAsked => vec![Sentence::DoesAccept(by.other())],
        RefereeStatus::Answered(verdict) => verdict_for(by, verdict),
        RefereeStatus::Asked | RefereeStatus::CostTold if is_coming => vec![Sentence::WorkingItOut],
        _ => vec![Sentence::ResultUnknown],
    }
}

fn verdict_for(mover: Color, verdict: Verdict) -> Vec<Sentence> {
    let (side, turns) = match verdict.value {
        Value::Draw => return vec![Sentence::ProvedDraw],
        Value::Win(turns) => (mover, turns),
        Value::Loss(turns) => (mover.other(), turns),
    };
    let proviso = verdict
        .claim_may_come_first
        .then_some(Sentence::ClaimMayComeFirst);
    [Sentence::CanWin {
        side,
        moves: turns.div_ceil(2),
    }]
    .into_iter()
    .chain(proviso)
    .collect()
}
