//! Files that are not Unicode.

use std::fs;

use dama::formats::{CollectionEdit, decode, edit_collection};
use encoding_rs::{Encoding, IBM866, ISO_8859_2, KOI8_U, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use tempfile::TempDir;

use crate::{
    command_line::{run_in, shell},
    support::{collection, filing, good},
};

/// Dáma 2.0 added its second game, whose letters Windows-1250 lacks, as UTF-8.
const MIXED: &[u8] = include_bytes!("../data/mixed-2.0.pdn");

fn games_of(names: &str) -> String {
    let game = |name| format!("[White \"{name}\"]\r\n1. 32-28 2-0\r\n");
    names.split(',').map(game).collect()
}

fn folder_with(encoding: &'static Encoding, names: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(
        folder.path().join("a.pdn"),
        encoding.encode(&games_of(names)).0,
    )
    .unwrap();
    folder
}

#[test]
fn a_few_names_tell_the_encoding() {
    let central = "Kováč,Kráľ,Ľuboš Šťastný,Jiří Dvořák,Čech,Zdeněk,Ďurica,Růžička";
    let cyrillic = "Иванов Сергей,Петров,Александр Шварцман,Георгиев";
    for (encoding, names) in [
        (WINDOWS_1250, central),
        (ISO_8859_2, central),
        (
            WINDOWS_1252,
            "François Lefèvre,Muñoz García,Niccolò,João,Müller,Anaïs,André",
        ),
        (WINDOWS_1251, cyrillic),
        (KOI8_U, cyrillic),
        (IBM866, cyrillic),
    ] {
        let text = games_of(names);
        assert_eq!(
            decode(encoding.encode(&text).0.into()),
            text.replace('\r', "")
        );
    }
}

#[test]
fn the_guess_is_named_and_does_not_depend_on_the_language() {
    let folder = folder_with(WINDOWS_1252, "François Lefèvre");
    for language in ["sk_SK", "fr_FR", "ru_RU"] {
        let ran = shell(
            &folder,
            &format!("LANG={language}.UTF-8 LANGUAGE={language} $0 check --json a.pdn"),
        );
        assert_eq!(
            [&ran.json()["white"], &ran.json()["encoding"]],
            ["François Lefèvre", "windows-1252"]
        );
        assert!(
            ran.err.contains("read as windows-1252; --encoding"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn every_command_that_reads_a_file_takes_an_encoding() {
    let folder = folder_with(WINDOWS_1252, "François Lefèvre");
    let run = |line: &str| {
        let ran = run_in(&folder, &format!("{line} --json --encoding cp1250"));
        assert_eq!((ran.status, &*ran.err), (0, ""), "{line}");
        ran
    };
    assert_eq!(run("check a.pdn").json()["encoding"], "windows-1250");
    assert_eq!(
        run("find a.pdn --player lefcvre").json()["white"],
        "François Lefčvre"
    );
    for line in ["convert a.pdn b.kpr", "play --open a.pdn --save b.kpr"] {
        run(line);
        let checked = run_in(&folder, "check --json b.kpr").json();
        assert_eq!(
            [&checked["white"], &checked["encoding"]],
            ["François Lefčvre", "UTF-8"]
        );
        fs::remove_file(folder.path().join("b.kpr")).unwrap();
    }
    for line in [
        "review a.pdn",
        "best --nodes 9 --open a.pdn",
        "analyse --nodes 9 --open a.pdn",
    ] {
        run(line);
    }
    let unknown = run_in(&folder, "check a.pdn --encoding klingon");
    assert!(unknown.status == 2 && unknown.err.contains("no encoding has this label"));
}

#[test]
fn utf_16_without_a_byte_order_mark_is_refused_unless_it_is_named() {
    let folder = TempDir::new().unwrap();
    for name in ["Smith", "Иванов"] {
        let bytes: Vec<_> = games_of(name)
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect();
        fs::write(folder.path().join("a.pdn"), bytes).unwrap();
        let refused = run_in(&folder, "check a.pdn");
        assert!(
            refused.status == 1 && refused.err.contains("UTF-16"),
            "{}",
            refused.err
        );
        assert_eq!(
            run_in(&folder, "check --json a.pdn --encoding utf-16be").json()["white"],
            name
        );
    }
}

#[test]
fn a_mixed_file_of_version_2_0_opens_whole_and_can_be_added_to() {
    let names = |bytes: Vec<u8>| {
        let games = collection(bytes);
        let name = |index| games.read(index, None).record.names.white;
        (0..games.count()).map(name).collect::<Vec<_>>()
    };
    let before = ["Ľuboš Šťastný", "Иванов Lefèvre", "Jiří Dvořák"];
    assert_eq!(names(MIXED.into()), before);
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("club.pdn");
    for (name, converts) in [("Kováč", false), ("Петров", true)] {
        fs::write(&path, MIXED).unwrap();
        let record = good(games_of(name).as_str());
        let edit = CollectionEdit {
            converts,
            ..filing(&record, None)
        };
        edit_collection(&path, &edit).unwrap();
        let bytes = fs::read(&path).unwrap();
        assert_eq!(
            (bytes.starts_with(MIXED), str::from_utf8(&bytes).is_ok()),
            (!converts, converts)
        );
        assert_eq!(names(bytes), [&before[..], &[name]].concat());
    }
}

#[test]
fn letters_that_happen_to_be_valid_utf_8_are_not_read_as_such() {
    let text = games_of("Ľuboš Šťastný,KRÍŽ,Jiří Dvořák,Kováč");
    assert_eq!(
        decode(WINDOWS_1250.encode(&text).0.into()),
        text.replace('\r', "")
    );
}

#[test]
fn a_game_that_version_2_0_read_in_another_encoding_is_still_saved_into_its_place() {
    let folder = folder_with(WINDOWS_1252, "François Lefèvre,Smith");
    let path = folder.path().join("a.pdn");
    let as_read = collection(games_of("François Lefčvre,Smith"));
    let mut record = as_read.read(0, None).record;
    record.names.black = "Kováč".into();
    let place = Some(as_read.place(0));
    let filed = edit_collection(&path, &filing(&record, place)).unwrap();
    assert_eq!(
        (filed.replaced, filed.file.assumed_encoding()),
        (vec![Some(0)], Some(WINDOWS_1250))
    );
    let games = collection(WINDOWS_1250.decode(&fs::read(&path).unwrap()).0.as_ref());
    assert_eq!((games.count(), games.read(0, None).record), (2, record));
}
