//! The autosave and My Games.

use std::{fs, path::Path};

use dama::{
    formats::{
        EntryName, Origin, Snapshot,
        store::{Restored, SetAside, Store},
    },
    game::{NodeId, Note, Record},
    rules::SLOVAK,
};

use crate::support::{game, lines, my_games};

fn snapshot(name: impl ToString) -> Snapshot {
    let mut record = Record::new(game(&SLOVAK, "start", "b2-c3"));
    record.names.white = name.to_string();
    record.into()
}

fn names(store: &Store) -> Vec<String> {
    let names = my_games(store).into_iter();
    names.map(|snapshot| snapshot.record.names.white).collect()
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
fn a_damaged_entry_costs_only_itself_and_stays() {
    let folder = tempfile::tempdir().unwrap();
    let store = started(folder.path());
    let [_, damaged, _] =
        ["a", "b", "c"].map(|name| store.my_games().keep(&snapshot(name), None).unwrap());
    let path = store.my_games().path(&damaged);
    let whole = fs::read_to_string(&path).unwrap();
    for junk in [
        "",
        &whole[..200],
        &whole.replace("\"version\": 1", "\"version\": 9"),
    ] {
        fs::write(&path, junk).unwrap();
        assert_eq!(names(&store), ["c", "a"]);
        assert_eq!(
            store.my_games().list().unreadable,
            std::slice::from_ref(&path)
        );
        let mut game = snapshot("b");
        game.local.entry = Some(damaged.clone());
        let fresh = store.my_games().keep(&game, None).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), junk);
        store.my_games().delete(&fresh).unwrap();
    }
}

#[test]
fn two_copies_that_change_one_game_each_keep_their_version() {
    let folder = tempfile::tempdir().unwrap();
    let stores = [(); 2].map(|()| started(folder.path()));
    let name = stores[0].my_games().keep(&snapshot("a"), None).unwrap();
    let opened = stores
        .each_ref()
        .map(|store| store.my_games().open(&name).unwrap());
    for ((store, mut game), reply) in stores.iter().zip(opened).zip(["g7-f6", "a7-b6"]) {
        game.record.game.act(reply).unwrap();
        store.my_games().keep(&game, None).unwrap();
    }
    let kept = my_games(&stores[0])
        .into_iter()
        .flat_map(|game| lines(&game.record.game));
    assert_eq!(kept.collect::<Vec<_>>(), ["b2-c3 a7-b6", "b2-c3 g7-f6"]);
}

#[test]
fn an_autosave_cannot_name_an_entry_outside_my_games() {
    let folder = tempfile::tempdir().unwrap();
    let mut stored = snapshot("a");
    stored.local.entry = EntryName::new("own.kpr");
    let store = started(folder.path());
    store.autosave(&stored).unwrap();
    let path = folder.path().join("autosave.kpr");
    fs::write(
        &path,
        fs::read_to_string(&path)
            .unwrap()
            .replace("own.kpr", "../other.kpr"),
    )
    .unwrap();
    assert_eq!(restored(&store).local.entry, None);
}

#[test]
fn a_damaged_autosave_is_set_aside_and_the_newest_good_backup_opens() {
    let folder = tempfile::tempdir().unwrap();
    let store = started(folder.path());
    let mut good = snapshot("good");
    good.local.entry = store.my_games().keep(&good, None).ok();
    fs::write(folder.path().join("games/newest.kpr"), "{").unwrap();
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
        assert_eq!(backup.as_deref(), Some(&good));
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
