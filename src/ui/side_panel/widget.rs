//! The panel's widget. `side-panel.ui` binds its parts to the state.

use std::cell::RefCell;

use dama::play::View;
use gtk::{CompositeTemplate, prelude::*, subclass::prelude::*};

use super::{
    graph,
    move_list::MoveList,
    player_card::PlayerCard,
    set_up::SetUp,
    state::{PanelState, Parts},
};
use crate::ui::{common::set_accessible_name, model::Model};

const WIDTH: i32 = 236;

mod imp {
    use super::*;

    #[derive(Default, CompositeTemplate, glib::Properties)]
    #[template(resource = "/io/github/damagame/Dama/ui/side-panel.ui")]
    #[properties(wrapper_type = super::SidePanel)]
    pub struct SidePanel {
        #[property(get, set = Self::set_model)]
        model: RefCell<Option<Model>>,
        #[template_child]
        pub state: TemplateChild<PanelState>,
        #[template_child]
        pub column: TemplateChild<gtk::Box>,
        #[template_child]
        pub far_player: TemplateChild<PlayerCard>,
        #[template_child]
        pub near_player: TemplateChild<PlayerCard>,
        #[template_child]
        pub decline: TemplateChild<gtk::Button>,
        #[template_child]
        pub graph: TemplateChild<gtk::DrawingArea>,
        #[template_child]
        pub moves: TemplateChild<MoveList>,
        #[template_child]
        pub set_up: TemplateChild<SetUp>,
        #[template_child]
        pub progress: TemplateChild<gtk::ProgressBar>,
    }

    impl SidePanel {
        fn set_model(&self, model: Model) {
            model.on_view(&*self.obj(), super::SidePanel::show_view);
            graph::attach(&self.graph, &model);
            self.moves.attach(&model);
            self.set_up.attach(&model);
            self.model.replace(Some(model));
        }
    }

    #[glib::object_subclass]
    impl ObjectSubclass for SidePanel {
        const NAME: &str = "DamaSidePanel";
        type Type = super::SidePanel;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for SidePanel {
        fn constructed(&self) {
            self.parent_constructed();
            self.progress.connect_text_notify(|bar| {
                set_accessible_name(bar, &bar.text().unwrap_or_default())
            });
        }

        fn dispose(&self) {
            self.dispose_template();
        }
    }

    impl WidgetImpl for SidePanel {
        /// One width whatever the panel says. Only a very large font can widen it.
        fn measure(&self, orientation: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
            let width = self
                .column
                .measure(gtk::Orientation::Horizontal, -1)
                .0
                .max(WIDTH);
            let size = match orientation {
                gtk::Orientation::Horizontal => width,
                _ => self.column.measure(orientation, width).0,
            };
            (size, size, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, baseline: i32) {
            self.column.allocate(width, height, baseline, None);
        }
    }
}

glib::wrapper! {
    pub struct SidePanel(ObjectSubclass<imp::SidePanel>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl SidePanel {
    fn show_view(&self, view: &View) {
        let imp = self.imp();
        let far = view.near.other();
        imp.far_player.show_player(far, &view.players[far]);
        imp.near_player
            .show_player(view.near, &view.players[view.near]);
        imp.state.show(Parts::of(view));
    }

    /// Puts the keyboard on Decline, the answer that cannot end the game by a slip.
    pub fn focus_answers(&self) {
        self.imp().decline.grab_focus();
    }
}
