//! What is shown in a match.

use super::{GameMode, RefereeStatus};
use crate::play::{
    modes::Context,
    protocol::{Action, Remark},
    session::MoveInput,
    view::{BottomBar, Panel, Sentence, Sources, Tone, View, board, history, status},
};

pub fn add_game(view: &mut View, mode: &GameMode, sources: &Sources) {
    let Context { session, jobs, .. } = sources.context;
    let game = session.game();
    let has_ended = game.is_over() && session.is_at_present();
    let answers = view.is_on(Action::AcceptDraw);
    view.scene = board::scene(mode, session);
    view.heading = status::heading(mode, session);
    view.message = status::message(mode, sources.context);
    let mentions_lessons =
        session.mentions_lessons && matches!(view.message[..], [Sentence::HowToBegin]);
    view.message
        .extend(mentions_lessons.then_some(Sentence::LessonsExist));
    let has_first_turn = game.turns() < 2 && mode.player(session).is_ok();
    if has_first_turn
        && session.document.record().partner.is_some()
        && session.remark == Remark::None
    {
        view.message.push(Sentence::YouPlay(game.turn()));
    }
    let is_blank = game.tree().events() == 0 && game.tree().root().notes.is_empty();
    view.tone = if has_ended { Tone::Ended } else { Tone::Plain };
    view.graph = history::graph(session);
    let has_history = !answers && (!is_blank || view.panel.hint);
    view.strip =
        history::strip(session, jobs).filter(|strip| has_history || *strip != BottomBar::History);
    view.panel = Panel {
        game: true,
        is_blank,
        answers,
        ask_referee: answers
            && mode
                .offer()
                .is_some_and(|offer| offer.referee() == RefereeStatus::NotAsked),
        proposal: view.is_on(Action::AcceptProposal),
        learn: mentions_lessons,
        solve_problem: view.is_on(Action::SolveProblem) && !game.has_begun(),
        all_mistakes: view.is_on(Action::ShowAllMistakes) && session.is_at_present() && !answers,
        show_why: view.is_on(Action::ShowWhy),
        try_again: view.is_on(Action::TryAgain),
        play_again: has_ended,
        score: has_ended && !session.review.exists(),
        urges_finish: session.is_mid_move()
            && matches!(session.remark, Remark::FinishFirst | Remark::OtherSideWaits),
        review: has_ended && !session.review.exists() && game.has_begun(),
        next_mistake: view.is_on(Action::NextMistake) && !answers,
        back_to_study: has_ended && view.is_on(Action::BackToStudy),
        // The end of a game that was played here, and a mistake, need the room.
        tools: view.is_on(Action::Pen)
            && session.shown_finding().is_none()
            && (!session.is_at_present() || game.stated_result().is_some()),
        resume: session.document.is_paused(),
        back_to_game: !session.is_at_present(),
        // After the game the buttons have nothing left to do, and the review needs their room.
        turn_buttons: !session.review.exists()
            || !game.is_over() && session.shown_findings().is_empty(),
        is_huffing: session.is_at_present() && session.input == MoveInput::Huffing,
        is_claim_due: view.is_on(Action::Draw) && game.claim().is_some(),
        ..view.panel
    };
}
