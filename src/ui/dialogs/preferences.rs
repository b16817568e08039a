//! The preferences window. Every control is bound to the settings key of the same name.

use adw::prelude::*;
use dama::{
    play::Scene,
    rules::{Color, Piece, SLOVAK, Square},
};

use gettextrs::gettext;

use super::{new_game::HELPS, parts::present};
use crate::ui::{
    board::{
        diagram,
        theme::{Look, THEMES},
    },
    common::{builder, object},
    settings::Settings,
};

pub fn show(parent: &impl IsA<gtk::Window>, settings: &Settings) {
    let builder = builder("preferences");
    let switches = [
        "textures",
        "square-names",
        "animation",
        "sound",
        "mark-huffable",
        "auto-finish",
    ];
    for key in switches.into_iter().chain(HELPS) {
        settings
            .bind(key, &object::<gtk::Switch>(&builder, key), "active")
            .build();
    }
    for key in ["animation-pace", "language", "blocked", "captures", "men"] {
        settings.bind_choice(key, &object(&builder, key));
    }
    let sample = [
        (0, 0, Color::White, false),
        (1, 1, Color::White, true),
        (2, 2, Color::Black, false),
    ];
    let pieces = sample.into_iter().filter_map(|(row, column, color, king)| {
        Some((Square::at(row, column)?, Piece { color, king }))
    });
    let scene = Scene {
        set: &SLOVAK,
        pieces: pieces.collect(),
        ..Scene::default()
    };
    for theme in &THEMES {
        let current = settings.clone();
        let preview = diagram::corner(60, 3, scene.clone(), move || Look {
            theme,
            ..Look::from_settings(&current)
        });
        let textures: gtk::Switch = object(&builder, "textures");
        textures.connect_active_notify(glib::clone!(
            #[weak]
            preview,
            move |_| preview.queue_draw()
        ));
        let content: gtk::Box = object(&builder, &format!("{}-preview", theme.name));
        content.prepend(&preview);
        if let Some(button) = content.parent() {
            button.connect_notify_local(Some("active"), |button, _| tell_if_chosen(button));
        }
    }
    let window: adw::Window = object(&builder, "window");
    let actions = gtk::gio::SimpleActionGroup::new();
    actions.add_action(&settings.create_action("theme"));
    window.insert_action_group("settings", Some(&actions));
    present(&window, parent);
}

/// GTK 4.8 tells a screen reader nothing of a toggle button's state.
fn tell_if_chosen(button: &gtk::Widget) {
    let words = if button.property("active") {
        gettext("This theme is chosen.")
    } else {
        String::new()
    };
    button.update_property(&[gtk::accessible::Property::Description(&words)]);
}
