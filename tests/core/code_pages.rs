//! Names in files that are not Unicode.

use encoding_rs::{Encoding, IBM866, ISO_8859_2, KOI8_R, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use crate::support::collection;

fn read_back(encoding: &'static Encoding, name: &str, rest: &str) -> String {
    let text = format!("[White \"{name}\"]\r\n{rest}");
    let (bytes, _, is_lossy) = encoding.encode(&text);
    assert!(!is_lossy, "{name}");
    collection(bytes).read(0, None).record.names.white
}

#[test]
fn one_name_is_enough_to_tell_the_code_page() {
    let cases = [
        (
            WINDOWS_1250,
            "Kováč,Kráľ,Ľuboš Šťastný,Jiří Dvořák,Čech,Marček,Zdeněk,Ďurica,Kôň,Wałęsa,Petrović,Szőke,Růžička",
        ),
        (ISO_8859_2, "Miloš,Žofia,Blažek,Tomáš Šťastný"),
        (
            WINDOWS_1252,
            "François Lefèvre,Muñoz García,Niccolò,João,Søren,Håkan,Müller,Anaïs,Lumière,Forlì,André",
        ),
        (WINDOWS_1251, "Иванов Сергей,Петров,Ян,ИВАНОВ,Кіщук І."),
        (KOI8_R, "Иванов Сергей"),
        (IBM866, "Иванов Сергей"),
    ];
    for (encoding, names) in cases {
        for name in names.split(',') {
            for rest in ["1. c3-d4 *", "[GameType \"20\"] 1. 32-28 *"] {
                assert_eq!(read_back(encoding, name, rest), name, "{rest}");
            }
        }
    }
}

#[test]
fn the_rule_set_decides_where_both_readings_make_sense() {
    assert_eq!(
        read_back(WINDOWS_1250, "Vlčko", "[GameType \"29\"] *"),
        "Vlčko"
    );
    assert_eq!(
        read_back(WINDOWS_1252, "Irène", "[GameType \"20\"] *"),
        "Irène"
    );
}

#[test]
fn cyrillic_letters_among_the_moves_are_evidence_enough() {
    let bytes = WINDOWS_1251.encode("1. сd4 fе5 2. d:f6 g:е5 3. аb4").0;
    assert_eq!(collection(bytes).read(0, None).record.game.turns(), 5);
}

#[test]
fn utf_16_needs_no_byte_order_mark() {
    let text = "[White \"Иванов\"]\n1. 32-28 *";
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(collection(bytes).read(0, None).record.names.white, "Иванов");
}
