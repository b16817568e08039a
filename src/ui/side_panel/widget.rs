//! The panel's widget. `side-panel.ui` binds its parts to the state.

use std::cell::{Cell, RefCell};

use adw::prelude::*;
use dama::play::{Msg, View};
use glib::clone;
use gtk::{CompositeTemplate, gdk, subclass::prelude::*};

use super::{
    graph,
    move_list::MoveList,
    player_card::PlayerCard,
    set_up::SetUp,
    state::{PanelState, PanelValues},
    suggestions,
};
use crate::ui::{
    accessibility::names,
    actions::buttons,
    common::{RESOURCES, descendants, object, set_accessible_name},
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
        pub buttons: TemplateChild<adw::Bin>,
        pub decline: glib::WeakRef<gtk::Button>,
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
        pub suggestions: TemplateChild<adw::Bin>,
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
        pub is_typing: Cell<bool>,
        #[template_child]
        pub scroller: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub referee: TemplateChild<gtk::Box>,
        /// Whether it is below the board, and its step of zoom.
        pub shape: Cell<(bool, usize)>,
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
        let (far, is_stacked) = (view.near.other(), imp.shape.get().0);
        for (card, color) in [(&imp.far_player, far), (&imp.near_player, view.near)] {
            let wins = view.score.map(|score| score.wins[color]);
            card.show_player(color, &view.players[color], wins, is_stacked);
        }
        self.build_parts_on_demand(view);
        let values = PanelValues::of(view, imp.is_typing.get(), is_stacked, imp.state.chances());
        imp.state.show(values);
    }

    /// A new game needs none of these, and the window comes up sooner without them.
    fn build_parts_on_demand(&self, view: &View) {
        let imp = self.imp();
        let Some(model) = self.model() else { return };
        if view.actions.has_card_buttons() && imp.buttons.child().is_none() {
            let builder = self.load("referee-buttons");
            imp.buttons
                .set_child(Some(&object::<gtk::Widget>(&builder, "buttons")));
            imp.decline.set(Some(&object(&builder, "decline")));
            wrap_buttons(imp.buttons.upcast_ref());
            buttons::follow_view(imp.buttons.upcast_ref(), &model, |state| state.is_on_card);
        }
        if view.has_tools && imp.tools.child().is_none() {
            let builder = self.load("study");
            for (slot, id) in [
                (&imp.study_title, "title"),
                (&imp.suggestions, "suggestions"),
                (&imp.tools, "tools"),
            ] {
                slot.set_child(Some(&object::<gtk::Widget>(&builder, id)));
            }
            buttons::follow_view(imp.tools.upcast_ref(), &model, |state| !state.is_hidden);
            suggestions::attach(&builder, &model, view);
            let more = object::<gtk::MenuButton>(&builder, "more").popover();
            more.inspect(|popover| _ = popover.connect_map(menu::name_the_items));
        }
        if let (Some(controls), None) = (view.set_up, imp.set_up.child()) {
            imp.set_up.set_child(Some(&SetUp::new(&model, controls)));
            wrap_buttons(imp.set_up.upcast_ref());
        }
    }

    /// Loads a file that binds to the panel's state.
    fn load(&self, file: &str) -> gtk::Builder {
        let builder = gtk::Builder::new();
        builder.expose_object("state", &*self.imp().state);
        builder
            .add_from_resource(&format!("{RESOURCES}/ui/{file}.ui"))
            .expect("a test opens this file");
        builder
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
        for part in [
            imp.graph.upcast_ref::<gtk::Widget>(),
            imp.moves.upcast_ref(),
        ] {
            room -= part.measure(gtk::Orientation::Vertical, -1).0;
            part.set_opacity(f64::from(room >= 0));
            part.set_can_target(room >= 0);
        }
    }

    /// It is called during a layout, which must not be disturbed.
    pub fn adapt(&self, is_stacked: bool, zoom: usize) {
        if self.imp().shape.replace((is_stacked, zoom)) == (is_stacked, zoom) {
            return;
        }
        glib::idle_add_local_once(clone!(
            #[weak(rename_to = panel)]
            self,
            move || {
                panel.set_css_classes(&[
                    &format!("zoom-{zoom}"),
                    if is_stacked { "stacked" } else { "beside" },
                ]);
                panel.imp().players.set_orientation(if is_stacked {
                    gtk::Orientation::Horizontal
                } else {
                    gtk::Orientation::Vertical
                });
                let graph_height = if is_stacked { 40 } else { 52 };
                panel.imp().graph.set_content_height(graph_height);
                panel.refresh();
            }
        ));
    }

    pub fn start_typing(&self) {
        self.set_typing(true);
        self.imp().entry.grab_focus();
    }

    /// Selects the first word, which is the one to correct.
    pub fn retype(&self, text: &str) {
        let first_word = text.chars().take_while(|c| !c.is_whitespace()).count();
        self.imp().entry.set_text(text);
        self.imp().entry.select_region(0, first_word as i32);
    }

    fn set_typing(&self, is_typing: bool) {
        self.imp().is_typing.set(is_typing);
        self.refresh();
    }

    fn refresh(&self) {
        if let Some(view) = self.model().and_then(|model| model.current()) {
            self.show_view(&view);
        }
    }

    /// The field stays open from move to move, until Escape or a click elsewhere.
    fn attach_entry(&self, model: &Model) {
        let entry = &*self.imp().entry;
        entry.connect_activate(clone!(
            #[weak]
            model,
            move |entry| {
                let text = entry.text().into();
                entry.set_text("");
                model.send(Msg::Type(text));
            }
        ));
        let keys = gtk::EventControllerKey::new();
        keys.connect_key_pressed(|keys, key, _, _| {
            let board = keys
                .widget()
                .and_then(|entry| entry.ancestor(SidePanel::static_type())?.prev_sibling());
            (key == gdk::Key::Escape && board.is_some_and(|board| board.grab_focus())).into()
        });
        entry.add_controller(keys);
        let focus = gtk::EventControllerFocus::new();
        focus.connect_leave(clone!(
            #[weak(rename_to = panel)]
            self,
            move |_| {
                glib::idle_add_local_once(move || panel.stop_typing_unless_focused());
            }
        ));
        entry.add_controller(focus);
    }

    /// The focus also leaves the field when another window comes in front.
    fn stop_typing_unless_focused(&self) {
        let focus = self.root().and_then(|root| root.focus());
        self.set_typing(focus.is_some_and(|focus| focus.is_ancestor(&*self.imp().entry)));
    }

    /// Focuses Decline, the answer that cannot end the game by a slip.
    pub fn focus_answers(&self) {
        self.imp()
            .decline
            .upgrade()
            .map(|button| button.grab_focus());
    }
}

/// With large text, a button's words wrap before they widen the panel.
fn wrap_buttons(within: &gtk::Widget) {
    for label in descendants(within).filter_map(|widget| widget.downcast::<gtk::Label>().ok()) {
        if label.ancestor(gtk::Button::static_type()).is_some() {
            label.set_wrap(true);
            label.set_wrap_mode(gtk::pango::WrapMode::WordChar);
            label.set_justify(gtk::Justification::Center);
        }
    }
}
