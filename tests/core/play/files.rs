//! Nothing is lost: not by Save, by a restart, by another program, or by a full disk.

use std::fs;

use dama::{
    formats::{SaveError, kpr, store::SetAside},
    game::{Note, Record},
    play::{Action, Export, Gesture, Input, Msg, Notice, Question, Request, Task, Trouble},
    rules::{Color, SLOVAK},
};

use super::evening::{Evening, fill_the_disk};
use crate::support::{game, lines};

const ANNOTATED: &str =
    "[DamaRules \"slovak\"] [Result \"2-0\"] 1. b2-c3 g7-f6 {solid} (1... a7-b6) 2-0";

#[test]
fn another_move_after_undo_keeps_the_old_line_as_a_variation() {
    let mut evening = Evening::new();
    evening.open("a.pdn", ANNOTATED);
    evening.send(Action::Undo);
    evening.play("e7 d6");
    evening.send(Action::Save);
    let saved = evening.read("a.pdn").game;
    assert_eq!(lines(&saved), ["b2-c3 e7-d6", "b2-c3 g7-f6", "b2-c3 a7-b6"]);
    let old = &saved.tree()[saved.node_after(1).children()[1]];
    assert_eq!(old.notes, [Note::Comment("solid".into())]);
    assert_eq!(old.stated_result.as_deref(), Some("2-0"));
}

#[test]
fn a_live_game_stays_one_line_even_across_a_restart() {
    let mut evening = Evening::new();
    evening.play("b2 c3");
    evening.restart();
    evening.send(Action::Undo);
    evening.play("d2 e3");
    assert_eq!(lines(&evening.game()), ["d2-e3"]);
}

#[test]
fn redo_works_after_a_restart() {
    let mut evening = Evening::slovak("start", "b2-c3 g7-f6");
    let before = evening.record();
    evening.send(Action::Undo);
    evening.send(Action::Undo);
    evening.restart();
    assert_eq!(evening.game().turns(), 0);
    evening.send(Action::Redo);
    evening.send(Action::Redo);
    assert_eq!(evening.record(), before);
}

#[test]
fn undo_then_redo_keeps_the_stated_result() {
    let mut evening = Evening::new();
    evening.open("a.pdn", "[Result \"2-0\"] 1. 32-28 19-23 2-0");
    let before = evening.record();
    evening.send(Action::Undo);
    assert!(evening.view().title.is_modified);
    evening.send(Action::Redo);
    assert!(!evening.view().title.is_modified);
    evening.send(Action::Save);
    assert!(matches!(evening.notice(), Some(Notice::Saved(_))));
    assert_eq!(evening.read("a.pdn"), before);
    assert_eq!(before.game.stated_result(), Some("2-0"));
}

#[test]
fn save_asks_before_it_overwrites_another_programs_change() {
    let mut evening = Evening::new();
    let path = evening.open("a.pdn", ANNOTATED);
    evening.play("d2 e3");
    evening.send(Action::Save);
    evening.restart();
    fs::write(&path, "1. 32-28 *").unwrap();
    evening.send(Action::Save);
    let Request::Ask(Question::Overwrite(order)) = evening.take_request() else {
        panic!()
    };
    assert_eq!(fs::read_to_string(&path).unwrap(), "1. 32-28 *");
    evening.send(Msg::SaveAnyway(order));
    assert_eq!(evening.read("a.pdn").game.turns(), 3);
}

#[test]
fn saving_twice_in_a_hurry_is_no_change_by_another_program() {
    let mut evening = Evening::new();
    evening.open("a.pdn", ANNOTATED);
    evening.held.push(Task::Saving);
    evening.send(Action::Save);
    evening.play("d2 e3");
    evening.send(Action::Save);
    evening.held.clear();
    evening.send(Msg::Wake);
    assert_eq!(
        (evening.read("a.pdn").game.turns(), evening.requests.len()),
        (3, 0)
    );
}

#[test]
fn nothing_overwrites_a_collection_and_only_a_job_looks_at_the_file() {
    let mut evening = Evening::slovak("start", "b2-c3");
    let (path, games) = (evening.path("club.pdn"), "1. 32-28 *\n1. 33-28 *\n");
    let writes = [
        Msg::SavePicture(b"<svg/>".into(), path.clone()),
        Msg::SaveTo(Export::Pdn, path.clone()),
        Msg::SaveTo(Export::Game, path.clone()),
    ];
    for write in writes {
        evening.send_only(write);
        fs::write(&path, games).unwrap();
        evening.send(Msg::Wake);
        assert!(matches!(
            evening.take_request(),
            Request::Alert(Trouble::Save {
                cause: SaveError::Collection,
                ..
            })
        ));
        assert_eq!(fs::read_to_string(&path).unwrap(), games);
        fs::remove_file(&path).unwrap();
    }
}

#[test]
fn saved_games_never_push_an_unsaved_one_out_of_the_recent_games() {
    let mut evening = Evening::slovak("start", "b2-c3");
    let unsaved = evening.record();
    for number in 0..25 {
        let mut record = Record::new(game(&SLOVAK, "start", "d2-e3"));
        record.names.white = number.to_string();
        evening.open(&format!("{number}.kpr"), &kpr::write(&record));
        if number % 2 == 0 {
            evening.send(Action::Undo);
        }
    }
    evening.send(Action::RecentGames);
    let Request::ShowRecent(mut games) = evening.take_request() else {
        panic!()
    };
    assert_eq!(games.len(), 11);
    evening.send(Msg::OpenRecent(games.pop().unwrap().path));
    assert_eq!(evening.record(), unsaved);
}

#[test]
fn a_move_made_during_the_backup_is_backed_up_too() {
    let mut evening = Evening::slovak("start", "b2-c3");
    evening.held.push(Task::BackingUp);
    evening.send(Action::PlayAgain);
    evening.play("g7 f6");
    evening.held.clear();
    evening.send(Msg::Wake);
    let (_, newest) = evening.store.recent().next().unwrap();
    assert_eq!((newest.record.game.turns(), evening.game().turns()), (2, 0));
}

#[test]
fn a_failed_autosave_is_shown_and_tried_again() {
    let mut evening = Evening::new();
    let make_room = fill_the_disk(&evening);
    evening.play("b2 c3");
    evening.wait(60);
    assert!(evening.view().autosave_fault.is_some());
    make_room();
    evening.wait(5);
    assert!(evening.view().autosave_fault.is_none());
    evening.restart();
    assert_eq!(evening.game().turns(), 1);
}

#[test]
fn a_failure_at_quitting_is_shown_and_the_window_stays() {
    let mut evening = Evening::slovak("start", "b2-c3");
    let make_room = fill_the_disk(&evening);
    evening.send(Msg::Quit);
    assert!(matches!(
        evening.take_request(),
        Request::Ask(Question::QuitUnstored(_))
    ));
    make_room();
    evening.send(Msg::Quit);
    assert!(matches!(evening.take_request(), Request::Close));
    assert_eq!(evening.read("store/autosave.kpr").game.turns(), 1);
}

#[test]
fn an_autosave_of_a_newer_version_is_called_newer_and_kept() {
    let mut evening = Evening::new();
    let newer = r#"{"format": "dama-game", "version": 99}"#;
    fs::write(evening.path("store/autosave.kpr"), newer).unwrap();
    evening.restart();
    let Some(Notice::SetAside {
        why: SetAside::Newer,
        kept_as,
        ..
    }) = evening.notice()
    else {
        panic!()
    };
    evening.play("b2 c3");
    evening.restart();
    assert_eq!(fs::read_to_string(kept_as).unwrap(), newer);
}

#[test]
fn quitting_does_not_ask_about_a_game_that_has_just_been_saved() {
    let mut evening = Evening::slovak("start", "b2-c3");
    let _ = fill_the_disk(&evening);
    evening.send(Msg::SaveTo(Export::Game, evening.path("a.kpr")));
    evening.send(Msg::Quit);
    assert!(matches!(evening.take_request(), Request::Close));
}

#[test]
fn a_reopened_recent_game_takes_only_its_own_place() {
    let mut evening = Evening::new();
    for first in ["b2 a3", "b2 c3", "d2 e3"] {
        evening.play(first);
        evening.send(Action::PlayAgain);
    }
    for _ in 0..12 {
        let (path, _) = evening.store.recent().next().unwrap();
        evening.send(Msg::OpenRecent(path));
        let route = evening.game().moves().remove(0).route;
        route
            .into_iter()
            .for_each(|square| evening.send(Gesture::Click(Some(square))));
        evening.send(Action::FinishMove);
        evening.send(Action::PlayAgain);
    }
    let turns: Vec<_> = evening
        .store
        .recent()
        .map(|(_, game)| game.record.game.turns())
        .collect();
    assert_eq!(turns, [13, 1, 1]);
}

#[test]
fn an_answer_is_for_the_game_that_it_was_asked_about() {
    let mut evening = Evening::slovak("start", "b2-c3");
    let meant = evening.record();
    evening.send(Action::SaveAs);
    evening.send(Action::Resign);
    let other = evening.open("other.pdn", ANNOTATED);
    evening.send(Msg::SaveTo(Export::Game, evening.path("a.kpr")));
    evening.send(Input::Resign(Color::White));
    assert_eq!(evening.read("a.kpr"), meant);
    assert_eq!(
        (evening.view().title.file, evening.game().is_over()),
        (Some(other), false)
    );
}

#[test]
fn save_during_save_as_goes_to_the_new_file() {
    let mut evening = Evening::new();
    let old = evening.open("old.pdn", ANNOTATED);
    evening.send_only(Msg::SaveTo(Export::Game, evening.path("new.kpr")));
    evening.send(Action::Save);
    assert_eq!(evening.view().title.file, Some(evening.path("new.kpr")));
    assert_eq!(fs::read_to_string(old).unwrap(), ANNOTATED);
}

#[test]
fn save_never_turns_a_file_into_the_other_format() {
    let as_kpr = kpr::write(&Record::new(game(&SLOVAK, "start", "b2-c3")));
    for (name, text) in [("a.pdn", &as_kpr[..]), ("a.kpr", ANNOTATED)] {
        let mut evening = Evening::new();
        evening.open(name, text);
        evening.send(Action::Save);
        assert!(matches!(evening.take_request(), Request::ChooseFile { .. }));
    }
}

#[test]
fn moves_that_redo_brings_back_are_saved_only_if_the_file_holds_them() {
    for (name, holds_undone) in [("a.kpr", true), ("a.pdn", false)] {
        let mut evening = Evening::slovak("start", "b2-c3 g7-f6");
        evening.send(Action::Undo);
        evening.send(Msg::SaveTo(Export::Game, evening.path(name)));
        assert!(evening.app.sitting().is_saved());
        evening.send(Action::Redo);
        assert_eq!(evening.read(name).game.tree().events() == 2, holds_undone);
        assert_eq!(evening.app.sitting().is_saved(), holds_undone);
    }
}
