//! The games of a PDN collection, as a list that can be searched.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use adw::prelude::*;
use dama::{
    formats::pdn::Summary,
    notation::excerpt,
    play::{Bookmark, Listing, Msg, Query, View},
};
use gettextrs::gettext;
use glib::clone;

use super::{game_filter::GameFilter, parts::choosing};
use crate::ui::{
    common::{builder, classes, object},
    lazy_list::LazyList,
    model::Model,
    text::{self, fill, shown},
    view_object::view_object,
};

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
        let joined = |parts: [&str; 2], between| {
            let known = parts
                .into_iter()
                .filter(|part| !matches!(part.trim(), "" | "?"));
            known.map(shown).collect::<Vec<_>>().join(between)
        };
        let players = joined([&summary.players[0], &summary.players[1]], " – ");
        let content = Self {
            name: String::new(),
            number: number.to_string(),
            title: if players.is_empty() {
                fill(gettext("Game {number}"), &[("number", &number)])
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

struct GameList {
    filter: GameFilter,
    items: LazyList,
    title: adw::WindowTitle,
    pages: gtk::Stack,
    last_game: Option<usize>,
    listing: RefCell<Arc<Listing>>,
    /// What is listed, and for which query.
    found: RefCell<(Rc<[usize]>, Option<Query>)>,
}

impl GameList {
    /// Keeps its place if nothing has changed, or if rows have only been added.
    fn refresh(&self) {
        let (query, listing) = (self.filter.query(), self.listing.borrow().clone());
        if self.found.borrow().1.as_ref() == Some(&query) {
            return;
        }
        let matching: Rc<[usize]> = listing.matching(&query).into();
        let (before, _) = self.found.replace((matching.clone(), Some(query)));
        let (count, last_game) = (matching.len(), self.last_game);
        let unchanged = if matching.starts_with(&before) {
            before.len()
        } else {
            0
        };
        self.items.replace(count, (unchanged, 0), move |position| {
            let index = *matching.get(position)?;
            Some(GameRow::from(Content::of(
                index + 1,
                listing.summary(index),
                last_game == Some(index),
            )))
        });
        self.title.set_subtitle(&text::games(count));
        self.pages
            .set_visible_child_name(if count == 0 { "empty" } else { "games" });
    }

    /// The list opens with a large file's first games, and the rest follow.
    fn follow(&self, view: &View, bar: &gtk::ProgressBar) {
        let own = view
            .listing
            .as_ref()
            .filter(|(listing, _)| listing.path() == self.listing.borrow().path());
        let progress = own.and_then(|&(_, progress)| progress);
        if let Some((listing, _)) =
            own.filter(|(listing, _)| !Arc::ptr_eq(listing, &self.listing.borrow()))
        {
            self.listing.replace(listing.clone());
            self.found.borrow_mut().1 = None;
            self.refresh();
        }
        bar.set_visible(progress.is_some());
        if let Some(fraction) = progress {
            bar.set_fraction(fraction);
            self.title.set_subtitle(&gettext("Reading…"));
        }
    }
}

/// Ends with the answer for the app.
pub async fn choose(
    parent: &gtk::Window,
    model: &Model,
    listing: Arc<Listing>,
    bookmark: Bookmark,
) -> Msg {
    GameRow::ensure_type();
    LazyList::ensure_type();
    let builder = builder("game-list");
    let window: adw::Window = object(&builder, "window");
    let list: gtk::ListView = object(&builder, "list");
    let games = Rc::new(GameList {
        filter: GameFilter::new(&builder, bookmark.query),
        items: object(&builder, "items"),
        title: object(&builder, "title"),
        pages: object(&builder, "pages"),
        last_game: bookmark.game,
        listing: RefCell::new(listing),
        found: RefCell::default(),
    });
    if let Some(file) = games.listing.borrow().path() {
        games.title.set_title(&text::file_name(file));
    }
    games.refresh();
    games.filter.on_change(Rc::new(clone!(
        #[weak]
        games,
        move || games.refresh()
    )));
    let bar: gtk::ProgressBar = object(&builder, "progress");
    let follow = clone!(
        #[weak]
        games,
        move |model: &Model| model
            .current()
            .iter()
            .for_each(|view| games.follow(view, &bar))
    );
    follow(model);
    let watch = model.connect_view_notify(follow);

    let (choose, choice) = choosing(&window, parent);
    let open = clone!(
        #[weak]
        games,
        move |position: usize| {
            games.refresh();
            let index = games.found.borrow().0.get(position).copied();
            index.into_iter().for_each(&choose);
        }
    );
    list.connect_activate(clone!(
        #[strong]
        open,
        move |_, position| open(position as usize)
    ));
    games.filter.on_enter(move || open(0));
    let search = &games.filter.search;
    search.connect_stop_search(clone!(
        #[weak]
        window,
        move |_| window.close()
    ));
    search.grab_focus();
    search.select_region(0, -1);
    let place = games
        .found
        .borrow()
        .0
        .iter()
        .position(|&index| Some(index) == games.last_game);
    place.into_iter().for_each(|place| scroll_to(&list, place));

    let chosen = choice.await;
    model.disconnect(watch);
    Msg::LeaveListing {
        listing: games.listing.borrow().clone(),
        bookmark: Bookmark {
            query: games.filter.query(),
            game: chosen.or(games.last_game),
        },
        opens_game: chosen.is_some(),
    }
}

/// Brings a row to the middle, once the list has been laid out.
fn scroll_to(list: &gtk::ListView, place: usize) {
    list.add_tick_callback(move |list, _| {
        let rows = list.model().map_or(0, |model| model.n_items());
        let Some(scroll) = list.vadjustment().filter(|scroll| scroll.page_size() > 0.0) else {
            return glib::ControlFlow::Continue;
        };
        let middle = (place as f64 + 0.5) * scroll.upper() / f64::from(rows.max(1));
        scroll.set_value(middle - scroll.page_size() / 2.0);
        glib::ControlFlow::Break
    });
}
