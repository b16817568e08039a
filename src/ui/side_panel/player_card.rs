//! One player: the name, the pieces left and the clock.

use std::{cell::Cell, time::Duration};

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    play::Session,
    rules::{Color, Piece},
};
use gtk::CompositeTemplate;

use crate::ui::{board::diagram, set_class, text};

const SHORT_OF_TIME: Duration = Duration::from_secs(20);

mod imp {
    use super::*;

    #[derive(Default, CompositeTemplate)]
    #[template(resource = "/io/github/damagame/Dama/ui/player-card.ui")]
    pub struct PlayerCard {
        #[template_child]
        pub token: TemplateChild<adw::Bin>,
        #[template_child]
        pub name: TemplateChild<gtk::Label>,
        #[template_child]
        pub pieces: TemplateChild<gtk::Label>,
        #[template_child]
        pub clock: TemplateChild<gtk::Label>,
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
    pub fn show_player(&self, session: &Session, color: Color) {
        let (imp, position) = (self.imp(), session.shown_position());
        if imp.color.replace(Some(color)) != Some(color) {
            imp.token
                .set_child(Some(&diagram::piece(30, Piece { color, king: false })));
        }
        imp.name.set_label(&text::player(session.record(), color));
        imp.pieces.set_label(&text::pieces(
            position.men_of(color).len(),
            position.kings_of(color).len(),
        ));
        let ended = session
            .game()
            .standing_after(session.viewed())
            .outcome
            .is_some();
        set_class(self, "to-move", position.turn() == color && !ended);
    }

    pub fn show_clock(&self, session: &Session) {
        let imp = self.imp();
        let left = session
            .record()
            .clock
            .zip(imp.color.get())
            .map(|(clock, color)| clock.left[color.index()]);
        imp.clock.set_visible(left.is_some());
        if let Some(left) = left {
            let shown = text::clock(left);
            if imp.clock.label() != shown {
                imp.clock.set_label(&shown);
            }
            set_class(&*imp.clock, "short", left < SHORT_OF_TIME);
        }
    }
}
