//! What the side panel shows, as the properties that `side-panel.ui` binds to.

use dama::{
    engine::chances,
    formats::pdn,
    play::{BoardAction, BottomBar, NavigationAction, StorageAction, Tone, View},
};

use crate::ui::{common::classes, text, view_object::view_object};

view_object! {
    PanelState = "DamaPanelState",
    PanelValues {
        has_players: bool, has_game: bool, has_moves: bool, has_graph: bool, has_set_up: bool,
        heading: String,
        message: String, has_message: bool,
        score: String, has_score: bool,
        referee_classes: Vec<String>,
        has_card_buttons: bool,
        next_mistake: String,
        has_bottom_bar: bool, bottom_page: String, task: String, progress: f64,
        is_elsewhere: bool,
        has_turn_buttons: bool, finish_classes: Vec<String>, draw_classes: Vec<String>,
        is_studying: bool, has_tools: bool, players: String, result: String,
        has_suggestions: bool,
        has_collection: bool, collection_games: String,
        has_analysis: bool, chances: f64,
    }
}

impl PanelValues {
    pub fn of(view: &View, is_typing: bool, is_stacked: bool, last_chances: f64) -> Self {
        let actions = &view.actions;
        let (bottom_page, task, progress) = match view.bottom_bar {
            _ if is_typing => ("typing", None, 0.0),
            None | Some(BottomBar::History) => ("history", None, 0.0),
            Some(BottomBar::Practice) => ("practice", None, 0.0),
            Some(BottomBar::TakeBack) => ("take-back", None, 0.0),
            Some(BottomBar::Cancel) => ("cancel", None, 0.0),
            Some(BottomBar::Progress(task, fraction)) => ("progress", Some(task), fraction),
        };
        let study = view.study.as_ref();
        let analysis = study.and_then(|study| study.analysis.as_ref());
        let collection = study.and_then(|study| study.collection.as_ref());
        let result = study
            .and_then(|study| study.result)
            .map(|result| pdn::written_result(view.rules.set, result));
        // Below the board, the result needs the room of the turn buttons.
        let has_room_for_buttons =
            !(is_stacked && actions.get(StorageAction::PlayAgain).is_on_card);
        Self {
            // Below the board, the words about a mistake need their room.
            has_players: view.has_game()
                && study.is_none()
                && !(is_stacked && view.is_about_mistake),
            has_message: view.has_message(),
            has_tools: view.has_tools,
            is_studying: study.is_some(),
            players: text::study::players(view),
            result: result.unwrap_or_default().replace("1/2", "½"),
            has_suggestions: analysis.is_some() || collection.is_some(),
            has_collection: collection.is_some(),
            collection_games: text::study::collection_games(
                collection.and_then(|offered| offered.games),
                collection.is_some_and(|offered| offered.is_filtered),
            ),
            has_analysis: analysis.is_some(),
            // Until the first answer, the bar stays where it was.
            chances: analysis
                .and_then(|lines| lines.first())
                .map_or(last_chances, |best| chances(best.merit.score)),
            has_game: view.has_game(),
            has_moves: view.has_moves,
            heading: text::status::heading(view),
            message: text::status::sentences(view).join(" "),
            score: text::status::score(view).unwrap_or_default(),
            has_score: view.tells_score && view.score.is_some(),
            referee_classes: classes([
                ("referee", true),
                ("studying", study.is_some()),
                ("practising", view.exercise.is_some()),
                ("refused", view.tone == Tone::Refused),
                ("ended", view.tone == Tone::Ended),
                ("with-buttons", actions.has_card_buttons()),
            ]),
            has_card_buttons: actions.has_card_buttons(),
            next_mistake: text::review::next_mistake(view),
            has_graph: view.graph.is_some(),
            has_set_up: view.set_up.is_some(),
            has_bottom_bar: view.bottom_bar.is_some() || is_typing,
            bottom_page: bottom_page.into(),
            task: task.map(text::status::progress_label).unwrap_or_default(),
            progress,
            is_elsewhere: actions
                .get(NavigationAction::PresentPosition)
                .is_highlighted,
            has_turn_buttons: !actions.get(BoardAction::FinishMove).is_hidden
                && has_room_for_buttons,
            finish_classes: classes([
                ("finish-move", true),
                (
                    ["urge-0", "urge-1"][view.input_serial as usize % 2],
                    actions.get(BoardAction::FinishMove).is_highlighted,
                ),
            ]),
            draw_classes: classes([
                ("draw", true),
                ("due", actions.get(BoardAction::Draw).is_highlighted),
            ]),
        }
    }
}
