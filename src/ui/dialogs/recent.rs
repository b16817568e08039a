//! Recent Games: the backups, each with a small board.

use std::path::PathBuf;

use adw::prelude::*;
use dama::play::{RecentGame, Scene};
use gtk::gio;

use super::parts::{choosing, label, paragraph, two_lines};
use crate::ui::{
    board::{diagram, theme::Look},
    common::{builder, object, set_accessible_name},
    settings::Settings,
    text,
};

/// Ends with the file of the chosen game.
pub async fn choose(
    parent: &gtk::Window,
    settings: &Settings,
    games: Vec<RecentGame>,
) -> Option<PathBuf> {
    let builder = builder("recent");
    let list: gtk::ListBox = object(&builder, "list");
    let pages: gtk::Stack = object(&builder, "pages");
    pages.set_visible_child_name(if games.is_empty() { "empty" } else { "games" });
    let look = Look {
        textured: false,
        ..Look::from_settings(settings)
    };
    let items: gio::ListStore = games
        .iter()
        .cloned()
        .map(glib::BoxedAnyObject::new)
        .collect();
    list.bind_model(Some(&items), move |item| {
        let item = item.downcast_ref::<glib::BoxedAnyObject>();
        row(&item.expect("the store holds boxed games").borrow(), look).upcast()
    });
    let (choose, choice) = choosing(&object(&builder, "window"), parent);
    list.connect_row_activated(move |_, row| choose(row.index() as usize));
    games.into_iter().nth(choice.await?).map(|game| game.path)
}

fn row(game: &RecentGame, look: Look) -> gtk::ListBoxRow {
    let set = game.standing.rules.set;
    let [first, second] =
        [set.first, set.first.other()].map(|color| text::player(&game.names[color]));
    let players = format!("{first} – {second}");
    let progress = match game.standing.outcome {
        Some(outcome) => text::rulings::result(outcome.winner.map(|winner| &game.names[winner])),
        None => text::turns(game.turns),
    };
    let mut details = vec![text::date(&game.date), text::rule_set(set), progress];
    details.retain(|detail| !detail.is_empty());
    let details = details.join(" · ");

    let scene = Scene::of(set, game.standing.position());
    let content = gtk::Box::builder().spacing(14).build();
    content.append(&diagram::board(88, scene, move || look));
    content.append(&two_lines(
        &label(&players, &["heading"]),
        &paragraph(&details, &["dim-label"]),
    ));
    let row = gtk::ListBoxRow::builder().child(&content).build();
    set_accessible_name(&row, &format!("{players}, {details}"));
    row
}
