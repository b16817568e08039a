//! Puts the view together: what every mode shows, and then what each adds.

use std::sync::Arc;

use super::{AppState, router};
use crate::{
    play::{
        modes::{
            AnyMode, BoardAction,
            analysis::AnalysisAction,
            game::{GameAction, SHORT_OF_TIME},
        },
        protocol::{Notice, Remark},
        session::{Name, Session},
        storage::StorageAction,
        view::{
            ActionStates, Heading, Phase, PlayerInfo, Rows, Scene, Sentence, Title, Tone, View,
        },
    },
    rules::{ByColor, Color, Position, Rules},
};

pub fn build(state: &AppState, rows: &Arc<Rows>) -> View {
    let (context, session) = (&state.context, &state.context.session);
    let mut view = common(state, rows);
    match state.modes.current() {
        AnyMode::Game(mode) => mode.show(&mut view, context),
        AnyMode::SetUp(mode) => mode.show(&mut view, session),
        AnyMode::Analysis(mode) => {
            mode.show(&mut view, &state.collections.position_search, context)
        }
        AnyMode::Mistake(mode) => mode.show(&mut view, session),
        AnyMode::Exercise(mode) => mode.show(&mut view, session),
    }
    if state.modes.shows_game() && view.set_up.is_none() {
        state.remote.show(&mut view, session);
    }
    let is_to_move = |&color: &Color| view.players[color].is_to_move;
    view.scene.turn = (Color::BOTH.into_iter().find(is_to_move)).filter(|_| !view.scene.hidden);
    view.is_studied |= view.has_tools;
    if view.is_studied || view.set_up.is_some() {
        view.phase = Phase::Studying;
    }
    if let Some(notice) = session.notice() {
        view.message = vec![Sentence::Notice(notice.clone())];
    } else if matches!(
        session.remark(),
        Remark::Refused(_)
            | Remark::Impossible(_)
            | Remark::CaptureMissed
            | Remark::NotAMove
            | Remark::NoSuchMove
    ) && view.heading != Heading::Paused
        && view.tone == Tone::Plain
    {
        view.tone = Tone::Refused;
    }
    view
}

fn common(state: &AppState, rows: &Arc<Rows>) -> View {
    let session = &state.context.session;
    let (game, record) = (session.game(), session.record());
    let rules = state.modes.rules(session);
    let position = state.modes.position(session);
    let diagram = Scene::of(rules.set, &position.unwrap_or(Position::empty(game.turn())));
    View {
        title: title(state),
        rules,
        scene: diagram.clone(),
        diagram,
        near: session.near_side(),
        players: ByColor::from_fn(|color| card(color, position, session)),
        score: state.scores.score(record),
        known_names: state.scores.names().into(),
        clock_runs: state.modes.clock_runs(),
        phase: if game.is_over() {
            Phase::Over
        } else {
            Phase::Playing
        },
        face_to_face: (Color::BOTH
            .iter()
            .all(|&side| session.seat(side).is_local()))
        .then_some(session.options().face_to_face),
        has_edge_panels: false,
        heading: Heading::ToMove(game.turn()),
        prompt: None,
        message: Vec::new(),
        names_squares: matches!(session.remark(), Remark::Tell(_)),
        narration: Vec::new(),
        tone: Tone::Plain,
        input_serial: if session.remark() == Remark::None {
            0
        } else {
            session.inputs()
        },
        notice_serial: session.notices(),
        autosave_fault: state.storage.autosaver.fault().cloned(),
        rows: rows.clone(),
        shown_node: session.cursor().node(game),
        selected_row: rows.place_of(session.cursor().node(game)),
        graph: None,
        set_up: None,
        study: None,
        exercise: None,
        practised_lesson: state.learning.practised_lesson(),
        collection: state.collections.view(),
        my_games: state.my_games.list().cloned(),
        worksheet: state.worksheets.sheet().clone(),
        invitation: state.remote.invitation(),
        link: None,
        server: state.remote.server().into(),
        bottom_bar: None,
        has_tools: false,
        is_studied: state.modes.is_studying(session),
        has_moves: true,
        tells_score: false,
        are_key_moments: session.review().shows_key_moments(),
        is_about_mistake: false,
        actions: actions(state),
    }
}

fn actions(state: &AppState) -> ActionStates {
    let session = &state.context.session;
    let record = session.record();
    let mut actions = ActionStates::new(|action| router::check(state, action));
    let has_hints = session.options().helps.hints
        && (record.partner.is_some()
            || record.helped.is_some()
            || session.meeting().is_some_and(|meeting| meeting.allows_help));
    let is_exercise = !state.modes.shows_game();
    let offers_hint = has_hints && session.is_at_present() || is_exercise;
    actions.hide(BoardAction::Hint, !offers_hint);
    let names_encoding = matches!(session.notice(), Some(Notice::NotUnicode(_)));
    actions.put_on_card(StorageAction::ChooseEncoding, names_encoding);
    actions.hide(BoardAction::Huff, !state.modes.rules(session).huffing());
    let has_collection = state.collections.open_collection.listing().is_some();
    actions.hide(AnalysisAction::CollectionMoves, !has_collection);
    actions.hide(
        GameAction::Pause,
        record.clock.is_none() || is_exercise || session.meeting().is_some(),
    );
    actions
}

fn title(state: &AppState) -> Title {
    let session = &state.context.session;
    let (document, set) = (session.document(), session.game().rules().set);
    let origin = document.origin();
    Title {
        file: origin.file.clone(),
        number: origin.place.map(|place| place.index + 1),
        is_modified: origin.file.is_some() && !origin.holds(session.game())
            || (document.collection()).is_some_and(|path| state.collections.is_modified(path)),
        rule_set: Some(set).filter(|&set| set != Rules::default().set),
        encoding: origin.encoding,
        event: document.record().event().map(String::from),
    }
}

fn card(color: Color, position: Option<Position>, session: &Session) -> PlayerInfo {
    let (game, record) = (session.game(), session.record());
    let position = position.unwrap_or_else(|| session.shown_position());
    let has_ended = game.tree()[session.cursor().node(game)]
        .standing()
        .is_over();
    let time_left = record.clock.map(|clock| clock.left[color]);
    let at_start = game.tree().root().standing().position().side(color.other());
    let to_capture = position.side(color.other()).len();
    PlayerInfo {
        captured: at_start.len().saturating_sub(to_capture),
        to_capture,
        name: Name::of(color, record),
        men: position.men_of(color).len(),
        kings: position.kings_of(color).len(),
        is_to_move: position.turn() == color && !has_ended,
        time_left,
        is_short_of_time: time_left.is_some_and(|left| left <= SHORT_OF_TIME),
    }
}
