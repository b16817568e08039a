//! The autosave and the recent games.

use std::{fs, path::Path};

use dama::{
    formats::{
        Origin, Snapshot,
        store::{Restored, SetAside, Store},
    },
    game::{NodeId, Note, Record},
    rules::SLOVAK,
};

use crate::support::{game, lines};

fn snapshot(name: impl ToString) -> Snapshot {
    let mut record = Record::new(game(&SLOVAK, "start", "b2-c3"));
    record.names.white = name.to_string();
    record.into()
}

fn names(store: &Store) -> Vec<String> {
    store
        .recent()
        .map(|(_, snapshot)| snapshot.record.names.white)
        .collect()
}

fn started(folder: &Path) -> Store {
    let store = Store::new(folder);
    store.restore().unwrap();
    store
}

#[track_caller]
fn restored(store: &Store) -> Snapshot {
    match store.restore().unwrap() {
        Restored::Game(snapshot) => *snapshot,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_autosave_comes_back_with_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let origin = Origin {
        file: Some("/games/a.kpr".into()),
        ..Origin::default()
    };
    let stored = Snapshot {
        origin,
        ..snapshot("a")
    };
    let store = started(folder.path());
    store.autosave(&stored).unwrap();
    assert_eq!(restored(&store), stored);
}

#[test]
fn an_autosave_of_format_version_1_comes_back_with_its_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("autosave.kpr"),
        include_str!("../data/kpr-1/autosave.kpr"),
    )
    .unwrap();
    let Snapshot { record, origin, .. } = restored(&Store::new(folder.path()));
    assert_eq!(lines(&record.game), ["32-28 19-23", "33-28 18-23"]);
    assert_eq!(origin.file, Some("/tmp/club.pdn".into()));
    assert!(origin.holds(&record.game));
}

#[test]
fn every_unsaved_game_is_kept_once() {
    let folder = tempfile::tempdir().unwrap();
    let store = started(folder.path());
    for number in (1..=25).chain([7]) {
        store.back_up(&snapshot(number)).unwrap();
    }
    store
        .back_up(&Record::new(game(&SLOVAK, "start", "")).into())
        .unwrap();
    let newest_first = [7].into_iter().chain((1..=25).rev().filter(|&n| n != 7));
    let expected: Vec<_> = newest_first.map(|number| number.to_string()).collect();
    assert_eq!(names(&store), expected);
}

#[test]
fn only_copies_of_saved_games_make_room() {
    let folder = tempfile::tempdir().unwrap();
    let store = started(folder.path());
    store.back_up(&snapshot("unsaved")).unwrap();
    for number in 1..=12 {
        let mut saved = snapshot(number);
        saved.origin.file = Some("/games/a.kpr".into());
        saved.origin.saved_events = Some(1);
        store.back_up(&saved).unwrap();
    }
    assert_eq!(names(&store).join(" "), "12 11 10 9 8 7 6 5 4 3 unsaved");
}

#[test]
fn a_damaged_autosave_is_set_aside_and_the_newest_good_backup_opens() {
    let folder = tempfile::tempdir().unwrap();
    let store = started(folder.path());
    store.back_up(&snapshot("good")).unwrap();
    fs::write(folder.path().join("recent/9-1.kpr"), "{").unwrap();
    let kept = ["first", "second"].map(|junk| {
        fs::write(folder.path().join("autosave.kpr"), junk).unwrap();
        let Restored::SetAside {
            why: SetAside::Damaged,
            kept_as,
            backup,
        } = store.restore().unwrap()
        else {
            panic!()
        };
        assert_eq!(backup.as_deref(), Some(&snapshot("good")));
        kept_as
    });
    assert_eq!(
        kept.map(|path| fs::read_to_string(path).unwrap()),
        ["first", "second"]
    );
}

#[test]
fn only_a_large_autosave_that_stops_every_start_is_set_aside() {
    for (comments, gets_shown, is_set_aside) in [
        (50_000, false, true),
        (50_000, true, false),
        (5, false, false),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let store = started(folder.path());
        let mut stored = snapshot("a");
        stored.record.game.annotate(NodeId::ROOT).notes =
            ecow::eco_vec![Note::Comment("x".into()); comments];
        store.autosave(&stored).unwrap();
        store.game_is_shown();
        for _ in 0..2 {
            restored(&store);
            if gets_shown {
                store.game_is_shown();
            }
        }
        let third = store.restore().unwrap();
        assert_eq!(
            matches!(
                third,
                Restored::SetAside {
                    why: SetAside::Unshowable,
                    ..
                }
            ),
            is_set_aside
        );
        assert_eq!(folder.path().join("unopened-1.kpr").exists(), is_set_aside);
    }
}

#[test]
fn two_copies_never_share_an_autosave() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| started(folder.path()));
    first.autosave(&snapshot("first")).unwrap();
    second.autosave(&snapshot("second")).unwrap();
    assert_eq!(restored(&first), snapshot("first"));
    assert!(names(&first).is_empty());
    drop(second);
    // A process that another test is starting may hold the lock's file for a moment more.
    let collected = (0..500).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(2));
        first.restore().is_ok() && names(&first) == ["second"]
    });
    assert!(collected);
}
