//! What the lessons claim, checked against every defence, huffs and declined captures included.

use dama::{
    endgame::Value,
    engine::Turn,
    game::{Event, Game, Standing},
    learn::{Goal, LESSONS, LessonStep, PUZZLE_RULES, Prover, Puzzle, built_in, is_fair, prove},
    rules::{Color, Rules, SLOVAK, State},
};

use crate::{endgame::tables_of, support::game};

/// A step, with the game in which it is asked.
struct Asked(&'static LessonStep, Game);

fn steps(id: &str) -> Vec<Asked> {
    let lesson = LESSONS.iter().find(|lesson| lesson.id == id).unwrap();
    let mut mirror = Game::new(Rules::default());
    let ask = |step: &'static LessonStep| {
        mirror = step.setting().map_or(mirror.clone(), |(game, _)| game);
        let asked = Asked(step, mirror.clone());
        mirror.apply(step.right_events(&mirror).remove(0)).unwrap();
        (step.reply.split_whitespace()).for_each(|action| mirror.act(action).unwrap());
        asked
    };
    lesson.steps.iter().map(ask).collect()
}

impl Asked {
    fn after(&self, event: &Event) -> Game {
        let mut game = self.1.clone();
        game.apply(event.clone()).unwrap();
        game
    }

    /// Every right move passes the test, and no other does.
    #[track_caller]
    fn only_right_moves(&self, test: impl Fn(&State) -> bool) {
        let right = self.0.right_events(&self.1);
        for event in self.1.moves().into_iter().map(Event::Move) {
            let passes = test(self.after(&event).state());
            assert_eq!(passes, right.contains(&event), "{event:?}: {}", self.0.task);
        }
    }

    #[track_caller]
    fn only_right_moves_reach(&self, goal: Goal, more_turns: usize) {
        let prover = || Prover::new(self.1.rules(), self.1.position(), goal);
        self.only_right_moves(|state| prover().holds(state, more_turns));
    }
}

fn successors(state: &State) -> Vec<State> {
    let rules = Rules::default();
    let turns = Turn::all(&rules, state);
    turns.iter().map(|turn| turn.after(&rules, state)).collect()
}

/// Who wins with best play, by the tables.
fn winner(state: &State) -> Option<Color> {
    if let Some(outcome) = Standing::judge(Rules::default(), *state).outcome {
        return outcome.winner;
    }
    let mover = state.position.turn();
    match tables_of(&SLOVAK).probe(state).unwrap() {
        Value::Win(_) => Some(mover),
        Value::Draw => None,
        Value::Loss(_) => Some(mover.other()),
    }
}

fn white_wins(state: &State) -> bool {
    winner(state) == Some(Color::White)
}

fn white_is_safe(state: &State) -> bool {
    winner(state) != Some(Color::Black)
}

/// Whether a side can force a king within so many turns of both sides.
fn crowns(side: Color, state: &State, turns: usize) -> bool {
    state.position.kings_of(side).any()
        || turns > 0 && {
            let next = successors(state);
            let works = |next: &State| crowns(side, next, turns - 1);
            if state.position.turn() == side {
                next.iter().any(works)
            } else {
                !next.is_empty() && next.iter().all(works)
            }
        }
}

#[test]
fn two_for_one_wins_a_man_even_if_it_is_declined_and_is_clearly_best() {
    for pair in steps("two-for-one").chunks(2) {
        pair[0].only_right_moves_reach(Goal::Gain, 1);
        pair[0].only_right_moves_reach(Goal::Gain, 2);
        pair[1].only_right_moves(|state| state.position.ours().len() == 1);
        let start = &pair[0].1;
        let mut puzzle = Puzzle::at(start, start.present(), Goal::Best);
        puzzle.goal = Goal::Gain;
        puzzle.solution = prove(puzzle.rules, &puzzle.state(), puzzle.goal).unwrap();
        assert!(is_fair(&puzzle, Some(tables_of(&SLOVAK))));
    }
}

#[test]
fn only_the_breakthrough_forces_a_king() {
    let steps = steps("breakthrough");
    for pair in steps.chunks(2) {
        pair[0].only_right_moves(|state| crowns(Color::White, state, 4));
        pair[1].only_right_moves(|state| crowns(Color::White, state, 2));
    }
    steps[0].only_right_moves(white_is_safe);
    steps[1].only_right_moves(white_is_safe);
    let end = steps[3].after(&steps[3].0.right_events(&steps[3].1)[0]);
    assert!(white_wins(end.state()));
}

#[test]
fn only_the_guard_at_home_keeps_black_from_a_king() {
    let steps = steps("back-row");
    for asked in &steps {
        asked.only_right_moves(|state| !crowns(Color::Black, state, 3));
    }
    steps[0].only_right_moves(white_is_safe);
    steps[2].only_right_moves(white_is_safe);
}

#[test]
fn only_the_opposition_wins() {
    (steps("opposition").iter()).for_each(|asked| asked.only_right_moves(white_wins));
}

#[test]
fn only_the_long_diagonal_stops_the_man_and_holds_off_the_kings() {
    let steps = steps("long-diagonal");
    steps[0].only_right_moves(white_wins);
    steps[0].only_right_moves(|state| !crowns(Color::Black, state, 3));
    steps[1].only_right_moves(white_wins);
    steps[2].only_right_moves(white_is_safe);
}

#[test]
fn only_the_traps_catch_the_king() {
    for pair in steps("trapping-a-king").chunks(2) {
        pair[0].only_right_moves(white_wins);
        pair[0].only_right_moves_reach(Goal::Win, 1);
        pair[1].only_right_moves_reach(Goal::Win, 0);
    }
}

#[test]
fn kings_with_room_draw_but_one_that_stands_badly_is_caught() {
    let steps = steps("kings");
    assert_eq!(winner(steps[0].1.state()), None);
    for event in steps[0].1.moves().into_iter().map(Event::Move) {
        let after = steps[0].after(&event);
        let is_jumped = !steps[0].0.judge(&steps[0].1, &after).reply.is_empty();
        assert_eq!(winner(after.state()), is_jumped.then_some(Color::Black));
    }
    assert!(white_wins(game(&SLOVAK, "B:WKa1:BKh8", "").state()));
    steps[1].only_right_moves_reach(Goal::Win, 1);
}

#[test]
fn a_lesson_that_says_black_jumps_shows_the_jump() {
    for id in LESSONS.iter().skip(9).map(|lesson| lesson.id) {
        for asked in steps(id) {
            let slips = asked.0.slips.iter();
            for (actions, _) in slips.filter(|(_, words)| words.contains("Black jumps")) {
                for action in actions.split_whitespace() {
                    let mut after = asked.1.clone();
                    after.act(action).unwrap();
                    let reply = asked.0.judge(&asked.1, &after).reply;
                    assert!(matches!(&reply[..], [Event::Move(mv)] if mv.effect.taken.any()));
                }
            }
        }
    }
}

#[test]
fn no_easiest_puzzle_goes_against_the_lessons() {
    let all = PUZZLE_RULES.iter().flat_map(|set| built_in(set));
    for puzzle in all.filter(|puzzle| puzzle.grade() == Some(1)) {
        let (start, turn) = (puzzle.state(), &puzzle.solution[0]);
        // Jump when you can and to the very end, and huff when you may.
        assert!(
            turn.after(&puzzle.rules, &start).offenders.is_empty(),
            "{}",
            puzzle.id
        );
        assert_eq!(turn.huff.is_some(), start.offenders.any(), "{}", puzzle.id);
        // One king against one only gets away.
        let is_duel = start.position.occupied().len() == 2 && start.position.kings().len() == 2;
        assert!(!is_duel || puzzle.goal == Goal::Draw, "{}", puzzle.id);
    }
}
