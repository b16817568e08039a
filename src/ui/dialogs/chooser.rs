//! File choosers. In a sandbox they go through the portal.

use std::path::{Path, PathBuf};

use dama::{game::today, play::Export};
use gettextrs::gettext;
use gtk::{FileChooserAction, FileChooserNative, gio, prelude::*};

use super::messages;
use crate::ui::text::{self, tr};

fn new(
    parent: &gtk::Window,
    action: FileChooserAction,
    title: &str,
    accept: &str,
) -> FileChooserNative {
    let cancel = gettext("_Cancel");
    let (accept, cancel) = (Some(accept), Some(&*cancel));
    let chooser = FileChooserNative::new(Some(title), Some(parent), action, accept, cancel);
    chooser.set_modal(true);
    chooser
}

/// A native chooser is not a widget, and goes away unless it is held. The future holds it.
async fn choose(chooser: FileChooserNative) -> Option<gio::File> {
    let response = chooser.run_future().await;
    chooser
        .file()
        .filter(|_| response == gtk::ResponseType::Accept)
}

const PDN: &str = "*.[pP][dD][nN]";

pub async fn open(parent: &gtk::Window) -> Option<gio::File> {
    let title = gettext("Open a Game");
    let chooser = new(parent, FileChooserAction::Open, &title, &gettext("_Open"));
    choose_existing(chooser, &["*.[kK][pP][rR]", PDN]).await
}

pub async fn open_book(parent: &gtk::Window) -> Option<gio::File> {
    let title = gettext("Open a Book of Problems");
    choose_existing(
        new(parent, FileChooserAction::Open, &title, &gettext("_Open")),
        &[PDN],
    )
    .await
}

async fn choose_existing(chooser: FileChooserNative, games: &[&str]) -> Option<gio::File> {
    for (name, patterns) in [
        (gettext("Draughts games"), games),
        (gettext("All files"), &["*"]),
    ] {
        let filter = gtk::FileFilter::new();
        filter.set_name(Some(&name));
        patterns
            .iter()
            .for_each(|pattern| filter.add_pattern(pattern));
        // A game that was saved with no extension looks like any other text.
        filter.add_mime_type("text/plain");
        filter.add_mime_type("application/json");
        chooser.add_filter(&filter);
    }
    choose(chooser).await
}

pub async fn save(
    parent: &gtk::Window,
    export: Export,
    own_file: Option<&Path>,
) -> Option<gio::File> {
    let (title, extension) = match export {
        Export::Game => (gettext("Save the Game"), "kpr"),
        Export::Pdn => (gettext("Export the Game"), "pdn"),
        Export::Collection => {
            let title = gettext("Add to a Collection");
            let chooser = new(parent, FileChooserAction::Open, &title, &gettext("_Add"));
            return choose_existing(chooser, &[PDN]).await;
        }
        Export::Png => (gettext("Export a Diagram"), "png"),
        Export::Svg => (gettext("Export a Diagram"), "svg"),
    };
    let stem = match own_file.and_then(Path::file_stem) {
        Some(stem) => text::shown(&stem.to_string_lossy()),
        None => tr!("Game {date}", date = today()),
    };
    choose_new(parent, &title, &format!("{stem}.{extension}")).await
}

pub async fn save_worksheet(parent: &gtk::Window) -> Option<gio::File> {
    let name = gettext("Worksheet") + ".pdf";
    choose_new(parent, &gettext("Save as PDF"), &name).await
}

async fn choose_new(parent: &gtk::Window, title: &str, name: &str) -> Option<gio::File> {
    let chooser = new(parent, FileChooserAction::Save, title, &gettext("_Save"));
    // The portal grants exactly the name that is chosen, so the extension is proposed here.
    chooser.set_current_name(name);
    choose(chooser).await
}

/// The file's path, or an error under this heading if it has none.
pub fn local(parent: &gtk::Window, file: &gio::File, heading: &str) -> Option<PathBuf> {
    let path = file.path();
    if path.is_none() {
        let cause = gettext("Dáma works only with files on this computer.");
        messages::error(parent, heading, &cause);
    }
    path
}
