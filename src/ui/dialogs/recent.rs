//! Recent Games: the backups, each with a small board.

use adw::prelude::*;
use dama::{game::Record, play::Scene};
use glib::clone;

use super::{label, two_lines};
use crate::ui::{
    board::{diagram, theme::Look},
    builder, object, set_accessible_name,
    settings::Settings,
    text,
};

pub fn show(
    parent: &impl IsA<gtk::Window>,
    settings: &Settings,
    records: Vec<Record>,
    open: impl Fn(Record) + 'static,
) {
    let builder = builder("recent");
    let (window, list): (adw::Window, gtk::ListBox) =
        (object(&builder, "window"), object(&builder, "list"));
    let look = Look {
        textured: false,
        ..Look::from_settings(settings)
    };
    for record in &records {
        let (game, players) = (&record.game, text::players(record));
        let standing = game.outcome().map_or_else(
            || text::turns(game.turns()),
            |end| text::rulings::result(end.winner),
        );
        let details = [
            text::date(&record.date),
            text::rule_set(game.rules().set),
            standing,
        ];
        let details = details
            .into_iter()
            .filter(|detail| !detail.is_empty())
            .collect::<Vec<_>>()
            .join(" · ");
        let content = gtk::Box::builder().spacing(14).build();
        content.append(&diagram::board(
            88,
            Scene::of(game.rules().set, game.position()),
            move || look,
        ));
        content.append(&two_lines(
            &label(&players, &["heading"]),
            &super::paragraph(&details, &["dim-label"]),
        ));
        let row = gtk::ListBoxRow::builder().child(&content).build();
        set_accessible_name(&row, &format!("{players}, {details}"));
        list.append(&row);
    }
    object::<gtk::Stack>(&builder, "pages").set_visible_child_name(if records.is_empty() {
        "empty"
    } else {
        "games"
    });
    list.connect_row_activated(clone!(
        #[weak]
        window,
        move |_, row| {
            window.close();
            records.get(row.index() as usize).cloned().map(&open);
        }
    ));
    super::present(&window, parent);
}
