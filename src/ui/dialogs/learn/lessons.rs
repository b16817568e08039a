//! The list of lessons.

use adw::prelude::*;
use dama::{
    formats::store::Learner,
    learn::{LESSONS, RULES_LESSONS},
};
use gettextrs::gettext;

use crate::ui::{common::set_accessible_name, dialogs::widgets::paragraph, text::tr};

pub fn show(list: &gtk::ListBox, learner: &Learner) {
    while let Some(row) = list.row_at_index(0) {
        list.remove(&row);
    }
    list.set_header_func(|row, _| {
        let title = match row.index() as usize {
            0 => gettext("The rules"),
            RULES_LESSONS => gettext("Tricks that win"),
            _ => return,
        };
        row.set_header(Some(&paragraph(&title, &["heading", "group"])));
    });
    for (number, lesson) in (1..).zip(&LESSONS) {
        let (title, is_finished) = (gettext(lesson.title), learner.has_finished(lesson.id));
        let badge = gtk::Label::builder()
            .label(format!("{number}"))
            .css_classes(["rule-number"])
            .valign(gtk::Align::Center);
        let tick = gtk::Image::builder()
            .icon_name("object-select-symbolic")
            .css_classes(["accent"])
            .visible(is_finished);
        let content = gtk::Box::builder().spacing(12).build();
        content.append(&badge.build());
        content.append(&paragraph(&title, &[]));
        content.append(&tick.build());
        let name = match is_finished {
            true => tr!("{title}, done", title),
            false => title,
        };
        let row = gtk::ListBoxRow::builder().child(&content).build();
        set_accessible_name(&row, &name);
        list.append(&row);
    }
}

/// The index of the first unfinished lesson, or 0 if all are finished.
pub fn next(learner: &Learner) -> usize {
    let mut lessons = LESSONS.iter();
    (lessons.position(|lesson| !learner.has_finished(lesson.id))).unwrap_or(0)
}
