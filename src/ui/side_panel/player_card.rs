//! One player: the name, the captured pieces and the clock.

use std::cell::Cell;

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    play::PlayerInfo,
    rules::{Color, Piece},
};

use crate::ui::{
    board::diagram,
    common::{classes, set_accessible_name},
    template_widget::template_widget,
    text,
    view_object::view_object,
};

view_object! {
    PlayerState = "DamaPlayerState",
    Player {
        name: String,
        pieces: String,
        classes: Vec<String>,
        clock: String,
        has_clock: bool,
        wins: String,
        has_wins: bool,
    }
}

template_widget! {
    PlayerCard: adw::Bin = "DamaPlayerCard",
    resource = "/io/github/damagame/Dama/ui/player-card.ui",
    children {
        token: adw::Bin,
        tray: gtk::DrawingArea,
        state: PlayerState,
    }
    state {
        color: Cell<Option<Color>>,
        captures: Cell<Option<(Color, u32, u32)>>,
    }
}

#[gtk::template_callbacks]
impl PlayerCard {
    pub fn show_player(
        &self,
        color: Color,
        card: &PlayerInfo,
        wins: Option<usize>,
        is_narrow: bool,
    ) {
        let imp = self.imp();
        if imp.color.replace(Some(color)) != Some(color) {
            let man = diagram::piece(30, Piece { color, king: false });
            imp.token.set_child(Some(&man));
        }
        let captures = (color.other(), card.captured, card.to_capture);
        if imp.captures.replace(Some(captures)) != Some(captures) {
            diagram::fill_tray(&imp.tray, color.other(), card.captured, card.to_capture);
        }
        let pieces = text::pieces(card.men, card.kings);
        if imp.state.pieces() != pieces {
            set_accessible_name(&*imp.tray, &pieces);
        }
        imp.state.show(Player {
            name: if is_narrow {
                text::player_in_brief(&card.name)
            } else {
                text::player(&card.name)
            },
            pieces,
            classes: classes([
                ("player", true),
                ("to-move", card.is_to_move),
                ("short", card.is_short_of_time),
            ]),
            clock: card.time_left.map(text::clock).unwrap_or_default(),
            has_clock: card.time_left.is_some(),
            wins: wins.unwrap_or(0).to_string(),
            has_wins: wins.is_some(),
        });
    }
}
