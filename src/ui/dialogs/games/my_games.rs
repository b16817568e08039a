//! My Games: every game that was played or changed here, each with a small board.

use std::{
    cell::{Cell, RefCell},
    sync::Arc,
};

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    formats::{EntryName, pdn},
    play::{Export, MyGamesList, MyGamesMsg, Scene, View},
    rules::Rules,
};
use gettextrs::gettext;
use itertools::Itertools;

use super::{list_view::GamesView, row::RowContent};
use crate::ui::{
    board::theme::Look,
    dialogs::{
        chooser,
        modal::{closed, present},
        questions,
    },
    model::Model,
    settings::Settings,
    template_widget::template_widget,
    text::{self, tr},
};

template_widget! {
    MyGamesDialog: adw::Window = "DamaMyGamesDialog",
    resource = "/io/github/damagame/Dama/ui/my-games.ui",
    children {
        title: adw::WindowTitle,
        search: gtk::SearchEntry,
        select: gtk::ToggleButton,
        games: GamesView,
        unreadable: gtk::Label,
    }
    state {
        model: glib::WeakRef<Model>,
        look: Cell<Option<Look>>,
        list: RefCell<Option<Arc<MyGamesList>>>,
        chosen: RefCell<Option<MyGamesMsg>>,
    }
}

/// Returns the message that opens the chosen game.
pub async fn choose(
    parent: &gtk::Window,
    model: &Model,
    settings: &Settings,
) -> Option<MyGamesMsg> {
    let dialog: MyGamesDialog = glib::Object::new();
    let imp = dialog.imp();
    imp.model.set(Some(model));
    imp.look
        .set(Some(Look::from_settings(settings).untextured()));
    imp.games.attach(&dialog, &imp.select, model);
    dialog.add_actions();
    model.on_view(&dialog, MyGamesDialog::show_view);
    present(&dialog, parent);
    imp.search.grab_focus();
    closed(&dialog).await;
    model.send(MyGamesMsg::Close);
    imp.chosen.take()
}

#[gtk::template_callbacks]
impl MyGamesDialog {
    fn add_actions(&self) {
        let games = &self.imp().games;
        games.add_game_action(self, "open", |dialog, key| {
            dialog.finish(key, MyGamesMsg::Open)
        });
        games.add_game_action(self, "review", |dialog, key| {
            dialog.finish(key, MyGamesMsg::Review)
        });
        games.add_selection_action(self, "delete", Self::ask_to_delete);
        games.add_selection_action(self, "export", |dialog, keys| {
            dialog.write(keys, Export::Pdn)
        });
        games.add_selection_action(self, "add-to-collection", |dialog, keys| {
            dialog.write(keys, Export::Collection)
        });
        games.add_action(self, "undo", |dialog| {
            dialog.imp().games.dismiss_toast();
            dialog.send(MyGamesMsg::UndoDelete);
        });
    }

    fn send(&self, msg: MyGamesMsg) {
        if let Some(model) = self.imp().model.upgrade() {
            model.send(msg);
        }
    }

    fn names(&self, keys: &[usize]) -> Vec<EntryName> {
        let list = self.imp().list.borrow();
        let name = |&key: &usize| Some(list.as_ref()?.games.get(key)?.name.clone());
        keys.iter().filter_map(name).collect()
    }

    fn finish(&self, key: usize, msg: fn(EntryName) -> MyGamesMsg) {
        self.imp().chosen.replace(self.names(&[key]).pop().map(msg));
        self.close();
    }

    /// An entry may be the only holder of a collection's unsaved edits, which is easy to overlook.
    fn ask_to_delete(&self, keys: Vec<usize>) {
        let list = self.imp().list.borrow().clone();
        let games = keys.iter().filter_map(|&key| list.as_ref()?.games.get(key));
        let edited = games.filter(|game| game.outline.is_unsaved_edit).count();
        let (dialog, names) = (self.clone(), self.names(&keys));
        glib::spawn_future_local(async move {
            if edited == 0 || questions::discard_changes(dialog.upcast_ref(), edited).await {
                dialog.delete(names);
            }
        });
    }

    fn delete(&self, names: Vec<EntryName>) {
        let (games, count) = (&self.imp().games, names.len());
        self.send(MyGamesMsg::Delete(names));
        games.set_selecting(false);
        let toast = games.announce(&tr!("{n} game is deleted" | "{n} games are deleted" % count));
        toast.set_button_label(Some(&gettext("_Undo")));
        toast.set_action_name(Some("games.undo"));
        toast.set_timeout(0);
    }

    fn write(&self, keys: Vec<usize>, export: Export) {
        let (dialog, names) = (self.clone(), self.names(&keys));
        glib::spawn_future_local(async move {
            if let Some(path) = chooser::save_games(dialog.upcast_ref(), export, None).await {
                dialog.imp().games.set_selecting(false);
                dialog.send(match export {
                    Export::Collection => MyGamesMsg::AddToCollection(names, path),
                    _ => MyGamesMsg::Export(names, path),
                });
            }
        });
    }

    fn show_view(&self, view: &View) {
        let imp = self.imp();
        let is_shown = |list| {
            imp.list
                .borrow()
                .as_ref()
                .is_some_and(|own| Arc::ptr_eq(own, list))
        };
        let Some(list) = view.my_games.as_ref().filter(|&list| !is_shown(list)) else {
            return;
        };
        imp.list.replace(Some(list.clone()));
        imp.unreadable.set_visible(!list.unreadable.is_empty());
        if let Some(first) = list.unreadable.first() {
            let count = list.unreadable.len();
            imp.unreadable
                .set_label(&tr!("{n} stored game cannot be read. Its file is kept."
                    | "{n} stored games cannot be read. Their files are kept." % count));
            imp.unreadable
                .set_tooltip_text(Some(&text::shown(&first.to_string_lossy())));
        }
        let (page, has_games) = (imp.games.empty_page(), !list.games.is_empty());
        let (icon, title, description) = match has_games {
            true => (
                "edit-find-symbolic",
                gettext("No Games Found"),
                String::new(),
            ),
            false => (
                "document-open-recent-symbolic",
                gettext("No Games Yet"),
                gettext("Every game that you play or change is kept here."),
            ),
        };
        page.set_icon_name(Some(icon));
        page.set_title(&title);
        page.set_description(Some(&description));
        self.refresh();
        // The keys have passed to other games.
        imp.games.clear_selection();
        imp.games.restore_lost_focus();
    }

    #[template_callback]
    fn refresh(&self) {
        let imp = self.imp();
        let Some((list, look)) = imp.list.borrow().clone().zip(imp.look.get()) else {
            return;
        };
        let keys = list.matching(&imp.search.text(), text::player);
        imp.title.set_subtitle(&text::games(keys.len()));
        imp.games
            .set_rows(keys, move |key| row(&list, key, look).unwrap_or_default());
    }

    #[template_callback]
    fn open_first(&self) {
        // The search entry reports its text after a delay.
        self.refresh();
        self.imp().games.activate_row(0);
    }

    /// The search entry takes Escape for itself.
    #[template_callback]
    fn cancel(&self) {
        self.close();
    }
}

fn row(list: &MyGamesList, key: usize, look: Look) -> Option<RowContent> {
    let game = &list.games.get(key)?.outline;
    let (set, names) = (game.set, list.names(key));
    let [first, second] = [set.first, set.first.other()].map(|color| text::player(&names[color]));
    let details = [
        Some(text::date(&game.date)).filter(|_| pdn::is_known(&game.date)),
        game.file.as_deref().map(text::file_name),
        game.own_side.map(|_| gettext("Someone Far Away")),
        (set != Rules::default().set).then(|| text::rule_set(set)),
    ];
    let status = [
        Some(match game.result {
            Some(result) => text::rulings::result(result.winner().map(|winner| &names[winner])),
            None if game.own_side == Some(game.position.turn()) => {
                format!("{} · {}", gettext("Your move"), text::moves(game.turns))
            }
            None => format!("{} · {}", gettext("Unfinished"), text::moves(game.turns)),
        }),
        game.is_unsaved_edit.then(|| gettext("Unsaved changes")),
    ];
    Some(RowContent {
        board: Some((Scene::of(set, &game.position), look)),
        title: format!("{first} – {second}"),
        details: details.into_iter().flatten().join(" · "),
        status: status.into_iter().flatten().join(" · "),
        can_review: game.turns > 0 && (game.own_side.is_none() || game.result.is_some()),
        ..RowContent::default()
    })
}
