//! What the side panel shows, as the properties that `side-panel.ui` binds to.

use dama::{
    engine::chances,
    formats::pdn,
    play::{BottomBar, Tone, View},
};

use crate::ui::{common::classes, text, view_object::view_object};

view_object! {
    PanelState = "DamaPanelState",
    Parts {
        has_game: bool, has_record: bool,
        heading: String,
        message: String,
        referee_classes: Vec<String>,
        has_referee_buttons: bool,
        has_answers: bool,
        has_proposal: bool,
        has_debrief: bool,
        has_show_why: bool,
        has_try_again: bool,
        has_show_answer: bool,
        has_all_mistakes: bool,
        next_mistake: String,
        has_ask: bool,
        has_afterwards: bool,
        has_play_again: bool,
        has_review: bool,
        has_next_mistake: bool,
        is_paused: bool,
        has_graph: bool,
        has_set_up: bool,
        has_strip: bool,
        strip_page: String,
        task: String,
        progress: f64,
        is_elsewhere: bool,
        has_buttons: bool,
        has_huff: bool,
        draw_classes: Vec<String>,
        finish_classes: Vec<String>,
        score: String,
        has_score: bool,
        has_hint: bool,
        has_players: bool,
        has_message: bool,
        has_tools: bool,
        has_show_solution: bool,
        has_back_to_study: bool,
        has_learn: bool,
        has_next_exercise: bool,
        has_skip: bool,
        has_keep_puzzle: bool,
        has_forget_puzzle: bool,
        has_solve_problem: bool,
        is_studying: bool,
        players: String,
        result: String,
        has_suggestions: bool,
        has_listing: bool,
        has_collection: bool,
        collection_games: String,
        has_analysis: bool,
        chances: f64,
    }
}

impl Parts {
    pub fn of(view: &View, is_typing: bool, is_stacked: bool, last_chances: f64) -> Self {
        let panel = &view.panel;
        let (strip_page, task, progress) = match view.strip {
            _ if is_typing => ("typing", None, 0.0),
            None | Some(BottomBar::History) => ("history", None, 0.0),
            Some(BottomBar::Practice) => ("practice", None, 0.0),
            Some(BottomBar::TakeBack) => ("take-back", None, 0.0),
            Some(BottomBar::Progress(task, fraction)) => ("progress", Some(task), fraction),
        };
        let study = view.study.as_ref();
        let analysis = study.and_then(|study| study.analysis.as_ref());
        let collection = study.and_then(|study| study.collection.as_ref());
        let result = study
            .and_then(|study| study.result)
            .map(|result| pdn::written_result(view.rules.set, result));
        Self {
            // Below the board, the words about a mistake need their room.
            has_players: view.has_players() && !(is_stacked && panel.is_about_mistake),
            has_message: view.has_message(),
            has_tools: panel.tools,
            has_show_solution: panel.show_solution,
            has_back_to_study: panel.back_to_study,
            has_learn: panel.learn,
            has_next_exercise: panel.next_exercise,
            has_skip: panel.skip,
            has_keep_puzzle: panel.keep_puzzle,
            has_forget_puzzle: panel.forget_puzzle,
            has_solve_problem: panel.solve_problem,
            is_studying: study.is_some(),
            players: text::study::players(view),
            result: result.unwrap_or_default().replace("1/2", "½"),
            has_suggestions: analysis.is_some() || collection.is_some(),
            has_listing: view.listing.is_some(),
            has_collection: collection.is_some(),
            collection_games: text::study::collection_games(
                collection.and_then(|offered| offered.games),
            ),
            has_analysis: analysis.is_some(),
            // Until the first answer, the bar stays where it was.
            chances: analysis
                .and_then(|lines| lines.first())
                .map_or(last_chances, |best| chances(best.merit.score)),
            has_game: panel.game,
            has_record: !panel.is_blank && !panel.resume,
            heading: text::status::heading(view),
            message: text::status::sentences(view).join(" "),
            score: text::status::score(view).unwrap_or_default(),
            has_score: panel.score && view.score.is_some(),
            has_hint: panel.hint,
            referee_classes: classes([
                ("referee", true),
                ("studying", study.is_some()),
                ("practising", view.exercise.is_some()),
                ("refused", view.tone == Tone::Refused),
                ("ended", view.tone == Tone::Ended),
                ("with-buttons", panel.referee_has_buttons()),
            ]),
            has_referee_buttons: panel.referee_has_buttons(),
            has_answers: panel.answers,
            has_proposal: panel.proposal,
            has_debrief: panel.show_why || panel.try_again || panel.show_answer,
            has_show_why: panel.show_why,
            has_try_again: panel.try_again,
            has_show_answer: panel.show_answer,
            has_all_mistakes: panel.all_mistakes,
            next_mistake: text::review::next_mistake(panel),
            has_ask: panel.ask_referee,
            has_afterwards: panel.play_again || panel.next_mistake,
            has_play_again: panel.play_again,
            has_review: panel.review,
            has_next_mistake: panel.next_mistake,
            is_paused: panel.resume,
            has_graph: view.graph.is_some(),
            has_set_up: view.set_up.is_some(),
            has_strip: view.strip.is_some() || is_typing,
            strip_page: strip_page.into(),
            task: task.map(text::status::task).unwrap_or_default(),
            progress,
            is_elsewhere: panel.back_to_game,
            // Below the board, the result needs their room.
            has_buttons: panel.turn_buttons && !(is_stacked && panel.play_again),
            has_huff: panel.huff,
            finish_classes: classes([
                ("finish-move", true),
                (
                    ["urge-0", "urge-1"][view.remarks as usize % 2],
                    panel.urges_finish,
                ),
            ]),
            draw_classes: classes([("draw", true), ("due", panel.is_claim_due)]),
        }
    }
}
