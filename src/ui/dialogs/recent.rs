//! Recent Games: the backups, each with a small board.

use std::{cell::Cell, path::PathBuf};

use adw::{prelude::*, subclass::prelude::*};
use dama::play::{RecentGame, Scene};

use super::{
    modal::{closed, present},
    widgets::{paragraph, title_and_subtitle},
};
use crate::ui::{
    board::{diagram, theme::Look},
    common::set_accessible_name,
    settings::Settings,
    template_widget::template_widget,
    text,
};

template_widget! {
    RecentDialog: adw::Window = "DamaRecentDialog",
    resource = "/io/github/damagame/Dama/ui/recent.ui",
    children {
        pages: gtk::Stack,
        list: gtk::ListBox,
    }
    state {
        chosen: Cell<Option<usize>>,
    }
}

/// Returns the file of the chosen game.
pub async fn choose(
    parent: &gtk::Window,
    settings: &Settings,
    games: Vec<RecentGame>,
) -> Option<PathBuf> {
    let dialog: RecentDialog = glib::Object::new();
    let imp = dialog.imp();
    imp.pages
        .set_visible_child_name(if games.is_empty() { "empty" } else { "games" });
    let look = Look::from_settings(settings).untextured();
    for game in &games {
        imp.list.append(&row(game, look));
    }
    present(&dialog, parent);
    closed(&dialog).await;
    Some(games.into_iter().nth(imp.chosen.get()?)?.path)
}

#[gtk::template_callbacks]
impl RecentDialog {
    #[template_callback]
    fn choose_row(&self, row: &gtk::ListBoxRow) {
        self.imp().chosen.set(Some(row.index() as usize));
        self.close();
    }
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

    let title = paragraph(&players, &["heading"]);
    title.set_wrap(false);
    title.set_ellipsize(gtk::pango::EllipsizeMode::End);
    let scene = Scene::of(set, game.standing.position());
    let content = gtk::Box::builder().spacing(14).build();
    content.append(&diagram::board(88, scene, move || look));
    content.append(&title_and_subtitle(
        &title,
        &paragraph(&details, &["dim-label"]),
    ));
    let row = gtk::ListBoxRow::builder().child(&content).build();
    set_accessible_name(&row, &format!("{players}, {details}"));
    row
}
