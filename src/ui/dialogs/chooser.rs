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

/// Starts in the folder of this file, if that is still there.
fn start_beside(chooser: &FileChooserNative, file: Option<&Path>) {
    if let Some(folder) = file.and_then(Path::parent).filter(|folder| folder.is_dir()) {
        let _ = chooser.set_current_folder(Some(&gio::File::for_path(folder)));
    }
}

const KPR: &str = "*.[kK][pP][rR]";
const PDN: &str = "*.[pP][dD][nN]";

pub async fn open(parent: &gtk::Window) -> Option<gio::File> {
    let title = gettext("Open a Game");
    let chooser = new(parent, FileChooserAction::Open, &title, &gettext("_Open"));
    choose_existing(chooser, &[KPR, PDN]).await
}

pub async fn open_several(parent: &gtk::Window, beside: Option<&Path>) -> Vec<PathBuf> {
    let title = gettext("Add Games from Files");
    let chooser = new(parent, FileChooserAction::Open, &title, &gettext("_Add"));
    chooser.set_select_multiple(true);
    start_beside(&chooser, beside);
    add_filters(&chooser, &[KPR, PDN]);
    if chooser.run_future().await != gtk::ResponseType::Accept {
        return Vec::new();
    }
    let (files, heading) = (chooser.files(), gettext("Cannot Open the Game"));
    let paths = files
        .iter()
        .flatten()
        .map(|file| local(parent, &file, &heading));
    paths.collect::<Option<_>>().unwrap_or_default()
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
    add_filters(&chooser, games);
    choose(chooser).await
}

fn add_filters(chooser: &FileChooserNative, games: &[&str]) {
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
}

/// The name of `own_file` is proposed.
pub async fn save(
    parent: &gtk::Window,
    export: Export,
    own_file: Option<&Path>,
    beside: Option<&Path>,
) -> Option<gio::File> {
    let (title, extension) = match export {
        Export::Game => (gettext("Save the Game"), "kpr"),
        Export::Pdn => (gettext("Export the Game"), "pdn"),
        Export::Collection => {
            let title = gettext("Add to a Collection");
            let chooser = new(parent, FileChooserAction::Open, &title, &gettext("_Add"));
            start_beside(&chooser, beside);
            return choose_existing(chooser, &[PDN]).await;
        }
        Export::MovedCollection => (gettext("Save the Collection"), "pdn"),
        Export::Png => (gettext("Export a Diagram"), "png"),
        Export::Svg => (gettext("Export a Diagram"), "svg"),
    };
    let stem = match own_file.and_then(Path::file_stem) {
        Some(stem) => text::shown(&stem.to_string_lossy()),
        None => tr!("Game {date}", date = today()),
    };
    choose_new(parent, &title, &format!("{stem}.{extension}"), beside).await
}

/// For several games, which are exported or added to a collection.
pub async fn save_games(
    parent: &gtk::Window,
    export: Export,
    beside: Option<&Path>,
) -> Option<PathBuf> {
    let name = tr!("Games {date}", date = today()) + ".pdn";
    let file = match export {
        Export::Collection => save(parent, export, None, beside).await?,
        _ => choose_new(parent, &gettext("Export the Games"), &name, beside).await?,
    };
    local(parent, &file, &gettext("Cannot Save"))
}

pub async fn open_worksheet(parent: &gtk::Window) -> Option<PathBuf> {
    let title = gettext("Open a Worksheet");
    let chooser = new(parent, FileChooserAction::Open, &title, &gettext("_Open"));
    let file = choose_existing(chooser, &[PDN]).await?;
    local(parent, &file, &gettext("Cannot Open the Worksheet"))
}

pub async fn save_worksheet(parent: &gtk::Window, title: &str) -> Option<PathBuf> {
    let name = file_name(title, "pdn");
    let file = choose_new(parent, &gettext("Save the Worksheet"), &name, None).await?;
    local(parent, &file, &gettext("Cannot Save"))
}

pub async fn save_pdf(parent: &gtk::Window, title: &str, beside: Option<&Path>) -> Option<PathBuf> {
    let name = file_name(title, "pdf");
    let file = choose_new(parent, &gettext("Save as PDF"), &name, beside).await?;
    local(parent, &file, &gettext("Cannot Save"))
}

/// A title may have any length, and a slash.
fn file_name(title: &str, extension: &str) -> String {
    let stem = text::shown(title).replace('/', "-");
    format!("{}.{extension}", &stem[..stem.floor_char_boundary(200)])
}

async fn choose_new(
    parent: &gtk::Window,
    title: &str,
    name: &str,
    beside: Option<&Path>,
) -> Option<gio::File> {
    let chooser = new(parent, FileChooserAction::Save, title, &gettext("_Save"));
    start_beside(&chooser, beside);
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
