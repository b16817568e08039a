//! What is shown in a game.

use super::{
    DrawOffer, GameAction, GameMode, RefereeStatus, game_heading, game_message, game_prompt,
};
use crate::play::{
    learn::LearnAction,
    modes::{BoardAction, Context, analysis::AnalysisAction},
    protocol::Remark,
    review::ReviewAction,
    session::{MoveInput, NavigationAction, Session},
    storage::StorageAction,
    view::{
        ActionStates, ArrowKind, BottomBar, Mark, Prompt, Scene, Sentence, Tone, View, board,
        history, status,
    },
};
use crate::rules::Victory;

impl GameMode {
    pub fn show(&self, view: &mut View, context: &Context) {
        let (session, game) = (&context.session, context.session.game());
        let has_ended = game.is_over() && session.is_at_present();
        view.scene = game_scene(self, session);
        view.heading = game_heading(self, session);
        view.message = game_message(self, context);
        let has_first_turn =
            game.turns() < 2 && self.player(session).is_ok() && session.remark() == Remark::None;
        let victory = game.rules().set.victory;
        if has_first_turn && victory != Victory::LastPiece {
            view.message
                .retain(|sentence| !matches!(sentence, Sentence::HowToBegin));
            view.message.push(Sentence::HowToWin(victory));
        }
        let mentions_lessons =
            session.mentions_lessons() && matches!(view.message[..], [Sentence::HowToBegin]);
        view.message
            .extend(mentions_lessons.then_some(Sentence::LessonsExist));
        if has_first_turn && !session.opponent().is_local() {
            view.message.push(Sentence::YouPlay(game.turn()));
        }
        view.prompt = game_prompt(self, session);
        view.scene.is_past = view.prompt == Some(Prompt::LookingBack);
        view.tone = match has_ended {
            true if session.is_lost_here() => Tone::Lost,
            true => Tone::Ended,
            false => Tone::Plain,
        };
        view.tells_score = has_ended && !session.review().exists();
        view.graph = history::graph(session);
        let is_blank = game.tree().events() == 0 && game.tree().root().notes.is_empty();
        view.has_moves = !is_blank && !session.document().is_paused();
        let must_answer = view.is_on(GameAction::AcceptDraw) && self.offer().is_some();
        let has_history =
            !must_answer && (!is_blank || !view.actions.get(BoardAction::Hint).is_hidden);
        view.bottom_bar = history::bottom_bar(session, &context.jobs)
            .filter(|bar| has_history || *bar != BottomBar::History);
        // A family's game gets no tools, and a mistake needs the room.
        view.has_tools = view.is_on(AnalysisAction::Pen)
            && session.document().is_for_study()
            && session.shown_finding().is_none()
            && (!session.is_at_present() || game.stated_result().is_some());
        if view.has_tools {
            (view.prompt, view.scene.is_past) = (None, false);
        }
        // A review and the past are read from one side, beside the move list.
        view.has_edge_panels = view.face_to_face == Some(true)
            && session.is_at_present()
            && !view.has_tools
            && !session.review().exists()
            && !context.advice.is_reviewing();
        let is_claim_due = view.is_on(BoardAction::Draw) && game.claim().is_some();
        view.actions
            .put_on_card(LearnAction::Learn, mentions_lessons);
        view.actions.highlight(BoardAction::Draw, is_claim_due);
        self.show_buttons(&mut view.actions, must_answer, session);
    }

    fn show_buttons(&self, actions: &mut ActionStates, must_answer: bool, session: &Session) {
        let (game, is_at_present) = (session.game(), session.is_at_present());
        let (has_ended, is_reviewed) = (game.is_over() && is_at_present, session.review().exists());
        let is_unasked = self.offer().map(DrawOffer::referee) == Some(RefereeStatus::NotAsked);
        actions.put_on_card(GameAction::AcceptDraw, true);
        actions.put_on_card(GameAction::DeclineDraw, true);
        actions.put_on_card(GameAction::AskReferee, is_unasked);
        actions.put_on_card(GameAction::AcceptProposal, true);
        actions.put_on_card(GameAction::PlayOn, true);
        actions.put_on_card(GameAction::Pause, session.document().is_paused());
        actions.put_on_card(StorageAction::PlayAgain, has_ended);
        actions.put_on_card(StorageAction::BackToStudy, has_ended);
        actions.put_on_card(ReviewAction::Review, has_ended && !is_reviewed);
        actions.put_on_card(ReviewAction::NextMistake, !must_answer);
        actions.put_on_card(ReviewAction::ShowAllMistakes, is_at_present && !must_answer);
        actions.put_on_card(ReviewAction::ShowWhy, true);
        actions.put_on_card(ReviewAction::TryAgain, true);
        actions.put_on_card(LearnAction::KeepPuzzle, true);
        let is_problem = !game.has_begun() || session.document().is_lone_problem();
        actions.put_on_card(LearnAction::SolveProblem, is_problem);
        // After the game the buttons have nothing left to do, and the review needs their room.
        actions.hide_turn_buttons(
            is_reviewed && (game.is_over() || !session.shown_findings().is_empty()),
        );
        let is_huffing = is_at_present && *session.input() == MoveInput::Huffing;
        actions.press(BoardAction::Huff, is_huffing);
        actions.press(GameAction::Pause, session.document().is_paused());
        let is_urged = session.remark().urges_finishing();
        actions.highlight(BoardAction::FinishMove, session.is_mid_move() && is_urged);
        actions.highlight(NavigationAction::PresentPosition, !is_at_present);
    }
}

fn game_scene(mode: &GameMode, session: &Session) -> Scene {
    let game = session.game();
    let mut scene = Scene::of(game.rules().set, &session.shown_position());
    if session.document().is_paused() {
        return Scene {
            hidden: true,
            pieces: Vec::new(),
            ..scene
        };
    }
    if let Some(finding) = session.shown_finding() {
        board::add_finding(&mut scene, finding, !status::is_secret(finding, session));
        return scene;
    }
    let shown = session.cursor().node(game);
    board::add_last_move(&mut scene, game.tree(), shown);
    scene.draw(&game.tree()[shown].drawings());
    // Beside a chosen piece, the arrow would look like advice.
    if *session.input() == MoveInput::Idle || !session.is_at_present() {
        let huff = session.opponents_huff().unwrap_or(shown);
        board::add_missed_capture(&mut scene, game.tree(), huff);
    }
    let winner = game.outcome().and_then(|outcome| outcome.winner);
    if let Some(winner) = winner.filter(|_| session.is_at_present() && !session.is_lost_here()) {
        scene.mark(game.position().side(winner), Mark::Winner);
    }
    if let Ok(helps) = mode.player(session) {
        if let Some(hint) = session
            .hint()
            .filter(|_| *session.input() != MoveInput::Huffing)
        {
            board::add_turn(&mut scene, hint, ArrowKind::Advised);
        }
        let (input, remark) = (session.input(), session.remark());
        board::add_input(&mut scene, input, game.standing(), remark, helps);
    }
    scene
}
