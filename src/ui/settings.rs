//! The GSettings keys, as the core's types.

use std::{env, ops::Deref, path::Path, str::FromStr};

use adw::prelude::*;
use dama::{
    game::{Handicap, Partner},
    play::{Helps, NewGame, Options},
    rules::{ByColor, Color, RuleSet, Rules, SLOVAK},
};
use gtk::gio;

use super::{accessibility::combo_row, common::APP_ID};

#[derive(Clone, Debug)]
pub struct Settings(gio::Settings);

impl Deref for Settings {
    type Target = gio::Settings;
    fn deref(&self) -> &gio::Settings {
        &self.0
    }
}

impl Settings {
    pub fn open(schemas: &Path) -> Result<Self, glib::Error> {
        let source = gio::SettingsSchemaSource::from_directory(schemas, None, true)?;
        let missing = || glib::Error::new(glib::FileError::Noent, APP_ID);
        let schema = source.lookup(APP_ID, false).ok_or_else(missing)?;
        let backend = key_file_without_bus();
        Ok(Self(gio::Settings::new_full(
            &schema,
            backend.as_ref(),
            None,
        )))
    }

    /// The same keys, whose changes are held back until `apply`.
    pub fn draft(&self) -> Self {
        let schema = self
            .settings_schema()
            .expect("settings are made from a schema");
        let draft = gio::Settings::new_full(&schema, self.backend().as_ref(), None);
        draft.delay();
        Self(draft)
    }

    pub fn parsed<T: FromStr>(&self, key: &str) -> Option<T> {
        self.string(key).parse().ok()
    }

    /// An administrator may lock a key; Dáma then goes on with the locked value.
    pub fn store(&self, key: &str, value: impl Into<glib::Variant>) {
        let value = value.into();
        if self.value(key) != value && self.is_writable(key) {
            let _ = self.set_value(key, &value);
        }
    }

    pub fn options(&self) -> Options {
        Options {
            helps: Helps {
                mark_huffable: self.boolean("mark-huffable"),
                show_targets: self.boolean("show-targets"),
                auto_finish: self.boolean("auto-finish"),
                hints: self.boolean("hints"),
                undo: self.boolean("undo"),
                warn_of_capture: self.boolean("warn-of-capture"),
            },
            flipped: self.boolean("flipped"),
            face_to_face: self.boolean("face-to-face"),
            blocked: self.parsed("blocked"),
            captures: self.parsed("captures"),
            men: self.parsed("men"),
            priority: self.parsed("priority"),
        }
    }

    pub fn rules(&self, set: &'static RuleSet) -> Rules {
        self.options().rules(set)
    }

    pub fn rule_set(&self) -> &'static RuleSet {
        RuleSet::named(&self.string("rules")).unwrap_or(&SLOVAK)
    }

    /// A game as the New Game dialog describes it.
    pub fn new_game(&self) -> NewGame {
        let number = |key| u16::try_from(self.int(key)).unwrap_or(1);
        let side = match self.string("opponent").as_str() {
            "computer-white" => Some(Color::White),
            "computer-black" => Some(Color::Black),
            _ => None,
        };
        NewGame {
            rules: self.rules(self.rule_set()),
            names: ByColor::from_fn(|color| self.string(&format!("{}-name", color.name())).into()),
            partner: side.map(|side| Partner {
                side,
                level: self.parsed("level").unwrap_or(1),
            }),
            helped: self.side("helped").filter(|_| !self.is_far_away()),
            handicap: self.side("handicap").map(|side| Handicap {
                side,
                men: Handicap::most_men(self.rule_set())
                    .min(self.parsed("handicap-men").unwrap_or(0)),
            }),
            has_clock: self.boolean("clock"),
            minutes: number("clock-minutes"),
            handicap_minutes: number("handicap-minutes"),
            increment: number("clock-increment"),
        }
    }

    /// For someone far away. Without one, it is the name that has last played this side here.
    pub fn own_name(&self, side: Color) -> String {
        match self.string("own-name") {
            own if own.is_empty() && !self.is_far_away() => self.new_game().names[side].clone(),
            own => own.into(),
        }
    }

    fn is_far_away(&self) -> bool {
        self.string("opponent") == "far-away"
    }

    pub fn allows_far_away_help(&self) -> bool {
        self.is_far_away() && self.boolean("far-away-help")
    }

    fn side(&self, key: &str) -> Option<Color> {
        Color::BOTH
            .into_iter()
            .find(|color| self.string(key) == color.name())
    }

    /// Ties a row to a key. The row lists its items in the order of the key's choices in the schema.
    pub fn bind_choice(&self, key: &str, row: &adw::ComboRow) {
        let range = self.settings_schema().map(|schema| schema.key(key).range());
        let choices =
            range.and_then(|range| range.child_value(1).as_variant()?.get::<Vec<String>>());
        let choices = choices.unwrap_or_default();
        combo_row::fix_name_and_popup(row);
        let listed = choices.clone();
        self.bind(key, row, "selected")
            .mapping(move |value, _| {
                let chosen = value.str()?;
                let place = listed.iter().position(|choice| choice == chosen)?;
                Some((place as u32).to_value())
            })
            .set_mapping(move |selected, _| {
                let place = selected.get::<u32>().ok()?;
                Some(choices.get(place as usize)?.to_variant())
            })
            .build();
    }
}

/// GLib uses the key file by itself where dconf is missing, but not where dconf has no session bus
/// to write through, and so would forget every change.
fn key_file_without_bus() -> Option<gio::SettingsBackend> {
    let has_bus = env::var("DBUS_SESSION_BUS_ADDRESS").is_ok_and(|address| address.contains('='))
        || glib::user_runtime_dir().join("bus").exists();
    if has_bus || env::var_os("GSETTINGS_BACKEND").is_some() {
        return None;
    }
    let file = glib::user_config_dir().join("glib-2.0/settings/keyfile");
    Some(gio::keyfile_settings_backend_new(file.to_str()?, "/", None))
}
