//! Save, Save As, and exports.

use std::path::{Path, PathBuf};

use adw::subclass::prelude::*;
use dama::{
    formats::{self, SaveError, disk, store::Origin},
    play::Scene,
};
use gettextrs::gettext;
use glib::clone;
use gtk::{gio, prelude::*};

use super::Window;
use crate::ui::{
    board::diagram,
    dialogs::{chooser, messages},
    text::{self, errors, fill},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    /// Save As: the file becomes the game's own.
    Game,
    Pdn,
    Png,
    Svg,
}

impl Window {
    pub(super) fn save(&self) {
        match self.model().origin() {
            Origin {
                file: Some(path),
                read_only: false,
                ..
            } => self.write(Export::Game, &path),
            _ => self.export(Export::Game),
        }
    }

    pub(super) fn export(&self, export: Export) {
        let (title, extension) = match export {
            Export::Game => (gettext("Save the Game"), "kpr"),
            Export::Pdn => (gettext("Export the Game"), "pdn"),
            Export::Png => (gettext("Export a Diagram"), "png"),
            Export::Svg => (gettext("Export a Diagram"), "svg"),
        };
        let origin = self.model().origin();
        let own_file = origin.file.as_deref().filter(|_| !origin.read_only);
        let stem = match own_file.and_then(Path::file_stem) {
            Some(stem) => text::shown(&stem.to_string_lossy()),
            None => fill(gettext("Game {date}"), &[("date", &dama::game::today())]),
        };
        let chosen = clone!(
            #[weak(rename_to = window)]
            self,
            move |file: gio::File| match file.path() {
                Some(path) => window.write(export, &path),
                None => messages::error(
                    &window,
                    &gettext("Cannot Save"),
                    &messages::only_local_files()
                ),
            }
        );
        // The portal grants exactly the name that is chosen, so the extension is proposed here.
        let chooser = chooser::save(self, &title, &format!("{stem}.{extension}"), chosen);
        self.imp().chooser.replace(Some(chooser));
    }

    fn write(&self, export: Export, path: &Path) {
        let name = text::shown(&path.file_name().unwrap_or_default().to_string_lossy());
        if let Err(cause) = self.write_file(export, path) {
            return messages::file_error(
                self,
                &gettext("Cannot Save"),
                Some(path),
                &errors::save(&cause),
            );
        }
        if export == Export::Game {
            self.model().set_origin(Origin {
                file: Some(PathBuf::from(path)),
                ..Origin::default()
            });
        }
        self.model()
            .say(fill(gettext("Saved as {file}."), &[("file", &name)]));
    }

    fn write_file(&self, export: Export, path: &Path) -> Result<(), SaveError> {
        let (session, style) = (self.model().session(), self.imp().board.style());
        let scene = Scene::of(session.game().rules().set, &session.shown_position());
        let picture = match export {
            Export::Game => return formats::save(path, session.record()),
            Export::Pdn => return formats::save_as(formats::Format::Pdn, path, session.record()),
            Export::Png => diagram::png(&scene, style.near, &style.look)?,
            Export::Svg => diagram::svg(&scene, style.near, &style.look)?,
        };
        Ok(disk::write_atomically(path, &picture)?)
    }
}
