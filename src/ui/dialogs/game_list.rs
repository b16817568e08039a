//! The games of a PDN collection, as a list that can be searched.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use adw::prelude::*;
use dama::{
    formats::pdn::Summary,
    notation::excerpt,
    play::{Bookmark, Listing},
};
use gettextrs::gettext;
use glib::clone;

use super::parts::choosing;
use crate::ui::{
    common::{builder, classes, object},
    lazy_list::LazyList,
    shown::shown_object,
    text::{self, fill, shown},
};

shown_object! {
GameRow = "DamaGameRow",
Content {
    number: String,
    title: String,
    details: String,
    result: String, classes: Vec<String>, name: String, } }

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
            result: excerpt(&summary.result),
            classes: classes([("horizontal", true), ("bookmarked", is_bookmarked)]),
        };
        let name = format!(
            "{number}. {}, {}, {}",
            content.title, content.result, content.details
        );
        Self { name, ..content }
    }
}

/// Ends with where the list was left, and whether the game there was chosen.
pub async fn choose(
    parent: &gtk::Window,
    listing: Arc<Listing>,
    bookmark: Bookmark,
) -> (Bookmark, bool) {
    GameRow::ensure_type();
    LazyList::ensure_type();
    let builder = builder("game-list");
    let window: adw::Window = object(&builder, "window");
    let list: gtk::ListView = object(&builder, "list");
    let items: LazyList = object(&builder, "items");
    let search: gtk::SearchEntry = object(&builder, "search");
    let title: adw::WindowTitle = object(&builder, "title");
    let pages: gtk::Stack = object(&builder, "pages");
    if let Some((file, _)) = &listing.file {
        title.set_title(&text::file_name(file));
    }
    let found = Rc::new(RefCell::new(Rc::<[usize]>::default()));
    search.set_text(&bookmark.query);
    let last_game = bookmark.game;
    // The entry reports its first text too, after a delay, and that must not lose the place.
    let shown_query = Rc::new(RefCell::new(None));
    let filter = clone!(
        #[strong]
        found,
        move |search: &gtk::SearchEntry| {
            if shown_query.replace(Some(search.text())) == Some(search.text()) {
                return;
            }
            let matching: Rc<[usize]> = listing.matching(&search.text()).into();
            found.replace(matching.clone());
            let (count, listing) = (matching.len(), listing.clone());
            items.replace(count, (0, 0), move |position| {
                let index = *matching.get(position)?;
                let content =
                    Content::of(index + 1, listing.summary(index), last_game == Some(index));
                Some(GameRow::from(content))
            });
            title.set_subtitle(&text::games(count));
            pages.set_visible_child_name(if count == 0 { "empty" } else { "games" });
        }
    );
    filter(&search);

    let place = found
        .borrow()
        .iter()
        .position(|&index| Some(index) == last_game);
    let (choose, choice) = choosing(&window, parent);
    let open = move |position: usize| {
        let index = found.borrow().get(position).copied();
        index.into_iter().for_each(&choose);
    };
    list.connect_activate(clone!(
        #[strong]
        open,
        move |_, position| open(position as usize)
    ));
    search.connect_search_changed(filter.clone());
    search.connect_stop_search(clone!(
        #[weak]
        window,
        move |_| window.close()
    ));
    search.connect_activate(move |search| {
        filter(search);
        open(0);
    });
    search.grab_focus();
    search.select_region(0, -1);
    if let Some(place) = place {
        scroll_to(&list, place);
    }
    let chosen = choice.await;
    let bookmark = Bookmark {
        query: search.text().into(),
        game: chosen.or(last_game),
    };
    (bookmark, chosen.is_some())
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
