//! The referee's card and the three buttons, which the side panel and the edge panels share.

use adw::prelude::*;
use dama::play::View;

use super::state::PanelState;
use crate::ui::{
    actions::buttons,
    common::{RESOURCES, descendants, object},
    model::Model,
};

pub struct Referee {
    pub card: gtk::Widget,
    pub turn_buttons: gtk::Widget,
    card_buttons: adw::Bin,
    pub decline: glib::WeakRef<gtk::Button>,
}

impl Referee {
    pub fn new(state: &PanelState) -> Self {
        let builder = load("referee", state);
        let turn_buttons = object(&load("turn-buttons", state), "turn_buttons");
        wrap_buttons(&turn_buttons);
        Self {
            card: object(&builder, "referee"),
            card_buttons: object(&builder, "buttons"),
            turn_buttons,
            decline: glib::WeakRef::new(),
        }
    }

    /// A new game needs none of them, and the window comes up sooner without them.
    pub fn add_card_buttons_on_demand(&self, view: &View, state: &PanelState, model: &Model) {
        if view.actions.has_card_buttons() && self.card_buttons.child().is_none() {
            let builder = load("referee-buttons", state);
            let buttons: gtk::Widget = object(&builder, "buttons");
            self.card_buttons.set_child(Some(&buttons));
            self.decline.set(Some(&object(&builder, "decline")));
            wrap_buttons(&buttons);
            buttons::follow_view(&buttons, model, |state| state.is_on_card);
        }
    }
}

/// Loads a file that binds to a panel's state.
pub fn load(file: &str, state: &PanelState) -> gtk::Builder {
    let builder = gtk::Builder::new();
    builder.expose_object("state", state);
    builder
        .add_from_resource(&format!("{RESOURCES}/ui/{file}.ui"))
        .expect("a test opens this file");
    builder
}

/// With large text, a button's words wrap before they widen the panel.
pub fn wrap_buttons(within: &gtk::Widget) {
    for label in descendants(within).filter_map(|widget| widget.downcast::<gtk::Label>().ok()) {
        if label.ancestor(gtk::Button::static_type()).is_some() {
            label.set_wrap(true);
            label.set_wrap_mode(gtk::pango::WrapMode::WordChar);
            label.set_justify(gtk::Justification::Center);
        }
    }
}
