//! Whom one can play against, in the order of the settings `opponent` and `level`.

use gettextrs::gettext;

pub fn opponents() -> gtk::StringList {
    [
        gettext("Two people"),
        gettext("Against the computer (I play White)"),
        gettext("Against the computer (I play Black)"),
    ]
    .into_iter()
    .collect()
}

pub fn levels() -> gtk::StringList {
    [
        gettext("1 – Small child"),
        gettext("2 – Beginner"),
        gettext("3 – Casual"),
        gettext("4 – Club player"),
        gettext("5 – Strongest"),
    ]
    .into_iter()
    .collect()
}
