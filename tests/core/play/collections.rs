//! A file of several games.

use std::{fs, sync::Arc};

use dama::{
    formats::pdn::Tally,
    game::{GameResult, NodeId},
    play::{
        Action, AnalysisAction, BoardAction, Bookmark, CollectionAction, CollectionView,
        CommonAction, Export, JobKind, ListedGame, Listing, Marks, Msg, NavigationAction, Notice,
        Order, Query, Question, Remark, Request, ReviewAction, StorageAction,
    },
    rules::{CZECH, Color},
};

use super::test_app::TestApp;
use crate::support::{collection, lines};

fn shown_list(app: &mut TestApp) -> (Arc<Listing>, Bookmark) {
    let Request::ShowGames(bookmark) = app.take_request() else {
        panic!()
    };
    (app.view().collection.unwrap().listing, bookmark)
}

#[test]
fn the_list_names_the_starter_first_as_the_result_does() {
    for tag in ["", "[GameType \"21\"]"] {
        let mut app = TestApp::new();
        let game = format!("{tag}[White \"loser\"][Black \"winner\"] 1. 11-15 23-19 1-0\n");
        app.open("a.pdn", &game.repeat(2));
        let (listing, _) = shown_list(&mut app);
        assert_eq!(
            listing.summary(1, &Marks::default()).players,
            ["winner", "loser"]
        );
    }
}

#[test]
fn the_list_spells_a_plain_result_as_the_board_does() {
    let mut app = TestApp::new();
    let results = ["1-0", "1/2-1/2", "6-4", "*"];
    let games = results.map(|result| format!("[Result \"{result}\"] 1. 32-28 {result}\n"));
    app.open("a.pdn", &games.concat());
    let (listing, _) = shown_list(&mut app);
    let listed = [0, 1, 2, 3].map(|index| {
        listing
            .summary(index, &Marks::default())
            .written_result
            .clone()
    });
    assert_eq!(listed, ["2-0", "1-1", "6-4", ""]);
}

#[test]
fn the_rules_are_asked_once_for_a_file_and_the_list_stays_where_it_was() {
    let mut app = TestApp::new();
    let path = app.open("a.pdn", "1. c3-d4 *\n1. g3-h4 *\n");
    let query = || Query {
        order: Order::Event,
        ..Query::default()
    };
    let choose = |app: &mut TestApp, index| {
        let (listing, left_at) = shown_list(app);
        let bookmark = Bookmark {
            query: query(),
            game: Some(index),
        };
        app.send(Msg::LeaveListing {
            listing,
            bookmark,
            opens_game: true,
        });
        left_at
    };
    choose(&mut app, 0);
    let Request::Ask(Question::WhichRules(ListedGame { listing, index, .. }, _)) =
        app.take_request()
    else {
        panic!()
    };
    app.send(Msg::OpenListed(ListedGame {
        listing,
        index,
        set: Some(&CZECH),
    }));
    app.send(CollectionAction::GameList);
    assert_eq!(
        choose(&mut app, 1),
        Bookmark {
            query: query(),
            game: Some(0)
        }
    );
    assert_eq!((app.game().rules().set, app.requests.len()), (&CZECH, 0));

    app.send(Msg::Open(path));
    assert_eq!(choose(&mut app, 1), Bookmark::default());
    assert!(matches!(app.take_request(), Request::Ask(_)));
}

#[test]
fn the_player_is_told_of_a_move_that_was_not_played() {
    let mut app = TestApp::new();
    app.open("a.pdn", "1. 33-28 l8-23");
    assert!(matches!(app.notice(), Some(Notice::Warning(_))));
}

#[test]
fn the_clocks_of_an_opened_game_wait_for_a_move() {
    let mut app = TestApp::new();
    app.open(
        "a.pdn",
        "[DamaRules \"slovak\"][TimeControl \"60\"] 1. b2-c3 {[%clk 0:00:50]}",
    );
    app.wait(100);
    app.play("g7 f6");
    app.wait(10);
    let left = app
        .view()
        .players
        .map(|card| card.time_left.unwrap().as_secs());
    assert_eq!(left, [40, 60].into());
}

const CLUB: &str = r#"[White "Novák"][Black "Łącki"][Event "Žilina Open"][Date "1996.05.01"][GameType "20"]
1. 32-28 19-23 2. 28x19 14x23 3. 37-32 2-0

[White "Abel"][Black "NOVAK"][Event "Club"][Date "2004.??.??"][GameType "20"]
1. 33-29 17-21 2. 32-28 21-26 1-1

[White "Čech"][Black "Abel"][Event "Zilina Cup"][Date "1991.01.02"][GameType "20"]
1. 32-28 17-21 2. 33-29 11-17 0-2

[Event "Problem"][GameType "20"][FEN "W:W28,33,38:B17,19"]
{White wins.} 1. 28-22 {The key.} 17x39 2. 38-33 2-0
"#;

fn in_the_club(game: usize) -> TestApp {
    let mut app = TestApp::new();
    app.open("club.pdn", CLUB);
    app.choose_game(Query::default(), game);
    app
}

#[test]
fn the_list_is_filtered_and_sorted_whatever_the_case_and_accents() {
    let mut app = TestApp::new();
    app.open("club.pdn", CLUB);
    let (listing, _) = shown_list(&mut app);
    let listed = |change: fn(&mut Query)| {
        let mut query = Query::default();
        change(&mut query);
        listing.matching(&query, &Marks::default())
    };
    assert_eq!(listed(|query| query.player = "novák".into()), [0, 1]);
    assert_eq!(listed(|query| query.player = "lacki".into()), [0]);
    assert_eq!(listed(|query| query.player = "club".into()), [0; 0]);
    assert_eq!(listed(|query| query.event = "ZILINA".into()), [0, 2]);
    assert_eq!(listed(|query| query.years = "2004".into()), [1]);
    assert_eq!(listed(|query| query.years = "199".into()), [0, 2]);
    assert_eq!(listed(|query| query.years = "1995-".into()), [0, 1]);
    assert_eq!(listed(|query| query.years = "soon".into()), [0; 0]);
    assert_eq!(
        listed(|query| query.result = Some(GameResult::Won(Color::White))),
        [0, 3]
    );
    assert_eq!(listed(|query| query.result = Some(GameResult::Drawn)), [1]);
    assert_eq!(listed(|query| query.words = "abel 0-2".into()), [2]);
    assert_eq!(
        listed(|query| query.order = Order::FirstPlayer),
        [1, 2, 0, 3]
    );
    assert_eq!(
        listed(|query| query.order = Order::SecondPlayer),
        [2, 0, 1, 3]
    );
    assert_eq!(listed(|query| query.order = Order::Event), [1, 3, 2, 0]);
    assert_eq!(listed(|query| query.order = Order::Newest), [1, 0, 2, 3]);
    assert_eq!(listed(|query| query.order = Order::Oldest), [2, 0, 1, 3]);
    assert_eq!(listed(|query| query.order = Order::Result), [0, 3, 1, 2]);
}

#[test]
fn games_open_at_their_start_and_follow_each_other_as_listed() {
    let mut app = TestApp::new();
    app.open("club.pdn", CLUB);
    let query = Query {
        event: "zilina".into(),
        order: Order::Oldest,
        ..Query::default()
    };
    app.choose_game(query, 2);
    assert_eq!(app.view().shown_node, NodeId::ROOT);
    assert_eq!(
        app.view().check(CollectionAction::PreviousGame),
        Err(Remark::NoOtherGame)
    );
    app.send(CollectionAction::NextGame);
    assert_eq!(app.record().names.white, "Novák");
    assert!(!app.view().is_on(CollectionAction::NextGame));
    app.send(CollectionAction::PreviousGame);
    assert_eq!(app.view().title.number, Some(3));
}

#[test]
fn a_problem_keeps_its_solution_until_asked_even_after_a_restart() {
    let mut app = in_the_club(3);
    let notes = |app: &TestApp| {
        let rows = app.view().rows;
        (0..rows.count())
            .map(|row| rows.get(row).unwrap().notes.len())
            .collect::<Vec<_>>()
    };
    for _ in 0..2 {
        assert_eq!(notes(&app), [1]);
        for action in [
            Action::from(NavigationAction::NextPosition),
            NavigationAction::PresentPosition.into(),
            AnalysisAction::LiveAnalysis.into(),
            ReviewAction::Review.into(),
            AnalysisAction::Analyse.into(),
        ] {
            assert_eq!(app.view().check(action), Err(Remark::SolutionIsHidden));
        }
        assert_eq!(app.view().study.unwrap().collection, None);
        app.restart();
    }
    app.type_moves("38-32");
    assert!(!app.view().title.is_modified);
    app.send(NavigationAction::PreviousPosition);
    app.type_moves("28-22");
    assert_eq!(notes(&app), [1, 0]);
    app.send(AnalysisAction::ShowSolution);
    assert_eq!(notes(&app), [1, 1, 0, 0, 0]);
}

#[test]
fn a_problem_keeps_its_solution_after_a_set_up_and_after_playing_from_it() {
    let mut app = in_the_club(3);
    app.send(CommonAction::SetUp);
    app.send(BoardAction::TakeBack);
    assert!(app.view().is_on(AnalysisAction::ShowSolution));
    app.send(CommonAction::PlayFromHere);
    let Request::Ask(Question::PlayFromHere(game)) = app.take_request() else {
        panic!()
    };
    app.send(Msg::PlayFromHere(game, None));
    app.send(StorageAction::BackToStudy);
    assert!(app.view().is_on(AnalysisAction::ShowSolution));
    assert_eq!(app.view().shown_node, NodeId::ROOT);
}

#[test]
fn a_position_is_found_in_any_order_of_moves_with_what_was_played_there() {
    let mut app = in_the_club(0);
    let offered = |app: &TestApp| {
        let offered = app.view().study.unwrap().collection.unwrap();
        let tallies: Vec<_> = offered.moves.iter().map(|played| played.merit).collect();
        (offered.games.unwrap(), tallies)
    };
    let tally = |games, wins: [usize; 2], draws| Tally {
        games,
        wins: wins.into(),
        draws,
    };
    assert_eq!(
        offered(&app),
        (3, vec![tally(2, [1, 1], 0), tally(1, [0, 0], 1)])
    );
    app.type_moves("32-28 17-21 33-29");
    assert_eq!(offered(&app).0, 2);

    app.send(CollectionAction::FindPosition);
    let Some(Request::ShowGames(bookmark)) = app.requests.last() else {
        panic!()
    };
    let CollectionView { listing, marks, .. } = app.view().collection.unwrap();
    assert_eq!(listing.matching(&bookmark.query, &marks), [1, 2]);
    let query = bookmark.query.clone();
    app.choose_game(query, 1);
    assert_eq!(app.view().shown_node, app.game().id_after(3));
    assert!(app.view().collection.unwrap().marks.is_edited(0));
}

#[test]
fn a_changed_game_is_saved_into_its_place_also_after_a_restart() {
    let mut app = in_the_club(1);
    let path = app.path("club.pdn");
    app.send(StorageAction::Save);
    assert_eq!(fs::read_to_string(&path).unwrap(), CLUB);

    app.type_moves("31-27");
    app.held.push(JobKind::SavingCollection);
    app.send(StorageAction::Save);
    app.type_moves("19-23");
    app.send(StorageAction::Save);
    app.send(CollectionAction::NextGame);
    app.held.pop();
    app.send(Msg::Wake);
    assert_eq!(
        (app.view().title.number, app.notice().is_none()),
        (Some(3), true)
    );
    app.send(CollectionAction::PreviousGame);
    assert_eq!(lines(&app.game())[1], "31-27 19-23");

    app.restart();
    assert!(app.view().is_on(CollectionAction::NextGame));
    app.type_moves("34-30");
    fs::write(
        &path,
        format!(
            "[Event \"New\"] 1. 31-26 *\n\n{}",
            fs::read_to_string(&path).unwrap()
        ),
    )
    .unwrap();
    app.send(StorageAction::Save);
    assert!(matches!(app.notice(), Some(Notice::Filed(_, 3))));
    assert!(!app.view().title.is_modified);
    let games = collection(fs::read(&path).unwrap());
    assert_eq!(
        (games.count(), games.read(2, None).record),
        (5, app.record())
    );
}

#[test]
fn a_game_that_is_added_to_a_collection_is_saved_there_from_then_on() {
    let mut app = TestApp::slovak("start", "b2-c3");
    let path = app.path("club.pdn");
    fs::write(&path, CLUB).unwrap();
    app.send(Msg::SaveTo(Export::Collection, path.clone()));
    app.play("g7 f6");
    app.send(StorageAction::Save);
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.starts_with(CLUB));
    let games = collection(text);
    assert_eq!(
        (games.count(), games.read(4, None).record.game),
        (5, app.game())
    );
    app.send(CollectionAction::PreviousGame);
    assert_eq!(app.record().event(), Some("Problem"));
}

#[test]
fn a_large_file_lists_its_first_games_at_once_and_opens_one_when_it_is_whole() {
    let mut app = TestApp::new();
    app.held.push(JobKind::ReadingCollection);
    app.open(
        "large.pdn",
        &format!("[White \"{}\"] 1. 32-28 *\n", "x".repeat(1000)).repeat(1500),
    );
    let CollectionView {
        listing: first,
        progress,
        ..
    } = app.view().collection.unwrap();
    assert!(progress.is_some() && (100..1500).contains(&first.games.count()));
    app.choose_game(Query::default(), 7);
    assert_eq!(app.view().title.number, None);
    app.held.pop();
    app.send(Msg::Wake);
    assert_eq!(app.view().title.number, Some(8));
    assert_eq!(app.view().collection.unwrap().listing.games.count(), 1500);
}

#[test]
fn the_filter_has_a_colour_and_the_moves_beside_the_board_follow_it() {
    let mut app = TestApp::new();
    app.open("club.pdn", CLUB);
    let as_color = |color| Query {
        player: "abel".into(),
        color,
        ..Query::default()
    };
    for (color, games, first_moves) in [
        (None, 2, 2),
        (Some(Color::Black), 1, 1),
        (Some(Color::White), 1, 1),
    ] {
        app.choose_game(as_color(color), 0);
        let offered = app.view().study.unwrap().collection.unwrap();
        assert_eq!(
            (offered.games, offered.moves.len(), offered.is_filtered),
            (Some(games), first_moves, true)
        );
        app.send(CollectionAction::GameList);
    }
    app.take_request();
    app.send(NavigationAction::NextPosition);
    app.send(CollectionAction::FindPosition);
    assert!(matches!(
        app.notice(),
        Some(Notice::NotInCollection { is_filtered: true })
    ));

    // Black starts in English draughts, and is listed first.
    app.open(
        "english.pdn",
        &[
            "[White \"Abel\"] 1. 11-15 1-0\n",
            "[Black \"Abel\"] 1. 9-13 1-0\n",
        ]
        .concat(),
    );
    let (listing, _) = shown_list(&mut app);
    assert_eq!(
        listing.matching(&as_color(Some(Color::Black)), &Marks::default()),
        [1]
    );
}

#[test]
fn a_sites_date_and_time_order_the_games() {
    let mut app = TestApp::new();
    let tags = [
        "[UTCDate \"2024.03.02\"] [UTCTime \"10:00:00\"]",
        "[Date \"????.??.??\"] [UTCDate \"2024.03.02\"] [UTCTime \"9:59:00\"]",
        "[UTCDate \"2024.03.02\"] [UTCTime \"21:00:00\"]",
        "[Date \"2024.03.01\"] [UTCDate \"2024.03.03\"] [UTCTime \"23:00:00\"]",
    ];
    app.open(
        "site.pdn",
        &tags.map(|tags| format!("{tags} 1. 32-28 *\n")).concat(),
    );
    let (listing, _) = shown_list(&mut app);
    let ordered = |order| {
        let query = Query {
            order,
            years: "2024".into(),
            ..Query::default()
        };
        listing.matching(&query, &Marks::default())
    };
    assert_eq!(ordered(Order::Oldest), [3, 1, 0, 2]);
    assert_eq!(ordered(Order::Newest), [2, 0, 1, 3]);
}
