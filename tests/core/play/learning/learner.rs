//! What a learner does, for the tests beside this file.

use dama::{
    engine::Turn,
    game::Event,
    learn::{Puzzle, Slip, built_in},
    play::{
        BoardAction, Catalogue, Exercise, Gesture, Heading, LearnAction, LearnChoice, Msg, Pick,
        PuzzlePlace, PuzzleSource, Request, Sentence,
    },
    rules::SLOVAK,
};

use crate::play::test_app::TestApp;

pub fn catalogue(app: &mut TestApp) -> Catalogue {
    app.send(LearnAction::Learn);
    match app.take_request() {
        Request::ShowLearning(catalogue) => *catalogue,
        other => panic!("{other:?}"),
    }
}

pub fn choose(
    app: &mut TestApp,
    learner: &str,
    (source, index): (PuzzleSource, usize),
    pick: Pick,
) {
    catalogue(app);
    let place = PuzzlePlace {
        shows_puzzles: true,
        source,
        index,
    };
    app.send(Msg::Learn(LearnChoice {
        learner: learner.into(),
        place,
        pick: Some(pick),
    }));
    app.wait(5);
}

pub const FIRST: (PuzzleSource, usize) = (PuzzleSource::BuiltIn(&SLOVAK), 0);

pub fn begin_puzzle(app: &mut TestApp, turns: usize) -> &'static Puzzle {
    let puzzles = built_in(&SLOVAK);
    let index = puzzles
        .iter()
        .position(|puzzle| puzzle.turns() == turns)
        .unwrap();
    choose(app, "Eva", (FIRST.0, index), Pick::Puzzle);
    &puzzles[index]
}

pub fn shown_puzzle(app: &TestApp) -> Puzzle {
    match app.view().exercise {
        Some(Exercise::Puzzle(puzzle)) => (*puzzle).clone(),
        other => panic!("{other:?}"),
    }
}

/// By clicks and buttons, as a learner does.
pub fn enact(app: &mut TestApp, event: &Event) {
    match event {
        Event::Move(mv) => {
            (mv.route.iter()).for_each(|&square| app.send(Gesture::Click(Some(square))));
            app.send(BoardAction::FinishMove);
        }
        &Event::Huff(square) => {
            app.send(BoardAction::Huff);
            app.send(Gesture::Click(Some(square)));
        }
        _ => app.send(BoardAction::Draw),
    }
}

pub fn play(app: &mut TestApp, turn: &Turn) {
    turn.events().for_each(|event| enact(app, &event));
}

pub fn solve(app: &mut TestApp) {
    for turn in shown_puzzle(app).solution.iter().step_by(2) {
        play(app, turn);
        app.wait(5);
    }
    assert_eq!(app.view().heading, Heading::Done);
}

pub fn wrong_turn(puzzle: &Puzzle) -> Turn {
    let turns = Turn::all(&puzzle.rules, &puzzle.state()).into_iter();
    turns
        .rev()
        .find(|turn| turn.steps() != puzzle.solution[0].steps())
        .unwrap()
}

pub fn slip(app: &TestApp) -> Slip {
    match app.view().message.first() {
        Some(Sentence::Slip(slip, _)) => slip.clone(),
        other => panic!("{other:?}"),
    }
}
