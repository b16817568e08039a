//! The games of a PDN collection, as a list that can be searched.

use std::{cell::RefCell, path::PathBuf, rc::Rc, sync::Arc};

use adw::prelude::*;
use dama::{
    formats::pdn::{Collection, Summary},
    progress::Progress,
};
use gettextrs::gettext;
use glib::clone;
use rayon::prelude::*;

use super::{label, two_lines};
use crate::ui::{
    builder,
    index_list::{self, IndexList},
    object,
    text::{self, shown},
};

#[derive(Clone)]
pub struct Listing {
    pub games: Arc<Collection>,
    pub file: Option<PathBuf>,
    /// Each game's summary, and the same as searchable text.
    entries: Arc<[(Summary, String)]>,
}

impl Listing {
    /// Slow for a large file, so it is made off the main thread.
    pub fn new(games: Collection, file: Option<PathBuf>, progress: &Progress) -> Self {
        progress.begin(2 * games.count());
        progress.advance(games.count());
        let entry = |index| {
            let summary = if progress.is_cancelled() {
                Summary::default()
            } else {
                games.summary(index)
            };
            progress.advance(1);
            let Summary {
                white,
                black,
                event,
                date,
                result,
            } = &summary;
            let searchable = folded(&format!(
                "{white} {black} {event} {date} {} {result}",
                date.replace('-', ".")
            ));
            (summary, searchable)
        };
        let entries: Vec<_> = (0..games.count()).into_par_iter().map(entry).collect();
        Self {
            games: Arc::new(games),
            file,
            entries: entries.into(),
        }
    }

    fn matching(&self, query: &str) -> Vec<usize> {
        let query = folded(query);
        let matches = |&index: &usize| {
            query
                .split_whitespace()
                .all(|word| self.entries[index].1.contains(word))
        };
        (0..self.entries.len()).filter(matches).collect()
    }
}

/// Lower case and without accents, so that "novak" finds Novák.
fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let decomposed = glib::normalize(shown(text), glib::NormalizeMode::All).to_lowercase();
    decomposed
        .chars()
        .filter(|c| !('\u{300}'..='\u{36f}').contains(c))
        .collect()
}

fn row(number: usize, summary: &Summary) -> gtk::Widget {
    let known = |text: &&String| !matches!(text.trim(), "" | "?");
    let joined = |parts: &[&String], between| {
        parts
            .iter()
            .copied()
            .filter(known)
            .map(|part| shown(part))
            .collect::<Vec<_>>()
            .join(between)
    };
    let players = joined(&[&summary.white, &summary.black], " – ");
    let details = joined(&[&summary.event, &text::date(&summary.date)], " · ");
    let title = if players.is_empty() {
        text::fill(gettext("Game {number}"), &[("number", &number)])
    } else {
        players
    };
    let content = gtk::Box::builder().spacing(12).build();
    let place = gtk::Label::builder()
        .label(number.to_string())
        .width_chars(4)
        .xalign(1.0);
    content.append(&place.css_classes(["dim-label", "numeric"]).build());
    content.append(&two_lines(
        &label(&title, &[]),
        &label(&details, &["dim-label", "caption"]),
    ));
    content.append(
        &gtk::Label::builder()
            .label(dama::notation::excerpt(&summary.result))
            .css_classes(["numeric"])
            .build(),
    );
    content.upcast()
}

pub fn show(parent: &impl IsA<gtk::Window>, listing: Listing, open: impl Fn(usize) + 'static) {
    let builder = builder("game-list");
    let (window, view): (adw::Window, gtk::ListView) =
        (object(&builder, "window"), object(&builder, "list"));
    let (search, title): (gtk::SearchEntry, adw::WindowTitle) =
        (object(&builder, "search"), object(&builder, "title"));
    if let Some(name) = listing.file.as_deref().and_then(|file| file.file_name()) {
        title.set_title(&shown(&name.to_string_lossy()));
    }
    let (items, found) = (IndexList::default(), Rc::new(RefCell::new(Vec::new())));
    view.set_factory(Some(&index_list::factory(clone!(
        #[strong]
        found,
        #[strong]
        listing,
        move |position| {
            found
                .borrow()
                .get(position)
                .map(|&index: &usize| row(index + 1, &listing.entries[index].0))
        }
    ))));
    view.set_model(Some(&gtk::NoSelection::new(Some(items.clone()))));
    let pages: gtk::Stack = object(&builder, "pages");
    let filter = clone!(
        #[strong]
        found,
        move |search: &gtk::SearchEntry| {
            found.replace(listing.matching(&search.text()));
            let count = found.borrow().len();
            items.reset(0, count);
            title.set_subtitle(&text::games(count));
            pages.set_visible_child_name(if count == 0 { "empty" } else { "games" });
        }
    );
    filter(&search);
    search.connect_search_changed(filter.clone());
    search.connect_stop_search(clone!(
        #[weak]
        window,
        move |_| window.close()
    ));
    search.connect_activate(clone!(
        #[weak]
        view,
        move |search| {
            filter(search);
            view.emit_by_name::<()>("activate", &[&0_u32]);
        }
    ));
    view.connect_activate(clone!(
        #[weak]
        window,
        move |_, position| {
            let index = found.borrow().get(position as usize).copied();
            if let Some(index) = index {
                window.close();
                open(index);
            }
        }
    ));
    super::present(&window, parent);
    search.grab_focus();
}
