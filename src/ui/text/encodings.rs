//! The encodings that a user can choose from, and their names.

use encoding_rs::{
    Encoding, IBM866, ISO_8859_2, KOI8_U, MACINTOSH, UTF_8, WINDOWS_1250, WINDOWS_1251,
    WINDOWS_1252, WINDOWS_1254, WINDOWS_1257,
};
use gettextrs::gettext;

/// Those of draughts-playing countries, each with its label. `current` is always among them.
pub fn choices(current: &'static Encoding) -> Vec<(&'static Encoding, String)> {
    let groups: [(&[&Encoding], _); 6] = [
        (&[WINDOWS_1250, ISO_8859_2], gettext("Central European")),
        (&[WINDOWS_1252, MACINTOSH], gettext("Western European")),
        (&[WINDOWS_1251, KOI8_U, IBM866], gettext("Cyrillic")),
        (&[WINDOWS_1257], gettext("Baltic")),
        (&[WINDOWS_1254], gettext("Turkish")),
        (&[UTF_8], "Unicode".into()),
    ];
    let mut choices = Vec::new();
    for (encodings, group) in groups {
        for &encoding in encodings {
            choices.push((encoding, format!("{group} ({})", encoding.name())));
        }
    }
    if !choices.iter().any(|&(listed, _)| listed == current) {
        choices.push((current, current.name().into()));
    }
    choices
}
