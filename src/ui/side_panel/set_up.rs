//! The side panel's controls for setting up a position.

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    play::{Input, SetUpControls},
    rules::{Color, Piece},
};
use glib::clone;
use gtk::CompositeTemplate;

use crate::ui::{board::diagram, common::set_accessible_name, model::Model, text};

mod imp {
    use super::*;

    #[derive(Default, CompositeTemplate)]
    #[template(resource = "/io/github/damagame/Dama/ui/set-up.ui")]
    pub struct SetUp {
        #[template_child]
        pub palette: TemplateChild<gtk::Box>,
        #[template_child]
        pub eraser: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub white_moves: TemplateChild<gtk::CheckButton>,
        #[template_child]
        pub black_moves: TemplateChild<gtk::CheckButton>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for SetUp {
        const NAME: &str = "DamaSetUp";
        type Type = super::SetUp;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for SetUp {}
    impl WidgetImpl for SetUp {}
    impl BinImpl for SetUp {}
}

glib::wrapper! {
    pub struct SetUp(ObjectSubclass<imp::SetUp>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl SetUp {
    pub fn new(model: &Model, shown: SetUpControls) -> Self {
        let controls: Self = glib::Object::new();
        let imp = controls.imp();
        let tie = |button: &gtk::Widget, choice| tie(button, model, choice, shown);
        tie(imp.eraser.upcast_ref(), Input::Brush(None));
        for color in [Color::Black, Color::White] {
            for king in [true, false] {
                let piece = Piece { color, king };
                let button = gtk::ToggleButton::builder()
                    .child(&diagram::piece(36, piece))
                    .group(&*imp.eraser)
                    .tooltip_text(text::board::piece(piece))
                    .build();
                set_accessible_name(&button, &text::board::piece(piece));
                imp.palette.prepend(&button);
                tie(button.upcast_ref(), Input::Brush(Some(piece)));
            }
        }
        tie(
            imp.white_moves.upcast_ref(),
            Input::SideToMove(Color::White),
        );
        tie(
            imp.black_moves.upcast_ref(),
            Input::SideToMove(Color::Black),
        );
        controls
    }
}

/// Makes one button of a group send its choice, and be active when the view has that choice.
fn tie(button: &gtk::Widget, model: &Model, choice: Input, shown: SetUpControls) {
    let is_chosen = move |controls: SetUpControls| {
        [
            Input::Brush(controls.brush),
            Input::SideToMove(controls.turn),
        ]
        .contains(&choice)
    };
    button.set_property("active", is_chosen(shown));
    model.on_view(button, move |button, view| {
        if view.set_up.is_some_and(is_chosen) {
            button.set_property("active", true);
        }
    });
    button.connect_notify_local(
        Some("active"),
        clone!(
            #[weak]
            model,
            move |button, _| {
                let controls = model.current().and_then(|view| view.set_up);
                if button.property("active")
                    && controls.is_some_and(|controls| !is_chosen(controls))
                {
                    model.send(choice);
                }
            }
        ),
    );
}
