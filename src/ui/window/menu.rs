//! The main menu, with two of GTK's faults worked round.

use glib::clone;
use gtk::{gio, prelude::*};

use crate::ui::{
    board::Board,
    common::{descendants, set_accessible_name, without_mnemonic},
};

/// The menu is made on first use, which keeps its widgets out of the start-up time.
pub fn install(button: &gtk::MenuButton, menu: &gio::MenuModel, board: &Board) {
    let (menu, board) = (menu.clone(), board.downgrade());
    button.set_create_popup_func(move |button| {
        if button.menu_model().is_some() {
            return;
        }
        button.set_menu_model(Some(&menu));
        if let (Some(popover), Some(board)) = (button.popover(), board.upgrade()) {
            popover.connect_map(name_the_items);
            popover.connect_closed(clone!(
                #[weak]
                board,
                move |_| restore_focus(board)
            ));
        }
    });
}

/// On GTK 4.22 the items have no accessible name.
pub fn name_the_items(popover: &gtk::Popover) {
    for item in descendants(popover.upcast_ref()) {
        if item.type_().name() == "GtkModelButton" {
            let text: Option<String> = item.property("text");
            item.reset_relation(gtk::AccessibleRelation::LabelledBy);
            set_accessible_name(&item, &without_mnemonic(&text.unwrap_or_default()));
        }
    }
}

/// On GTK 4.8, Escape in a submenu leaves the focus in the closed menu.
fn restore_focus(board: Board) {
    glib::idle_add_local_once(move || {
        let focus = board.root().and_then(|root| root.focus());
        if !focus.is_some_and(|focus| focus.is_mapped()) {
            board.grab_focus();
        }
    });
}
