//! Puts the view together: what every activity shows, and then what each adds.

use super::{
    Card, Heading, Panel, Sentence, SetUpControls, Sources, Title, Tone, View, debrief, game_match,
    practice, study,
};
use crate::{
    play::{
        Action, Name, Remark, Scene, Task,
        activity::{Activity, SHORT_OF_TIME, SetUp},
        desk::Desk,
    },
    rules::{ByColor, Color, Position, Rules},
};

pub fn build(sources: &Sources) -> View {
    let mut view = common(sources);
    match sources.activity {
        Activity::Match(game) => game_match::add(&mut view, game, sources),
        Activity::SetUp(set_up) => add_set_up(&mut view, set_up, sources.desk),
        Activity::Study(activity) => study::add(&mut view, activity, sources),
        Activity::Debrief(activity, _) => debrief::add(&mut view, activity, sources.desk),
        Activity::Practice(activity, _) => practice::add(&mut view, activity, sources.desk),
    }
    if let Some(notice) = &sources.desk.notice {
        view.message = vec![Sentence::Notice(notice.clone())];
    } else if matches!(
        sources.desk.remark,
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
    let desk = sources.desk;
    let (game, record) = (desk.game(), desk.document.record());
    let rules = sources.activity.rules(desk);
    let position = sources.activity.position(desk);
    let diagram = Scene::of(rules.set, &position.unwrap_or(Position::empty(game.turn())));
    View {
        title: title(desk),
        rules,
        scene: diagram.clone(),
        diagram,
        near: desk.near_side(),
        players: ByColor::from_fn(|color| card(color, position, desk)),
        score: sources.scorekeeper.score(record),
        known_names: sources.scorekeeper.names().into(),
        clock_runs: sources.activity.clock_runs(),
        heading: Heading::ToMove(game.turn()),
        message: Vec::new(),
        narration: Vec::new(),
        tone: Tone::Plain,
        remarks: if desk.remark == Remark::None {
            0
        } else {
            sources.inputs
        },
        autosave_fault: sources.autosave_fault.cloned(),
        rows: sources.rows.clone(),
        shown_node: desk.cursor.node(game),
        selected_row: sources.rows.place_of(desk.cursor.node(game)),
        graph: None,
        set_up: None,
        study: None,
        exercise: None,
        listing: sources.library.shelf.listing().map(|listing| {
            (
                listing.clone(),
                sources.outbox.fraction_of(Task::ReadingCollection),
            )
        }),
        strip: None,
        panel: Panel {
            pause: record.clock.is_some(),
            are_key_moments: desk.review.shows_key_moments(),
            huff: rules.huffing(),
            keep_puzzle: sources.actions[Action::KeepPuzzle as usize].is_ok(),
            hint: desk.options.helps.hints
                && desk.is_at_present()
                && (record.partner.is_some() || record.helped.is_some()),
            ..Panel::default()
        },
        actions: sources.actions.clone(),
    }
}

fn title(desk: &Desk) -> Title {
    let (document, set) = (&desk.document, desk.game().rules().set);
    let origin = document.origin();
    Title {
        file: origin.file.clone(),
        number: origin.place.map(|place| place.index + 1),
        is_modified: origin.file.is_some() && !origin.holds(desk.game()),
        rule_set: Some(set).filter(|&set| set != Rules::default().set),
        event: document.record().event().map(String::from),
    }
}

fn card(color: Color, position: Option<Position>, desk: &Desk) -> Card {
    let (game, record) = (desk.game(), desk.document.record());
    let position = position.unwrap_or_else(|| desk.shown_position());
    let has_ended = game.tree()[desk.cursor.node(game)].standing().is_over();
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

fn add_set_up(view: &mut View, set_up: &SetUp, desk: &Desk) {
    let history = set_up.history();
    view.heading = Heading::SettingUp;
    view.message = vec![match desk.remark {
        Remark::None => Sentence::HowToSetUp,
        remark => Sentence::Remark(remark),
    }];
    view.set_up = Some(SetUpControls {
        brush: history.brush,
        turn: history.position.turn(),
    });
}
