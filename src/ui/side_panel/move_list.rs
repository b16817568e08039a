//! The move list. Its selection follows the cursor, and choosing a row moves the cursor.

use std::{
    cell::{Cell, RefCell},
    sync::Arc,
};

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    game::NodeId,
    play::{Input, NavigationAction, Rows, View},
};
use glib::clone;
use gtk::{CompositeTemplate, DirectionType, gdk, gio};

use super::{
    move_menu,
    move_row::{Content, MoveRow},
};
use crate::ui::{accessibility::named_row::NamedRow, lazy_list::LazyList, model::Model};

mod imp {
    use super::*;

    #[derive(Default, CompositeTemplate)]
    #[template(resource = "/io/github/damagame/Dama/ui/move-list.ui")]
    pub struct MoveList {
        #[template_child]
        pub list: TemplateChild<gtk::ListView>,
        #[template_child]
        pub selection: TemplateChild<gtk::SingleSelection>,
        #[template_child]
        pub items: TemplateChild<LazyList>,
        #[template_child]
        pub menu: TemplateChild<gio::MenuModel>,
        pub rows: RefCell<Option<Arc<Rows>>>,
        /// The selection is being set from the view, not by the user.
        pub is_updating: Cell<bool>,
        /// The user has scrolled since the selection last moved.
        pub has_scrolled_away: Cell<bool>,
        pub is_wide: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MoveList {
        const NAME: &str = "DamaMoveList";
        type Type = super::MoveList;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            MoveRow::ensure_type();
            NamedRow::ensure_type();
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for MoveList {}
    impl WidgetImpl for MoveList {
        /// The list is one stop for Tab; the arrow keys move within it.
        fn focus(&self, direction: DirectionType) -> bool {
            if self.obj().focus_child().is_some() {
                return matches!(direction, DirectionType::Up | DirectionType::Down);
            }
            self.obj().focus_selection() || self.parent_focus(direction)
        }
    }

    impl BinImpl for MoveList {}
}

glib::wrapper! {
    pub struct MoveList(ObjectSubclass<imp::MoveList>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MoveList {
    pub fn attach(&self, model: &Model) {
        let imp = self.imp();
        imp.selection.connect_selected_notify(clone!(
            #[weak(rename_to = list)]
            self,
            #[weak]
            model,
            move |_| {
                list.send_selection(&model);
            }
        ));
        // Rows get their heights only after they are laid out, and the list can shrink.
        if let Some(adjustment) = imp.list.vadjustment() {
            adjustment.connect_changed(clone!(
                #[weak(rename_to = list)]
                self,
                move |_| list.keep_selection_visible()
            ));
        }
        self.watch_for_scrolling();
        self.add_move_controls(model);
        move_menu::install(self.upcast_ref(), &imp.menu, model);
    }

    /// Each move is a toggle button for one action, whose state is the node that is shown.
    fn add_move_controls(&self, model: &Model) {
        let show = gio::SimpleAction::new_stateful(
            "show",
            Some(glib::VariantTy::UINT32),
            &0_u32.to_variant(),
        );
        show.connect_activate(clone!(
            #[weak]
            model,
            move |_, node| {
                node.and_then(u32::from_variant)
                    .inspect(|&node| show_when_idle(&model, node.into()));
            }
        ));
        model.on_view(&show, |show, view| {
            show.set_state(&u32::from(view.shown_node).to_variant())
        });
        let actions = gio::SimpleActionGroup::new();
        actions.add_action(&show);
        self.insert_action_group("moves", Some(&actions));
        let keys = gtk::EventControllerKey::builder()
            .propagation_phase(gtk::PropagationPhase::Capture)
            .build();
        let model = model.clone();
        keys.connect_key_pressed(move |_, key, _, _| {
            let action = match key {
                gdk::Key::Left => NavigationAction::PreviousPosition,
                gdk::Key::Right => NavigationAction::NextPosition,
                _ => return glib::Propagation::Proceed,
            };
            model.send(action);
            glib::Propagation::Stop
        });
        self.add_controller(keys);
    }

    fn send_selection(&self, model: &Model) {
        let imp = self.imp();
        let rows = imp.rows.borrow().clone().filter(|_| !imp.is_updating.get());
        let Some(node) = rows.and_then(|rows| rows.node(imp.selection.selected() as usize)) else {
            return;
        };
        show_when_idle(model, node);
    }

    fn watch_for_scrolling(&self) {
        use gtk::gdk::EventType::{ButtonPress, KeyPress, Scroll, TouchBegin};
        let controller = gtk::EventControllerLegacy::new();
        controller.set_propagation_phase(gtk::PropagationPhase::Capture);
        let list = self.downgrade();
        controller.connect_event(move |_, event| {
            if let (ButtonPress | KeyPress | Scroll | TouchBegin, Some(list)) =
                (event.event_type(), list.upgrade())
            {
                list.imp().has_scrolled_away.set(true);
            }
            glib::Propagation::Proceed
        });
        self.add_controller(controller);
    }

    /// In a wide list, a move and its reply stay close together. The next view then makes new rows.
    pub fn set_wide(&self, is_wide: bool) {
        if self.imp().is_wide.replace(is_wide) != is_wide {
            self.imp().rows.take();
        }
    }

    pub fn show_view(&self, view: &View) {
        let imp = self.imp();
        let selected = view
            .selected_row
            .map_or(gtk::INVALID_LIST_POSITION, |row| row as u32);
        let old = imp.rows.replace(Some(view.rows.clone()));
        let is_same_list = old.as_ref().is_some_and(|old| Arc::ptr_eq(old, &view.rows));
        if is_same_list && imp.selection.selected() == selected {
            return;
        }
        let had_focus = imp.list.focus_child().is_some();
        imp.is_updating.set(true);
        if !is_same_list {
            let unchanged = old.map_or((0, 0), |old| view.rows.unchanged_since(&old));
            let (rows, set) = (view.rows.clone(), view.rules.set);
            let names = view.players.clone().map(|card| card.name);
            let is_wide = imp.is_wide.get();
            let item = move |index| {
                Some(MoveRow::from(Content::of(
                    &rows.get(index)?,
                    set,
                    &names,
                    is_wide,
                )))
            };
            imp.selection.set_selected(gtk::INVALID_LIST_POSITION);
            imp.items.replace(view.rows.count(), unchanged, item);
        }
        imp.selection.set_selected(selected);
        imp.has_scrolled_away.set(false);
        self.scroll_to_selection();
        // A row that has just been replaced has its height only after the next layout.
        self.add_tick_callback(|list, _| {
            list.keep_selection_visible();
            glib::ControlFlow::Break
        });
        if had_focus {
            self.focus_selection();
        }
        imp.is_updating.set(false);
    }

    /// The row that had the focus may have been replaced, and GTK 4.8 cannot focus by position.
    fn focus_selection(&self) -> bool {
        let list = &*self.imp().list;
        let mut rows = std::iter::successors(list.first_child(), gtk::Widget::next_sibling);
        rows.find(|row| row.state_flags().contains(gtk::StateFlags::SELECTED))
            .is_some_and(|row| row.grab_focus())
    }

    fn scroll_to_selection(&self) {
        let imp = self.imp();
        let selected = imp.selection.selected();
        if selected != gtk::INVALID_LIST_POSITION {
            let _ = imp
                .list
                .activate_action("list.scroll-to-item", Some(&selected.to_variant()));
        }
    }

    fn keep_selection_visible(&self) {
        if !self.imp().has_scrolled_away.get() {
            glib::idle_add_local_once(clone!(
                #[weak(rename_to = list)]
                self,
                move || list.scroll_to_selection()
            ));
        }
    }
}

/// Showing a node may add or remove rows, which GTK does not allow during a click on one.
fn show_when_idle(model: &Model, node: NodeId) {
    let model = model.clone();
    glib::idle_add_local_full(glib::Priority::HIGH, move || {
        model.send(Input::Show(node));
        glib::ControlFlow::Break
    });
}
