//! Shows the view's worksheet, and sends the app each change to it.

use std::cell::{Cell, OnceCell, RefCell};

use adw::{
    ResponseAppearance::{Default as Plain, Destructive, Suggested},
    prelude::*,
    subclass::prelude::*,
};
use dama::{
    formats::{store::WorksheetChange, worksheet::Worksheet},
    play::{Msg, View, WorksheetMsg, WorksheetToOpen},
};
use gettextrs::gettext;
use glib::clone;
use gtk::gio;

use super::row::TaskRow;
use crate::ui::{
    board::theme::Look,
    dialogs::{
        chooser, messages,
        modal::{Choose, present},
        toasts::Toasts,
        widgets::single_line,
    },
    model::Model,
    print::Printout,
    settings::Settings,
    template_widget::template_widget,
    text,
};

template_widget! {
    WorksheetDialog: adw::Window = "DamaWorksheetDialog",
    resource = "/io/github/damagame/Dama/ui/worksheet.ui",
    children {
        overlay: adw::ToastOverlay,
        pages: gtk::Stack,
        title: gtk::Entry,
        tasks: gtk::ListBox,
        clear: gtk::Button,
        buttons: gtk::Box,
    }
    state {
        model: glib::WeakRef<Model>,
        look: OnceCell<Look>,
        sheet: RefCell<Worksheet>,
        rows: RefCell<Vec<TaskRow>>,
        toasts: Toasts,
        is_updating: Cell<bool>,
    }
}

pub fn show(parent: &gtk::Window, model: &Model, settings: &Settings) {
    let dialog: WorksheetDialog = glib::Object::new();
    let imp = dialog.imp();
    imp.model.set(Some(model));
    (imp.look).get_or_init(|| Look::from_settings(settings).untextured());
    dialog.add_actions();
    model.on_view(&dialog, WorksheetDialog::show_view);
    present(&dialog, parent);
    if !dialog.sheet().tasks.is_empty() {
        imp.title.grab_focus();
    }
}

#[gtk::template_callbacks]
impl WorksheetDialog {
    fn sheet(&self) -> Worksheet {
        self.imp().sheet.borrow().clone()
    }

    fn send(&self, msg: impl Into<Msg>) {
        if let Some(model) = self.imp().model.upgrade() {
            model.send(msg);
        }
    }

    fn change(&self, change: WorksheetChange) {
        self.send(WorksheetMsg::Change(change));
    }

    fn add_actions(&self) {
        let actions = gio::SimpleActionGroup::new();
        let add = |name, parameter, run: fn(&Self, Option<u64>)| {
            let (action, dialog) = (gio::SimpleAction::new(name, parameter), self.downgrade());
            action.connect_activate(move |_, id| {
                let (dialog, id) = (dialog.clone(), id.and_then(u64::from_variant));
                // The rows are about to change, and one of them is still handling its click.
                glib::idle_add_local_once(move || {
                    dialog.upgrade().inspect(|dialog| run(dialog, id));
                });
            });
            actions.add_action(&action);
        };
        let id = Some(glib::VariantTy::UINT64);
        add("up", id, |dialog, id| dialog.shift(id, -1));
        add("down", id, |dialog, id| dialog.shift(id, 1));
        add("remove", id, Self::remove);
        add("undo", None, |dialog, _| {
            dialog.imp().toasts.dismiss();
            dialog.send(WorksheetMsg::Undo);
        });
        self.insert_action_group("sheet", Some(&actions));
    }

    fn shift(&self, id: Option<u64>, by: isize) {
        id.inspect(|&id| self.change(WorksheetChange::Move(id, by)));
    }

    fn remove(&self, only: Option<u64>) {
        self.send(WorksheetMsg::Remove(only));
        let imp = self.imp();
        let toast = imp.toasts.announce(&imp.overlay, &gettext("Removed."));
        toast.set_button_label(Some(&gettext("_Undo")));
        toast.set_action_name(Some("sheet.undo"));
    }

    #[template_callback]
    fn remove_all(&self) {
        self.remove(None);
    }

    fn show_view(&self, view: &View) {
        let (imp, sheet) = (self.imp(), &view.worksheet);
        imp.toasts.show_notice(&imp.overlay, view);
        let earlier = imp.sheet.replace(sheet.clone());
        if imp.title.text() != single_line(&sheet.title) {
            imp.is_updating.set(true);
            imp.title.set_text(&single_line(&sheet.title));
            imp.is_updating.set(false);
        }
        let ids = |sheet: &Worksheet| sheet.tasks.iter().map(|task| task.id).collect::<Vec<_>>();
        if ids(&earlier) != ids(sheet) {
            self.list_tasks(sheet);
        }
        let has_tasks = !sheet.tasks.is_empty();
        (imp.pages).set_visible_child_name(if has_tasks { "tasks" } else { "empty" });
        imp.buttons.set_sensitive(has_tasks);
        imp.clear.set_sensitive(has_tasks);
    }

    /// A task keeps its row, and so the focus.
    fn list_tasks(&self, sheet: &Worksheet) {
        let (imp, focus) = (self.imp(), GtkWindowExt::focus(self));
        let old = imp.rows.take();
        while let Some(item) = imp.tasks.row_at_index(0) {
            item.set_child(gtk::Widget::NONE);
            imp.tasks.remove(&item);
        }
        let look = imp.look.get().copied().unwrap_or_default();
        for (index, task) in sheet.tasks.iter().enumerate() {
            let on_text = clone!(
                #[weak(rename_to = dialog)]
                self,
                move |id, words| dialog.change(WorksheetChange::Text(id, words))
            );
            let known = old.iter().find(|row| row.id() == task.id).cloned();
            let row = known.unwrap_or_else(|| TaskRow::new(task, on_text));
            row.show_place(task, index + 1, sheet.near_side(), look);
            let item = gtk::ListBoxRow::builder()
                .activatable(false)
                .focusable(false);
            imp.tasks.append(&item.child(&row).build());
            imp.rows.borrow_mut().push(row);
        }
        if !focus.is_some_and(|focus| focus.root().is_some() && focus.grab_focus()) {
            imp.title.grab_focus();
        }
    }

    #[template_callback]
    fn change_title(&self) {
        if !self.imp().is_updating.get() {
            self.change(WorksheetChange::Title(self.imp().title.text().into()));
        }
    }

    #[template_callback]
    async fn open(&self) {
        let window = self.upcast_ref();
        let Some(path) = chooser::open_worksheet(window).await else {
            return;
        };
        let responses = [
            ("close", gettext("_Cancel"), Plain),
            ("replace", gettext("_Replace"), Destructive),
            ("add", gettext("_Add"), Suggested),
        ];
        let body = gettext("The file’s tasks can follow those that are here, or take their place.");
        let ask = || messages::dialog(window, &gettext("Keep These Tasks?"), &body, &responses);
        let answer = match self.sheet().tasks.is_empty() {
            true => "replace".into(),
            false => ask().choose_future().await,
        };
        if answer != "close" {
            let replaces = answer == "replace";
            self.send(WorksheetMsg::Open(WorksheetToOpen {
                path,
                replaces,
                set: None,
            }));
        }
    }

    #[template_callback]
    async fn save_pdn(&self) {
        let name = text::worksheet::title(&self.sheet());
        if let Some(path) = chooser::save_worksheet(self.upcast_ref(), &name).await {
            self.send(WorksheetMsg::SaveAsPdn(path));
        }
    }

    #[template_callback]
    async fn save_pdf(&self) {
        let name = text::worksheet::title(&self.sheet());
        if let Some(path) = chooser::save_pdf(self.upcast_ref(), &name, None).await {
            self.send(Printout::Worksheet(self.sheet()).save_as_pdf(path));
        }
    }

    #[template_callback]
    fn print(&self) {
        Printout::Worksheet(self.sheet()).print(self.upcast_ref());
    }
}
