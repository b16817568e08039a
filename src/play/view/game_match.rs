//! What is shown in a match.

use super::{Panel, Sentence, Sources, Strip, Tone, View, board, history, status};
use crate::play::{
    Action, Remark,
    activity::{Match, Referral},
    move_input::MoveInput,
};

pub fn add(view: &mut View, activity: &Match, sources: &Sources) {
    let Sources { desk, outbox, .. } = *sources;
    let game = desk.game();
    let has_ended = game.is_over() && desk.is_at_present();
    let answers = view.is_on(Action::AcceptDraw);
    view.scene = board::scene(activity, desk);
    view.heading = status::heading(activity, desk);
    view.message = status::message(activity, desk, outbox);
    let mentions_lessons =
        desk.mentions_lessons && matches!(view.message[..], [Sentence::HowToBegin]);
    view.message
        .extend(mentions_lessons.then_some(Sentence::LessonsExist));
    let has_first_turn = game.turns() < 2 && activity.player(desk).is_ok();
    if has_first_turn && desk.document.record().partner.is_some() && desk.remark == Remark::None {
        view.message.push(Sentence::YouPlay(game.turn()));
    }
    let is_blank = game.tree().events() == 0 && game.tree().root().notes.is_empty();
    view.tone = if has_ended { Tone::Ended } else { Tone::Plain };
    view.graph = history::graph(desk);
    let has_history = !answers && (!is_blank || view.panel.hint);
    view.strip =
        history::strip(desk, outbox).filter(|strip| has_history || *strip != Strip::History);
    view.panel = Panel {
        game: true,
        is_blank,
        answers,
        ask_referee: answers
            && activity
                .offer()
                .is_some_and(|offer| offer.referral == Referral::NotAsked),
        proposal: view.is_on(Action::AcceptProposal),
        learn: mentions_lessons,
        solve_problem: view.is_on(Action::SolveProblem) && !game.has_begun(),
        all_mistakes: view.is_on(Action::ShowAllMistakes) && desk.is_at_present() && !answers,
        show_why: view.is_on(Action::ShowWhy),
        try_again: view.is_on(Action::TryAgain),
        play_again: has_ended,
        score: has_ended && !desk.review.exists(),
        urges_finish: desk.is_mid_move()
            && matches!(desk.remark, Remark::FinishFirst | Remark::OtherSideWaits),
        review: has_ended && !desk.review.exists() && game.has_begun(),
        next_mistake: view.is_on(Action::NextMistake) && !answers,
        back_to_study: has_ended && view.is_on(Action::BackToStudy),
        // The end of a game that was played here, and a mistake, need the room.
        tools: view.is_on(Action::Pen)
            && desk.shown_finding().is_none()
            && (!desk.is_at_present() || game.stated_result().is_some()),
        resume: desk.document.is_paused(),
        back_to_game: !desk.is_at_present(),
        // After the game the buttons have nothing left to do, and the review needs their room.
        turn_buttons: !desk.review.exists() || !game.is_over() && desk.shown_findings().is_empty(),
        is_huffing: desk.is_at_present() && desk.input == MoveInput::Huffing,
        is_claim_due: view.is_on(Action::Draw) && game.claim().is_some(),
        ..view.panel
    };
}
