//! The games of a PDN collection, as a list that can be searched, filtered, sorted and changed.

use std::{
    cell::{Cell, RefCell},
    sync::Arc,
};

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    formats::pdn::{self, Hit},
    notation::excerpt,
    play::{
        Bookmark, CollectionAction, CollectionMsg, CollectionView, Destination, Export, Listing,
        Msg, Order, Query, Question, Selection, View,
    },
    rules::Color,
};
use gettextrs::gettext;

use super::{list_view::GamesView, row::RowContent};
use crate::ui::{
    accessibility::combo_row,
    dialogs::{
        choices::{RESULTS, choice_at, position_of},
        chooser,
        modal::{closed, present},
        questions,
    },
    model::Model,
    template_widget::template_widget,
    text::{self, shown, tr},
};

const COLORS: [Option<Color>; 3] = [None, Some(Color::White), Some(Color::Black)];

/// In the order in which `game-list.ui` lists them.
const ORDERS: [Order; 7] = [
    Order::File,
    Order::FirstPlayer,
    Order::SecondPlayer,
    Order::Event,
    Order::Newest,
    Order::Oldest,
    Order::Result,
];

template_widget! {
    GameListDialog: adw::Window = "DamaGameListDialog",
    resource = "/io/github/damagame/Dama/ui/game-list.ui",
    children {
        title: adw::WindowTitle,
        search: gtk::SearchEntry,
        filters: gtk::ToggleButton,
        select: gtk::ToggleButton,
        player: gtk::Entry,
        color: gtk::DropDown,
        event: gtk::Entry,
        years: gtk::Entry,
        result: gtk::DropDown,
        order: gtk::DropDown,
        position: gtk::CheckButton,
        progress: gtk::ProgressBar,
        games: GamesView,
        changes_bar: gtk::ActionBar,
        changes: gtk::Label,
        encoding_bar: gtk::ActionBar,
        encoding: gtk::Label,
    }
    state {
        model: glib::WeakRef<Model>,
        collection: RefCell<Option<CollectionView>>,
        /// The games that reach the position which was searched for.
        hits: RefCell<Option<Arc<[Hit]>>>,
        /// The query that gave the rows.
        rows_query: RefCell<Option<Query>>,
        chosen: Cell<Option<usize>>,
        wants_encoding: Cell<bool>,
    }
}

/// Returns the message that says what was chosen, and how to reopen the list in the same state.
pub async fn choose(parent: &gtk::Window, model: &Model, bookmark: Bookmark) -> Option<Msg> {
    let collection = model.current()?.collection.clone()?;
    let dialog: GameListDialog = glib::Object::new();
    let imp = dialog.imp();
    imp.model.set(Some(model));
    imp.games.attach(&dialog, &imp.select, model);
    dialog.add_actions(collection.listing.path().is_some());
    dialog.set_query(bookmark.query);
    dialog.set_collection(collection);
    model.on_view(&dialog, GameListDialog::show_view);
    present(&dialog, parent);
    imp.search.grab_focus();
    imp.search.select_region(0, -1);
    bookmark.game.inspect(|&game| imp.games.scroll_to(game));
    closed(&dialog).await;
    let CollectionView {
        listing,
        bookmarked,
        ..
    } = imp.collection.take()?;
    let encoding = listing.path().cloned().zip(listing.assumed_encoding());
    if let Some((file, current)) = encoding.filter(|_| imp.wants_encoding.get())
        && let Some(reopen) = questions::ask(parent, Question::WhichEncoding(file, current)).await
    {
        return Some(reopen);
    }
    Some(Msg::LeaveListing {
        listing,
        bookmark: Bookmark {
            query: dialog.query(),
            game: imp.chosen.get().or(bookmarked),
        },
        opens_game: imp.chosen.get().is_some(),
    })
}

#[gtk::template_callbacks]
impl GameListDialog {
    fn set_query(&self, query: Query) {
        let imp = self.imp();
        imp.search.set_text(&query.words);
        imp.player.set_text(&query.player);
        imp.color.set_selected(position_of(&COLORS, &query.color));
        imp.event.set_text(&query.event);
        imp.years.set_text(&query.years);
        imp.result
            .set_selected(position_of(&RESULTS, &query.result));
        imp.order.set_selected(position_of(&ORDERS, &query.order));
        for list in [&imp.color, &imp.result, &imp.order] {
            combo_row::let_shrink(list);
            combo_row::name_drop_down(list);
        }
        let has_text = [query.player, query.event, query.years] != ["", "", ""];
        imp.filters
            .set_active(has_text || query.result.is_some() || query.order != Order::File);
        imp.position.set_visible(query.position.is_some());
        imp.hits.replace(query.position);
    }

    fn query(&self) -> Query {
        let imp = self.imp();
        let hits = imp.hits.borrow().clone();
        Query {
            words: imp.search.text().into(),
            player: imp.player.text().into(),
            color: choice_at(&COLORS, imp.color.selected()),
            event: imp.event.text().into(),
            years: imp.years.text().into(),
            result: choice_at(&RESULTS, imp.result.selected()),
            position: hits.filter(|_| imp.position.is_active()),
            order: choice_at(&ORDERS, imp.order.selected()),
        }
    }

    /// Pasted games have no file to change.
    fn add_actions(&self, has_file: bool) {
        let games = &self.imp().games;
        games.add_game_action(self, "open", |dialog, index| {
            dialog.imp().chosen.set(Some(index));
            dialog.close();
        });
        games.add_selection_action(self, "export", Self::export);
        for (name, destination) in [("print", Destination::Printer), ("pdf", Destination::Pdf)] {
            games.add_selection_action(self, name, move |dialog, indices| {
                if let Some(games) = dialog.selection(indices) {
                    dialog.send(CollectionMsg::Print(games, destination));
                }
            });
        }
        if !has_file {
            return;
        }
        games.add_selection_action(self, "delete", |dialog, indices| {
            dialog.change(indices, CollectionMsg::Delete)
        });
        games.add_selection_action(self, "restore", |dialog, indices| {
            dialog.change(indices, CollectionMsg::Discard)
        });
        games.add_action(self, "add", Self::add_files);
        games.add_action(self, "save", |dialog| {
            dialog.send(CollectionAction::SaveCollection)
        });
        games.add_action(self, "discard", |dialog| {
            dialog.send(CollectionAction::DiscardChanges)
        });
    }

    fn send(&self, msg: impl Into<Msg>) {
        if let Some(model) = self.imp().model.upgrade() {
            model.send(msg);
        }
    }

    fn listing(&self) -> Option<Arc<Listing>> {
        Some(self.imp().collection.borrow().as_ref()?.listing.clone())
    }

    fn selection(&self, indices: Vec<usize>) -> Option<Selection> {
        let (listing, indices) = (self.listing()?, Some(indices));
        Some(Selection { listing, indices })
    }

    fn change(&self, indices: Vec<usize>, msg: fn(Selection) -> CollectionMsg) {
        self.imp().games.set_selecting(false);
        if let Some(games) = self.selection(indices) {
            self.send(msg(games));
        }
    }

    fn export(&self, indices: Vec<usize>) {
        let (dialog, games) = (self.clone(), self.selection(indices));
        glib::spawn_future_local(async move {
            let Some(games) = games else { return };
            let beside = games.listing.path().cloned();
            if let Some(path) =
                chooser::save_games(dialog.upcast_ref(), Export::Pdn, beside.as_deref()).await
            {
                dialog.imp().games.set_selecting(false);
                dialog.send(CollectionMsg::Export(games, path));
            }
        });
    }

    fn add_files(&self) {
        let (dialog, listing) = (self.clone(), self.listing());
        glib::spawn_future_local(async move {
            let beside = listing.and_then(|listing| listing.path().cloned());
            let files = chooser::open_several(dialog.upcast_ref(), beside.as_deref()).await;
            if !files.is_empty() {
                dialog.send(CollectionMsg::AddFiles(files));
            }
        });
    }

    /// The dialog opens with a large file's first games and gets the rest, and follows each change.
    fn show_view(&self, view: &View) {
        let imp = self.imp();
        let Some(shown) = imp.collection.borrow().clone() else {
            return;
        };
        let Some(latest) = view.collection.clone() else {
            // Its last game has been deleted, or the reading of it has failed.
            return self.close();
        };
        let progress = latest.progress;
        let is_same_listing = Arc::ptr_eq(&latest.listing, &shown.listing);
        // After a Save the indices may have passed to other games.
        if !is_same_listing && shown.progress.is_none() {
            imp.hits.take();
            imp.position.set_visible(false);
            imp.games.clear_selection();
        }
        if is_same_listing && Arc::ptr_eq(&latest.marks, &shown.marks) {
            imp.collection.replace(Some(latest));
        } else {
            self.set_collection(latest);
        }
        imp.progress.set_visible(progress.is_some());
        if let Some(fraction) = progress {
            imp.progress.set_fraction(fraction);
            imp.title.set_subtitle(&gettext("Reading…"));
        }
    }

    fn set_collection(&self, collection: CollectionView) {
        let imp = self.imp();
        if let Some(file) = collection.listing.path() {
            imp.title.set_title(&text::file_name(file));
        }
        let encoding = collection.listing.assumed_encoding();
        imp.encoding_bar.set_visible(encoding.is_some());
        if let Some(encoding) = encoding {
            (imp.encoding).set_label(&tr!("Read as {encoding}", encoding = encoding.name()));
        }
        imp.collection.replace(Some(collection));
        imp.rows_query.take();
        self.show_changes();
        self.refresh();
    }

    #[template_callback]
    fn show_changes(&self) {
        let imp = self.imp();
        let count = imp
            .collection
            .borrow()
            .as_ref()
            .map_or(0, |own| own.marks.count());
        imp.changes_bar
            .set_visible(count > 0 && !imp.select.is_active());
        (imp.changes).set_label(&tr!("{n} unsaved change" | "{n} unsaved changes" % count));
        imp.games.restore_lost_focus();
    }

    #[template_callback]
    fn refresh(&self) {
        let (imp, query) = (self.imp(), self.query());
        let is_stale = imp.rows_query.borrow().as_ref() != Some(&query);
        let Some(collection) = imp.collection.borrow().clone().filter(|_| is_stale) else {
            return;
        };
        let indices = collection.listing.matching(&query, &collection.marks);
        imp.rows_query.replace(Some(query));
        imp.title.set_subtitle(&text::games(indices.len()));
        imp.games
            .set_rows(indices, move |index| row(&collection, index));
    }

    #[template_callback]
    fn open_first(&self) {
        // The search entry reports its text after a delay.
        self.refresh();
        self.imp().games.activate_row(0);
    }

    #[template_callback]
    fn choose_encoding(&self) {
        self.imp().wants_encoding.set(true);
        self.close();
    }

    /// The search entry takes Escape for itself.
    #[template_callback]
    fn cancel(&self) {
        self.close();
    }
}

fn row(collection: &CollectionView, index: usize) -> RowContent {
    let CollectionView { listing, marks, .. } = collection;
    if index >= listing.games.count() {
        return RowContent::default();
    }
    let (summary, number) = (listing.summary(index, marks), index + 1);
    let joined = |parts: [&str; 2], separator| {
        let known = parts.into_iter().filter(|part| pdn::is_known(part));
        known.map(shown).collect::<Vec<_>>().join(separator)
    };
    let players = joined([&summary.players[0], &summary.players[1]], " – ");
    RowContent {
        number: number.to_string(),
        title: if players.is_empty() {
            tr!("Game {number}", number)
        } else {
            players
        },
        details: joined([&summary.event, &text::date(&summary.date)], " · "),
        mark: match (marks.is_deleted(index), marks.is_edited(index)) {
            (true, _) => gettext("Deleted"),
            (_, true) => gettext("Edited"),
            _ => String::new(),
        },
        result: excerpt(&summary.written_result),
        is_bookmarked: collection.bookmarked == Some(index),
        is_deleted: marks.is_deleted(index),
        ..RowContent::default()
    }
}
