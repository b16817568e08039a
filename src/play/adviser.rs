//! Hints and the review: asking for them, and putting their answers on the desk.

use std::time::Duration;

use super::{
    Answer, Crash, Notice, Remark, Task, Work, desk::Desk, endgames::Endgames,
    move_input::MoveInput, outbox::Outbox,
};
use crate::{
    endgame::Stage,
    engine::{Limits, STRONGEST, review::Thoroughness},
};

const HINT_TIME: Duration = Duration::from_millis(1200);

pub fn ask_for_hint(desk: &Desk, endgames: &mut Endgames, outbox: &mut Outbox) {
    let work = Work::Think {
        engine: desk.engine.clone(),
        tables: endgames.for_search(desk.game().rules(), desk.game().position(), outbox),
        game: desk.game().clone(),
        level: STRONGEST,
        limits: Limits::time(HINT_TIME),
        seed: 0,
    };
    outbox.start_for(desk.document.moment(), Task::Hint, work);
}

pub fn receive_hint(result: Result<Answer, Crash>, desk: &mut Desk) {
    match result {
        // A player who has begun a move meanwhile has made up their mind.
        Ok(Answer::Turn(turn, _)) if !desk.input.is_mid_move() => {
            desk.hint = Some(turn);
            desk.input = MoveInput::Idle;
            if desk.is_at_present() {
                desk.remark = Remark::Hint;
            }
        }
        Ok(_) => {}
        Err(_) => desk.notice = Some(Notice::Crashed(Task::Hint)),
    }
}

/// A glance comes first, so that there is something to see at once. The review uses the tables at
/// hand, and is done again when those that the game calls for are ready.
pub fn ask_for_review(desk: &Desk, endgames: &Endgames, outbox: &mut Outbox) {
    let work = Work::Review {
        game: desk.game().clone(),
        thoroughness: if desk.review.exists() {
            Thoroughness::Full
        } else {
            Thoroughness::Glance
        },
        tables: endgames.for_rules(&desk.game().rules()),
    };
    outbox.start_for(desk.document.moment(), Task::Review, work);
}

pub fn receive_review(
    result: Result<Answer, Crash>,
    desk: &mut Desk,
    endgames: &mut Endgames,
    outbox: &mut Outbox,
) {
    let Ok(Answer::Review(review)) = result else {
        desk.notice = Some(Notice::Crashed(Task::Review));
        return;
    };
    let is_provisional = review.is_provisional;
    let is_news = !is_provisional && desk.review.shown().is_none_or(|shown| shown.is_provisional);
    desk.review.set(review);
    // Away from the present position, nothing else would say that the review is done.
    let is_elsewhere =
        !desk.is_at_present() && desk.shown_findings().is_empty() || desk.input != MoveInput::Idle;
    if is_news && is_elsewhere {
        desk.notice = desk.review.summary().map(Notice::Reviewed);
    }
    if is_provisional {
        ask_for_review(desk, endgames, outbox);
    }
    if let Some(stage) = Stage::reached_in(desk.game()) {
        endgames.need(desk.game().rules(), stage, outbox);
    }
}

/// A review is done again with tables that have grown.
pub fn receive_tables(
    task: Task,
    result: Result<Answer, Crash>,
    desk: &mut Desk,
    endgames: &mut Endgames,
    outbox: &mut Outbox,
) {
    let is_reviewing = desk.review.exists() || outbox.is_running(Task::Review);
    let rules = desk.game().rules();
    let before = endgames.stage(&rules);
    desk.notify(endgames.receive(task, result, outbox));
    if is_reviewing && endgames.stage(&rules) > before {
        ask_for_review(desk, endgames, outbox);
    }
}
