//! Every game that was played or changed here is kept once, until a person deletes it.

use std::{fs, path::Path};

use dama::{
    formats::kpr,
    game::{Clock, Game, GameResult, Partner, Record},
    play::{
        BoardAction, CollectionAction, CommonAction, Export, GameAction, Gesture, Input, JobKind,
        Msg, MyGamesMsg, Name, Query, Question, Request, SetUpAction, StorageAction,
    },
    rules::{Color, Rules, SLOVAK},
};

use super::test_app::TestApp;
use crate::support::{collection, comments, game, lines, my_games};

fn turns(app: &TestApp) -> Vec<usize> {
    let games = my_games(&app.store).into_iter();
    games.map(|game| game.record.game.turns()).collect()
}

fn new_game(app: &mut TestApp, white: &str) {
    let mut record = Record::dated_today(Game::new(Rules::default()));
    record.names = [white, "Ben"].map(String::from).into();
    app.send(Msg::NewGame(record.into()));
}

fn play_any_move(app: &mut TestApp) {
    for square in app.game().moves().remove(0).route {
        app.send(Gesture::Click(Some(square)));
    }
    app.send(BoardAction::FinishMove);
}

fn resign(app: &mut TestApp, loser: Color) {
    app.send(GameAction::Resign);
    app.take_request();
    app.send(Input::Resign(loser));
}

fn play_from_here(app: &mut TestApp, partner: Option<Partner>) {
    app.send(CommonAction::PlayFromHere);
    let Request::Ask(Question::PlayFromHere(game)) = app.take_request() else {
        panic!()
    };
    app.send(Msg::PlayFromHere(game, partner));
}

#[test]
fn every_game_is_kept_even_if_it_repeats_another() {
    let mut app = TestApp::new();
    for _ in 0..25 {
        app.play("b2 c3");
        app.send(StorageAction::PlayAgain);
    }
    assert_eq!(turns(&app), [1; 25]);
}

#[test]
fn a_game_has_one_entry_however_it_is_reopened() {
    let mut app = TestApp::new();
    app.play("b2 c3");
    for round in 0..9 {
        let path = app.path(["a.kpr", "a.pdn"][round % 2]);
        app.send(Msg::SaveTo(Export::Game, path.clone()));
        app.send(StorageAction::PlayAgain);
        if round % 3 == 0 {
            let name = app.my_games().games[0].name.clone();
            app.send(MyGamesMsg::Open(name));
        } else {
            app.send(Msg::Open(path));
        }
        if round % 4 == 0 {
            app.restart();
        }
        play_any_move(&mut app);
    }
    assert_eq!(turns(&app), [10]);
}

#[test]
fn a_file_that_is_changed_in_another_way_does_not_take_the_place_of_the_first_changes() {
    let mut app = TestApp::new();
    for words in ["first", "second"] {
        app.open("a.pdn", "1. 32-28 2-0");
        app.comment(words);
    }
    let kept = my_games(&app.store).into_iter();
    assert_eq!(
        kept.flat_map(|game| comments(&game.record.game))
            .collect::<Vec<_>>(),
        ["second", "first"]
    );
}

#[test]
fn looking_at_a_game_makes_no_entry() {
    let mut app = TestApp::new();
    app.open(
        "a.kpr",
        &kpr::write(&Record::new(game(&SLOVAK, "W:Wc3,g3:Bd4,h8", "g3-h4"))),
    );
    // With the huff that is pending, this game begins with a move.
    play_from_here(&mut app, None);
    assert_eq!(app.game().turns(), 1);
    app.restart();
    app.open("b.pdn", "1. 32-28 19-23 2-0");
    app.send(BoardAction::Undo);
    app.send(Msg::Paste("[GameType \"20\"] 1. 32-28 *\n".repeat(3)));
    app.choose_game(Query::default(), 0);
    app.send(CollectionAction::NextGame);
    new_game(&mut app, "Anna");
    assert_eq!(turns(&app), [0; 0]);
}

#[test]
fn a_move_or_a_second_of_the_clock_just_before_another_game_is_kept_too() {
    let mut app = TestApp::with(Record {
        clock: Some(Clock::new(1, 0)),
        ..Record::new(Game::new(Rules::default()))
    });
    app.held.push(JobKind::KeepingGame);
    app.play("b2 c3");
    app.send(StorageAction::PlayAgain);
    app.play("g7 f6");
    app.release(JobKind::KeepingGame);
    assert_eq!((turns(&app), app.game().turns()), (vec![2], 0));
    app.play("b2 c3");
    app.wait(20);
    app.send(StorageAction::PlayAgain);
    assert_eq!(
        my_games(&app.store)[0]
            .record
            .clock
            .unwrap()
            .left
            .black
            .as_secs(),
        40
    );
}

#[test]
fn a_position_that_is_being_set_up_is_kept_and_then_becomes_its_game() {
    let mut app = TestApp::new();
    app.send(CommonAction::SetUp);
    app.click("d4");
    new_game(&mut app, "");
    let name = app.my_games().games[0].name.clone();
    app.send(MyGamesMsg::Open(name));
    app.send(SetUpAction::PlayPosition);
    let [kept] = my_games(&app.store).try_into().unwrap();
    assert_eq!(
        (
            kept.set_up,
            kept.record.game.position().side(Color::White).len()
        ),
        (None, 9)
    );
}

#[test]
fn unfinished_games_come_first_and_names_are_found_without_accents() {
    let mut app = TestApp::new();
    for (name, is_finished) in [
        ("Žofia", false),
        ("Anna", true),
        ("Cyril", false),
        ("Zoe", true),
    ] {
        new_game(&mut app, name);
        app.play("b2 c3");
        if is_finished {
            resign(&mut app, Color::Black);
        }
    }
    let list = app.my_games();
    let listed: Vec<_> = list
        .games
        .iter()
        .map(|game| (&*game.outline.names.white, game.outline.result))
        .collect();
    let won = Some(GameResult::Won(Color::White));
    assert_eq!(
        listed,
        [
            ("Cyril", None),
            ("Žofia", None),
            ("Zoe", won),
            ("Anna", won)
        ]
    );
    assert_eq!(
        list.games[0].outline.position,
        *game(&SLOVAK, "start", "b2-c3").position()
    );
    let shown = |name: &Name| match name {
        Name::Given(name) => name.clone(),
        _ => String::new(),
    };
    assert_eq!(list.matching("BEN zo", shown), [1, 2]);

    app.send(MyGamesMsg::Review(list.games[3].name.clone()));
    assert_eq!(
        (&*app.record().names.white, app.view().graph.is_some()),
        ("Anna", true)
    );
}

#[test]
fn games_are_exported_and_deleted_several_at_a_time_and_undo_brings_them_back() {
    let mut app = TestApp::new();
    for name in ["a", "b", "c"] {
        new_game(&mut app, name);
        app.play("b2 c3");
    }
    let before = my_games(&app.store);
    let names: Vec<_> = app
        .my_games()
        .games
        .iter()
        .map(|game| game.name.clone())
        .collect();
    app.send(MyGamesMsg::Export(names[1..].into(), app.path("out.pdn")));
    app.send(MyGamesMsg::AddToCollection(
        names[..2].into(),
        app.path("out.pdn"),
    ));
    let exported = collection(fs::read(app.path("out.pdn")).unwrap());
    let white = |index| exported.read(index, None).record.names.white;
    assert_eq!((0..exported.count()).map(white).collect::<String>(), "bacb");

    app.send(MyGamesMsg::Delete(names[..2].into()));
    app.send(MyGamesMsg::Delete(names[2..].into()));
    assert!(app.view().my_games.unwrap().games.is_empty());
    // The first was the game on the board, which does not come back by leaving it.
    new_game(&mut app, "d");
    assert!(my_games(&app.store).is_empty());
    for listed in [1, 3, 3] {
        app.send(MyGamesMsg::UndoDelete);
        assert_eq!(app.view().my_games.unwrap().games.len(), listed);
    }
    assert_eq!(my_games(&app.store), before);
}

#[test]
fn tries_from_a_studied_position_do_not_count_in_the_score() {
    let mut app = TestApp::new();
    app.open("a.pdn", "[DamaRules \"slovak\"] [FEN \"W:Wc3:Bd4\"] *");
    let partner = Partner {
        side: Color::Black,
        level: 1,
    };
    for _ in 0..3 {
        play_from_here(&mut app, Some(partner));
        app.restart();
        app.play("c3 e5");
        assert_eq!((app.game().is_over(), app.view().score), (true, None));
        app.send(BoardAction::Undo);
    }
    app.send(Msg::NewGame(Box::new(Record {
        partner: Some(partner),
        ..Record::new(game(&SLOVAK, "W:Wc3:Bd4", ""))
    })));
    app.play("c3 e5");
    assert_eq!(app.view().score.unwrap().wins.white, 1);
}

/// Written by the window of 2.0: a finished game, one with a position being set up, and four games
/// of a collection, of which all but the second have an unsaved comment.
#[test]
fn a_store_of_version_2_0_opens_whole() {
    let mut app = TestApp::new();
    let (old, club) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/store-2.0"),
        app.path("club.pdn"),
    );
    fs::copy(old.join("club.pdn"), &club).unwrap();
    fs::create_dir(app.path("store/recent")).unwrap();
    let recent = fs::read_dir(old.join("recent"))
        .unwrap()
        .map(|file| file.unwrap().path());
    let mut stored = Vec::new();
    for file in recent.chain(["autosave.kpr", "people.json"].map(|name| old.join(name))) {
        let text = fs::read_to_string(&file)
            .unwrap()
            .replace("/tmp/club.pdn", club.to_str().unwrap());
        stored.extend(kpr::read_snapshot(&text));
        fs::write(
            app.path("store").join(file.strip_prefix(&old).unwrap()),
            text,
        )
        .unwrap();
    }
    app.restart();
    let kept = my_games(&app.store);
    assert_eq!(
        (stored.len(), kept.len(), app.path("store/recent").exists()),
        (6, 6, false)
    );
    for old in stored {
        assert!(
            kept.iter()
                .any(|new| (&new.record, &new.origin, &new.set_up)
                    == (&old.record, &old.origin, &old.set_up))
        );
    }
    assert_eq!(app.view().known_names, ["Anna", "Ben"]);

    app.send(StorageAction::Save);
    let games = collection(fs::read(club).unwrap());
    let saved = (0..4).map(|index| comments(&games.read(index, None).record.game).concat());
    assert_eq!(
        saved.collect::<Vec<_>>(),
        ["Comment 1", "", "Comment 3", "Comment 4"]
    );
    assert_eq!(lines(&app.game()), ["32-28 19-23 28x19 14x23"]);
}
