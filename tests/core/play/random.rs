//! Random messages, with jobs that end late, out of order, or in a panic.

use std::time::Duration;

use dama::{
    engine::explanation::English,
    formats::kpr,
    game::{Annotation, Clock, Partner, Record},
    play::{
        Action, AnalysisAction, BoardAction, Edit, Export, Gesture, Helps, Input, JobKind,
        LearnChoice, Msg, MyGamesMsg, NavigationAction, Options, Pick, PuzzlePlace, Question,
        Request, View,
    },
    rules::{Blocked, Color, Piece, Rules},
};
use proptest::prelude::*;
use rand::{
    Rng, SeedableRng,
    seq::{IndexedRandom, IteratorRandom},
};
use rand_pcg::Pcg64;

use super::test_app::{TestApp, run_briefly};
use crate::support::{any_rules, random_tree, seeded};

const MESSAGES: usize = 250;

fn any_record(rules: Rules, random: &mut Pcg64) -> Record {
    let partner = Partner {
        side: *Color::BOTH.choose(random).unwrap(),
        level: 1,
    };
    Record {
        clock: random.random_bool(0.5).then(|| Clock::new(1, 1)),
        partner: random.random_bool(0.4).then_some(partner),
        names: ["a", "b"].map(String::from).into(),
        helped: random.random_bool(0.3).then_some(partner.side),
        ..Record::new(random_tree(rules, random.random()))
    }
}

fn any_options(random: &mut Pcg64) -> Options {
    Options {
        helps: Helps {
            mark_huffable: random.random(),
            show_targets: random.random(),
            auto_finish: random.random(),
            hints: random.random(),
            undo: random.random_bool(0.8),
            warn_of_capture: random.random(),
        },
        flipped: random.random(),
        blocked: [Blocked::Draw, Blocked::Loss].choose(random).copied(),
        ..Options::default()
    }
}

fn any_messages(app: &mut TestApp, random: &mut Pcg64) -> Vec<Msg> {
    let (game, view) = (app.game(), app.view());
    let squares: Vec<_> = game.rules().set.board.squares.into_iter().collect();
    let (square, color) = (
        *squares.choose(random).unwrap(),
        *Color::BOTH.choose(random).unwrap(),
    );
    let file = app.path(["a.kpr", "b.pdn"].choose(random).unwrap());
    vec![match random.random_range(0..100) {
        0..25 if view.exercise.is_some() => {
            let (from, _) = view.scene.pieces.choose(random).copied().unwrap();
            let near = squares
                .iter()
                .filter(|&&to| from.line_to(to).is_some_and(|(_, steps)| steps <= 2));
            let clicks = [&from]
                .into_iter()
                .chain(near.choose(random))
                .map(|&square| Gesture::Click(Some(square)).into());
            return clicks.chain([BoardAction::FinishMove.into()]).collect();
        }
        0..25 => {
            let route = game.tree()[view.shown_node]
                .standing()
                .moves()
                .choose(random)
                .map(|mv| mv.route.to_vec());
            let clicks = route
                .into_iter()
                .flatten()
                .map(|square| Gesture::Click(Some(square)).into());
            return clicks.chain([BoardAction::FinishMove.into()]).collect();
        }
        25 => Gesture::Arrow(square, *squares.choose(random).unwrap()).into(),
        26 => AnalysisAction::Analyse.into(),
        27 => Msg::Learn(LearnChoice {
            learner: "a".into(),
            place: PuzzlePlace {
                index: random.random_range(0..400),
                ..PuzzlePlace::default()
            },
            pick: Some(if random.random() {
                Pick::Lesson(random.random_range(0..11))
            } else {
                Pick::Puzzle
            }),
        }),
        28 => NavigationAction::PresentPosition.into(),
        29..55 => enum_iterator::all::<Action>()
            .choose(random)
            .unwrap()
            .into(),
        55..63 => BoardAction::TakeBack.into(),
        63..68 => BoardAction::Undo.into(),
        68..72 => Gesture::Click(game.huffable().first()).into(),
        72 => Gesture::Key(square).into(),
        73 => Gesture::Toward(square).into(),
        74 => Msg::Covered(random.random()),
        75 => Msg::Type(
            game.moves()
                .choose(random)
                .map_or("xc3".into(), |mv| game.rules().set.write(mv)),
        ),
        76 => Gesture::Drop(Some(square)).into(),
        77 => Gesture::Erase(Some(square)).into(),
        78..82 => Input::Show(
            view.rows
                .node(random.random_range(0..view.rows.count()))
                .unwrap(),
        )
        .into(),
        82 => Input::ShowAfter(random.random_range(0..200)).into(),
        83 => Input::Resign(color).into(),
        84 => Input::Brush(Some(Piece {
            color,
            king: random.random(),
        }))
        .into(),
        85 => Input::SideToMove(color).into(),
        86..89 => Msg::Options(any_options(random)),
        89..92 => Msg::SaveTo(*[Export::Game, Export::Pdn].choose(random).unwrap(), file),
        92..94 => Msg::Open(file),
        94 => Msg::NewGame(Box::new(any_record(game.first_rules(), random))),
        _ => {
            return app
                .requests
                .pop()
                .and_then(|request| answer(request, &view))
                .into_iter()
                .collect();
        }
    }]
}

fn answer(request: Request, view: &View) -> Option<Msg> {
    Some(match request {
        Request::Ask(Question::DrawWithComputer { .. }) => Input::ConfirmDraw.into(),
        Request::Ask(Question::ResetScore(change, _)) => Msg::ChangeScore(change),
        Request::Ask(Question::PlayFromHere(game)) => Msg::PlayFromHere(game, None),
        Request::EditNotes => {
            let draft = view.study.as_ref()?.notes.as_ref()?;
            let annotation = Annotation {
                comment: "words".into(),
                ..draft.content.annotation.clone()
            };
            draft
                .with(Edit::Notes(draft.content.node, annotation))
                .into()
        }
        Request::WordFindings(draft) => {
            let worded = draft
                .content
                .iter()
                .map(|finding| finding.worded(view.rules.set, &English));
            draft.with(Edit::Findings(worded.collect())).into()
        }
        Request::Copy(text) => Msg::Paste(text),
        Request::ShowMyGames => {
            MyGamesMsg::Open(view.my_games.as_ref()?.games.last()?.name.clone()).into()
        }
        Request::Ask(Question::Overwrite(order)) => Msg::Save(order),
        Request::Ask(Question::Discard(_, incoming)) => Msg::ReplaceUnkept(incoming),
        Request::Ask(Question::WhichGame(mut games)) => Msg::Replace(Box::new(games.pop()?)),
        _ => return None,
    })
}

fn finish_some_jobs(app: &mut TestApp, random: &mut Pcg64) {
    while !app.jobs.is_empty() && random.random_bool(0.6) {
        let job = app
            .jobs
            .remove(random.random_range(0..app.jobs.len()))
            .unwrap();
        // The tables and a long review would take most of the test's time.
        let is_slow = matches!(
            job.kind,
            JobKind::LoadingTables | JobKind::JudgingAttempt | JobKind::FindingPuzzle
        ) || job.kind == JobKind::Review && app.game().events() > 20;
        if is_slow || random.random_bool(0.03) {
            app.send_only(job.crash());
        } else {
            run_briefly(job)
                .into_iter()
                .for_each(|answer| app.send_only(answer));
        }
    }
}

fn check_undo_then_redo(app: &mut TestApp) {
    app.send_only(Msg::Wake);
    let view = app.view();
    // In the middle of a move, Undo only puts the piece back.
    let is_plain =
        !view.is_on(BoardAction::TakeBack) && view.exercise.is_none() || view.set_up.is_some();
    if view.is_on(BoardAction::Undo) && is_plain {
        let before = app.inner.snapshot();
        app.send_only(BoardAction::Undo);
        let undone = app.inner.snapshot();
        assert!(undone != before);
        app.send_only(BoardAction::Redo);
        assert_eq!(app.inner.snapshot(), before);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_messages_lose_nothing(rules in any_rules(), seed: u64) {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut app = TestApp::with(any_record(rules, &mut random));
        for _ in 0..MESSAGES {
            app.now += Duration::from_micros(random.random_range(0..900_000));
            for msg in any_messages(&mut app, &mut random) {
                app.send_only(msg);
            }
            finish_some_jobs(&mut app, &mut random);
            let rows = app.view().rows;
            prop_assert!((0..rows.count()).all(|index| rows.get(index).is_some()));
            if random.random_bool(0.2) {
                check_undo_then_redo(&mut app);
                let snapshot = app.inner.snapshot();
                prop_assert_eq!(kpr::read_snapshot(&kpr::write_snapshot(&snapshot)).unwrap(), snapshot);
            }
        }
        app.held = vec![JobKind::LoadingTables, JobKind::Review];
        app.send(Msg::Wake);
        app.send(Msg::Quit);
        prop_assert!(matches!(app.requests.last(), Some(Request::Close)));
        let mut last = app.inner.snapshot();
        app.restart();
        // A running clock comes back paused.
        if let Some((clock, restored)) = last.record.clock.as_mut().zip(app.record().clock) {
            clock.paused |= restored.paused;
        }
        if !last.record.is_untouched() {
            prop_assert_eq!(app.inner.snapshot(), last);
        }
    }
}
