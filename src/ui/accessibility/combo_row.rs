//! Two faults of libadwaita's combo rows, worked round.

use adw::prelude::*;

use crate::ui::common::{set_accessible_name, without_mnemonic};

pub fn improve(row: &adw::ComboRow) {
    name_row(row);
    row.set_list_factory(Some(&whole_labels()));
}

/// A screen reader hears nothing of a combo row on GTK 4.8 unless its name has the choice too.
fn name_row(row: &adw::ComboRow) {
    let name = |row: &adw::ComboRow| {
        let choice = row
            .selected_item()
            .and_downcast::<gtk::StringObject>()
            .map(|item| item.string())
            .unwrap_or_default();
        row.reset_relation(gtk::AccessibleRelation::LabelledBy);
        set_accessible_name(
            row,
            &format!("{}: {choice}", without_mnemonic(&row.title())),
        );
    };
    name(row);
    row.connect_selected_item_notify(name);
}

/// A combo row's own list cuts its items short.
fn whole_labels() -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_bind(|_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else {
            return;
        };
        let text = item
            .item()
            .and_downcast::<gtk::StringObject>()
            .map(|text| text.string())
            .unwrap_or_default();
        item.set_child(Some(&gtk::Label::builder().label(text).xalign(0.0).build()));
    });
    factory
}
