//! Nothing is lost: not by Save, by a restart, by another program, or by a full disk.

use std::fs;

use dama::{
    formats::{SaveError, kpr, store::SetAside},
    game::{Note, Record},
    play::{
        Alert, BoardAction, Export, GameAction, Input, JobKind, Msg, Notice, Question, Request,
        StorageAction,
    },
    rules::{Color, SLOVAK},
};

use super::test_app::{TestApp, fill_the_disk};
use crate::support::{comments, game, lines, my_games};

const ANNOTATED: &str =
    "[DamaRules \"slovak\"] [Result \"2-0\"] 1. b2-c3 g7-f6 {solid} (1... a7-b6) 2-0";

#[test]
fn another_move_after_undo_keeps_the_old_line_as_a_variation() {
    let mut app = TestApp::new();
    app.open("a.pdn", ANNOTATED);
    app.send(BoardAction::Undo);
    app.play("e7 d6");
    app.send(StorageAction::Save);
    let saved = app.read("a.pdn").game;
    assert_eq!(lines(&saved), ["b2-c3 e7-d6", "b2-c3 g7-f6", "b2-c3 a7-b6"]);
    let old = &saved.tree()[saved.node_after(1).children()[1]];
    assert_eq!(old.notes, [Note::Comment("solid".into())]);
    assert_eq!(old.stated_result.as_deref(), Some("2-0"));
}

#[test]
fn a_live_game_stays_one_line_even_across_a_restart() {
    let mut app = TestApp::new();
    app.play("b2 c3");
    app.restart();
    app.send(BoardAction::Undo);
    app.play("d2 e3");
    assert_eq!(lines(&app.game()), ["d2-e3"]);
}

#[test]
fn redo_works_after_a_restart() {
    let mut app = TestApp::slovak("start", "b2-c3 g7-f6");
    let before = app.record();
    app.send(BoardAction::Undo);
    app.send(BoardAction::Undo);
    app.restart();
    assert_eq!(app.game().turns(), 0);
    app.send(BoardAction::Redo);
    app.send(BoardAction::Redo);
    assert_eq!(app.record(), before);
}

#[test]
fn undo_then_redo_keeps_the_stated_result() {
    let mut app = TestApp::new();
    app.open("a.pdn", "[Result \"2-0\"] 1. 32-28 19-23 2-0");
    let before = app.record();
    app.send(BoardAction::Undo);
    assert!(app.view().title.is_modified);
    app.send(BoardAction::Redo);
    assert!(!app.view().title.is_modified);
    app.send(StorageAction::Save);
    assert!(matches!(app.notice(), Some(Notice::Saved(_))));
    assert_eq!(app.read("a.pdn"), before);
    assert_eq!(before.game.stated_result(), Some("2-0"));
}

#[test]
fn save_asks_before_it_overwrites_another_programs_change() {
    let mut app = TestApp::new();
    let path = app.open("a.pdn", ANNOTATED);
    app.play("d2 e3");
    app.send(StorageAction::Save);
    app.restart();
    fs::write(&path, "1. 32-28 *").unwrap();
    app.send(StorageAction::Save);
    let Request::Ask(Question::Overwrite(order)) = app.take_request() else {
        panic!()
    };
    assert_eq!(fs::read_to_string(&path).unwrap(), "1. 32-28 *");
    app.send(Msg::Save(order));
    assert_eq!(app.read("a.pdn").game.turns(), 3);
}

#[test]
fn saving_twice_in_a_hurry_is_no_change_by_another_program() {
    let mut app = TestApp::new();
    app.open("a.pdn", ANNOTATED);
    app.held.push(JobKind::Saving);
    app.send(StorageAction::Save);
    app.play("d2 e3");
    app.send(StorageAction::Save);
    app.held.clear();
    app.send(Msg::Wake);
    assert_eq!((app.read("a.pdn").game.turns(), app.requests.len()), (3, 0));
}

#[test]
fn nothing_overwrites_a_collection_and_only_a_job_looks_at_the_file() {
    let mut app = TestApp::slovak("start", "b2-c3");
    let (path, games) = (app.path("club.pdn"), "1. 32-28 *\n1. 33-28 *\n");
    let writes = [
        Msg::SavePicture(b"<svg/>".into(), path.clone()),
        Msg::SaveTo(Export::Pdn, path.clone()),
        Msg::SaveTo(Export::Game, path.clone()),
    ];
    for write in writes {
        app.send_only(write);
        fs::write(&path, games).unwrap();
        app.send(Msg::Wake);
        assert!(matches!(
            app.take_request(),
            Request::Alert(Alert::Save {
                cause: SaveError::Collection,
                ..
            })
        ));
        assert_eq!(fs::read_to_string(&path).unwrap(), games);
        fs::remove_file(&path).unwrap();
    }
}

#[test]
fn a_failed_autosave_is_shown_and_tried_again() {
    let mut app = TestApp::new();
    let make_room = fill_the_disk(&app);
    app.play("b2 c3");
    app.wait(60);
    assert!(app.view().autosave_fault.is_some());
    make_room();
    app.wait(5);
    assert!(app.view().autosave_fault.is_none());
    app.restart();
    assert_eq!(app.game().turns(), 1);
}

#[test]
fn a_failure_at_quitting_is_shown_and_the_window_stays() {
    let mut app = TestApp::slovak("start", "b2-c3");
    let make_room = fill_the_disk(&app);
    app.send(Msg::Quit);
    assert!(matches!(
        app.take_request(),
        Request::Ask(Question::QuitUnstored(_))
    ));
    make_room();
    app.send(Msg::Quit);
    assert!(matches!(app.take_request(), Request::Close));
    assert_eq!(app.read("store/autosave.kpr").game.turns(), 1);
}

#[test]
fn an_autosave_of_a_newer_version_is_called_newer_and_kept() {
    let mut app = TestApp::new();
    let newer = r#"{"format": "dama-game", "version": 99}"#;
    fs::write(app.path("store/autosave.kpr"), newer).unwrap();
    app.restart();
    let Some(Notice::SetAside {
        why: SetAside::Newer,
        kept_as,
        ..
    }) = app.notice()
    else {
        panic!()
    };
    app.play("b2 c3");
    app.restart();
    assert_eq!(fs::read_to_string(kept_as).unwrap(), newer);
}

#[test]
fn quitting_does_not_ask_about_a_game_that_has_just_been_saved() {
    let mut app = TestApp::slovak("start", "b2-c3");
    let _ = fill_the_disk(&app);
    app.send(Msg::SaveTo(Export::Game, app.path("a.kpr")));
    app.send(Msg::Quit);
    assert!(matches!(app.take_request(), Request::Close));
}

#[test]
fn an_answer_is_for_the_game_that_it_was_asked_about() {
    let mut app = TestApp::slovak("start", "b2-c3");
    let meant = app.record();
    app.send(StorageAction::SaveAs);
    app.send(GameAction::Resign);
    let other = app.open("other.pdn", ANNOTATED);
    app.send(Msg::SaveTo(Export::Game, app.path("a.kpr")));
    app.send(Input::Resign(Color::White));
    assert_eq!(app.read("a.kpr"), meant);
    assert_eq!(
        (app.view().title.file, app.game().is_over()),
        (Some(other), false)
    );
}

#[test]
fn save_during_save_as_goes_to_the_new_file() {
    let mut app = TestApp::new();
    let old = app.open("old.pdn", ANNOTATED);
    app.send_only(Msg::SaveTo(Export::Game, app.path("new.kpr")));
    app.send(StorageAction::Save);
    assert_eq!(app.view().title.file, Some(app.path("new.kpr")));
    assert_eq!(fs::read_to_string(old).unwrap(), ANNOTATED);
}

#[test]
fn save_never_turns_a_file_into_the_other_format() {
    let as_kpr = kpr::write(&Record::new(game(&SLOVAK, "start", "b2-c3")));
    for (name, text) in [("a.pdn", &as_kpr[..]), ("a.kpr", ANNOTATED)] {
        let mut app = TestApp::new();
        app.open(name, text);
        app.send(StorageAction::Save);
        assert!(matches!(app.take_request(), Request::ChooseFile { .. }));
    }
}

#[test]
fn moves_that_redo_brings_back_are_saved_only_if_the_file_holds_them() {
    for (name, holds_undone) in [("a.kpr", true), ("a.pdn", false)] {
        let mut app = TestApp::slovak("start", "b2-c3 g7-f6");
        app.send(BoardAction::Undo);
        app.send(Msg::SaveTo(Export::Game, app.path(name)));
        assert!(app.inner.snapshot().is_saved());
        app.send(BoardAction::Redo);
        assert_eq!(app.read(name).game.tree().events() == 2, holds_undone);
        assert_eq!(app.inner.snapshot().is_saved(), holds_undone);
    }
}

#[test]
fn save_asks_for_a_file_once_the_games_own_can_no_longer_be_reached() {
    let mut app = TestApp::new();
    fs::create_dir(app.path("portal")).unwrap();
    let gone = app.open("portal/a.pdn", ANNOTATED);
    app.play("d2 e3");
    fs::remove_dir_all(app.path("portal")).unwrap();
    app.restart();
    app.send(StorageAction::Save);
    let Request::ChooseFile {
        export, own_file, ..
    } = app.take_request()
    else {
        panic!()
    };
    assert!(matches!(app.notice(), Some(Notice::FileGone(_))));
    assert_eq!(own_file, Some(gone));
    app.send(Msg::SaveTo(export, app.path("a.pdn")));
    app.play("a7 b6");
    app.send(StorageAction::Save);
    assert_eq!((app.read("a.pdn").game.turns(), app.requests.len()), (4, 0));

    app.send(StorageAction::SaveAs);
    assert!(
        matches!(app.take_request(), Request::ChooseFile { beside, .. } if beside == Some(app.path("a.pdn")))
    );
}

#[test]
fn no_game_takes_the_board_from_behind_a_dialog_for_writing() {
    let mut app = TestApp::new();
    app.open("a.pdn", ANNOTATED);
    app.send(Msg::Drafting(true));
    app.open("other.pdn", "1. 32-28 *");
    app.comment("typed meanwhile");
    app.send(Msg::Drafting(false));
    assert_eq!(app.view().title.file, Some(app.path("other.pdn")));
    assert_eq!(
        comments(&my_games(&app.store)[0].record.game),
        ["solid typed meanwhile"]
    );
    assert!(matches!(app.notice(), Some(Notice::ChangesAreInMyGames)));
}
