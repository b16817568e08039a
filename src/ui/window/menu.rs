//! The main menu, which follows what is going on, with two of GTK's faults worked round.

use dama::play::Phase;
use glib::clone;
use gtk::{gio, prelude::*};

use crate::ui::{
    board::Board,
    common::{RESOURCES, descendants, object, set_accessible_name, without_mnemonic},
};

/// The menu is made when it is opened, which keeps its widgets out of the start-up time.
pub fn install(button: &gtk::MenuButton, board: &Board) {
    let (board, made_for) = (board.downgrade(), std::cell::Cell::new(None));
    button.set_create_popup_func(move |button| {
        let Some(board) = board.upgrade() else { return };
        let phase = board.model().current().map(|view| view.phase);
        let Some(phase) = phase.filter(|_| made_for.replace(phase) != phase) else {
            return;
        };
        button.set_menu_model(Some(&menu_for(phase)));
        if let Some(popover) = button.popover() {
            popover.connect_map(name_the_items);
            popover.connect_closed(clone!(
                #[weak]
                board,
                move |_| restore_focus(board)
            ));
        }
    });
}

fn menu_for(phase: Phase) -> gio::Menu {
    let builder = gtk::Builder::from_resource(&format!("{RESOURCES}/ui/menus.ui"));
    let parts: &[_] = match phase {
        Phase::Playing => &["playing", "trying", "family"],
        Phase::Over => &["over", "trying", "family"],
        Phase::Studying => &["studying", "trying"],
    };
    let (main, mut place) = (object::<gio::Menu>(&builder, "main"), 1..);
    for part in parts.iter().map(|id| object::<gio::Menu>(&builder, id)) {
        for (index, place) in (0..part.n_items()).zip(&mut place) {
            main.insert_item(place, &gio::MenuItem::from_model(&part, index));
        }
    }
    main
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
