//! The list of keyboard shortcuts, read from the actions themselves.

use adw::prelude::*;

use super::parts::present;
use crate::ui::{
    actions::shortcuts::{Shortcut, groups},
    common::{builder, object, set_accessible_name},
};

pub fn show(parent: &impl IsA<gtk::Window>) {
    let builder = builder("shortcuts");
    let page: adw::PreferencesPage = object(&builder, "page");
    for (title, shortcuts) in groups() {
        let group = adw::PreferencesGroup::builder().title(title).build();
        for Shortcut { title, keys, .. } in shortcuts {
            let keys = keys.split('|').next().unwrap_or_default();
            let row = adw::ActionRow::builder().title(&title).build();
            let spoken: Vec<_> = keys
                .split(' ')
                .filter_map(gtk::accelerator_parse)
                .map(|(key, held)| gtk::accelerator_get_label(key, held))
                .collect();
            row.reset_relation(gtk::AccessibleRelation::LabelledBy);
            set_accessible_name(&row, &format!("{title}: {}", spoken.join(", ")));
            row.add_suffix(
                &gtk::ShortcutLabel::builder()
                    .accelerator(keys)
                    .valign(gtk::Align::Center)
                    .build(),
            );
            group.add(&row);
        }
        page.add(&group);
    }
    present(&object::<adw::Window>(&builder, "window"), parent);
}
