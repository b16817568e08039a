//! The games of a PDN collection, as a list that can be searched.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use adw::prelude::*;
use dama::{formats::pdn::Summary, notation::excerpt, play::Listing};
use gettextrs::gettext;
use glib::clone;

use super::parts::choosing;
use crate::ui::{
    common::{builder, object},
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
        result: String,
    }
}

impl Content {
    fn of(number: usize, summary: &Summary) -> Self {
        let joined = |parts: [&str; 2], between| {
            let known = parts
                .into_iter()
                .filter(|part| !matches!(part.trim(), "" | "?"));
            known.map(shown).collect::<Vec<_>>().join(between)
        };
        let players = joined([&summary.white, &summary.black], " – ");
        Self {
            number: number.to_string(),
            title: if players.is_empty() {
                fill(gettext("Game {number}"), &[("number", &number)])
            } else {
                players
            },
            details: joined([&summary.event, &text::date(&summary.date)], " · "),
            result: excerpt(&summary.result),
        }
    }
}

/// Ends with the index of the chosen game.
pub async fn choose(parent: &gtk::Window, listing: Arc<Listing>) -> Option<usize> {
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
    let filter = clone!(
        #[strong]
        found,
        move |search: &gtk::SearchEntry| {
            let matching: Rc<[usize]> = listing.matching(&search.text()).into();
            found.replace(matching.clone());
            let (count, listing) = (matching.len(), listing.clone());
            items.replace(count, (0, 0), move |position| {
                let index = *matching.get(position)?;
                Some(GameRow::from(Content::of(
                    index + 1,
                    listing.summary(index),
                )))
            });
            title.set_subtitle(&text::games(count));
            pages.set_visible_child_name(if count == 0 { "empty" } else { "games" });
        }
    );
    filter(&search);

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
    choice.await
}
