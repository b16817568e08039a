//! The games of a PDN collection, as a list that can be searched, filtered and sorted.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    sync::Arc,
};

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    formats::pdn::{Hit, Summary},
    notation::excerpt,
    play::{Bookmark, Listing, Msg, Order, Query, Question},
};
use gettextrs::gettext;
use glib::clone;

use super::{
    choices::{RESULTS, choice_at, position_of},
    modal::{closed, present},
    questions,
};
use crate::ui::{
    accessibility::combo_row,
    common::classes,
    lazy_list::LazyList,
    model::Model,
    template_widget::template_widget,
    text::{self, shown, tr},
    view_object::view_object,
};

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

view_object! {
    GameRow = "DamaGameRow",
    Content {
        number: String,
        title: String,
        details: String,
        result: String,
        classes: Vec<String>,
        name: String,
    }
}

impl Content {
    fn of(number: usize, summary: &Summary, is_bookmarked: bool) -> Self {
        let joined = |parts: [&str; 2], separator| {
            let known = parts
                .into_iter()
                .filter(|part| !matches!(part.trim(), "" | "?"));
            known.map(shown).collect::<Vec<_>>().join(separator)
        };
        let players = joined([&summary.players[0], &summary.players[1]], " – ");
        let content = Self {
            name: String::new(),
            number: number.to_string(),
            title: if players.is_empty() {
                tr!("Game {number}", number)
            } else {
                players
            },
            details: joined([&summary.event, &text::date(&summary.date)], " · "),
            result: excerpt(&summary.written_result),
            classes: classes([("horizontal", true), ("bookmarked", is_bookmarked)]),
        };
        let name = format!(
            "{number}. {}, {}, {}",
            content.title, content.result, content.details
        );
        Self { name, ..content }
    }
}

template_widget! {
    GameListDialog: adw::Window = "DamaGameListDialog",
    resource = "/io/github/damagame/Dama/ui/game-list.ui",
    children {
        title: adw::WindowTitle,
        search: gtk::SearchEntry,
        filters: gtk::ToggleButton,
        player: gtk::Entry,
        event: gtk::Entry,
        years: gtk::Entry,
        result: gtk::DropDown,
        order: gtk::DropDown,
        position: gtk::CheckButton,
        progress: gtk::ProgressBar,
        pages: gtk::Stack,
        list: gtk::ListView,
        items: LazyList,
        encoding_bar: gtk::ActionBar,
        encoding: gtk::Label,
    }
    state {
        listing: RefCell<Option<Arc<Listing>>>,
        /// The games that reach the position which was searched for.
        hits: RefCell<Option<Arc<[Hit]>>>,
        /// Each row's index in the listing, and the query that gave those rows.
        rows: RefCell<Rc<[usize]>>,
        rows_query: RefCell<Option<Query>>,
        last_game: Cell<Option<usize>>,
        chosen: Cell<Option<usize>>,
        wants_encoding: Cell<bool>,
    }
}

/// Returns the message that says what was chosen, and how to reopen the list in the same state.
pub async fn choose(
    parent: &gtk::Window,
    model: &Model,
    listing: Arc<Listing>,
    bookmark: Bookmark,
) -> Msg {
    GameRow::ensure_type();
    let dialog: GameListDialog = glib::Object::new();
    let imp = dialog.imp();
    imp.last_game.set(bookmark.game);
    dialog.set_query(bookmark.query);
    if let Some(file) = listing.path() {
        imp.title.set_title(&text::file_name(file));
    }
    let encoding = listing.path().cloned().zip(listing.assumed_encoding());
    if let Some((_, encoding)) = encoding {
        let label = tr!("Read as {encoding}", encoding = encoding.name());
        imp.encoding.set_label(&label);
        imp.encoding_bar.set_visible(true);
    }
    dialog.set_listing(listing.clone());
    dialog.show_progress(model);
    let handler = model.connect_view_notify(clone!(
        #[weak]
        dialog,
        move |model| dialog.show_progress(model)
    ));
    present(&dialog, parent);
    imp.search.grab_focus();
    imp.search.select_region(0, -1);
    let is_last_game = |&index: &usize| Some(index) == bookmark.game;
    if let Some(row) = imp.rows.borrow().iter().position(is_last_game) {
        scroll_to(&imp.list, row);
    }
    closed(&dialog).await;
    model.disconnect(handler);
    if let Some((file, current)) = encoding.filter(|_| imp.wants_encoding.get())
        && let Some(reopen) = questions::ask(parent, Question::WhichEncoding(file, current)).await
    {
        return reopen;
    }
    Msg::LeaveListing {
        listing: imp.listing.take().unwrap_or(listing),
        bookmark: Bookmark {
            query: dialog.query(),
            game: imp.chosen.get().or(bookmark.game),
        },
        opens_game: imp.chosen.get().is_some(),
    }
}

#[gtk::template_callbacks]
impl GameListDialog {
    fn set_query(&self, query: Query) {
        let imp = self.imp();
        imp.search.set_text(&query.words);
        imp.player.set_text(&query.player);
        imp.event.set_text(&query.event);
        imp.years.set_text(&query.years);
        imp.result
            .set_selected(position_of(&RESULTS, &query.result));
        imp.order.set_selected(position_of(&ORDERS, &query.order));
        combo_row::name_drop_down(&imp.result);
        combo_row::name_drop_down(&imp.order);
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
            event: imp.event.text().into(),
            years: imp.years.text().into(),
            result: choice_at(&RESULTS, imp.result.selected()),
            position: hits.filter(|_| imp.position.is_active()),
            order: choice_at(&ORDERS, imp.order.selected()),
        }
    }

    fn set_listing(&self, listing: Arc<Listing>) {
        self.imp().listing.replace(Some(listing));
        self.imp().rows_query.take();
        self.refresh();
    }

    /// The dialog opens with a large file's first games, and gets the rest as they are read.
    fn show_progress(&self, model: &Model) {
        let imp = self.imp();
        let (Some(view), Some(shown)) = (model.current(), imp.listing.borrow().clone()) else {
            return;
        };
        let latest = view
            .listing
            .as_ref()
            .filter(|(listing, _)| listing.path() == shown.path());
        if let Some((listing, _)) = latest
            && !Arc::ptr_eq(listing, &shown)
        {
            self.set_listing(listing.clone());
        }
        let progress = latest.and_then(|&(_, progress)| progress);
        imp.progress.set_visible(progress.is_some());
        if let Some(fraction) = progress {
            imp.progress.set_fraction(fraction);
            imp.title.set_subtitle(&gettext("Reading…"));
        }
    }

    /// The scroll position stays if nothing has changed, or if rows have only been added.
    #[template_callback]
    fn refresh(&self) {
        let (imp, query) = (self.imp(), self.query());
        let is_stale = imp.rows_query.borrow().as_ref() != Some(&query);
        let Some(listing) = imp.listing.borrow().clone().filter(|_| is_stale) else {
            return;
        };
        let rows: Rc<[usize]> = listing.matching(&query).into();
        imp.rows_query.replace(Some(query));
        let old = imp.rows.replace(rows.clone());
        let unchanged = if rows.starts_with(&old) { old.len() } else { 0 };
        let (count, last_game) = (rows.len(), imp.last_game.get());
        imp.items.replace(count, (unchanged, 0), move |position| {
            let index = *rows.get(position)?;
            let content = Content::of(index + 1, listing.summary(index), last_game == Some(index));
            Some(GameRow::from(content))
        });
        imp.title.set_subtitle(&text::games(count));
        imp.pages
            .set_visible_child_name(if count == 0 { "empty" } else { "games" });
    }

    #[template_callback]
    fn open_row(&self, position: u32) {
        // The search entry reports its text after a delay.
        self.refresh();
        let index = self.imp().rows.borrow().get(position as usize).copied();
        if index.is_some() {
            self.imp().chosen.set(index);
            self.close();
        }
    }

    #[template_callback]
    fn open_first(&self) {
        self.open_row(0);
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

/// Scrolls a row to the middle, once the list has been laid out.
fn scroll_to(list: &gtk::ListView, row: usize) {
    list.add_tick_callback(move |list, _| {
        let rows = list.model().map_or(0, |model| model.n_items());
        let Some(scroll) = list.vadjustment().filter(|scroll| scroll.page_size() > 0.0) else {
            return glib::ControlFlow::Continue;
        };
        let middle = (row as f64 + 0.5) * scroll.upper() / f64::from(rows.max(1));
        scroll.set_value(middle - scroll.page_size() / 2.0);
        glib::ControlFlow::Break
    });
}
