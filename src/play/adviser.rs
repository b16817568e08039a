//! Hints and the review: asking for them, and putting their answers on the desk.

use std::{sync::Arc, time::Duration};

use super::{
    Answer, Crash, Notice, Remark, Task, Work, desk::Desk, endgames::Endgames,
    move_input::MoveInput, outbox::Outbox,
};
use crate::{
    endgame::Stage,
    engine::{Limits, STRONGEST},
    game::Game,
};

const HINT_TIME: Duration = Duration::from_millis(1200);

pub fn ask_for_hint(desk: &Desk, endgames: &mut Endgames, outbox: &mut Outbox) {
    let work = Work::Think {
        tables: endgames.for_search(desk.game(), outbox),
        game: desk.game().clone(),
        level: STRONGEST,
        limits: Limits {
            time: Some(HINT_TIME),
            nodes: None,
        },
        seed: 0,
    };
    outbox.start_for(desk.document.moment(), Task::Hint, work);
}

pub fn receive_hint(result: Result<Answer, Crash>, desk: &mut Desk) {
    match result {
        // A player who has begun a move meanwhile has made up their mind.
        Ok(Answer::Turn(turn)) if !desk.input.is_mid_move() => {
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

/// Reviews with the tables at hand. It is done again when those that the game calls for are ready.
pub fn ask_for_review(desk: &Desk, endgames: &Endgames, outbox: &mut Outbox) {
    let work = Work::Review {
        game: desk.game().clone(),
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
    // Away from the present position, nothing else would say that the review is done.
    let is_elsewhere = !desk.is_at_present() || desk.input != MoveInput::Idle;
    if desk.review.is_none() && is_elsewhere {
        desk.notice = Some(Notice::Reviewed {
            mistakes: review.mistakes(),
        });
    }
    desk.review = Some(Arc::new(review));
    if let Some(stage) = stage_reached(desk.game()) {
        endgames.need(desk.game().rules(), stage, outbox);
    }
}

/// The last part of the tables that holds one of the game's positions.
fn stage_reached(game: &Game) -> Option<Stage> {
    let positions = game
        .main_line()
        .iter()
        .map(|&id| game.tree()[id].position());
    positions
        .filter(|position| position.ours().any() && position.theirs().any())
        .filter_map(|position| Stage::of(&game.rules(), position))
        .max()
}
