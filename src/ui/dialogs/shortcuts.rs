//! The list of keyboard shortcuts, read from the actions themselves.

use adw::{prelude::*, subclass::prelude::*};

use super::modal::present;
use crate::ui::{
    actions::shortcuts::{Shortcut, groups},
    common::set_accessible_name,
    template_widget::template_widget,
};

template_widget! {
    ShortcutsDialog: adw::Window = "DamaShortcutsDialog",
    resource = "/io/github/damagame/Dama/ui/shortcuts.ui",
    children {
        page: adw::PreferencesPage,
    }
}

pub fn show(parent: &impl IsA<gtk::Window>) {
    let dialog: ShortcutsDialog = glib::Object::new();
    for (title, shortcuts) in groups() {
        dialog.add_group(&title, shortcuts);
    }
    present(&dialog, parent);
}

#[gtk::template_callbacks]
impl ShortcutsDialog {
    fn add_group(&self, title: &str, shortcuts: Vec<Shortcut>) {
        let group = adw::PreferencesGroup::builder().title(title).build();
        for Shortcut { title, keys, .. } in shortcuts {
            let keys = keys.split('|').next().unwrap_or_default();
            let row = adw::ActionRow::builder().title(&title).build();
            let key_names: Vec<_> = keys
                .split(' ')
                .filter_map(gtk::accelerator_parse)
                .map(|(key, modifiers)| gtk::accelerator_get_label(key, modifiers))
                .collect();
            row.reset_relation(gtk::AccessibleRelation::LabelledBy);
            set_accessible_name(&row, &format!("{title}: {}", key_names.join(", ")));
            let label = gtk::ShortcutLabel::new(keys);
            label.set_valign(gtk::Align::Center);
            row.add_suffix(&label);
            group.add(&row);
        }
        self.imp().page.add(&group);
    }
}
