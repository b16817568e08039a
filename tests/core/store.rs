use std::fs;

use dama::{
    formats::store::{Origin, Restored, Store},
    game::Record,
    rules::SLOVAK,
};

use crate::support::game;

fn record(name: impl ToString) -> Record {
    Record {
        names: [name.to_string(), String::new()],
        ..Record::new(game(&SLOVAK, "start", "b2-c3"))
    }
}

fn names(store: &Store) -> Vec<String> {
    store
        .recent()
        .into_iter()
        .map(|record| record.names[0].clone())
        .collect()
}

#[test]
fn the_autosave_comes_back_with_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let origin = Origin {
        file: Some("/games/a.kpr".into()),
        read_only: false,
        modified: true,
    };
    let store = Store::open(folder.path()).unwrap();
    store.autosave(&record("a"), &origin).unwrap();
    let Restored::Game(restored, from) = store.restore().unwrap() else {
        panic!()
    };
    assert_eq!((*restored, from), (record("a"), origin));
}

#[test]
fn the_last_ten_touched_games_are_kept_once_each() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    (1..=12)
        .chain([7])
        .for_each(|number| store.back_up(&record(number)).unwrap());
    store
        .back_up(&Record::new(game(&SLOVAK, "start", "")))
        .unwrap();
    assert_eq!(
        names(&store),
        ["7", "12", "11", "10", "9", "8", "6", "5", "4", "3"]
    );
}

#[test]
fn a_damaged_autosave_is_set_aside_and_the_newest_good_backup_opens() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    store.back_up(&record("good")).unwrap();
    fs::write(folder.path().join("recent/9-1.kpr"), "{").unwrap();
    let kept = ["first", "second"].map(|junk| {
        fs::write(folder.path().join("autosave.kpr"), junk).unwrap();
        let Restored::Damaged {
            kept_as, backup, ..
        } = store.restore().unwrap()
        else {
            panic!()
        };
        assert_eq!(backup.as_deref(), Some(&record("good")));
        kept_as
    });
    assert_eq!(
        kept.map(|path| fs::read_to_string(path).unwrap()),
        ["first", "second"]
    );
}

#[test]
fn two_copies_never_share_an_autosave() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| Store::open(folder.path()).unwrap());
    first
        .autosave(&record("first"), &Origin::default())
        .unwrap();
    second
        .autosave(&record("second"), &Origin::default())
        .unwrap();
    assert!(
        matches!(first.restore().unwrap(), Restored::Game(found, _) if *found == record("first"))
    );
    assert!(names(&first).is_empty());
    drop(second);
    // A process that another test is starting may hold the lock's file for a moment more.
    let collected = (0..500).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(2));
        first.restore().is_ok() && names(&first) == ["second"]
    });
    assert!(collected);
}
