//! Choosing the encoding of a file, and converting a collection.

use std::{fs, path::PathBuf};

use dama::play::{
    CollectionAction, CollectionMsg, CommonAction, Edit, Msg, Notice, Query, Question, Request,
    StorageAction,
};
use encoding_rs::{WINDOWS_1250, WINDOWS_1252};

use super::test_app::TestApp;

const GAME: &str = "[White \"François Lefèvre\"] [GameType \"20\"] 1. 32-28 2-0\n";

fn open_in_windows_1252(app: &mut TestApp, games: usize) -> PathBuf {
    let path = app.path("a.pdn");
    fs::write(&path, WINDOWS_1252.encode(&GAME.repeat(games)).0).unwrap();
    app.send(Msg::Open(path.clone()));
    path
}

fn name_black(app: &mut TestApp, name: &str) {
    app.send(CommonAction::EditDetails);
    let Some(Request::EditDetails { details, .. }) = app.requests.pop() else {
        panic!("no dialog")
    };
    let mut edited = details.content.clone();
    edited.names.black = name.into();
    app.send(details.with(Edit::Details(edited)));
}

#[test]
fn a_guessed_encoding_is_named_and_another_can_be_chosen() {
    let mut app = TestApp::new();
    open_in_windows_1252(&mut app, 1);
    assert!(matches!(app.notice(), Some(Notice::NotUnicode(named)) if named == WINDOWS_1252));
    assert!(
        app.view()
            .actions
            .get(StorageAction::ChooseEncoding)
            .is_on_card
    );
    app.send(StorageAction::ChooseEncoding);
    let Request::Ask(Question::WhichEncoding(path, _)) = app.take_request() else {
        panic!("no question")
    };
    app.send(Msg::OpenAs(path, WINDOWS_1250));
    assert_eq!(
        (&*app.record().names.white, app.view().title.encoding),
        ("François Lefčvre", Some(WINDOWS_1250))
    );
    app.send(StorageAction::Save);
    assert!(
        app.view().title.encoding.is_none() && !app.view().is_on(StorageAction::ChooseEncoding)
    );
    assert_eq!(app.read("a.pdn").names.white, "François Lefčvre");
}

#[test]
fn a_chosen_encoding_outlasts_a_restart_and_is_the_one_that_save_writes() {
    let mut app = TestApp::new();
    let path = open_in_windows_1252(&mut app, 2);
    app.take_request();
    app.send(Msg::OpenAs(path.clone(), WINDOWS_1250));
    app.choose_game(Query::default(), 0);
    name_black(&mut app, "Kráľ");
    app.restart();
    app.send(StorageAction::Save);
    assert!(matches!(app.notice(), Some(Notice::Filed(_, 1))));
    let bytes = fs::read(path).unwrap();
    assert!(
        WINDOWS_1250
            .decode(&bytes)
            .0
            .contains("[White \"François Lefčvre\"]\n[Black \"Kráľ\"]")
    );
    app.send(CollectionAction::NextGame);
    assert_eq!(
        (&*app.record().names.white, app.view().title.number),
        ("François Lefčvre", Some(2))
    );
}

#[test]
fn letters_that_a_collection_cannot_hold_lead_to_an_offer_to_convert_it() {
    let mut app = TestApp::new();
    let path = open_in_windows_1252(&mut app, 2);
    let original = fs::read(&path).unwrap();
    app.choose_game(Query::default(), 0);
    name_black(&mut app, "Иванов");
    app.send(StorageAction::Save);
    let Request::Ask(Question::ConvertToUtf8(order, _)) = app.take_request() else {
        panic!("no offer")
    };
    assert_eq!(fs::read(&path).unwrap(), original);
    app.send(CollectionMsg::Write(order));
    let text = fs::read_to_string(path).unwrap();
    assert!(
        text.contains("[Black \"Иванов\"]") && text.ends_with(GAME),
        "{text}"
    );
    assert!(!app.view().title.is_modified && app.view().title.encoding.is_none());
    app.send(CollectionAction::NextGame);
    assert_eq!(
        (&*app.record().names.white, app.view().title.number),
        ("François Lefèvre", Some(2))
    );
}
