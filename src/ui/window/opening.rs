//! Putting another game on the board: from the autosave, a file or a collection.

use std::{path::PathBuf, sync::Arc};

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    formats::{
        self, Contents, FileError,
        pdn::{Reading, Warning},
        store::{Origin, Restored},
    },
    game::{Game, Record},
    progress::Progress,
    rules::{RuleSet, Rules, SLOVAK},
};
use gettextrs::gettext;
use glib::clone;
use gtk::{gdk, gio};

use super::Window;
use crate::ui::{
    dialogs::{
        chooser,
        game_list::{self, Listing},
        messages,
    },
    storage::Storage,
    text::{errors, fill},
};

enum Loaded {
    Game(Box<Record>),
    Games(Listing),
}

impl Window {
    /// Shows the game as it last stood.
    pub(super) fn restore(&self) {
        let model = self.model();
        let fresh = || Record::dated_today(Game::new(self.settings().rules(&SLOVAK)));
        let restored = Storage::open().map(|(storage, restored)| {
            model.use_storage(storage);
            restored
        });
        match restored {
            Ok(Restored::Game(record, origin))
                if !record.is_untouched() || origin.file.is_some() =>
            {
                model.replace(*record, origin)
            }
            // A board that nobody has touched is today's next game.
            Ok(Restored::Game(record, origin)) => {
                let game = Game::new(self.settings().rules(record.game.rules().set));
                model.replace(
                    Record {
                        game,
                        date: dama::game::today(),
                        ..*record
                    },
                    origin,
                );
            }
            Ok(Restored::Nothing) => model.replace(fresh(), Origin::default()),
            Ok(Restored::Damaged {
                cause,
                kept_as,
                backup,
            }) => {
                let notice = if backup.is_some() {
                    gettext(
                        "The stored game was damaged and is set aside as {file}. This is the newest backup.",
                    )
                } else {
                    gettext(
                        "The stored game was damaged and is set aside as {file}. This is a new game.",
                    )
                };
                glib::g_message!(crate::ui::LOG_DOMAIN, "{}: {cause}", kept_as.display());
                model.replace(
                    backup.map_or_else(fresh, |record| *record),
                    Origin::default(),
                );
                model.say(fill(
                    notice,
                    &[("file", &kept_as.file_name().unwrap_or_default().display())],
                ));
            }
            Err(cause) => {
                model.replace(fresh(), Origin::default());
                model.report_autosave(Err(cause));
            }
        }
    }

    pub(super) fn replace(&self, record: Record, origin: Origin) {
        self.replace_then(record, origin, |_| ());
    }

    /// Backs the present game up and replaces it. It asks first only if the backup fails.
    pub(super) fn replace_then(
        &self,
        record: Record,
        origin: Origin,
        then: impl FnOnce(&Self) + 'static,
    ) {
        let backed_up = self
            .model()
            .storage()
            .back_up(self.model().session().record());
        let replace = clone!(
            #[weak(rename_to = window)]
            self,
            move || {
                window.model().replace(record, origin);
                window.imp().board.grab_focus();
                then(&window);
            }
        );
        match backed_up {
            Ok(()) => replace(),
            Err(cause) => messages::confirm_loss(self, &cause, replace),
        }
    }

    pub(super) fn accept_dropped_files(&self) {
        let target = gtk::DropTarget::new(gio::File::static_type(), gdk::DragAction::COPY);
        let window = self.downgrade();
        target.connect_drop(move |_, value, _, _| {
            window
                .upgrade()
                .zip(value.get::<gio::File>().ok())
                .map(|(window, file)| window.open(&file))
                .is_some()
        });
        self.add_controller(target);
    }

    pub(super) fn choose_file_to_open(&self) {
        let chooser = chooser::open(
            self,
            clone!(
                #[weak(rename_to = window)]
                self,
                move |file| window.open(&file)
            ),
        );
        self.imp().chooser.replace(Some(chooser));
    }

    pub fn open(&self, file: &gio::File) {
        let Some(path) = file.path() else {
            return messages::error(
                self,
                &gettext("Cannot Open the Game"),
                &messages::only_local_files(),
            );
        };
        self.load(Some(path.clone()), move |progress| {
            formats::open(&path, progress)
        });
    }

    /// Reads in the background. Whatever goes wrong, the game on the board stays as it is.
    pub(super) fn load(
        &self,
        file: Option<PathBuf>,
        read: impl FnOnce(&Progress) -> Result<Contents, FileError> + Send + 'static,
    ) {
        let source = file.clone();
        let work = move |progress: &Progress| {
            Ok(match read(progress)? {
                Contents::Game(record) => Loaded::Game(record),
                Contents::Collection(games) => Loaded::Games(Listing::new(games, source, progress)),
            })
        };
        self.model().load(
            work,
            clone!(
                #[weak(rename_to = window)]
                self,
                move |loaded| match loaded {
                    Ok(Loaded::Game(record)) => window.replace(
                        *record,
                        Origin {
                            file,
                            ..Origin::default()
                        }
                    ),
                    Ok(Loaded::Games(listing)) if listing.games.count() == 1 =>
                        window.read_game(listing, 0, None),
                    Ok(Loaded::Games(listing)) => {
                        window.imp().collection.replace(Some(listing));
                        window.show_game_list();
                    }
                    Err(cause) => {
                        messages::file_error(
                            &window,
                            &gettext("Cannot Open the Game"),
                            file.as_deref(),
                            &errors::file(&cause),
                        );
                    }
                }
            ),
        );
    }

    pub(super) fn show_game_list(&self) {
        let Some(listing) = self.imp().collection.borrow().clone() else {
            return;
        };
        game_list::show(
            self,
            listing.clone(),
            clone!(
                #[weak(rename_to = window)]
                self,
                move |index| {
                    window.read_game(listing.clone(), index, None);
                }
            ),
        );
    }

    fn read_game(&self, listing: Listing, index: usize, set: Option<&'static RuleSet>) {
        let games = Arc::clone(&listing.games);
        let read = move |_: &Progress| games.read(index, set.map(Rules::new));
        self.model().load(
            read,
            clone!(
                #[weak(rename_to = window)]
                self,
                move |reading: Reading| {
                    let in_doubt = reading.warnings.iter().find_map(|warning| match warning {
                        Warning::SeveralRules {
                            fitting,
                            matters: true,
                        } => Some(fitting.clone()),
                        _ => None,
                    });
                    match in_doubt {
                        Some(fitting) => messages::ask_rules(
                            &window,
                            fitting,
                            clone!(
                                #[weak]
                                window,
                                move |set| {
                                    window.read_game(listing, index, Some(set));
                                }
                            ),
                        ),
                        None => window.accept(reading, &listing),
                    }
                }
            ),
        );
    }

    fn accept(
        &self,
        Reading {
            record,
            error,
            warnings,
        }: Reading,
        listing: &Listing,
    ) {
        // Save goes by the name, and must not turn a PDN file into something else.
        let named_pdn =
            listing.file.as_deref().and_then(formats::Format::of) == Some(formats::Format::Pdn);
        let read_only = listing.games.count() > 1 || error.is_some() || !named_pdn;
        let origin = Origin {
            file: listing.file.clone(),
            read_only,
            modified: false,
        };
        let notice = warnings
            .iter()
            .rev()
            .find_map(|warning| errors::warning(warning, record.game.rules().set));
        let has_moves = record.game.can_undo();
        let show = clone!(
            #[weak(rename_to = window)]
            self,
            move || {
                window.replace_then(record, origin, |window| {
                    notice
                        .into_iter()
                        .for_each(|notice| window.model().say(notice))
                });
            }
        );
        match error {
            Some(error) if has_moves => messages::offer_part(self, &errors::game(&error), show),
            Some(error) => messages::error(
                self,
                &gettext("Cannot Open the Game"),
                &errors::game(&error),
            ),
            None => show(),
        }
    }
}
