//! Face to face: one player's card, the referee's words and the three buttons, at that player's edge.

use std::cell::OnceCell;

use adw::{prelude::*, subclass::prelude::*};
use dama::play::View;

use super::{
    player_card::PlayerCard,
    referee::Referee,
    state::{PanelState, PanelValues, Shape},
};
use crate::ui::{
    actions::buttons, common::set_accessible_name, model::Model, template_widget::template_widget,
    text,
};

template_widget! {
    EdgePanel: adw::Bin = "DamaEdgePanel",
    resource = "/io/github/damagame/Dama/ui/edge-panel.ui",
    children {
        state: PanelState,
        parts: gtk::Box,
        player: PlayerCard,
        referee: adw::Bin,
        turn_buttons: adw::Bin,
    }
    state {
        shared_parts: OnceCell<Referee>,
    }
}

#[gtk::template_callbacks]
impl EdgePanel {
    pub fn new(model: &Model, is_near: bool) -> Self {
        let panel: Self = glib::Object::new();
        let imp = panel.imp();
        let referee = imp.shared_parts.get_or_init(|| Referee::new(&imp.state));
        imp.referee.set_child(Some(&referee.card));
        imp.turn_buttons.set_child(Some(&referee.turn_buttons));
        buttons::follow_view(&referee.turn_buttons, model, |state| !state.is_hidden);
        let weak = model.downgrade();
        model.on_view(&panel, move |panel, view| {
            weak.upgrade()
                .inspect(|model| panel.show_view(view, model, is_near));
        });
        panel
    }

    fn show_view(&self, view: &View, model: &Model, is_near: bool) {
        let imp = self.imp();
        let side = if is_near {
            view.near
        } else {
            view.near.other()
        };
        let wins = view.score.map(|score| score.wins[side]);
        imp.player
            .show_player(side, &view.players[side], wins, true);
        set_accessible_name(self, &text::player(&view.players[side].name));
        if let Some(referee) = imp.shared_parts.get() {
            referee.add_card_buttons_on_demand(view, &imp.state, model);
        }
        imp.state.show(PanelValues::for_edge(view, side));
    }

    /// A strip runs along the board's edge, and otherwise the panel stands beside it.
    pub fn adapt(&self, shape: Shape) {
        let (is_strip, zoom) = (shape.is_stacked, shape.zoom);
        let place = if is_strip { "strip" } else { "column" };
        let room = if shape.is_roomy { "wide" } else { "narrow" };
        self.set_css_classes(&[&format!("zoom-{zoom}"), place, room]);
        let (orientation, align) = match is_strip {
            true => (gtk::Orientation::Horizontal, gtk::Align::Fill),
            false => (gtk::Orientation::Vertical, gtk::Align::End),
        };
        self.imp().parts.set_orientation(orientation);
        self.imp().parts.set_valign(align);
        // Equal halves, or the buttons would move with the length of the words.
        self.imp().parts.set_homogeneous(is_strip);
    }
}
