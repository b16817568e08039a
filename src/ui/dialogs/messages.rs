//! Errors. Headings and bodies are plain text, never markup.

use std::path::Path;

use adw::{ResponseAppearance, prelude::*};
use dama::play::Alert;
use gettextrs::gettext;

use super::leak_check::log_when_finalised;
use crate::ui::{
    accessibility::names,
    text::{self, errors, tr},
};

/// An id, a label and a look.
pub type Response = (&'static str, String, ResponseAppearance);

/// The first response is the harmless one.
pub fn dialog(
    parent: &gtk::Window,
    heading: &str,
    body: &str,
    responses: &[Response],
) -> adw::MessageDialog {
    let dialog = adw::MessageDialog::new(Some(parent), Some(heading), Some(body));
    for (id, label, appearance) in responses {
        dialog.add_response(id, label);
        dialog.set_response_appearance(id, *appearance);
    }
    let suggested = responses
        .iter()
        .find(|(.., appearance)| *appearance == ResponseAppearance::Suggested);
    dialog.set_default_response(suggested.or(responses.first()).map(|(id, ..)| *id));
    // Where the buttons are stacked, the focus would begin on the most harmful one.
    dialog.connect_map(|dialog| {
        if let Some(button) = dialog
            .default_widget()
            .filter(|_| dialog.extra_child().is_none())
        {
            button.grab_focus();
        }
    });
    names::fix_all(dialog.upcast_ref());
    log_when_finalised(dialog.upcast_ref());
    dialog
}

pub fn error(parent: &gtk::Window, heading: &str, body: &str) {
    let close = ("close", gettext("_Close"), ResponseAppearance::Default);
    dialog(parent, heading, body, &[close]).present();
}

/// The name goes in the body: newer libadwaita mismeasures a heading that nearly fills its line.
pub fn naming(file: Option<&Path>, words: &str) -> String {
    let name = file.map(|file| text::file_name(file) + "\n");
    name.unwrap_or_default() + words
}

pub fn alert(parent: &gtk::Window, alert: &Alert) {
    let (heading, body) = match alert {
        Alert::Open { file, cause } => (
            gettext("Cannot Open the Game"),
            naming(file.as_deref(), &errors::file(cause)),
        ),
        Alert::Game(cause) => (gettext("Cannot Open the Game"), errors::game(cause)),
        Alert::Save { file, cause } => (
            gettext("Cannot Save"),
            naming(Some(file), &errors::save(cause)),
        ),
        Alert::MyGames(cause) => (gettext("Cannot Change My Games"), errors::save(cause)),
        Alert::NoProblems(file) => (
            gettext("No Problems Found"),
            naming(
                Some(file),
                &gettext(
                    "A problem begins in a position that was set up. This file has none that can be read.",
                ),
            ),
        ),
        Alert::TooManyTasks(file, most) => (
            gettext("Cannot Open the Worksheet"),
            naming(
                Some(file),
                &tr!(
                    "It has more than {most} games. Open it in Learn as a book of problems, and choose from those.",
                    most
                ),
            ),
        ),
        Alert::TooManyToPrint => (gettext("Cannot Print"), errors::too_many_to_print()),
        Alert::NothingToPaste => (
            gettext("Cannot Paste"),
            gettext("The clipboard holds no game or position."),
        ),
        Alert::PastedPosition(cause) => (gettext("Cannot Paste"), errors::fen(cause)),
    };
    error(parent, &heading, &body);
}
