//! Workarounds for combo rows and drop-downs.

use adw::prelude::*;
use gtk::pango::EllipsizeMode;

use crate::ui::common::{descendants, set_accessible_name, without_mnemonic};

/// Puts the selected item in the accessible name, and shows long items whole in the popup.
pub fn fix_name_and_popup(row: &adw::ComboRow) {
    name_row(row);
    row.set_list_factory(Some(&label_factory(EllipsizeMode::None)));
}

/// A screen reader hears nothing of a combo row on GTK 4.8 unless its name has the choice too.
fn name_row(row: &adw::ComboRow) {
    let name = |row: &adw::ComboRow| {
        let choice = text_of(row.selected_item());
        row.reset_relation(gtk::AccessibleRelation::LabelledBy);
        set_accessible_name(
            row,
            &format!("{}: {choice}", without_mnemonic(&row.title())),
        );
    };
    name(row);
    row.connect_selected_item_notify(name);
}

fn text_of(item: Option<glib::Object>) -> glib::GString {
    let item = item.and_downcast::<gtk::StringObject>();
    item.map(|item| item.string()).unwrap_or_default()
}

fn label_factory(ellipsize: EllipsizeMode) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    // GTK 4.8 binds a row again as the pointer enters it, and must still find the same label there.
    factory.connect_setup(move |_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else {
            return;
        };
        let label = gtk::Label::builder().xalign(0.0).ellipsize(ellipsize);
        let label = label.build();
        (item.property_expression("item"))
            .chain_property::<gtk::StringObject>("string")
            .bind(&label, "label", gtk::Widget::NONE);
        item.set_child(Some(&label));
    });
    factory
}

/// The focus goes to a button inside, which GTK 4.8 leaves without a name.
pub fn name_drop_down(list: &gtk::DropDown) {
    let name = |list: &gtk::DropDown| {
        let button = descendants(list.upcast_ref()).find(|widget| widget.is::<gtk::ToggleButton>());
        if let Some(button) = button {
            set_accessible_name(&button, &text_of(list.selected_item()));
        }
    };
    name(list);
    list.connect_selected_notify(name);
}

/// Lets a drop-down be narrower than its choice. Its list still shows each one whole.
pub fn let_shrink(list: &gtk::DropDown) {
    list.set_list_factory(list.factory().as_ref());
    list.set_factory(Some(&label_factory(EllipsizeMode::End)));
}
