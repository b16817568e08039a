//! Names for a screen reader, where GTK 4.8 gives a wrong one or none.

use adw::prelude::*;

use crate::ui::common::{descendants, set_accessible_name, without_mnemonic};

/// An empty name would be replaced by the type's name.
const SILENT: &str = " ";

/// Corrects the names of all the stack pages, buttons and lists inside a widget.
pub fn fix_all(widget: &gtk::Widget) {
    silence_pages(widget);
    for widget in descendants(widget) {
        if let Some(name) = button_name(&widget).or_else(|| list_name(&widget)) {
            widget.reset_relation(gtk::AccessibleRelation::LabelledBy);
            set_accessible_name(&widget, &name);
        }
    }
}

/// For a button with a mnemonic, whose name would otherwise stay as it was.
pub fn set_label(button: &gtk::Button, label: &str) {
    button.set_label(label);
    fix_all(button.upcast_ref());
}

/// The pages of the stacks inside a widget are each called "GtkStackPage".
pub fn silence_pages(widget: &gtk::Widget) {
    for stack in descendants(widget).filter_map(|widget| widget.downcast::<gtk::Stack>().ok()) {
        for child in std::iter::successors(stack.first_child(), gtk::Widget::next_sibling) {
            set_accessible_name(&stack.page(&child), SILENT);
        }
    }
}

/// With a mnemonic a button is called "_Open Open", and a tab has no name at all.
fn button_name(widget: &gtk::Widget) -> Option<String> {
    let is_tab = widget.accessible_role() == gtk::AccessibleRole::Tab;
    let button = widget.downcast_ref::<gtk::Button>()?;
    let label = button.property::<Option<String>>("label")?;
    (is_tab || button.uses_underline()).then(|| without_mnemonic(&label))
}

/// A list of options is called "GtkListBox" or the like. Its items have names, so it needs none.
fn list_name(widget: &gtk::Widget) -> Option<String> {
    let is_in = |kind| widget.ancestor(kind).is_some();
    let holds_options = if widget.is::<gtk::ListBox>() {
        is_in(adw::PreferencesGroup::static_type()) || widget.first_child()?.is::<adw::ComboRow>()
    } else {
        widget.is::<adw::ViewSwitcher>()
            || widget.is::<gtk::ListView>() && is_in(adw::ComboRow::static_type())
    };
    holds_options.then(|| SILENT.into())
}
