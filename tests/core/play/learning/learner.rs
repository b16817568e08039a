//! What a learner does, for the tests beside this file.

use dama::{
    engine::Turn,
    game::Event,
    learn::{Puzzle, Slip, built_in},
    play::{
        Action, Catalogue, Choice, Exercise, Gesture, Heading, Msg, Pick, Place, Request, Sentence,
        Source,
    },
    rules::SLOVAK,
};

use crate::play::evening::Evening;

pub fn catalogue(evening: &mut Evening) -> Catalogue {
    evening.send(Action::Learn);
    match evening.take_request() {
        Request::ShowLearning(catalogue) => *catalogue,
        other => panic!("{other:?}"),
    }
}

pub fn choose(evening: &mut Evening, learner: &str, (source, index): (Source, usize), pick: Pick) {
    catalogue(evening);
    let place = Place {
        shows_puzzles: true,
        source,
        index,
    };
    evening.send(Msg::Learn(Choice {
        learner: learner.into(),
        place,
        pick: Some(pick),
    }));
    evening.wait(5);
}

pub const FIRST: (Source, usize) = (Source::BuiltIn(&SLOVAK), 0);

pub fn begin_puzzle(evening: &mut Evening, turns: usize) -> &'static Puzzle {
    let puzzles = built_in(&SLOVAK);
    let index = puzzles
        .iter()
        .position(|puzzle| puzzle.turns() == turns)
        .unwrap();
    choose(evening, "Eva", (FIRST.0, index), Pick::Puzzle);
    &puzzles[index]
}

pub fn shown_puzzle(evening: &Evening) -> Puzzle {
    match evening.view().exercise {
        Some(Exercise::Puzzle(puzzle)) => (*puzzle).clone(),
        other => panic!("{other:?}"),
    }
}

/// By clicks and buttons, as a learner does.
pub fn enact(evening: &mut Evening, event: &Event) {
    match event {
        Event::Move(mv) => {
            (mv.route.iter()).for_each(|&square| evening.send(Gesture::Click(Some(square))));
            evening.send(Action::FinishMove);
        }
        &Event::Huff(square) => {
            evening.send(Action::Huff);
            evening.send(Gesture::Click(Some(square)));
        }
        _ => evening.send(Action::Draw),
    }
}

pub fn play(evening: &mut Evening, turn: &Turn) {
    turn.events().for_each(|event| enact(evening, &event));
}

pub fn solve(evening: &mut Evening) {
    for turn in shown_puzzle(evening).solution.iter().step_by(2) {
        play(evening, turn);
        evening.wait(5);
    }
    assert_eq!(evening.view().heading, Heading::Done);
}

pub fn wrong_turn(puzzle: &Puzzle) -> Turn {
    let turns = Turn::all(&puzzle.rules, &puzzle.state()).into_iter();
    turns
        .rev()
        .find(|turn| turn.steps() != puzzle.solution[0].steps())
        .unwrap()
}

pub fn slip(evening: &Evening) -> Slip {
    match evening.view().message.first() {
        Some(Sentence::Slip(slip, _)) => slip.clone(),
        other => panic!("{other:?}"),
    }
}
