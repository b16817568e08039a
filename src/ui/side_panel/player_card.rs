//! One player: the name, the pieces left and the clock.

use std::cell::Cell;

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    play::Card,
    rules::{Color, Piece},
};
use gtk::CompositeTemplate;

use crate::ui::{board::diagram, common::classes, text, view_object::view_object};

view_object! {
    PlayerState = "DamaPlayerState",
    Player {
        name: String,
        pieces: String,
        classes: Vec<String>,
        clock: String,
        has_clock: bool, wins: String, has_wins: bool,
    }
}

mod imp {
    use super::*;

    #[derive(Default, CompositeTemplate)]
    #[template(resource = "/io/github/damagame/Dama/ui/player-card.ui")]
    pub struct PlayerCard {
        #[template_child]
        pub token: TemplateChild<adw::Bin>,
        #[template_child]
        pub state: TemplateChild<PlayerState>,
        pub color: Cell<Option<Color>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for PlayerCard {
        const NAME: &str = "DamaPlayerCard";
        type Type = super::PlayerCard;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for PlayerCard {}
    impl WidgetImpl for PlayerCard {}
    impl BinImpl for PlayerCard {}
}

glib::wrapper! {
    pub struct PlayerCard(ObjectSubclass<imp::PlayerCard>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl PlayerCard {
    pub fn show_player(&self, color: Color, card: &Card, wins: Option<usize>, is_narrow: bool) {
        let imp = self.imp();
        if imp.color.replace(Some(color)) != Some(color) {
            let man = diagram::piece(30, Piece { color, king: false });
            imp.token.set_child(Some(&man));
        }
        imp.state.show(Player {
            name: if is_narrow {
                text::player_in_brief(&card.name)
            } else {
                text::player(&card.name)
            },
            pieces: text::pieces(card.men, card.kings),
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
