//! The referee's card and the three buttons, which the side panel and the edge panels share.

use adw::prelude::*;
use dama::play::View;

use super::state::PanelState;
use crate::ui::{
    actions::buttons,
    common::{RESOURCES, object, wrap_buttons},
    model::Model,
};

pub struct Referee {
    pub card: gtk::Widget,
    pub turn_buttons: gtk::Widget,
    card_buttons: adw::Bin,
    /// That of a draw, and that of a request from another computer.
    decline: [glib::WeakRef<gtk::Button>; 2],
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
            decline: Default::default(),
        }
    }

    pub fn focus_answers(&self) {
        let mut buttons = self.decline.iter().filter_map(glib::WeakRef::upgrade);
        (buttons.find(|button| button.is_visible())).map(|button| button.grab_focus());
    }

    /// A new game needs none of them, and the window comes up sooner without them.
    pub fn add_card_buttons_on_demand(&self, view: &View, state: &PanelState, model: &Model) {
        if view.actions.has_card_buttons() && self.card_buttons.child().is_none() {
            let builder = load("referee-buttons", state);
            let buttons: gtk::Widget = object(&builder, "buttons");
            self.card_buttons.set_child(Some(&buttons));
            for (button, id) in self.decline.iter().zip(["decline", "decline_request"]) {
                button.set(Some(&object(&builder, id)));
            }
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
