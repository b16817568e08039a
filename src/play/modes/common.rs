//! The actions that mean the same in a match and on the analysis board.

use super::{Context, MistakeStart, Transition};
use crate::{
    formats::pdn::Details,
    game::{Event, Game, NodeId},
    play::{
        protocol::{Action, Availability, Question, Remark, Request, Topic, only_if},
        session::{Draft, Session},
    },
    rules::{Color, Illegal},
};

pub fn check(action: Action, context: &Context) -> Availability {
    let session = &context.session;
    let finding = session.shown_finding();
    match action {
        Action::SetUp
        | Action::EditDetails
        | Action::TellClocks
        | Action::TellLastMove
        | Action::TellOwnPieces
        | Action::TellOtherPieces => Ok(()),
        Action::Review => only_if(session.game().has_begun() && !context.advice.is_reviewing()),
        Action::NextMistake => only_if(session.next_mistake().is_some()),
        Action::ShowAllMistakes => only_if(session.review.hides_mistakes()),
        // Going into a mistake would stop a running clock.
        Action::ShowWhy | Action::TryAgain if session.document.clock_runs() => Err(Remark::None),
        Action::ShowWhy => only_if(finding.is_some_and(|finding| finding.punishment.is_some())),
        Action::TryAgain => only_if(finding.is_some_and(|finding| finding.is_key)),
        Action::WriteReview => {
            may_study(session)?;
            only_if(!session.review.confirmed_findings().is_empty())
        }
        Action::EditNotes => Ok(()),
        Action::PlayFromHere => {
            may_study(session)?;
            only_if(!session.shown_standing().is_over()).or(Err(Illegal::GameOver.into()))
        }
        Action::PromoteVariation | Action::DeleteVariation => {
            only_if(!session.game().is_on_main_line(session.shown_node()))
                .or(Err(Remark::NotInVariation))
        }
        _ => session.can_navigate(action),
    }
}

/// Studying would stop the clocks.
pub fn may_study(session: &Session) -> Availability {
    let game = session.game();
    let is_timed = session.document.live_clock().is_some() && game.has_begun() && !game.is_record();
    only_if(!is_timed).or(Err(Remark::NotWhileTimed))
}

pub fn act(action: Action, context: &mut Context) -> Option<Transition> {
    let Context {
        session,
        endgames,
        commands,
        ..
    } = context;
    match action {
        Action::SetUp => return Some(Transition::SetUp(session.shown_position())),
        Action::ShowWhy => return Some(Transition::Debrief(MistakeStart::Punishment)),
        Action::TryAgain => return Some(Transition::Debrief(MistakeStart::Trying)),
        Action::NextMistake => {
            session.show(session.next_mistake()?, commands);
            check(Action::ShowWhy, context).ok()?;
            return Some(Transition::Debrief(MistakeStart::Punishment));
        }
        Action::Review => context
            .advice
            .start_review(session, endgames, &mut context.jobs),
        Action::ShowAllMistakes => session.review.show_whole(),
        Action::WriteReview => {
            let findings = session.review.confirmed_findings().to_vec();
            commands.request(Request::WordFindings(Draft::new(
                findings,
                &session.document,
            )));
        }
        Action::EditNotes => {
            let id = session.cursor.node(session.game());
            let node = Box::new(session.game().tree()[id].clone());
            commands.request(Request::EditNotes(Draft::new(id, &session.document), node));
        }
        Action::EditDetails => {
            let details = Draft::new(Details::of(session.document.record()), &session.document);
            let is_over = session.game().is_over();
            commands.request(Request::EditDetails { details, is_over });
        }
        Action::PlayFromHere => {
            let game = game_from(session.game(), session.shown_node());
            commands.ask(Question::PlayFromHere(Box::new(game)));
        }
        Action::TellLastMove => session.remark = Remark::Tell(Topic::LastMove),
        Action::TellClocks => {
            let times = session.document.record().clock.map(|clock| clock.left);
            session.remark = Remark::Tell(Topic::Clocks(times));
        }
        Action::TellOwnPieces => session.remark = Remark::Tell(Topic::Pieces(listener(session))),
        Action::TellOtherPieces => {
            session.remark = Remark::Tell(Topic::Pieces(listener(session).other()))
        }
        Action::TellMoves => session.remark = Remark::Tell(Topic::Moves),
        _ => session.navigate(action, commands),
    }
    None
}

/// A new game in the position at a node. Where a huff is pending, it begins a move earlier.
fn game_from(studied: &Game, id: NodeId) -> Game {
    let (tree, standing) = (studied.tree(), studied.tree()[id].standing());
    let with_huff = || {
        let (moved, mv) = tree.last_move(id).filter(|_| standing.huffable().any())?;
        let mut game = Game::from_position(standing.rules, *tree.before(moved).position());
        game.apply(Event::Move(mv.clone())).ok().map(|()| game)
    };
    with_huff().unwrap_or_else(|| Game::from_position(standing.rules, *standing.position()))
}

/// Whose pieces are "mine" to the person who asks.
fn listener(session: &Session) -> Color {
    let turn = session.shown_position().turn();
    if session.seat(turn).is_local() {
        turn
    } else {
        turn.other()
    }
}
