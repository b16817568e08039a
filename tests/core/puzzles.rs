//! The built-in puzzles, their proofs, and how a try is judged.

use std::collections::{BTreeSet, HashSet};

use dama::{
    endgame::Value,
    engine::Turn,
    formats,
    game::{Game, Standing},
    learn::{
        Basis, Book, GRADES, Goal, Idea, PUZZLE_RULES, Prover, Puzzle, Ruling, Slip, Theme,
        built_in,
        generator::{Plan, generate},
        is_fair, judge, prove,
    },
    progress::Progress,
    rules::{CZECH, Color, ENGLISH, RUSSIAN, Rules, SLOVAK, State},
};
use rand::SeedableRng;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use crate::{
    endgame::tables_of,
    support::{game, scattered, square},
};

fn all() -> Vec<&'static Puzzle> {
    PUZZLE_RULES.iter().flat_map(|set| built_in(set)).collect()
}

/// The goals and their proof once more, as plainly as can be, from the referee's own turns.
struct Examiner<'a>(&'a Puzzle);

impl Examiner<'_> {
    fn next(&self, state: &State) -> Vec<State> {
        let rules = self.0.rules;
        let turns = Turn::all(&rules, state);
        turns.iter().map(|turn| turn.after(&rules, state)).collect()
    }

    fn ended_well(&self, state: &State) -> Option<bool> {
        let winner = Standing::judge(self.0.rules, *state).outcome?.winner;
        Some(winner == Some(self.0.solver) || winner.is_none() && self.0.goal == Goal::Draw)
    }

    fn lead(&self, state: &State) -> i64 {
        let count = |side| i64::from(state.position.side(side).len());
        count(self.0.solver) - count(self.0.solver.other())
    }

    fn is_reached(&self, state: &State) -> bool {
        let has_gained = |state: &State| self.lead(state) > self.lead(&self.0.state());
        let after_any = |test: &dyn Fn(&State) -> bool| {
            (self.next(state).iter())
                .all(|next| self.ended_well(next).unwrap_or_else(|| test(next)))
        };
        self.ended_well(state).unwrap_or_else(|| match self.0.goal {
            Goal::Gain => has_gained(state) && after_any(&has_gained),
            Goal::Draw => {
                let value = tables_of(self.0.rules.set).probe(state);
                let is_duel = state.position.occupied().len() == 2
                    && state.position.kings_of(self.0.solver).any();
                after_any(&|_| false) || is_duel && !matches!(value, Some(Value::Win(_)))
            }
            _ => false,
        })
    }

    /// After the solver's turn, with so many more to come.
    fn works(&self, state: &State, turns: usize) -> bool {
        let goes_on = |reply: &State| {
            let tries = || {
                self.next(reply)
                    .iter()
                    .any(|next| self.works(next, turns - 1))
            };
            self.ended_well(reply).unwrap_or_else(tries)
        };
        self.is_reached(state)
            || turns > 0 && self.ended_well(state).is_none() && self.next(state).iter().all(goes_on)
    }

    fn examine(&self, slack: usize) {
        let (puzzle, start) = (self.0, self.0.state());
        for turn in Turn::all(&puzzle.rules, &start) {
            let is_answer = turn.steps() == puzzle.solution[0].steps();
            let turns = puzzle.turns() - 1 + if is_answer { 0 } else { slack };
            let works = self.works(&turn.after(&puzzle.rules, &start), turns);
            assert_eq!(works, is_answer, "{turn:?} in {:?}", puzzle.entry());
        }
    }
}

#[test]
fn there_are_enough_of_every_rule_set_grade_and_theme() {
    let slovak = built_in(&SLOVAK);
    assert!(slovak.len() >= 300);
    assert!(PUZZLE_RULES.iter().all(|set| built_in(set).len() >= 100));
    for grade in GRADES {
        assert!(
            slovak
                .iter()
                .filter(|puzzle| puzzle.grade() == Some(grade))
                .count()
                >= 30
        );
    }
    let themes: BTreeSet<_> = slovak
        .iter()
        .map(|puzzle| puzzle.theme().unwrap())
        .collect();
    assert_eq!(themes.len(), 8);
    for theme in themes {
        let of_theme = slovak.iter().filter(|puzzle| puzzle.theme() == Some(theme));
        assert!(of_theme.count() >= 10, "{theme:?}");
    }
    assert!(
        all()
            .iter()
            .all(|puzzle| (puzzle.grade() == Some(1)) == (puzzle.turns() == 1))
    );
}

#[test]
fn every_line_of_the_files_replays_to_its_goal() {
    for set in PUZZLE_RULES {
        let path = format!(
            "{}/data/puzzles/{}.jsonl",
            env!("CARGO_MANIFEST_DIR"),
            set.name
        );
        let lines = std::fs::read_to_string(path).unwrap().lines().count();
        assert_eq!(built_in(set).len(), lines);
        assert!(built_in(set).is_sorted_by_key(Puzzle::grade));
    }
    for puzzle in all() {
        let entry = puzzle.entry();
        let actions = [entry.before, entry.solution].concat().join(" ");
        let end = game(puzzle.rules.set, &entry.fen, &actions);
        assert!(Examiner(puzzle).is_reached(end.state()), "{}", puzzle.id);
    }
}

#[test]
fn the_short_puzzles_hold_against_every_defence() {
    let short = all().into_par_iter().filter(|puzzle| puzzle.turns() <= 3);
    short.for_each(|puzzle| Examiner(puzzle).examine(0));
}

#[test]
#[ignore = "takes minutes: cargo test --release --no-default-features -- --ignored every_puzzle"]
fn every_puzzle_is_proved_again() {
    for set in PUZZLE_RULES {
        let tables = tables_of(set);
        built_in(set).par_iter().for_each(|puzzle| {
            Examiner(puzzle).examine(1);
            let solution = prove(puzzle.rules, &puzzle.state(), puzzle.goal);
            assert_eq!(solution.as_ref(), Some(&puzzle.solution));
            assert!(is_fair(puzzle, Some(tables)), "{}", puzzle.id);
        });
    }
}

#[test]
fn no_two_have_one_id_or_one_idea() {
    let ids: HashSet<_> = all().iter().map(|puzzle| &puzzle.id).collect();
    assert_eq!(ids.len(), all().len());
    for puzzles in PUZZLE_RULES.map(built_in) {
        let idea = |puzzle: &Puzzle| Idea::of(&puzzle.rules, &puzzle.state(), &puzzle.solution);
        assert_eq!(
            puzzles.iter().map(idea).collect::<BTreeSet<_>>().len(),
            puzzles.len()
        );
    }
}

#[test]
fn an_idea_is_the_same_when_shifted_mirrored_or_played_by_black() {
    let idea = |position, actions| {
        let game = game(&SLOVAK, position, actions);
        Idea::of(
            &game.rules(),
            &(*game.start()).into(),
            &Turn::gather(game.log()),
        )
    };
    let zigzag = idea("W:Wc1:Bd2,d4,h8", "c1xe3xc5");
    assert_eq!(zigzag, idea("W:We3:Bf4,f6,h8", "e3xg5xe7"));
    assert_eq!(zigzag, idea("W:We1:Bd2,d4,h8", "e1xc3xe5"));
    assert_eq!(zigzag, idea("B:Wa1,c5,c7:Bb8", "b8xd6xb4"));
    assert_ne!(zigzag, idea("W:Wc1:Bd2,f4,h8", "c1xe3xg5"));
    assert_eq!(idea("W:WKb8:BKh2", "b8-a7"), idea("B:WKb8:BKh2", "h2-g1"));
}

#[test]
fn a_combination_fails_if_the_defender_can_decline_a_capture() {
    // Czech men move as Slovak ones do, but have to capture.
    let slovak = Rules::default();
    let declined = built_in(&CZECH).iter().filter(|puzzle| {
        let start = puzzle.state();
        let after = puzzle.solution[0].after(&slovak, &start);
        puzzle.theme() == Some(Theme::Sacrifice)
            && !Prover::new(slovak, &start.position, puzzle.goal).holds(&after, puzzle.turns() - 1)
    });
    assert!(declined.count() > 5);
}

#[test]
fn a_king_that_counts_as_safe_is_so_in_the_tables() {
    let mut random = Pcg64::seed_from_u64(1);
    for set in [&SLOVAK, &RUSSIAN] {
        let mut seen = [0, 0];
        for _ in 0..3000 {
            let position = scattered(set, [1, 1], 0.7, &mut random);
            let solver = position.with_turn(position.turn().other());
            let is_safe =
                Prover::new(Rules::new(set), &solver, Goal::Draw).is_reached(&position.into());
            let is_lost = matches!(tables_of(set).probe(&position.into()), Some(Value::Win(_)));
            assert!(!(is_safe && is_lost), "{position:?}");
            seen[usize::from(is_safe)] += 1;
        }
        assert!(seen.iter().all(|&count| count > 500));
    }
}

#[test]
fn the_generator_repeats_itself_and_proves_what_it_finds() {
    let plan = |seed| Plan {
        seed,
        games: 30,
        count: 20,
    };
    let [first, again, other] =
        [1, 1, 2].map(|seed| generate(Rules::new(&CZECH), plan(seed), None));
    assert!(!first.is_empty());
    assert_eq!(first, again);
    assert_ne!(first, other);
    first.iter().for_each(|puzzle| Examiner(puzzle).examine(0));
}

fn ruling(puzzle: &Puzzle, played: &[Turn]) -> Ruling {
    judge(puzzle, played, None, &Progress::default())
}

#[test]
fn a_later_turn_is_accepted_exactly_if_it_reaches_the_goal_too() {
    let mut other_ways = 0;
    for puzzle in built_in(&SLOVAK)
        .iter()
        .filter(|puzzle| puzzle.turns() == 2)
        .take(25)
    {
        let opening = &puzzle.solution[..2];
        let state = (opening.iter()).fold(puzzle.state(), |state, turn| {
            turn.after(&puzzle.rules, &state)
        });
        for turn in Turn::all(&puzzle.rules, &state) {
            let works = Examiner(puzzle).works(&turn.after(&puzzle.rules, &state), 1);
            other_ways += usize::from(works && turn != puzzle.solution[2]);
            let ruling = ruling(puzzle, &[opening, &[turn]].concat());
            assert_eq!(ruling.verdict.is_ok(), works, "{ruling:?} in {}", puzzle.id);
        }
    }
    assert!(other_ways > 3);
}

fn book(text: &str) -> Book {
    let idle = Progress::default();
    let contents = formats::parse(text.into(), &idle).unwrap();
    Book::read("a.pdn".into(), &contents, None, &idle).unwrap()
}

fn turns(puzzle: &Puzzle, actions: &str) -> Vec<Turn> {
    let mut game = Game::from_position(puzzle.rules, puzzle.start);
    (actions.split_whitespace()).for_each(|action| game.act(action).unwrap());
    Turn::gather(game.log())
}

#[test]
fn a_book_is_solved_against_its_line() {
    let book = book(
        r#"[GameType "20"] 1. 32-28 *
        [Event "Shot"] [GameType "20"] [FEN "W:W28,33,38,43,48:B17,19,1"] 1. 28-22 17x39 2. 43x34 19-23 2-0
        [GameType "20"] [FEN "W:W28:B17"] 1. 28-11 *
        [GameType "20"] [FEN "B:W28:B17"] 1... 17-22 2. 28x17 2-0"#,
    );
    let [shot, late] = &book.problems[..] else {
        panic!("{book:?}")
    };
    assert_eq!(
        (book.left_out, shot.basis, shot.goal),
        (2, Basis::Line, Goal::Win)
    );
    assert_eq!(shot.title, Some((2, "Shot".into())));
    assert_eq!(ruling(shot, &turns(shot, "28-22")).reply.len(), 1);
    assert_eq!(
        ruling(shot, &turns(shot, "28-22 17x39 43x34")).verdict,
        Ok(None)
    );
    assert_eq!(
        ruling(shot, &turns(shot, "43-39")).verdict,
        Err(Slip::NotTheLine)
    );
    let start = ruling(late, &[]);
    assert_eq!((late.solver, start.reply.len()), (Color::White, 1));
}

#[test]
fn a_problem_with_no_line_is_defended_and_judged_by_the_engine() {
    let book = book(r#"[GameType "21"] [FEN "W:WK30,K31:BK5"] [Result "0-1"] 0-1"#);
    let (puzzle, idle) = (&book.problems[0], Progress::default());
    assert_eq!((puzzle.basis, puzzle.solver), (Basis::Engine, Color::White));
    let mut game = Game::from_position(puzzle.rules, puzzle.start);
    loop {
        let ruling = judge(
            puzzle,
            &Turn::gather(game.log()),
            Some(tables_of(&ENGLISH)),
            &idle,
        );
        (ruling.reply.into_iter()).for_each(|event| game.apply(event).unwrap());
        let Some(advice) = ruling.verdict.unwrap() else {
            break;
        };
        advice.play(&mut game).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner, Some(Color::White));
}

#[test]
fn a_drawn_problem_is_not_solved_by_losing_it() {
    let book = book(r#"[GameType "21"] [FEN "W:W29:BK18,K19,K20,K21"] [Result "1/2-1/2"] 1/2-1/2"#);
    let puzzle = &book.problems[0];
    let mut played = Vec::new();
    let verdict = loop {
        let ruling = ruling(puzzle, &played);
        played.extend(Turn::gather(ruling.reply.iter()));
        match ruling.verdict {
            Ok(Some(advice)) => played.push(advice),
            end => break end,
        }
    };
    assert!(matches!(verdict, Err(Slip::Answered(_))), "{verdict:?}");
}

#[test]
fn a_missed_capture_is_answered_by_the_huff() {
    let start = game(&SLOVAK, "W:Wc1,g1:Bd2,f4,b8,h8", "");
    let mut puzzle = Puzzle::at(&start, start.present(), Goal::Best);
    (puzzle.goal, puzzle.basis) = (
        Goal::Gain,
        Basis::Proof {
            theme: None,
            grade: 1,
        },
    );
    puzzle.solution = prove(puzzle.rules, &puzzle.state(), Goal::Gain).unwrap();
    assert_eq!(
        ruling(&puzzle, &turns(&puzzle, "c1-b2")).verdict,
        Err(Slip::MissedCapture(square("b2")))
    );
}

#[test]
fn every_theme_and_grade_follows_from_the_solution() {
    for puzzle in all() {
        let again = puzzle.clone().with_proof(puzzle.solution.clone());
        assert_eq!(again.basis, puzzle.basis, "{}", puzzle.id);
    }
}

#[test]
fn only_a_landing_that_has_to_be_found_is_avoiding_a_huff() {
    let theme = |position, actions| {
        let start = game(&SLOVAK, position, "");
        let puzzle = Puzzle::at(&start, start.present(), Goal::Best);
        let solution = turns(&puzzle, actions);
        puzzle.with_proof(solution).theme()
    };
    assert_eq!(theme("W:Wc1:Bd2,f4,h8", "c1xe3xg5"), Some(Theme::Chain));
    assert_eq!(theme("W:WKd8:Be7,g7,a7", "d8xf6xh8"), Some(Theme::Chain));
    assert_eq!(
        theme("W:WKa1:Bb8,c3,g5", "a1xf6xh4"),
        Some(Theme::AvoidHuff)
    );
}
