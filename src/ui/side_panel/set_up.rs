//! The side panel's controls for setting up a position.

use std::cell::{OnceCell, RefCell};

use adw::{prelude::*, subclass::prelude::*};
use dama::rules::{Color, Piece};
use glib::clone;
use gtk::CompositeTemplate;

use crate::ui::{board::diagram, model::Model, set_accessible_name, text};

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
        pub brushes: RefCell<Vec<(Option<Piece>, gtk::ToggleButton)>>,
        pub model: OnceCell<Model>,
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
    pub fn attach(&self, model: &Model) {
        let imp = self.imp();
        imp.model.get_or_init(|| model.clone());
        let mut brushes = vec![(None, imp.eraser.get())];
        for (color, king) in [
            (Color::Black, true),
            (Color::Black, false),
            (Color::White, true),
            (Color::White, false),
        ] {
            let piece = Piece { color, king };
            let button = gtk::ToggleButton::builder()
                .child(&diagram::piece(36, piece))
                .group(&*imp.eraser)
                .build();
            set_accessible_name(&button, &text::board::piece(piece));
            button.set_tooltip_text(Some(&text::board::piece(piece)));
            imp.palette.prepend(&button);
            brushes.push((Some(piece), button));
        }
        for &(brush, ref button) in &brushes {
            button.connect_toggled(clone!(
                #[weak]
                model,
                move |button| {
                    if button.is_active()
                        && model
                            .session()
                            .editor()
                            .is_some_and(|editor| editor.brush != brush)
                    {
                        model
                            .update(|session| session.change_editor(|editor| editor.brush = brush));
                    }
                }
            ));
        }
        imp.brushes.replace(brushes);
        for (turn, button) in Color::BOTH
            .into_iter()
            .zip([&imp.white_moves, &imp.black_moves])
        {
            button.connect_toggled(clone!(
                #[weak]
                model,
                move |button| {
                    if button.is_active()
                        && model
                            .session()
                            .editor()
                            .is_some_and(|editor| editor.position.turn() != turn)
                    {
                        model.update(|session| {
                            session.change_editor(|editor| {
                                editor.position = editor.position.with_turn(turn)
                            })
                        });
                    }
                }
            ));
        }
    }

    pub fn show_editor(&self) {
        let imp = self.imp();
        let Some(editor) = imp
            .model
            .get()
            .and_then(|model| model.session().editor().copied())
        else {
            return;
        };
        for (_, button) in imp
            .brushes
            .borrow()
            .iter()
            .filter(|(brush, _)| *brush == editor.brush)
        {
            button.set_active(true);
        }
        [&imp.white_moves, &imp.black_moves][editor.position.turn().index()].set_active(true);
    }
}
