//! What the side panel shows, as the properties that `side-panel.ui` binds to.

use dama::{
    engine::chances,
    formats::pdn,
    play::{
        Action, BoardAction, BottomBar, GameAction, Heading, LearnAction, LinkStatus,
        NavigationAction, Prompt, RemoteAction, Sentence, StorageAction, Tone, View,
    },
    rules::Color,
};

use crate::ui::{
    common::classes,
    text::{self, tr},
    view_object::view_object,
};

/// The room that the window gives the panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// It lies below the board.
    pub is_stacked: bool,
    /// It is large enough for all its parts.
    pub is_roomy: bool,
    /// The three buttons fit under the referee's card, with no scrolling.
    pub fits_buttons: bool,
    /// The collection's moves fit beside the move list.
    pub is_wide: bool,
    pub zoom: usize,
}

/// The fields that a person has opened in the panel.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fields {
    pub is_typing: bool,
    pub is_commenting: bool,
}

view_object! {
    PanelState = "DamaPanelState",
    PanelValues {
        has_players: bool, has_game: bool, has_moves: bool, has_graph: bool, has_set_up: bool,
        link: String, has_link: bool, link_classes: Vec<String>,
        heading: String,
        message: String, has_message: bool,
        score: String, has_score: bool,
        referee_classes: Vec<String>, record_classes: Vec<String>,
        has_card_buttons: bool, fills_panel: bool,
        next_mistake: String,
        offers_lessons_below: bool,
        has_bottom_bar: bool, bottom_page: String, task: String, progress: f64,
        is_elsewhere: bool, has_way_back: bool,
        has_turn_buttons: bool, finish_classes: Vec<String>, draw_classes: Vec<String>,
        has_buttons_above: bool, has_buttons_below: bool, is_to_move: bool,
        has_take_back_row: bool, has_hint_below: bool, can_take_back: bool, has_placeholder: bool,
        is_studying: bool, wants_width: bool, has_tools: bool, players: String, result: String,
        has_title: bool, has_referee: bool, has_record: bool, has_notes: bool, is_wide: bool,
        has_collection: bool, collection_games: String,
        has_analysis: bool, chances: f64, depth: String,
    }
}

impl PanelValues {
    pub fn of(view: &View, fields: Fields, shape: Shape, last_chances: f64) -> Self {
        let (actions, is_stacked, is_typing) = (&view.actions, shape.is_stacked, fields.is_typing);
        // While studying the buttons come and go, and must not push the moves about.
        let are_buttons_above = shape.fits_buttons && view.study.is_none();
        let has_take_back_row = are_buttons_above && shape.is_roomy;
        // In a small panel it has the place that the history buttons are about to take.
        let offers_lessons_below = !shape.is_roomy && actions.get(LearnAction::Learn).is_on_card;
        let has_card_buttons = actions.has_card_buttons() && !offers_lessons_below;
        let (bottom_page, task, progress) = match view.bottom_bar {
            _ if is_typing => ("typing", None, 0.0),
            _ if view.set_up.is_some() => ("set-up", None, 0.0),
            _ if offers_lessons_below => ("learn", None, 0.0),
            None | Some(BottomBar::History) => ("history", None, 0.0),
            Some(BottomBar::Practice) => ("practice", None, 0.0),
            Some(BottomBar::TakeBack) if !has_take_back_row => ("take-back", None, 0.0),
            Some(BottomBar::TakeBack) if view.has_game() => ("history", None, 0.0),
            Some(BottomBar::TakeBack) => ("practice", None, 0.0),
            Some(BottomBar::Cancel) => ("cancel", None, 0.0),
            Some(BottomBar::Progress(task, fraction)) => ("progress", Some(task), fraction),
        };
        let study = view.study.as_ref();
        let has_notes = fields.is_commenting && study.is_some_and(|study| study.notes.is_some());
        // In a small panel the comment editor needs all the room.
        let has_room = !has_notes || shape.is_roomy && !is_stacked;
        let analysis = study.and_then(|study| study.analysis.as_ref());
        let collection = study.and_then(|study| study.collection.as_ref());
        let result = study
            .and_then(|study| study.result)
            .map(|result| pdn::written_result(view.rules.set, result));
        // The answers to a question, and the result, take the place of the three buttons.
        let is_asking = [
            GameAction::AcceptDraw.into(),
            RemoteAction::AcceptRequest.into(),
            Action::from(StorageAction::PlayAgain),
        ]
        .into_iter()
        .any(|action| actions.get(action).is_on_card);
        let has_turn_buttons = !actions.get(BoardAction::FinishMove).is_hidden && !is_asking;
        let has_way_back = view.prompt == Some(Prompt::LookingBack);
        let message = text::card::message(view);
        Self {
            // Below the board, the words about a mistake need their room.
            has_players: view.has_game()
                && study.is_none()
                && !(is_stacked && view.is_about_mistake),
            has_message: !message.is_empty(),
            has_tools: view.has_tools,
            wants_width: view.is_studied,
            is_studying: study.is_some(),
            players: text::study::players(view),
            result: result.unwrap_or_default().replace("1/2", "½"),
            has_title: study.is_some() && has_room,
            has_referee: has_room,
            has_record: view.has_game() && has_room,
            has_notes,
            is_wide: shape.is_wide,
            depth: (study.and_then(|study| study.depth))
                .map_or(String::new(), |depth| tr!("Depth {depth}", depth)),
            has_collection: collection.is_some() && (shape.is_wide || !has_notes),
            collection_games: text::study::collection_games(
                collection.and_then(|offered| offered.games),
                collection.is_some_and(|offered| offered.is_filtered),
            ),
            has_analysis: analysis.is_some() && has_room,
            // Until the first answer, the bar stays where it was.
            chances: analysis
                .and_then(|lines| lines.first())
                .map_or(last_chances, |best| chances(best.merit.score)),
            has_game: view.has_game(),
            has_moves: view.has_moves,
            link: text::remote::link(view),
            has_link: view.link.is_some(),
            link_classes: classes([
                ("connection", true),
                (
                    "connected",
                    matches!(view.link, Some((_, LinkStatus::Connected))),
                ),
                (
                    "stopped",
                    matches!(view.link, Some((_, LinkStatus::Stopped(_)))),
                ),
            ]),
            heading: text::card::title(view),
            message,
            score: text::card::score(view).unwrap_or_default(),
            has_score: view.tells_score && view.score.is_some(),
            referee_classes: classes([
                ("referee", true),
                ("studying", study.is_some() || view.set_up.is_some()),
                ("practising", view.exercise.is_some()),
                ("refused", view.tone == Tone::Refused),
                ("ended", view.tone == Tone::Ended),
                ("lost", view.tone == Tone::Lost),
                (
                    "may-huff",
                    matches!(view.prompt, Some(Prompt::MayHuff | Prompt::MustHuff)),
                ),
            ]),
            record_classes: classes([("record", true), ("studying", study.is_some())]),
            has_card_buttons,
            fills_panel: view.exercise.is_some(),
            next_mistake: text::review::next_mistake(view),
            has_graph: view.graph.is_some(),
            has_set_up: view.set_up.is_some(),
            // It is there from the start, or the first move would push the rest about.
            has_bottom_bar: view.bottom_bar.is_some()
                || is_typing
                || view.has_game() && !is_asking && !has_card_buttons
                || view.set_up.is_some(),
            offers_lessons_below,
            bottom_page: bottom_page.into(),
            task: task.map(text::status::progress_label).unwrap_or_default(),
            progress,
            is_elsewhere: actions
                .get(NavigationAction::PresentPosition)
                .is_highlighted
                && !has_way_back,
            has_way_back,
            has_turn_buttons,
            has_buttons_above: has_turn_buttons && are_buttons_above,
            has_buttons_below: has_turn_buttons && !are_buttons_above,
            is_to_move: true,
            has_take_back_row,
            has_hint_below: !(has_take_back_row && has_turn_buttons),
            can_take_back: view.bottom_bar == Some(BottomBar::TakeBack),
            has_placeholder: !view.has_moves && !view.scene.hidden,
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

    /// The same for one player's edge. Each is told only what is theirs to do.
    pub fn for_edge(view: &View, side: Color) -> Self {
        let shape = Shape {
            is_roomy: true,
            fits_buttons: true,
            ..Shape::default()
        };
        let both = Self::of(view, Fields::default(), shape, 0.0);
        let is_addressed = match view.heading {
            Heading::ToMove(mover) => mover == side,
            Heading::DrawOffered(by) => by != side,
            _ => true,
        };
        if is_addressed {
            return both;
        }
        Self {
            heading: text::status::heading(view),
            // The referee's opinion of a draw is for both.
            has_message: matches!(view.heading, Heading::DrawOffered(_))
                && !matches!(view.message[..], [Sentence::DoesAccept(_), ..]),
            has_card_buttons: false,
            referee_classes: classes([("referee", true), ("waiting", true)]),
            finish_classes: classes([("finish-move", true)]),
            is_to_move: false,
            ..both
        }
    }
}
