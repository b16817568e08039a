//! Names, the score, handicaps, and help for one player.

use std::fs;

use dama::{
    formats::{kpr, pdn},
    game::{Clock, Game, GameResult, Handicap, Partner, Record},
    play::{
        Action, AnalysisAction, BoardAction, CommonAction, Edit, Export, GameAction, Helps, Input,
        ListedGame, Mark, Msg, NavigationAction, Notice, Options, Question, Remark, Request,
        Sentence, StorageAction,
    },
    rules::{Color, RULE_SETS, Rules, SLOVAK, Victory},
};

use super::test_app::{OPTIONS, TestApp};
use crate::support::{fen_of, game, good, square};

fn between(white: &str, black: &str, game: Game) -> Record {
    Record {
        names: [white, black].map(String::from).into(),
        ..Record::new(game)
    }
}

fn anna_and_ben() -> TestApp {
    TestApp::with(between("Anna", "Ben", game(&SLOVAK, "start", "")))
}

fn resign(app: &mut TestApp, loser: Color) {
    app.send(GameAction::Resign);
    app.requests.clear();
    app.send(Input::Resign(loser));
}

/// White's wins, Black's, and the draws.
fn score(app: &TestApp) -> Option<[usize; 3]> {
    app.view()
        .score
        .map(|score| [score.wins.white, score.wins.black, score.draws])
}

#[test]
fn the_score_follows_the_names_through_a_change_of_colours_and_a_restart() {
    let mut app = anna_and_ben();
    assert_eq!(score(&app), None);
    resign(&mut app, Color::Black);
    app.send(StorageAction::PlayAgain);
    assert_eq!(
        (app.record().names.white, score(&app)),
        ("Ben".into(), Some([0, 1, 0]))
    );
    resign(&mut app, Color::White);
    app.restart();
    app.send(Msg::NewGame(Box::new(between(
        " anna",
        "BEN",
        game(&SLOVAK, "W:WKa1:BKb8", ""),
    ))));
    app.send(BoardAction::Draw);
    app.send(GameAction::AcceptDraw);
    assert_eq!(score(&app), Some([2, 0, 1]));
    assert_eq!(app.view().known_names, ["anna", "BEN"]);
}

#[test]
fn a_game_counts_once_whatever_is_undone_or_reopened() {
    let mut app = anna_and_ben();
    app.play("b2 c3");
    for name in ["a.kpr", "a.pdn"] {
        app.send(Msg::SaveTo(Export::Game, app.path(name)));
    }
    resign(&mut app, Color::Black);
    for action in [BoardAction::Undo, BoardAction::Redo, BoardAction::Undo] {
        app.send(action);
    }
    resign(&mut app, Color::White);
    assert_eq!(score(&app), Some([0, 1, 0]));
    for name in ["a.kpr", "a.pdn"] {
        app.restart();
        app.send(Msg::Open(app.path(name)));
        resign(&mut app, Color::Black);
        assert_eq!(score(&app), Some([1, 0, 0]));
    }
    let without_id = kpr::write(&between("Anna", "Ben", game(&SLOVAK, "start", "d2-e3")));
    for _ in 0..2 {
        app.open("old.kpr", &without_id);
        resign(&mut app, Color::Black);
    }
    app.open(
        "finished.kpr",
        &kpr::write(&between("Anna", "Ben", game(&SLOVAK, "start", "resign"))),
    );
    assert_eq!(score(&app), Some([2, 0, 0]));
}

#[test]
fn each_level_has_its_own_score_and_it_can_be_reset() {
    let mut app = TestApp::new();
    resign(&mut app, Color::White);
    assert_eq!(score(&app), None);
    let against = |level| {
        Msg::NewGame(Box::new(Record {
            partner: Some(Partner {
                side: Color::Black,
                level,
            }),
            ..between("Anna", "", game(&SLOVAK, "start", ""))
        }))
    };
    for level in [1, 2, 1] {
        app.send(against(level));
        resign(&mut app, Color::White);
    }
    assert_eq!(score(&app), Some([0, 2, 0]));
    app.send(Action::ResetScore);
    let Request::Ask(Question::ResetScore(change, _)) = app.take_request() else {
        panic!()
    };
    app.send(Msg::ChangeScore(change));
    app.restart();
    assert_eq!(score(&app), None);
    app.send(against(2));
    assert_eq!(score(&app), Some([0, 1, 0]));
}

#[test]
fn a_score_file_that_cannot_be_used_is_never_lost() {
    let mut app = anna_and_ben();
    let file = app.path("store/people.json");
    fs::remove_file(&file).unwrap();
    fs::create_dir(&file).unwrap();
    resign(&mut app, Color::Black);
    assert!(matches!(app.notice(), Some(Notice::ScoreNotKept(_))));
    fs::remove_dir(&file).unwrap();
    fs::write(&file, "{\"scores\": [").unwrap();
    app.send(Msg::Quit);
    app.restart();
    assert_eq!(score(&app), Some([1, 0, 0]));
    assert_eq!(
        fs::read_to_string(app.path("store/people-1.json")).unwrap(),
        "{\"scores\": ["
    );
}

#[test]
fn the_players_hear_of_scores_that_are_damaged_or_newer() {
    for (text, kept_as) in [
        ("[", "store/people-1.json"),
        (r#"{"version": 2}"#, "store/people.json"),
    ] {
        let mut app = anna_and_ben();
        fs::write(app.path("store/people.json"), text).unwrap();
        resign(&mut app, Color::Black);
        match app.notice() {
            Some(Notice::ScoresSetAside(path)) => assert_eq!(path, app.path(kept_as)),
            Some(Notice::ScoreNotKept(cause)) => assert!(cause.to_string().contains("newer Dáma")),
            other => panic!("{other:?}"),
        }
        assert_eq!(fs::read_to_string(app.path(kept_as)).unwrap(), text);
    }
}

#[test]
fn a_result_that_is_entered_stops_the_clock_and_counts() {
    let mut app = TestApp::with(Record {
        clock: Some(Clock::new(1, 0)),
        ..between("Anna", "Ben", game(&SLOVAK, "start", ""))
    });
    app.play("b2 c3");
    for (result, counted) in [
        (GameResult::Drawn, [0, 0, 1]),
        (GameResult::Won(Color::Black), [0, 1, 0]),
    ] {
        app.send(CommonAction::EditDetails);
        let Request::EditDetails { details, .. } = app.take_request() else {
            panic!()
        };
        let edited = pdn::Details {
            result: Some(result),
            ..details.content.clone()
        };
        app.send(details.with(Edit::Details(edited)));
        app.wait(70);
        assert_eq!((app.game().events(), score(&app)), (1, Some(counted)));
    }
    app.send(BoardAction::Undo);
    assert_eq!(score(&app), Some([0, 0, 1]));
}

#[test]
fn each_adjourned_game_of_a_collection_counts_once() {
    let mut app = TestApp::new();
    let adjourned = |moves| pdn::write(&between("Anna", "Ben", game(&SLOVAK, "start", moves)));
    app.open("club.pdn", &(adjourned("b2-c3") + &adjourned("d2-e3")));
    let listing = app.view().collection.unwrap().listing;
    let Request::ShowGames(_) = app.take_request() else {
        panic!()
    };
    for index in [0, 1, 0] {
        app.send(Msg::OpenListed(ListedGame {
            listing: listing.clone(),
            index,
            set: None,
        }));
        app.send(NavigationAction::PresentPosition);
        app.send(AnalysisAction::Analyse);
        resign(&mut app, Color::Black);
    }
    assert_eq!(score(&app), Some([2, 0, 0]));
}

#[test]
fn a_stored_score_of_version_1_is_read() {
    let mut app = anna_and_ben();
    fs::write(
        app.path("store/people.json"),
        include_str!("../../data/people-1.json"),
    )
    .unwrap();
    app.restart();
    assert_eq!(
        (score(&app), app.view().known_names),
        (Some([1, 2, 1]), vec!["Ben".into(), "Anna".into()])
    );
}

#[test]
fn play_again_takes_the_handicap_the_time_and_the_help_to_the_other_colour() {
    let rules = Rules::default();
    let start = Handicap {
        side: Color::White,
        men: 2,
    }
    .start(&rules);
    let record = Record {
        clock: Some(Clock::uneven([3, 10].into(), 5)),
        helped: Some(Color::Black),
        ..between("Gran", "Ben", Game::from_position(rules, start))
    };
    assert_eq!(kpr::read(&kpr::write(&record)).unwrap(), record);
    assert_eq!(good(&pdn::write(&record)).clock, record.clock);
    let mut app = TestApp::with(record);
    app.send(StorageAction::PlayAgain);
    app.restart();
    let next = app.record();
    assert_eq!(
        fen_of(&next.game),
        "W:Wa1,c1,e1,g1,b2,d2,f2,h2:Ba7,c7,e7,g7,d8,f8"
    );
    assert_eq!(
        (&next.names.black[..], next.clock, next.helped),
        (
            "Gran",
            Some(Clock::uneven([10, 3].into(), 5)),
            Some(Color::White)
        )
    );
}

#[test]
fn play_again_keeps_a_set_up_start_and_lets_the_computer_change_sides() {
    let partner = Some(Partner {
        side: Color::Black,
        level: 1,
    });
    let mut app = TestApp::with(Record {
        partner,
        ..Record::new(game(&SLOVAK, "W:Wc3:Bh8", "resign"))
    });
    app.send(StorageAction::PlayAgain);
    assert_eq!(
        (fen_of(&app.game()), app.view().near),
        ("W:Wc3:Bh8".into(), Color::Black)
    );
    app.wait(1);
    assert_eq!(app.game().turns(), 1);
}

#[test]
fn every_rule_set_can_be_played_with_a_handicap() {
    for (rules, side) in RULE_SETS
        .map(Rules::new)
        .into_iter()
        .flat_map(|rules| Color::BOTH.map(|side| (rules, side)))
    {
        let handicap = Handicap { side, men: 3 };
        let start = handicap.start(&rules);
        assert_eq!(start.side(side).len() + 3, start.side(side.other()).len());
        assert_eq!(Handicap::of(&rules, &start), Some(handicap));
    }
}

#[test]
fn a_child_can_have_every_help_while_the_adult_has_none() {
    let mut app = TestApp::with(Record {
        helped: Some(Color::Black),
        ..Record::new(game(&SLOVAK, "W:Wc3,g3:Bd4,h8", ""))
    });
    let helps = Helps {
        show_targets: true,
        warn_of_capture: true,
        ..OPTIONS.helps
    };
    app.send(Msg::Options(Options { helps, ..OPTIONS }));
    assert_eq!(app.view().check(BoardAction::Hint), Err(Remark::HelpIsOff));
    app.click("g3");
    assert_eq!(app.marked(Mark::Target), []);
    app.play("h4");
    assert_eq!(
        (app.game().turns(), app.view().is_on(BoardAction::Undo)),
        (1, false)
    );

    assert!(app.view().is_on(BoardAction::Hint));
    app.click("h8");
    assert_eq!(app.marked(Mark::Target), [square("g7")]);
    app.play("g7");
    assert_eq!(
        (app.game().turns(), app.remark()),
        (1, Remark::CaptureMissed)
    );
    assert_eq!(app.marked(Mark::MustCapture), [square("d4")]);
    app.send(BoardAction::TakeBack);
    app.play("h8 g7");
    assert_eq!(app.remark(), Remark::CaptureMissed);
    app.send(BoardAction::FinishMove);
    app.play("c3 e5");
    app.send(BoardAction::Undo);
    assert_eq!(app.game().turns(), 1);
}

#[test]
fn a_capture_that_stops_short_is_warned_of_too() {
    let mut app = TestApp::slovak("W:Wc3:Bd4,f6,b8", "");
    let helps = Helps {
        warn_of_capture: true,
        ..OPTIONS.helps
    };
    app.send(Msg::Options(Options { helps, ..OPTIONS }));
    app.play("c3 e5");
    assert_eq!(app.remark(), Remark::CaptureMissed);
    app.play("g7");
    assert_eq!(fen_of(&app.game()), "B:Wg7:Bb8");
}

#[test]
fn each_player_is_told_an_unusual_way_to_win_before_the_first_move() {
    for set in RULE_SETS {
        let mut played = Game::new(Rules::new(set));
        for is_first_move in [true, true, false] {
            let message = TestApp::with(Record::new(played.clone())).view().message;
            let is_told = matches!(message[..], [.., Sentence::HowToWin(v)] if v == set.victory);
            let is_unusual = set.victory != Victory::LastPiece;
            assert_eq!(is_told, is_first_move && is_unusual, "{}", set.name);
            played.act(&*set.write(&played.moves()[0])).unwrap();
        }
    }
}
