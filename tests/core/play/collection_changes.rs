//! A collection is a document: its changes are held until they are saved or discarded.

use std::fs;

use dama::{
    formats::OnConflict,
    play::{
        CollectionAction, CollectionMsg, CommonAction, Edit, JobKind, Msg, MyGamesMsg, Notice,
        Query, Question, Request, Selection, StorageAction,
    },
};

use super::test_app::TestApp;
use crate::support::{collection, comments, my_games};

fn game_text(round: usize) -> String {
    format!("[Round \"{round}\"]  [GameType \"20\"]\r\n1.  32-28  19-23 2-0\r\n\r\n")
}

fn club(games: usize) -> String {
    (0..games).map(game_text).collect()
}

/// With a comment on each of the first games, and the next one on the board.
fn commented(games: usize, edited: usize) -> TestApp {
    let mut app = TestApp::new();
    app.open("club.pdn", &club(games));
    app.choose_game(Query::default(), 0);
    for number in 0..edited {
        app.comment(&format!("c{number}"));
        app.send(CollectionAction::NextGame);
    }
    app
}

/// Each game's round and comments.
fn saved(app: &TestApp, name: &str) -> Vec<String> {
    let games = collection(fs::read(app.path(name)).unwrap());
    let describe = |index| {
        let record = games.read(index, None).record;
        record.tag("Round").unwrap_or("?").to_owned() + &comments(&record.game).concat()
    };
    (0..games.count()).map(describe).collect()
}

/// A sign for each game.
fn marks(app: &TestApp) -> String {
    let view = app.view().collection.unwrap();
    let sign = |index| match (view.marks.is_deleted(index), view.marks.is_edited(index)) {
        (true, _) => 'x',
        (_, true) => '*',
        _ => '.',
    };
    (0..view.listing.games.count()).map(sign).collect()
}

fn selection(app: &TestApp, indices: &[usize]) -> Selection {
    Selection {
        listing: app.view().collection.unwrap().listing,
        indices: Some(indices.into()),
    }
}

#[test]
fn edits_to_many_games_are_held_through_a_crash_and_one_save_writes_them_all() {
    let mut app = commented(14, 12);
    app.restart();
    assert_eq!(
        (&*marks(&app), app.view().title.is_modified),
        ("************..", true)
    );
    assert_eq!(fs::read_to_string(app.path("club.pdn")).unwrap(), club(14));
    for number in (0..12).rev() {
        app.send(CollectionAction::PreviousGame);
        assert_eq!(comments(&app.game()), [format!("c{number}")]);
    }
    app.send(StorageAction::Save);
    assert!(matches!(app.notice(), Some(Notice::ChangesSaved(_, 12))));
    let expected: Vec<_> = (0..12).map(|number| format!("{number}c{number}")).collect();
    assert_eq!(saved(&app, "club.pdn")[..12], expected);
    assert!(
        fs::read_to_string(app.path("club.pdn"))
            .unwrap()
            .ends_with(&(game_text(12) + &game_text(13)))
    );
    app.restart();
    assert_eq!(
        (&*marks(&app), app.view().title.is_modified),
        ("..............", false)
    );

    app.send(CollectionAction::NextGame);
    app.comment("again");
    assert_eq!(my_games(&app.store).len(), 12);
}

#[test]
fn edits_are_there_when_the_file_is_opened_again_even_under_another_path() {
    let mut app = commented(3, 1);
    app.comment("c1");
    app.send(StorageAction::PlayAgain);
    app.restart();
    fs::rename(app.path("club.pdn"), app.path("moved.pdn")).unwrap();
    std::os::unix::fs::symlink("moved.pdn", app.path("link.pdn")).unwrap();
    for name in ["moved.pdn", "link.pdn"] {
        app.send(Msg::Open(app.path(name)));
        assert_eq!(marks(&app), "**.");
        app.choose_game(Query::default(), 1);
        assert_eq!(comments(&app.game()), ["c1"]);
    }
    app.send(StorageAction::Save);
    assert_eq!(saved(&app, "moved.pdn"), ["0c0", "1c1", "2"]);
}

#[test]
fn the_list_shows_and_finds_an_edited_header() {
    let mut app = commented(3, 0);
    app.send(CommonAction::EditDetails);
    let Request::EditDetails { details, .. } = app.take_request() else {
        panic!()
    };
    let mut edited = details.content.clone();
    edited.names.black = "Kráľ".into();
    app.send(details.with(Edit::Details(edited)));
    let view = app.view().collection.unwrap();
    let query = Query {
        player: "kral".into(),
        ..Query::default()
    };
    assert_eq!(view.listing.matching(&query, &view.marks), [0]);
}

#[test]
fn save_next_and_previous_in_any_haste_show_the_saved_game() {
    let kinds = [
        JobKind::SavingCollection,
        JobKind::KeepingGame,
        JobKind::Loading,
        JobKind::FindingEdits,
    ];
    for (slow, saves_first) in kinds
        .into_iter()
        .flat_map(|kind| [(kind, true), (kind, false)])
    {
        let mut app = commented(3, 0);
        app.held.push(slow);
        app.comment("new");
        let mut actions = [
            Msg::from(StorageAction::Save),
            CollectionAction::NextGame.into(),
            CollectionAction::PreviousGame.into(),
        ];
        actions.rotate_left(usize::from(!saves_first));
        actions.into_iter().for_each(|action| app.send(action));
        app.release(slow);
        assert_eq!(comments(&app.game()), ["new"], "{slow:?}");
        assert!(!app.view().title.is_modified, "{slow:?}");
        assert_eq!(saved(&app, "club.pdn"), ["0new", "1", "2"]);
    }
}

#[test]
fn changes_are_discarded_for_some_games_or_for_all() {
    let mut app = commented(4, 2);
    app.comment("c2");
    app.send(CollectionMsg::Delete(selection(&app, &[1, 3])));
    app.send(CollectionMsg::Discard(selection(&app, &[3])));
    assert_eq!((&*marks(&app), app.requests.len()), ("*x*.", 0));
    for (ask, edited, left) in [
        (
            Msg::from(CollectionMsg::Discard(selection(&app, &[0]))),
            1,
            ".x*.",
        ),
        (CollectionAction::DiscardChanges.into(), 2, "...."),
    ] {
        app.send(ask);
        let Request::Ask(Question::DiscardChanges(games, asked)) = app.take_request() else {
            panic!()
        };
        app.send(CollectionMsg::DiscardAnyway(games));
        assert_eq!((asked, &*marks(&app)), (edited, left));
    }
    app.restart();
    assert_eq!((app.view().title.number, &*marks(&app)), (Some(3), "...."));
    assert!(comments(&app.game()).is_empty() && my_games(&app.store).is_empty());
    assert_eq!(fs::read_to_string(app.path("club.pdn")).unwrap(), club(4));
}

#[test]
fn deleted_games_leave_the_file_at_the_next_save_and_their_edits_stay_in_my_games() {
    let mut app = commented(5, 2);
    app.send(CollectionMsg::Delete(selection(&app, &[1, 3])));
    app.restart();
    app.send(CollectionAction::NextGame);
    assert_eq!((&*marks(&app), app.view().title.number), ("*x.x.", Some(5)));
    app.send(StorageAction::Save);
    assert_eq!(saved(&app, "club.pdn"), ["0c0", "2", "4"]);
    assert!(
        fs::read_to_string(app.path("club.pdn"))
            .unwrap()
            .ends_with(&(game_text(2) + &game_text(4)))
    );
    assert_eq!((&*marks(&app), app.view().title.number), ("...", Some(3)));
    app.send(CollectionAction::PreviousGame);
    assert_eq!(app.record().tag("Round"), Some("2"));
    assert!(
        my_games(&app.store)
            .iter()
            .any(|game| comments(&game.record.game) == ["c1"])
    );

    app.send(CollectionMsg::Delete(selection(&app, &[0, 1, 2])));
    app.send(StorageAction::Save);
    assert_eq!(fs::read_to_string(app.path("club.pdn")).unwrap(), "");
    assert!(app.view().collection.is_none() && app.view().title.file.is_none());
}

#[test]
fn games_are_added_and_exported_several_at_a_time_with_the_edits_still_held() {
    let mut app = commented(3, 1);
    let unknown = "[Round \"8\"] [GameType \"40\"] [FEN \"W:W31,K46:B5,20\"] 1. 31-26 *\n";
    fs::write(
        app.path("a.pdn"),
        "[Round \"6\"] 1. 11-15 *\n[Round \"7\"] 1. 9-13 *\n",
    )
    .unwrap();
    fs::write(app.path("b.pdn"), unknown).unwrap();
    app.send(CollectionMsg::AddFiles(vec![
        app.path("a.pdn"),
        app.path("b.pdn"),
    ]));
    assert!(matches!(app.notice(), Some(Notice::GamesAdded(_, 3))));
    let text = fs::read_to_string(app.path("club.pdn")).unwrap();
    assert!(text.starts_with(&club(3)) && text.contains(unknown.trim()));
    assert_eq!(
        collection(text).read(3, None).record.game.rules().set.name,
        "english"
    );
    assert_eq!(marks(&app), "*.....");

    app.send(CollectionMsg::Export(
        selection(&app, &[4, 0, 2]),
        app.path("out.pdn"),
    ));
    assert_eq!(saved(&app, "out.pdn"), ["7", "0c0", "2"]);
    assert!(
        fs::read_to_string(app.path("out.pdn"))
            .unwrap()
            .contains("1.  32-28  19-23")
    );
}

#[test]
fn if_another_program_has_changed_an_edited_game_both_versions_are_kept() {
    let outcomes = [
        (OnConflict::Add, &["0theirs", "1c1", "2", "0c0"][..]),
        (OnConflict::LeaveOut, &["0theirs", "1c1", "2"]),
    ];
    for (on_conflict, expected) in outcomes {
        let mut app = commented(3, 2);
        let theirs = club(3).replacen("19-23", "19-23 {theirs}", 1);
        fs::write(app.path("club.pdn"), &theirs).unwrap();
        app.send(StorageAction::Save);
        let Request::Ask(Question::Conflict(mut order, 1)) = app.take_request() else {
            panic!()
        };
        assert_eq!(fs::read_to_string(app.path("club.pdn")).unwrap(), theirs);
        order.on_conflict = on_conflict;
        app.send(CollectionMsg::Write(order));
        assert_eq!(saved(&app, "club.pdn"), expected);
        app.restart();
        assert_eq!(
            (app.view().title.is_modified, my_games(&app.store).len()),
            (false, 2)
        );
    }
}

#[test]
fn a_collection_whose_file_has_gone_is_saved_where_the_user_says() {
    for is_moved in [true, false] {
        let mut app = commented(3, 2);
        fs::rename(
            app.path("club.pdn"),
            app.path(if is_moved { "new.pdn" } else { "other.pdn" }),
        )
        .unwrap();
        if is_moved {
            app.restart();
        }
        app.send(StorageAction::Save);
        let Request::ChooseFile { export, .. } = app.take_request() else {
            panic!()
        };
        app.send(Msg::SaveTo(export, app.path("new.pdn")));
        assert_eq!(saved(&app, "new.pdn"), ["0c0", "1c1", "2"]);
        assert_eq!(
            (app.view().title.file, &*marks(&app)),
            (Some(app.path("new.pdn")), "...")
        );
    }
}

#[test]
fn deleting_an_edit_in_my_games_takes_it_from_the_collection_until_that_is_undone() {
    let mut app = commented(3, 2);
    let latest = app.my_games().games[0].name.clone();
    app.send(MyGamesMsg::Delete(vec![latest]));
    assert_eq!(marks(&app), "*..");
    app.send(MyGamesMsg::UndoDelete);
    assert_eq!(marks(&app), "**.");
}

#[test]
fn the_way_back_from_a_try_leads_to_the_game_as_it_has_been_saved_since() {
    let mut app = commented(3, 0);
    app.comment("c0");
    app.send(CommonAction::PlayFromHere);
    let Request::Ask(Question::PlayFromHere(game)) = app.take_request() else {
        panic!()
    };
    app.send(Msg::PlayFromHere(game, None));
    app.send(CollectionAction::SaveCollection);
    app.send(StorageAction::BackToStudy);
    assert!(!app.view().title.is_modified);
    app.comment("more");
    app.send(StorageAction::Save);
    assert_eq!(saved(&app, "club.pdn"), ["0c0 more", "1", "2"]);
}

#[test]
fn a_game_with_a_wrong_move_can_be_commented_and_saved_with_the_rest_of_its_text() {
    let mut app = TestApp::new();
    app.open(
        "club.pdn",
        &(club(1) + "[Round \"1\"] [GameType \"20\"] 1. 32-28 19-22 2. 37-32 *"),
    );
    app.choose_game(Query::default(), 1);
    let Request::Ask(Question::ShowPart(_, game)) = app.take_request() else {
        panic!()
    };
    app.send(Msg::Replace(game));
    app.comment("misprint ");
    app.send(CollectionAction::PreviousGame);
    app.send(StorageAction::Save);
    assert_eq!(saved(&app, "club.pdn"), ["0", "1misprint19-22 2. 37-32 *"]);
}

#[test]
fn a_game_that_was_left_out_of_a_save_is_not_called_saved() {
    let mut app = commented(3, 2);
    let theirs = club(3).replacen("19-23", "19-23 {theirs}", 1);
    fs::write(app.path("club.pdn"), theirs).unwrap();
    app.send(StorageAction::Save);
    let Request::Ask(Question::Conflict(mut order, 1)) = app.take_request() else {
        panic!()
    };
    order.on_conflict = OnConflict::LeaveOut;
    app.send(CollectionMsg::Write(order));
    assert!(matches!(app.notice(), Some(Notice::LeftOut(_, 1))));
}

#[test]
fn what_another_program_has_written_is_listed_on_return_to_the_window() {
    let mut app = commented(3, 2);
    assert_eq!(marks(&app), "**.");
    let theirs = format!("[Round \"9\"] 1. 31-26 *\n\n{}", club(3));
    fs::write(app.path("club.pdn"), theirs).unwrap();
    app.send(Msg::Activated);
    assert_eq!(marks(&app), ".**.");
    app.send(StorageAction::Save);
    assert_eq!(saved(&app, "club.pdn"), ["9", "0c0", "1c1", "2"]);
}

#[test]
fn undo_reaches_the_edits_of_a_game_after_a_visit_to_another() {
    let mut app = commented(3, 2);
    while app.view().is_on(CollectionAction::PreviousGame) {
        app.send(CollectionAction::PreviousGame);
    }
    app.send(dama::play::BoardAction::Undo);
    assert_eq!(marks(&app), ".*.");
    app.send(StorageAction::Save);
    assert_eq!(saved(&app, "club.pdn"), ["0", "1c1", "2"]);
}
