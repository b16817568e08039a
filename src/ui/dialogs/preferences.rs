//! The Preferences dialog. The template ties its switches and theme buttons to settings actions.

use std::cell::OnceCell;

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    play::Scene,
    rules::{Color, Piece, SLOVAK, Square},
};
use gettextrs::gettext;

use super::{modal::present, widgets::insert_settings_actions};
use crate::ui::{
    board::{
        diagram,
        theme::{Look, THEMES},
    },
    settings::Settings,
    template_widget::template_widget,
};

const SERVER: &str = "mailbox-server";

template_widget! {
    PreferencesDialog: adw::Window = "DamaPreferencesDialog",
    resource = "/io/github/damagame/Dama/ui/preferences.ui",
    children {
        brown_preview: gtk::Box,
        green_preview: gtk::Box,
        blue_preview: gtk::Box,
        grey_preview: gtk::Box,
        textures: gtk::Switch,
        animation_pace: adw::ComboRow,
        language: adw::ComboRow,
        blocked: adw::ComboRow,
        server: gtk::Entry,
    }
    state {
        settings: OnceCell<Settings>,
    }
}

pub fn show(parent: &impl IsA<gtk::Window>, settings: &Settings) {
    let dialog: PreferencesDialog = glib::Object::new();
    let imp = dialog.imp();
    insert_settings_actions(&dialog, settings);
    settings.bind_choice("animation-pace", &imp.animation_pace);
    settings.bind_choice("language", &imp.language);
    settings.bind_choice("blocked", &imp.blocked);
    imp.settings.get_or_init(|| settings.clone());
    settings
        .bind(SERVER, &*imp.server, "text")
        .get_only()
        .build();
    dialog.connect_close_request(|dialog| {
        dialog.store_server();
        glib::Propagation::Proceed
    });
    dialog.add_theme_previews(settings);
    present(&dialog, parent);
}

#[gtk::template_callbacks]
impl PreferencesDialog {
    /// Not at each letter, because a game would try every half-typed address.
    #[template_callback]
    fn store_server(&self) {
        let (typed, Some(settings)) = (self.imp().server.text(), self.imp().settings.get()) else {
            return;
        };
        match typed.trim() {
            "" => settings.reset(SERVER),
            address => settings.store(SERVER, address),
        }
    }

    fn add_theme_previews(&self, settings: &Settings) {
        let imp = self.imp();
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
        let boxes = [
            &imp.brown_preview,
            &imp.green_preview,
            &imp.blue_preview,
            &imp.grey_preview,
        ];
        for (theme, content) in THEMES.iter().zip(boxes) {
            let current = settings.clone();
            let preview = diagram::corner(60, 3, scene.clone(), move || Look {
                theme,
                ..Look::from_settings(&current)
            });
            imp.textures.connect_active_notify(glib::clone!(
                #[weak]
                preview,
                move |_| preview.queue_draw()
            ));
            content.prepend(&preview);
        }
    }

    /// GTK 4.8 tells a screen reader nothing of a toggle button's state.
    #[template_callback]
    fn describe_theme_button(button: &gtk::ToggleButton) {
        let description = if button.is_active() {
            gettext("This theme is chosen.")
        } else {
            String::new()
        };
        button.update_property(&[gtk::accessible::Property::Description(&description)]);
    }
}
