//! The panel's widget. `side-panel.ui` binds its parts to the state.

use std::cell::{Cell, OnceCell, RefCell};

use adw::prelude::*;
use dama::play::View;
use glib::clone;
use gtk::{CompositeTemplate, subclass::prelude::*};

use super::{
    graph,
    move_list::MoveList,
    player_card::PlayerCard,
    referee::{Referee, load},
    set_up::SetUp,
    state::{Fields, PanelState, PanelValues, Shape},
    suggestions,
};
use crate::ui::{
    accessibility::names,
    actions::buttons,
    common::{in_a_row, object, set_accessible_name, wrap_buttons},
    model::Model,
    window::menu,
};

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
        pub upper_slot: TemplateChild<adw::Bin>,
        #[template_child]
        pub lower_slot: TemplateChild<adw::Bin>,
        pub shared_parts: OnceCell<Referee>,
        #[template_child]
        pub graph: TemplateChild<gtk::DrawingArea>,
        #[template_child]
        pub record: TemplateChild<gtk::Overlay>,
        #[template_child]
        pub moves: TemplateChild<MoveList>,
        #[template_child]
        pub set_up: TemplateChild<adw::Bin>,
        #[template_child]
        pub study_title: TemplateChild<adw::Bin>,
        #[template_child]
        pub middle: TemplateChild<gtk::Box>,
        #[template_child]
        pub collection: TemplateChild<adw::Bin>,
        #[template_child]
        pub notes: TemplateChild<adw::Bin>,
        #[template_child]
        pub analysis: TemplateChild<adw::Bin>,
        #[template_child]
        pub tools: TemplateChild<adw::Bin>,
        #[template_child]
        pub progress: TemplateChild<gtk::ProgressBar>,
        #[template_child]
        pub players: TemplateChild<gtk::Box>,
        #[template_child]
        pub bottom_bar: TemplateChild<gtk::Stack>,
        #[template_child]
        pub entry: TemplateChild<gtk::Entry>,
        pub fields: Cell<Fields>,
        #[template_child]
        pub scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub referee: TemplateChild<adw::Bin>,
        pub shape: Cell<Shape>,
    }

    impl SidePanel {
        fn set_model(&self, model: Model) {
            model.on_view(&*self.obj(), super::SidePanel::show_view);
            graph::attach(&self.graph, &model);
            self.moves.attach(&model);

            self.obj().attach_entry(&model);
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
            let turn_buttons = self.obj().referee().turn_buttons.clone();
            self.referee.set_child(Some(&self.obj().referee().card));
            self.lower_slot.set_child(Some(&turn_buttons));
            names::silence_pages(self.obj().upcast_ref());
            self.obj().ignore_double_click_on_take_back();
            self.obj().scroll_to_referee_on_resize();
            wrap_buttons(self.column.upcast_ref());
            self.progress.connect_text_notify(|bar| {
                set_accessible_name(bar, &bar.text().unwrap_or_default())
            });
        }

        fn dispose(&self) {
            self.dispose_template();
        }
    }

    impl WidgetImpl for SidePanel {
        /// The least that it can do with. Wrapped words would ask for a great height at the least width.
        fn measure(&self, orientation: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
            let width = self.column.measure(gtk::Orientation::Horizontal, -1).0;
            let size = match orientation {
                gtk::Orientation::Horizontal => width,
                _ => self.column.measure(orientation, width.max(200)).0,
            };
            (size, size, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, baseline: i32) {
            self.column.allocate(width, height, baseline, None);
            self.obj().hide_parts_that_do_not_fit();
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
        let (far, shape) = (view.near.other(), imp.shape.get());
        for (card, color) in [(&imp.far_player, far), (&imp.near_player, view.near)] {
            let wins = view.score.map(|score| score.wins[color]);
            card.show_player(
                color,
                &view.players[color],
                wins,
                shape.is_stacked || !shape.is_roomy,
            );
        }
        self.build_parts_on_demand(view);
        let mut fields = imp.fields.get();
        // The editor waits while a mistake is shown, but not for the next time that anyone studies.
        fields.is_commenting &= view.study.is_some() || view.is_about_mistake;
        imp.fields.set(fields);
        let values = PanelValues::of(view, fields, shape, imp.state.chances());
        self.place_turn_buttons(values.has_buttons_above, values.is_studying);
        if values.wants_width != imp.state.wants_width() {
            self.queue_resize();
        }
        imp.state.show(values);
        imp.moves.show_view(view);
        self.set_visible(fields.is_typing || !view.has_edge_panels);
    }

    fn referee(&self) -> &Referee {
        (self.imp().shared_parts).get_or_init(|| Referee::new(&self.imp().state))
    }

    /// They stand under the words that ask for them, or at the foot where the rest may scroll.
    fn place_turn_buttons(&self, are_above: bool, is_studying: bool) {
        let (upper, lower) = (&self.imp().upper_slot, &self.imp().lower_slot);
        let (from, to) = if are_above {
            (lower, upper)
        } else {
            (upper, lower)
        };
        if let Some(buttons) = from.child() {
            // GTK 4.8 logs a critical if a widget changes its parent while it has the focus.
            let root = self.root();
            let focus = root.as_ref().and_then(RootExt::focus);
            let focus = focus.filter(|focus| focus.is_ancestor(&buttons));
            if let (Some(root), Some(_)) = (root, &focus) {
                root.set_focus(gtk::Widget::NONE);
            }
            from.set_child(gtk::Widget::NONE);
            to.set_child(Some(&buttons));
            focus.map(|focus| focus.grab_focus());
        }
        let imp = self.imp();
        let before: &gtk::Widget = match is_studying {
            true => imp.bottom_bar.upcast_ref(),
            false => imp.tools.upcast_ref(),
        };
        if imp.lower_slot.prev_sibling().as_ref() != Some(before) {
            (imp.column).reorder_child_after(&*imp.lower_slot, Some(before));
        }
    }

    /// While studying it takes the width that the board leaves.
    pub fn wants_width(&self) -> bool {
        self.imp().state.wants_width()
    }

    /// A lesson, a puzzle or a set-up has no move list to fill a tall panel.
    pub fn wants_height(&self) -> bool {
        self.imp().state.has_game()
    }

    /// The height from which all its parts fit at their ease.
    pub fn roomy_height(&self) -> i32 {
        24 * self.line_height()
    }

    /// The width from which it has two columns.
    pub fn wide_width(&self) -> i32 {
        26 * self.line_height()
    }

    fn line_height(&self) -> i32 {
        self.pango_context().metrics(None, None).height() / gtk::pango::SCALE
    }

    /// A new game needs none of these, and the window comes up sooner without them.
    fn build_parts_on_demand(&self, view: &View) {
        let imp = self.imp();
        let Some(model) = self.model() else { return };
        (self.referee()).add_card_buttons_on_demand(view, &imp.state, &model);
        if view.has_tools && imp.tools.child().is_none() {
            let builder = load("study", &imp.state);
            for (slot, id) in [
                (&imp.study_title, "title"),
                (&imp.collection, "collection"),
                (&imp.analysis, "analysis"),
                (&imp.tools, "tools"),
            ] {
                slot.set_child(Some(&object::<gtk::Widget>(&builder, id)));
            }
            buttons::follow_view(imp.tools.upcast_ref(), &model, |state| !state.is_hidden);
            suggestions::attach(&builder, &model, &imp.state);
            let more = object::<gtk::MenuButton>(&builder, "more").popover();
            more.inspect(|popover| _ = popover.connect_map(menu::name_the_items));
        }
        if let (Some(controls), None) = (view.set_up, imp.set_up.child()) {
            imp.set_up.set_child(Some(&SetUp::new(&model, controls)));
            wrap_buttons(imp.set_up.upcast_ref());
        }
    }

    /// The second half of a double click on Take Back would land on the history buttons, which have
    /// taken its place by then.
    fn ignore_double_click_on_take_back(&self) {
        let click = gtk::GestureClick::builder()
            .propagation_phase(gtk::PropagationPhase::Capture)
            .build();
        let (bottom_bar, took_back_at) = (self.imp().bottom_bar.downgrade(), Cell::new(None));
        click.connect_pressed(move |click, _, _, _| {
            let Some(bottom_bar) = bottom_bar.upgrade() else {
                return;
            };
            let now = click.current_event_time();
            let double_click_time = bottom_bar.settings().gtk_double_click_time().unsigned_abs();
            if bottom_bar.visible_child_name().as_deref() == Some("take-back") {
                took_back_at.set(Some(now));
            } else if took_back_at
                .get()
                .is_some_and(|then| now.wrapping_sub(then) <= double_click_time)
            {
                click.set_state(gtk::EventSequenceState::Claimed);
            }
        });
        self.imp().bottom_bar.add_controller(click);
    }

    /// Where not all fits, as with large text, the referee's words come into sight first.
    fn scroll_to_referee_on_resize(&self) {
        let scroll = clone!(
            #[weak(rename_to = panel)]
            self,
            move |scroll: &gtk::Adjustment| {
                let imp = panel.imp();
                let card = imp.referee.allocation();
                if imp.state.has_notes() {
                    let editor = imp.notes.allocation();
                    return scroll
                        .clamp_page(editor.y().into(), (editor.y() + editor.height()).into());
                }
                // Whoever has switched the lines on wants to see those, unless the referee has something to say.
                if imp.state.has_analysis() && !imp.state.has_message() {
                    return scroll.set_value(scroll.upper());
                }
                scroll.set_value(0.0);
                scroll.clamp_page(f64::from(card.y()), f64::from(card.y() + card.height() + 4));
            }
        );
        let adjustment = self.imp().scroller.vadjustment();
        adjustment.connect_changed(move |adjustment| {
            let (adjustment, scroll) = (adjustment.clone(), scroll.clone());
            glib::idle_add_local_once(move || scroll(&adjustment));
        });
    }

    /// The graph and the list get the room that is left, and show only if they fit into it.
    fn hide_parts_that_do_not_fit(&self) {
        let imp = self.imp();
        let mut room = imp.record.height();
        let is_tall = 2 * room >= 5 * self.line_height();
        // A sliver of a list is worse than none.
        imp.record.set_opacity(f64::from(is_tall));
        for part in [
            imp.graph.upcast_ref::<gtk::Widget>(),
            imp.moves.upcast_ref(),
        ] {
            room -= part.measure(gtk::Orientation::Vertical, -1).0;
            part.set_opacity(f64::from(room >= 0));
            part.set_can_target(room >= 0 && is_tall);
        }
    }

    /// It is called during a layout, which must not be disturbed.
    pub fn adapt(&self, shape: Shape) {
        if self.imp().shape.replace(shape) == shape {
            return;
        }
        let Shape {
            is_stacked, zoom, ..
        } = shape;
        glib::idle_add_local_once(clone!(
            #[weak(rename_to = panel)]
            self,
            move || {
                panel.set_css_classes(&[
                    &format!("zoom-{zoom}"),
                    if is_stacked { "stacked" } else { "beside" },
                    if shape.is_roomy { "roomy" } else { "tight" },
                    if shape.is_wide {
                        "two-columns"
                    } else {
                        "one-column"
                    },
                ]);
                panel.imp().players.set_orientation(in_a_row(is_stacked));
                panel.imp().moves.set_wide(shape.is_wide);
                panel.imp().middle.set_orientation(in_a_row(shape.is_wide));
                let graph_height = if is_stacked { 40 } else { 52 };
                panel.imp().graph.set_content_height(graph_height);
                panel.refresh();
            }
        ));
    }

    pub(super) fn refresh(&self) {
        if let Some(view) = self.model().and_then(|model| model.current()) {
            self.show_view(&view);
        }
    }

    /// Focuses Decline, the answer that cannot end the game by a slip.
    pub fn focus_answers(&self) {
        self.referee().focus_answers();
    }
}
