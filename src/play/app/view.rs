//! Puts the view together: what every activity shows, and then what each adds.

use crate::{
    play::{
        learn::add_exercise,
        modes::{
            Modes,
            analysis::add_analysis,
            game::{SHORT_OF_TIME, add_game},
            set_up::SetUpMode,
        },
        protocol::{Action, Remark},
        review::add_mistake,
        session::{Name, Session},
        view::{Card, Heading, Panel, Scene, Sentence, SetUpControls, Sources, Title, Tone, View},
    },
    rules::{ByColor, Color, Position, Rules},
};

pub fn build(sources: &Sources) -> View {
    let mut view = common(sources);
    match sources.mode {
        Modes::Match(game) => add_game(&mut view, game, sources),
        Modes::SetUp(set_up) => add_set_up(&mut view, set_up, sources.session),
        Modes::Study(mode) => add_analysis(&mut view, mode, sources),
        Modes::Debrief(mode, _) => add_mistake(&mut view, mode, sources.session),
        Modes::Practice(mode, _) => add_exercise(&mut view, mode, sources.session),
    }
    if let Some(notice) = &sources.session.notice {
        view.message = vec![Sentence::Notice(notice.clone())];
    } else if matches!(
        sources.session.remark,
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

fn common(sources: &Sources) -> View {
    let session = sources.session;
    let (game, record) = (session.game(), session.document.record());
    let rules = sources.mode.rules(session);
    let position = sources.mode.position(session);
    let diagram = Scene::of(rules.set, &position.unwrap_or(Position::empty(game.turn())));
    View {
        title: title(session),
        rules,
        scene: diagram.clone(),
        diagram,
        near: session.near_side(),
        players: ByColor::from_fn(|color| card(color, position, session)),
        score: sources.scores.score(record),
        known_names: sources.scores.names().into(),
        clock_runs: sources.mode.clock_runs(),
        heading: Heading::ToMove(game.turn()),
        message: Vec::new(),
        narration: Vec::new(),
        tone: Tone::Plain,
        remarks: if session.remark == Remark::None {
            0
        } else {
            sources.inputs
        },
        autosave_fault: sources.autosave_fault.cloned(),
        rows: sources.rows.clone(),
        shown_node: session.cursor.node(game),
        selected_row: sources.rows.place_of(session.cursor.node(game)),
        graph: None,
        set_up: None,
        study: None,
        exercise: None,
        listing: sources.collections.open_collection.listing_with_progress(),
        strip: None,
        panel: Panel {
            pause: record.clock.is_some(),
            are_key_moments: session.review.shows_key_moments(),
            huff: rules.huffing(),
            keep_puzzle: sources.actions[Action::KeepPuzzle as usize].is_ok(),
            hint: session.options.helps.hints
                && session.is_at_present()
                && (record.partner.is_some() || record.helped.is_some()),
            ..Panel::default()
        },
        actions: sources.actions.clone(),
    }
}

fn title(session: &Session) -> Title {
    let (document, set) = (&session.document, session.game().rules().set);
    let origin = document.origin();
    Title {
        file: origin.file.clone(),
        number: origin.place.map(|place| place.index + 1),
        is_modified: origin.file.is_some() && !origin.holds(session.game()),
        rule_set: Some(set).filter(|&set| set != Rules::default().set),
        event: document.record().event().map(String::from),
    }
}

fn card(color: Color, position: Option<Position>, session: &Session) -> Card {
    let (game, record) = (session.game(), session.document.record());
    let position = position.unwrap_or_else(|| session.shown_position());
    let has_ended = game.tree()[session.cursor.node(game)].standing().is_over();
    let time_left = record.clock.map(|clock| clock.left[color]);
    Card {
        name: Name::of(color, record),
        men: position.men_of(color).len(),
        kings: position.kings_of(color).len(),
        is_to_move: position.turn() == color && !has_ended,
        time_left,
        is_short_of_time: time_left.is_some_and(|left| left <= SHORT_OF_TIME),
    }
}

fn add_set_up(view: &mut View, set_up: &SetUpMode, session: &Session) {
    let history = set_up.history();
    view.heading = Heading::SettingUp;
    view.message = vec![match session.remark {
        Remark::None => Sentence::HowToSetUp,
        remark => Sentence::Remark(remark),
    }];
    view.set_up = Some(SetUpControls {
        brush: history.brush,
        turn: history.position.turn(),
    });
}
