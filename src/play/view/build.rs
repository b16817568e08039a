//! Puts the view together: what every activity shows, and then what each adds.

use std::sync::Arc;

use super::{
    Card, Graph, Heading, Panel, Rows, Sentence, SetUpControls, Strip, StudyView, Title, Tone,
    View, board, debrief, practice, status, study,
};
use crate::{
    engine::review::Attempt,
    formats::{SaveError, pdn},
    play::{
        Action, Name, Remark, Scene, Task,
        activity::{Activity, Debrief, Match, Phase, Referral, SHORT_OF_TIME, SetUp, Study},
        desk::Desk,
        explorer::Explorer,
        files::Shelf,
        move_input::MoveInput,
        outbox::Outbox,
        remark::Availability,
        scorekeeper::Scorekeeper,
    },
    rules::{ByColor, Color, Position, Rules},
};

pub struct Sources<'a> {
    pub desk: &'a Desk,
    pub activity: &'a Activity,

    pub outbox: &'a Outbox,
    pub rows: &'a Arc<Rows>,
    pub actions: Vec<Availability>,
    pub autosave_fault: Option<&'a Arc<SaveError>>,
    pub scorekeeper: &'a Scorekeeper,
    pub shelf: &'a Shelf,
    pub explorer: &'a Explorer,
    pub inputs: u64,
}

pub fn build(sources: &Sources) -> View {
    let mut view = common(sources);
    match sources.activity {
        Activity::Match(game) => add_match(&mut view, game, sources),
        Activity::SetUp(set_up) => add_set_up(&mut view, set_up, sources.desk),
        Activity::Study(activity) => add_study(&mut view, activity, sources),
        Activity::Debrief(activity, _) => add_debrief(&mut view, activity, sources.desk),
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
        listing: sources.shelf.listing().map(|listing| {
            (
                listing.clone(),
                sources.outbox.fraction_of(Task::Cataloguing),
            )
        }),
        strip: None,
        panel: Panel {
            pause: record.clock.is_some(),
            are_key_moments: desk.shows_key_moments(),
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
        // Files write "?" or "-" for no event.
        event: document
            .record()
            .tag("Event")
            .filter(|event| event.len() > 1)
            .map(String::from),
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

fn add_match(view: &mut View, activity: &Match, sources: &Sources) {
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
    view.tone = if has_ended { Tone::Ended } else { Tone::Plain };
    view.graph = graph(desk);
    view.strip = strip(desk, outbox).filter(|strip| !answers || *strip != Strip::History);
    view.panel = Panel {
        game: true,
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
        score: has_ended && desk.review.is_none(),
        urges_finish: desk.is_mid_move()
            && matches!(desk.remark, Remark::FinishFirst | Remark::OtherSideWaits),
        review: has_ended && desk.review.is_none() && game.has_begun(),
        next_mistake: view.is_on(Action::NextMistake) && !answers,
        back_to_study: has_ended && view.is_on(Action::BackToStudy),
        // The end of a game that was played here, and a mistake, need the room.
        tools: view.is_on(Action::Pen)
            && desk.shown_finding().is_none()
            && (!desk.is_at_present() || game.stated_result().is_some()),
        resume: desk.document.is_paused(),
        back_to_game: !desk.is_at_present(),
        // After the game the buttons have nothing left to do, and the review needs their room.
        turn_buttons: desk.review.is_none() || !game.is_over() && desk.shown_findings().is_empty(),

        is_huffing: desk.is_at_present() && desk.input == MoveInput::Huffing,
        is_claim_due: view.is_on(Action::Draw) && game.claim().is_some(),
        ..view.panel
    };
}

fn add_study(view: &mut View, activity: &Study, sources: &Sources) {
    let Sources { desk, outbox, .. } = *sources;
    let (id, input) = (desk.shown_node(), activity.input());
    let node = &desk.game().tree()[id];
    study::add_scene(&mut view.scene, activity, desk);
    if !desk.hides_solution {
        view.diagram.draw(&node.drawings());
    }
    view.heading = study::heading(desk);
    view.message = study::message(activity, desk);
    view.narration = study::narration(desk);
    view.graph = graph(desk);
    view.strip = if input.is_mid_move() {
        Some(Strip::TakeBack)
    } else {
        strip(desk, outbox)
    };
    let has_collection = sources.activity.explores(desk) && sources.shelf.listing().is_some();
    view.study = Some(StudyView {
        node: id,
        winner: pdn::winner_of(desk.game()),
        has_pen: activity.pen().is_some(),
        analysis: Study::analyses(desk).then(|| study::lines(activity.analysis(), node)),
        collection: has_collection.then(|| {
            study::offered(
                sources
                    .explorer
                    .found(node.standing())
                    .map(|found| &**found),
                node,
            )
        }),
    });
    view.panel = Panel {
        game: true,
        tools: true,
        hint: false,
        all_mistakes: view.is_on(Action::ShowAllMistakes) && desk.shown_finding().is_none(),
        show_why: view.is_on(Action::ShowWhy),
        try_again: view.is_on(Action::TryAgain),
        next_mistake: view.is_on(Action::NextMistake),
        show_solution: desk.hides_solution,
        solve_problem: view.is_on(Action::SolveProblem)
            && (desk.hides_solution || !desk.game().has_begun()),
        back_to_game: activity.is_detour(),
        turn_buttons: input.is_mid_move() || node.standing().huffable().any(),
        is_huffing: *input == MoveInput::Huffing,
        ..view.panel
    };
}

fn add_debrief(view: &mut View, activity: &Debrief, desk: &Desk) {
    let (phase, input) = (activity.phase(), activity.input());
    let is_solved = *phase == Phase::Tried(Attempt::Good);
    debrief::add_scene(view, activity, desk);
    view.heading = debrief::heading(activity);
    view.message = debrief::message(activity, desk);
    view.narration = debrief::narration(activity);
    view.tone = if is_solved { Tone::Ended } else { Tone::Plain };
    view.graph = graph(desk);
    view.strip = Some(if input.is_mid_move() {
        Strip::TakeBack
    } else {
        Strip::History
    });
    view.panel = Panel {
        game: true,
        show_why: view.is_on(Action::ShowWhy) && matches!(phase, Phase::Punishment | Phase::Answer),
        try_again: view.is_on(Action::TryAgain) && !is_solved && *phase != Phase::Answer,
        show_answer: !is_solved && !matches!(phase, Phase::Punishment | Phase::Answer),
        next_mistake: view.is_on(Action::NextMistake) && *phase != Phase::Trying,
        back_to_game: true,
        turn_buttons: *phase == Phase::Trying,
        is_huffing: *input == MoveInput::Huffing,
        ..view.panel
    };
}

fn graph(desk: &Desk) -> Option<Graph> {
    let game = desk.game();
    let review = desk.review.clone()?;
    let mut path = game.tree().path_to_root(desk.cursor.node(game));
    let on_main_line = path.find(|&id| game.is_on_main_line(id));
    Some(Graph {
        review,
        shown: on_main_line.map_or(0, |id| game.tree()[id].depth()),
    })
}

fn strip(desk: &Desk, outbox: &Outbox) -> Option<Strip> {
    Some(match outbox.progress() {
        _ if desk.is_mid_move() && !desk.document.is_paused() => Strip::TakeBack,
        // Tables that nobody is waiting for give way to the history buttons while those are in use.
        Some((Task::Tables | Task::FivePieces | Task::Cataloguing, _)) if !desk.is_at_present() => {
            Strip::History
        }
        Some((task, fraction)) => Strip::Progress(task, fraction),
        None => Strip::History,
    })
}
