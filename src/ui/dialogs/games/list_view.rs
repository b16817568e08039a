//! A list of games in which one is opened, or several are selected.
//!
//! Its dialog names each game by a key, and adds its own actions to the group `games`.

use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::BTreeSet,
    rc::Rc,
};

use adw::{prelude::*, subclass::prelude::*};
use glib::clone;
use gtk::{gdk, gio};

use super::row::{GameRow, RowContent};
use crate::ui::{
    accessibility::named_row::NamedRow, common::descendants, dialogs::toasts::Toasts,
    lazy_list::LazyList, model::Model, template_widget::template_widget, text::tr,
};

type ContentOf = Rc<dyn Fn(usize) -> RowContent>;

template_widget! {
    GamesView: adw::Bin = "DamaGamesView",
    resource = "/io/github/damagame/Dama/ui/games-view.ui",
    children {
        selection_line: gtk::Box,
        all: gtk::CheckButton,
        count: gtk::Label,
        overlay: adw::ToastOverlay,
        pages: gtk::Stack,
        list: gtk::ListView,
        items: LazyList,
        empty: adw::StatusPage,
    }
    state {
        keys: RefCell<Rc<[usize]>>,
        content: RefCell<Option<ContentOf>>,
        selected: RefCell<BTreeSet<usize>>,
        select: OnceCell<glib::WeakRef<gtk::ToggleButton>>,
        actions: gio::SimpleActionGroup,
        /// The actions that are on while some game is selected.
        selection_actions: RefCell<Vec<gio::SimpleAction>>,
        toasts: Toasts,
        /// Select All is being set from the selection, and not by the user.
        is_updating: Cell<bool>,
    }
}

#[gtk::template_callbacks]
impl GamesView {
    /// `select` turns selecting on and off.
    pub fn attach(
        &self,
        dialog: &impl IsA<gtk::Widget>,
        select: &gtk::ToggleButton,
        model: &Model,
    ) {
        let imp = self.imp();
        dialog.insert_action_group("games", Some(&imp.actions));
        imp.select.get_or_init(|| select.downgrade());
        select.connect_toggled(clone!(
            #[weak(rename_to = view)]
            self,
            move |_| {
                view.clear_selection();
                view.restore_lost_focus();
            }
        ));
        let factory = gtk::SignalListItemFactory::new();
        factory.connect_setup(|_, item| {
            let row: GameRow = glib::Object::new();
            let named: NamedRow = glib::Object::builder().property("child", row).build();
            item.set_property("child", named);
        });
        factory.connect_bind(clone!(
            #[weak(rename_to = view)]
            self,
            move |_, item| view.bind(item.downcast_ref())
        ));
        imp.list.set_factory(Some(&factory));
        model.on_view(self, |list, view| {
            list.imp().toasts.show_notice(&list.imp().overlay, view)
        });
    }

    /// The action does not keep the dialog alive.
    pub fn add_action<D: IsA<gtk::Widget>>(
        &self,
        dialog: &D,
        name: &str,
        run: impl Fn(&D) + 'static,
    ) -> gio::SimpleAction {
        let (action, dialog) = (gio::SimpleAction::new(name, None), dialog.downgrade());
        action.connect_activate(move |_, _| dialog.upgrade().iter().for_each(&run));
        self.imp().actions.add_action(&action);
        action
    }

    /// An action for the games that are selected, in the order of the list.
    pub fn add_selection_action<D: IsA<gtk::Widget>>(
        &self,
        dialog: &D,
        name: &str,
        run: impl Fn(&D, Vec<usize>) + 'static,
    ) {
        let view = self.downgrade();
        let action = self.add_action(dialog, name, move |dialog| {
            view.upgrade().inspect(|view| run(dialog, view.selection()));
        });
        action.set_enabled(false);
        self.imp().selection_actions.borrow_mut().push(action);
    }

    /// An action for one game. A click on a row activates `open`.
    pub fn add_game_action<D: IsA<gtk::Widget>>(&self, dialog: &D, name: &str, run: fn(&D, usize)) {
        let action = gio::SimpleAction::new(name, Some(glib::VariantTy::UINT32));
        let dialog = dialog.downgrade();
        action.connect_activate(move |_, key| {
            if let Some((dialog, key)) = dialog.upgrade().zip(key.and_then(u32::from_variant)) {
                run(&dialog, key as usize);
            }
        });
        self.imp().actions.add_action(&action);
    }

    pub fn empty_page(&self) -> &adw::StatusPage {
        &self.imp().empty
    }

    /// The scroll position and the focus stay where the rows do.
    pub fn set_rows(&self, keys: Vec<usize>, content: impl Fn(usize) -> RowContent + 'static) {
        let imp = self.imp();
        let (count, old) = (keys.len(), imp.keys.replace(keys.into()));
        imp.content.replace(Some(Rc::new(content)));
        let same = old
            .iter()
            .zip(imp.keys.borrow().iter())
            .take_while(|(a, b)| a == b)
            .count();
        // A row finds its game by its position, so an item needs no content.
        (imp.items).replace(count, (same, 0), |_| {
            Some(glib::Object::new::<glib::Object>())
        });
        imp.pages
            .set_visible_child_name(if count == 0 { "empty" } else { "games" });
        self.show_selection();
    }

    fn bind(&self, item: Option<&gtk::ListItem>) {
        let row = item.and_then(|item| item.child()?.first_child().and_downcast::<GameRow>());
        let key = item.and_then(|item| self.key_at(item.position()));
        row.zip(key).inspect(|(row, key)| self.show_row(row, *key));
    }

    fn key_at(&self, position: u32) -> Option<usize> {
        self.imp().keys.borrow().get(position as usize).copied()
    }

    fn show_row(&self, row: &GameRow, key: usize) {
        let imp = self.imp();
        let is_selected = self
            .is_selecting()
            .then(|| imp.selected.borrow().contains(&key));
        if let Some(content) = imp.content.borrow().clone() {
            row.show(key, content(key), is_selected);
        }
    }

    fn select_button(&self) -> Option<gtk::ToggleButton> {
        self.imp().select.get()?.upgrade()
    }

    fn is_selecting(&self) -> bool {
        self.select_button()
            .is_some_and(|button| button.is_active())
    }

    pub fn set_selecting(&self, is_selecting: bool) {
        self.select_button()
            .inspect(|button| button.set_active(is_selecting));
    }

    /// The button with the focus may just have been hidden.
    pub fn restore_lost_focus(&self) {
        let focus = self.root().and_then(|root| root.focus());
        let is_lost = !focus.is_some_and(|focus| focus.is_mapped() && focus.is_sensitive());
        if is_lost && self.is_mapped() {
            self.select_button()
                .inspect(|button| _ = button.grab_focus());
        }
    }

    pub fn clear_selection(&self) {
        self.imp().selected.take();
        self.show_selection();
    }

    /// In the order of the list, or of their keys if the search hides some.
    fn selection(&self) -> Vec<usize> {
        let (listed, all) = (self.listed_selection(), self.imp().selected.borrow());
        if listed.len() == all.len() {
            listed
        } else {
            all.iter().copied().collect()
        }
    }

    fn listed_selection(&self) -> Vec<usize> {
        let (keys, selected) = (self.imp().keys.borrow(), self.imp().selected.borrow());
        let listed = keys.iter().filter(|key| selected.contains(key));
        listed.copied().collect()
    }

    fn toggle(&self, key: usize) {
        self.set_selecting(true);
        let mut selected = self.imp().selected.borrow_mut();
        if !selected.remove(&key) {
            selected.insert(key);
        }
        drop(selected);
        self.show_selection();
    }

    fn show_selection(&self) {
        let imp = self.imp();
        let (count, keys) = (imp.selected.borrow().len(), imp.keys.borrow().clone());
        let has_all = count > 0 && keys.iter().all(|key| imp.selected.borrow().contains(key));
        imp.selection_line.set_visible(self.is_selecting());
        let selected = tr!("{n} selected" | "{n} selected" % count);
        imp.count
            .set_label(&match count - self.listed_selection().len() {
                0 => selected,
                n => format!("{selected}, {}", tr!("{n} hidden" | "{n} hidden" % n)),
            });
        imp.is_updating.set(true);
        imp.all.set_active(has_all);
        imp.is_updating.set(false);
        for action in imp.selection_actions.borrow().iter() {
            action.set_enabled(count > 0);
        }
        let rows = std::iter::successors(imp.list.first_child(), gtk::Widget::next_sibling);
        for row in rows.filter_map(|row| row_within(&row)) {
            row.key().inspect(|&key| self.show_row(&row, key));
        }
    }

    #[template_callback]
    fn select_all_or_none(&self) {
        let imp = self.imp();
        if !imp.is_updating.get() {
            let keys = imp.keys.borrow().clone();
            imp.selected.replace(
                keys.iter()
                    .copied()
                    .filter(|_| imp.all.is_active())
                    .collect(),
            );
            self.show_selection();
        }
    }

    #[template_callback]
    pub fn activate_row(&self, position: u32) {
        match self.key_at(position) {
            Some(key) if self.is_selecting() => self.toggle(key),
            Some(key) => {
                (self.imp().actions).activate_action("open", Some(&(key as u32).to_variant()))
            }
            None => {}
        }
    }

    #[template_callback]
    fn handle_key(&self, key: gdk::Key, _code: u32, state: gdk::ModifierType) -> bool {
        let imp = self.imp();
        let row = imp.list.focus_child().filter(gtk::Widget::is_focus);
        let Some(game) = row.and_then(|row| row_within(&row)?.key()) else {
            return false;
        };
        match key {
            gdk::Key::space => self.toggle(game),
            gdk::Key::a if state.contains(gdk::ModifierType::CONTROL_MASK) => {
                self.set_selecting(true);
                imp.all.set_active(true);
            }
            gdk::Key::Delete | gdk::Key::KP_Delete => {
                if imp.selected.borrow().is_empty() {
                    self.toggle(game);
                }
                imp.actions.activate_action("delete", None);
            }
            _ => return false,
        }
        true
    }

    pub fn announce(&self, words: &str) -> adw::Toast {
        self.imp().toasts.announce(&self.imp().overlay, words)
    }

    pub fn dismiss_toast(&self) {
        self.imp().toasts.dismiss();
    }

    /// Scrolls a game's row to the middle, once the list has been laid out.
    pub fn scroll_to(&self, key: usize) {
        let Some(row) = self.imp().keys.borrow().iter().position(|&own| own == key) else {
            return;
        };
        self.imp().list.add_tick_callback(move |list, _| {
            let rows = list.model().map_or(0, |model| model.n_items());
            let Some(scroll) = list.vadjustment().filter(|scroll| scroll.page_size() > 0.0) else {
                return glib::ControlFlow::Continue;
            };
            let middle = (row as f64 + 0.5) * scroll.upper() / f64::from(rows.max(1));
            scroll.set_value(middle - scroll.page_size() / 2.0);
            glib::ControlFlow::Break
        });
    }
}

fn row_within(item: &gtk::Widget) -> Option<GameRow> {
    descendants(item).find_map(|widget| widget.downcast().ok())
}
