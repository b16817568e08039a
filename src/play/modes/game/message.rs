//! What the referee's card says in a game.

use super::{DrawOffer, GameMode, RefereeStatus, Verdict};
use crate::{
    endgame::Value,
    formats::{Meeting, pdn},
    game::{Event, Game},
    play::{
        modes::Context,
        protocol::{Remark, Topic},
        session::{Cursor, MoveInput, Seat, Session},
        view::{Heading, Prompt, Sentence, status},
    },
    rules::{Color, Illegal},
};

pub fn game_heading(mode: &GameMode, session: &Session) -> Heading {
    if session.document().is_paused() {
        return Heading::Paused;
    }
    match session.cursor() {
        Cursor::Present if mode.offer().is_some() => Heading::DrawOffered(session.game().turn()),
        _ => status::place_heading(session),
    }
}

pub fn game_prompt(mode: &GameMode, session: &Session) -> Option<Prompt> {
    let game = session.game();
    let is_playing = !game.is_over() && !session.document().is_paused();
    if !session.is_at_present() && is_playing && session.shown_finding().is_none() {
        return Some(Prompt::LookingBack);
    }
    mode.player(session).ok()?;
    let tree = game.tree();
    let has_huffed = matches!(
        tree[tree.last_action(game.present())].event(),
        Some(Event::Huff(_))
    );
    let input = session.input();
    let is_urged = session.remark().urges_finishing();
    Some(match input.partial(game.standing()) {
        Some(partial)
            if partial.taken.any() && partial.taken != game.position().theirs() && !is_urged =>
        {
            Prompt::JumpOnOrFinish
        }
        Some(_) if input.is_mid_move() => Prompt::FinishMove,
        Some(_) if !input.targets(game.standing()).is_empty() => Prompt::ChooseSquare,
        _ if *input == MoveInput::Huffing => Prompt::ChooseHuffed,
        _ if game.standing().must_huff() => Prompt::MustHuff,
        _ if game.huffable().any() => Prompt::MayHuff,
        _ if has_huffed => Prompt::NowMove,
        _ => return None,
    })
}

pub fn game_message(mode: &GameMode, context: &Context) -> Vec<Sentence> {
    let session = &context.session;
    if session.document().is_paused()
        && !matches!(session.remark(), Remark::Tell(_) | Remark::ResumeFirst)
    {
        return vec![Sentence::ClocksStopped];
    }
    if context.advice.is_finding_hint() {
        return vec![Sentence::LookingForHint];
    }
    match (session.remark(), session.hint()) {
        (Remark::Hint, Some(turn)) => {
            let reason = session.reason_for_hint().cloned().map(Sentence::Explained);
            return [Sentence::Hint(turn.clone())]
                .into_iter()
                .chain(reason)
                .collect();
        }
        (Remark::None | Remark::Hint, _) => {}
        (Remark::Undone, _) => {
            let undone = Sentence::Remark(Remark::Undone);
            return [undone].into_iter().chain(what_follows(session)).collect();
        }
        (Remark::Tell(Topic::LastMove), _) => return status::told_last_turn(session),
        (Remark::Tell(Topic::Moves), _) => {
            let moves = status::possible_moves(session.game().standing(), session.input());
            return [moves]
                .into_iter()
                .chain(prospects(session.game()))
                .collect();
        }
        (remark @ Remark::Refused(Illegal::DrawUnavailable), _) => {
            return vec![Sentence::Remark(remark), Sentence::WhenToAgree];
        }
        (remark @ Remark::Refused(Illegal::Occupied), _) if *session.input() != MoveInput::Idle => {
            return vec![Sentence::Remark(remark), Sentence::HowToJump];
        }
        (remark, _) => return vec![Sentence::Remark(remark)],
    }
    if let Cursor::At(id) = session.cursor() {
        return status::other_position(session, id);
    }
    match session
        .meeting()
        .filter(|_| *session.input() == MoveInput::Idle)
    {
        Some(meeting) if meeting.resigns && !session.game().is_over() => {
            return vec![Sentence::ResignationWaits];
        }
        Some(Meeting {
            asks: Some(asked), ..
        }) => return vec![Sentence::AnswerAwaited(asked)],
        _ => {}
    }
    if let Some(offer) = mode.offer() {
        return draw_offer(offer, context);
    }
    if let Some(proposal) = mode.proposal(session) {
        return [
            status::last_turn(session.game().tree(), session.game().present()),
            vec![Sentence::Proposes(proposal)],
        ]
        .concat();
    }
    match (session.input(), mode.player(session)) {
        (MoveInput::Huffing, Ok(helps)) => vec![Sentence::HowToHuff {
            is_marked: helps.mark_huffable,
        }],
        (MoveInput::Moving(route), _) if route.len() > 1 => {
            vec![Sentence::Remark(Remark::Stepped(route[route.len() - 1]))]
        }
        _ => present(session),
    }
}

fn present(session: &Session) -> Vec<Sentence> {
    let game = session.game();
    if let Some(summary) = session.review().summary() {
        return vec![Sentence::ReviewSummary(summary)];
    }
    let stated = game
        .stated_result()
        .and_then(|text| pdn::parse_result(game.rules().set, text));
    let mut sentences = match session.opponents_huff() {
        Some(_) => status::last_turn(game.tree(), game.present()),
        None => status::last_event(game.tree(), game.present()),
    };
    sentences.extend(match (game.outcome(), stated) {
        (Some(outcome), _) => Some(Sentence::Ended {
            outcome,
            to_move: game.turn(),
        }),
        (None, Some(result)) => Some(Sentence::ByRecord(result)),
        _ if matches!(session.seat(game.turn()), Seat::Computer { .. }) => Some(Sentence::Thinking),
        _ => what_follows(session),
    });
    if sentences.is_empty() {
        sentences.push(Sentence::HowToBegin);
    }
    sentences
}

fn what_follows(session: &Session) -> Option<Sentence> {
    match session.seat(session.game().turn()) {
        Seat::Remote if session.is_connected() => Some(Sentence::OtherPlayersTurn),
        Seat::Remote => Some(Sentence::GoesOnWhenConnected),
        _ => prospects(session.game()),
    }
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
