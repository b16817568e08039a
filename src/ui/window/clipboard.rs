//! Copy and paste of a game or a position.

use dama::{
    formats::{self, pdn, store::Origin},
    game::Game,
    notation::{Strictness, fen},
    rules::RULE_SETS,
};
use gettextrs::gettext;
use glib::clone;
use gtk::{gio, prelude::*};

use super::Window;
use crate::ui::{dialogs::messages, text::errors};

impl Window {
    pub(super) fn copy_game(&self) {
        let text = pdn::write(self.model().session().record());
        self.clipboard().set_text(&text.replace('\0', ""));
        self.model().say(gettext("The game is copied as PDN."));
    }

    pub(super) fn copy_position(&self) {
        let set = self.model().session().game().rules().set;
        let text = fen::write(set, &self.model().session().shown_position());
        self.clipboard().set_text(&text);
        self.model()
            .say(gettext("The position is copied as a FEN."));
    }

    pub(super) fn paste(&self) {
        self.clipboard().read_text_async(
            gio::Cancellable::NONE,
            clone!(
                #[weak(rename_to = window)]
                self,
                move |text| {
                    let text = formats::decode(
                        text.ok()
                            .flatten()
                            .map(|text| text.as_bytes().to_vec())
                            .unwrap_or_default(),
                    );
                    match fen::alone_in(&text) {
                        Some(position) => window.paste_position(position),
                        None if text.trim().is_empty() => {
                            messages::error(
                                &window,
                                &gettext("Cannot Paste"),
                                &gettext("The clipboard holds no game or position."),
                            );
                        }
                        None => window.load(None, move |progress| formats::parse(text, progress)),
                    }
                }
            ),
        );
    }

    /// Under the present rules if it fits them, and otherwise under others that it fits.
    fn paste_position(&self, text: &str) {
        let rules = self.model().session().game().rules();
        let play = clone!(
            #[weak(rename_to = window)]
            self,
            move |game| {
                window.replace(
                    window.with_same_players(game),
                    Origin {
                        modified: true,
                        ..Origin::default()
                    },
                );
            }
        );
        let setting_up = self.model().session().editor().is_some();
        let cause = match fen::parse(rules.set, text, Strictness::OwnNames) {
            Ok(position) if setting_up => {
                return self
                    .model()
                    .update(|session| session.change_editor(|editor| editor.position = position));
            }
            Ok(position) => return play(Game::from_position(rules, position)),
            Err(cause) => cause,
        };
        let game = |set| {
            let position = fen::parse(set, text, Strictness::OwnNames).ok()?;
            Some(Game::from_position(self.settings().rules(set), position))
        };
        let games: Vec<_> = RULE_SETS.into_iter().filter_map(game).collect();
        match &games[..] {
            [] => messages::error(self, &gettext("Cannot Paste"), &errors::fen(&cause)),
            [only] => play(only.clone()),
            _ => messages::ask_rules(
                self,
                games.iter().map(|game| game.rules().set).collect(),
                move |set| {
                    games
                        .into_iter()
                        .filter(|game| game.rules().set == set)
                        .for_each(play);
                },
            ),
        }
    }
}
