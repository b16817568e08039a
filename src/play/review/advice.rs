//! Hints and the review: asking for them, and putting their answers on the desk.

use std::time::Duration;

use crate::{
    endgame::Stage,
    engine::{Limits, STRONGEST, review::Thoroughness},
    play::{
        endgames::Endgames,
        jobs::{Answer, Crash, JobKind, Outbox, Work},
        protocol::{Notice, Remark},
        session::{MoveInput, Session},
    },
};

const HINT_TIME: Duration = Duration::from_millis(1200);

pub fn ask_for_hint(session: &Session, endgames: &mut Endgames, outbox: &mut Outbox) {
    let work = Work::Think {
        engine: session.engine.clone(),
        tables: endgames.for_search(session.game().rules(), session.game().position(), outbox),
        game: session.game().clone(),
        level: STRONGEST,
        limits: Limits::time(HINT_TIME),
        seed: 0,
    };
    outbox.start_for(session.document.position_version(), JobKind::Hint, work);
}

pub fn receive_hint(result: Result<Answer, Crash>, session: &mut Session) {
    match result {
        // A player who has begun a move meanwhile has made up their mind.
        Ok(Answer::Turn(turn, _)) if !session.input.is_mid_move() => {
            session.hint = Some(turn);
            session.input = MoveInput::Idle;
            if session.is_at_present() {
                session.remark = Remark::Hint;
            }
        }
        Ok(_) => {}
        Err(_) => session.notice = Some(Notice::Crashed(JobKind::Hint)),
    }
}

/// A glance comes first, so that there is something to see at once. The review uses the tables at
/// hand, and is done again when those that the game calls for are ready.
pub fn ask_for_review(session: &Session, endgames: &Endgames, outbox: &mut Outbox) {
    let work = Work::Review {
        game: session.game().clone(),
        thoroughness: if session.review.exists() {
            Thoroughness::Full
        } else {
            Thoroughness::Glance
        },
        tables: endgames.for_rules(&session.game().rules()),
    };
    outbox.start_for(session.document.position_version(), JobKind::Review, work);
}

pub fn receive_review(
    result: Result<Answer, Crash>,
    session: &mut Session,
    endgames: &mut Endgames,
    outbox: &mut Outbox,
) {
    let Ok(Answer::Review(review)) = result else {
        session.notice = Some(Notice::Crashed(JobKind::Review));
        return;
    };
    let is_provisional = review.is_provisional;
    let is_news = !is_provisional
        && session
            .review
            .shown()
            .is_none_or(|shown| shown.is_provisional);
    session.review.set(review);
    // Away from the present position, nothing else would say that the review is done.
    let is_elsewhere = !session.is_at_present() && session.shown_findings().is_empty()
        || session.input != MoveInput::Idle;
    if is_news && is_elsewhere {
        session.notice = session.review.summary().map(Notice::Reviewed);
    }
    if is_provisional {
        ask_for_review(session, endgames, outbox);
    }
    if let Some(stage) = Stage::reached_in(session.game()) {
        endgames.need(session.game().rules(), stage, outbox);
    }
}

/// A review is done again with tables that have grown.
pub fn receive_tables(
    task: JobKind,
    result: Result<Answer, Crash>,
    session: &mut Session,
    endgames: &mut Endgames,
    outbox: &mut Outbox,
) {
    let is_reviewing = session.review.exists() || outbox.is_running(JobKind::Review);
    let rules = session.game().rules();
    let before = endgames.stage(&rules);
    session.notify(endgames.receive(task, result, outbox));
    if is_reviewing && endgames.stage(&rules) > before {
        ask_for_review(session, endgames, outbox);
    }
}
