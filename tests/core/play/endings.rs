//! The tables in the app, and what the computer claims and offers.

use std::{io, time::Duration};

use dama::{
    endgame::{Stage, Tables, cache::Obtained},
    game::{Clock, Partner, Reason, Record},
    play::{
        Action, BoardAction, BuildTables, ChooseTurn, GameAction, JobKind, LoadTables, Msg, Notice,
        Question, Request, Sentence,
    },
    rules::{Color, ENGLISH, RUSSIAN, RuleSet, Rules, SLOVAK},
};

use super::test_app::TestApp;
use crate::{
    endgame::{tables, tables_of},
    support::game,
};

fn against_black(set: &'static RuleSet, position: &str, actions: &str) -> TestApp {
    let partner = Some(Partner {
        side: Color::Black,
        level: 3,
    });
    TestApp::with(Record {
        partner,
        ..Record::new(game(set, position, actions))
    })
}

fn reason(app: &TestApp) -> Option<Reason> {
    app.game().outcome().map(|outcome| outcome.reason)
}

fn hand_in(
    app: &mut TestApp,
    kind: JobKind,
    rules: Rules,
    tables: &Tables,
    not_cached: Option<io::Error>,
) {
    let obtained = Obtained {
        tables: tables.clone(),
        not_cached,
    };
    let (job, answer) = (app.take_job(kind), Some((rules, obtained)));
    let answer = match kind {
        JobKind::BuildingTables => job.answer::<BuildTables>(answer),
        _ => job.answer::<LoadTables>(answer),
    };
    app.send(answer.unwrap());
}

#[test]
fn it_claims_a_draw_when_behind() {
    let mut app = against_black(
        &ENGLISH,
        "B:WK29,31,32:BK4",
        &"4-8 29-25 8-4 25-29 ".repeat(2),
    );
    app.wait(2);
    assert_eq!(reason(&app), Some(Reason::Repetition));
}

#[test]
fn it_offers_a_draw_in_a_dead_ending() {
    let mut app = against_black(
        &SLOVAK,
        "B:WKc1:BKb8",
        &"b8-a7 c1-d2 a7-b8 d2-c1 ".repeat(2),
    );
    app.wait(2);
    assert!(
        app.view()
            .actions
            .get(GameAction::AcceptProposal)
            .is_on_card
    );
    app.send(GameAction::AcceptProposal);
    assert_eq!(reason(&app), Some(Reason::Agreement));
}

#[test]
fn it_offers_once_to_resign_and_the_player_may_play_on() {
    let hopeless = || {
        let mut app = against_black(&SLOVAK, "B:Wa1,c1,e1,g1,b2,d2,f2,h2:Bb8,h8", "");
        app.wait(2);
        assert!(
            app.view()
                .actions
                .get(GameAction::AcceptProposal)
                .is_on_card
        );
        app
    };
    let mut app = hopeless();
    app.send(GameAction::AcceptProposal);
    assert_eq!(app.game().outcome().unwrap().winner, Some(Color::White));

    let mut app = hopeless();
    app.play("b2 c3");
    app.wait(2);
    assert_eq!(
        (
            app.game().turns(),
            app.view()
                .actions
                .get(GameAction::AcceptProposal)
                .is_on_card
        ),
        (3, false)
    );
}

#[test]
fn it_thinks_longer_with_an_increment_and_never_spends_most_of_its_clock() {
    let budget = |seconds, increment| {
        let mut clock = Clock::new(1, increment);
        clock.left.black = Duration::from_secs(seconds);
        let mut app = TestApp::new();
        app.held.push(JobKind::Computer);
        let partner = Some(Partner {
            side: Color::Black,
            level: 5,
        });
        app.send(Msg::NewGame(Box::new(Record {
            partner,
            clock: Some(clock),
            ..Record::new(game(&SLOVAK, "start", ""))
        })));
        app.play("b2 c3");
        let mut job = app.take_job(JobKind::Computer);
        let limits = job.downcast_mut::<ChooseTurn>().unwrap().limits;
        limits.time.unwrap().as_millis()
    };
    assert_eq!(
        [budget(30, 0), budget(30, 2), budget(2, 10), budget(3000, 0)],
        [1000, 2500, 500, 3000]
    );
}

#[test]
fn the_referee_warns_that_a_claim_may_come_before_the_win() {
    let mut app = TestApp::with(Record::new(game(&RUSSIAN, "W:Wc1,e1,Kg3:BKh2", "")));
    app.send(BoardAction::Draw);
    app.send(GameAction::AskReferee);
    assert!(matches!(app.view().message[..], [Sentence::WorkingItOut]));
    hand_in(
        &mut app,
        JobKind::LoadingTables,
        Rules::new(&RUSSIAN),
        tables_of(&RUSSIAN),
        None,
    );
    assert!(matches!(
        app.view().message[..],
        [
            Sentence::CanWin {
                side: Color::White,
                ..
            },
            Sentence::ClaimMayComeFirst
        ]
    ));
}

#[test]
fn five_kings_are_solved_only_after_the_cost_is_told() {
    let mut app = TestApp::slovak("W:WKa1,Kc1,Ke1,Kg1:BKb8", "");
    app.send(BoardAction::Draw);
    app.send(GameAction::AskReferee);
    app.requests.clear();
    let job = app.jobs[0].downcast_mut::<LoadTables>().unwrap();
    assert_eq!(job.built, Stage::FourPieces);
    hand_in(
        &mut app,
        JobKind::LoadingTables,
        Rules::default(),
        tables_of(&SLOVAK),
        None,
    );
    let Request::Ask(Question::BuildTables(rules, stage)) = app.take_request() else {
        panic!("the cost was not told")
    };
    assert!(app.jobs.is_empty() && matches!(app.view().message[..], [Sentence::ResultUnknown]));
    app.send(Msg::BuildTables(rules, stage));
    hand_in(&mut app, JobKind::BuildingTables, rules, tables(), None);
    assert!(
        matches!(
            app.view().message[..],
            [Sentence::CanWin {
                side: Color::White,
                moves: 4
            }]
        ),
        "{:?}",
        app.view().message
    );
}

#[test]
fn a_build_outlives_its_game_and_a_failure_to_keep_it_is_shown() {
    let mut app = TestApp::new();
    app.send(Action::SolveEndings);
    let Request::Ask(Question::BuildTables(rules, stage)) = app.take_request() else {
        panic!("the cost was not told")
    };
    app.send(Msg::BuildTables(rules, stage));
    app.send(Msg::NewGame(Box::new(Record::new(game(
        &ENGLISH, "start", "",
    )))));
    assert!(!app.jobs[0].is_cancelled());
    hand_in(
        &mut app,
        JobKind::BuildingTables,
        rules,
        tables(),
        Some(io::ErrorKind::StorageFull.into()),
    );
    assert!(matches!(app.notice(), Some(Notice::TablesNotKept(_))));
}
