//! The actions that mean the same in a match and on the analysis board.

use super::{Context, Transition, context::DebriefStart};
use crate::{
    formats::pdn::Details,
    game::{Event, Game, NodeId},
    play::{
        Action, Draft, Question, Remark, Request, Task, Topic, adviser,
        desk::Desk,
        outbox::Outbox,
        remark::{Availability, only_if},
    },
    rules::{Color, Illegal},
};

pub fn check(action: Action, desk: &Desk, outbox: &Outbox) -> Availability {
    let finding = desk.shown_finding();
    match action {
        Action::SetUp
        | Action::EditDetails
        | Action::TellClocks
        | Action::TellLastMove
        | Action::TellOwnPieces
        | Action::TellOtherPieces => Ok(()),
        Action::Review => only_if(desk.game().has_begun() && !outbox.is_running(Task::Review)),
        Action::NextMistake => only_if(desk.next_mistake().is_some()),
        Action::ShowAllMistakes => only_if(desk.review.hides_mistakes()),
        // Going into a mistake would stop a running clock.
        Action::ShowWhy | Action::TryAgain if desk.document.clock_runs() => Err(Remark::None),
        Action::ShowWhy => only_if(finding.is_some_and(|finding| finding.punishment.is_some())),
        Action::TryAgain => only_if(finding.is_some_and(|finding| finding.is_key)),
        Action::WriteReview => {
            may_study(desk)?;
            only_if(!desk.review.confirmed_findings().is_empty())
        }
        Action::EditNotes => Ok(()),
        Action::PlayFromHere => {
            may_study(desk)?;
            only_if(!desk.shown_standing().is_over()).or(Err(Illegal::GameOver.into()))
        }
        Action::PromoteVariation | Action::DeleteVariation => {
            only_if(!desk.game().is_on_main_line(desk.shown_node())).or(Err(Remark::NotInVariation))
        }
        _ => desk.can_navigate(action),
    }
}

/// Studying would stop the clocks.
pub fn may_study(desk: &Desk) -> Availability {
    let game = desk.game();
    let is_timed = desk.document.live_clock().is_some() && game.has_begun() && !game.is_record();
    only_if(!is_timed).or(Err(Remark::NotWhileTimed))
}

pub fn act(action: Action, context: &mut Context) -> Option<Transition> {
    let Context {
        desk,
        endgames,
        outbox,
        ..
    } = context;
    match action {
        Action::SetUp => return Some(Transition::SetUp(desk.shown_position())),
        Action::ShowWhy => return Some(Transition::Debrief(DebriefStart::Punishment)),
        Action::TryAgain => return Some(Transition::Debrief(DebriefStart::Trying)),
        Action::NextMistake => {
            desk.show(desk.next_mistake()?, outbox);
            check(Action::ShowWhy, desk, outbox).ok()?;
            return Some(Transition::Debrief(DebriefStart::Punishment));
        }
        Action::Review => adviser::ask_for_review(desk, endgames, outbox),
        Action::ShowAllMistakes => desk.review.show_whole(),
        Action::WriteReview => {
            let findings = desk.review.confirmed_findings().to_vec();
            outbox.request(Request::WordFindings(Draft::new(findings, &desk.document)));
        }
        Action::EditNotes => {
            let id = desk.cursor.node(desk.game());
            let node = Box::new(desk.game().tree()[id].clone());
            outbox.request(Request::EditNotes(Draft::new(id, &desk.document), node));
        }
        Action::EditDetails => {
            let details = Draft::new(Details::of(desk.document.record()), &desk.document);
            let is_over = desk.game().is_over();
            outbox.request(Request::EditDetails { details, is_over });
        }
        Action::PlayFromHere => {
            let game = game_from(desk.game(), desk.shown_node());
            outbox.ask(Question::PlayFromHere(Box::new(game)));
        }
        Action::TellLastMove => desk.remark = Remark::Tell(Topic::LastMove),
        Action::TellClocks => {
            let times = desk.document.record().clock.map(|clock| clock.left);
            desk.remark = Remark::Tell(Topic::Clocks(times));
        }
        Action::TellOwnPieces => desk.remark = Remark::Tell(Topic::Pieces(listener(desk))),
        Action::TellOtherPieces => {
            desk.remark = Remark::Tell(Topic::Pieces(listener(desk).other()))
        }
        Action::TellMoves => desk.remark = Remark::Tell(Topic::Moves),
        _ => desk.navigate(action, outbox),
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
fn listener(desk: &Desk) -> Color {
    let turn = desk.shown_position().turn();
    if desk.seat(turn).is_computer() {
        turn.other()
    } else {
        turn
    }
}
