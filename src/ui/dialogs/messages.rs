//! Short questions and errors. Their headings and bodies are plain text, never markup.

use std::{cell::Cell, io, path::Path};

use adw::{ResponseAppearance, prelude::*};
use dama::{
    game::Partner,
    rules::{Color, RuleSet},
};
use gettextrs::gettext;

use crate::ui::{APP_ID, APP_NAME, set_accessible_name, text};

/// A dialog whose first response is the harmless one. `answer` hears of any other.
fn ask(
    parent: &impl IsA<gtk::Window>,
    [heading, body]: [&str; 2],
    responses: &[(&str, String, ResponseAppearance)],
    answer: impl FnOnce(&str) + 'static,
) -> adw::MessageDialog {
    let dialog = adw::MessageDialog::new(Some(parent), Some(heading), Some(body));
    for (id, label, appearance) in responses {
        dialog.add_response(id, label);
        dialog.set_response_appearance(id, *appearance);
    }
    let suggested = responses
        .iter()
        .find(|response| response.2 == ResponseAppearance::Suggested);
    dialog.set_default_response(suggested.or(responses.first()).map(|response| response.0));
    super::name_buttons_plainly(dialog.upcast_ref());
    let answer = Cell::new(Some(answer));
    dialog.connect_response(None, move |_, id| {
        if let Some(answer) = answer.take().filter(|_| id != "close") {
            answer(id);
        }
    });
    dialog
}

fn cancel() -> (&'static str, String, ResponseAppearance) {
    ("close", gettext("_Cancel"), ResponseAppearance::Default)
}

pub fn error(parent: &impl IsA<gtk::Window>, heading: &str, body: &str) {
    ask(
        parent,
        [heading, body],
        &[("close", gettext("_Close"), ResponseAppearance::Default)],
        |_| (),
    )
    .present();
}

/// The name goes in the body: newer libadwaita mismeasures a heading that nearly fills its line.
pub fn file_error(parent: &impl IsA<gtk::Window>, heading: &str, file: Option<&Path>, cause: &str) {
    let name = file
        .and_then(Path::file_name)
        .map(|name| text::shown(&name.to_string_lossy()) + "\n");
    error(parent, heading, &(name.unwrap_or_default() + cause));
}

pub fn only_local_files() -> String {
    gettext("Dáma works only with files on this computer.")
}

pub fn confirm_loss(
    parent: &impl IsA<gtk::Window>,
    cause: &io::Error,
    discard: impl FnOnce() + 'static,
) {
    let body = format!(
        "{} {}",
        gettext("The game on the board could not be backed up."),
        text::errors::io(cause)
    );
    let responses = [
        cancel(),
        (
            "discard",
            gettext("_Discard"),
            ResponseAppearance::Destructive,
        ),
    ];
    ask(
        parent,
        [&gettext("Discard This Game?"), &body],
        &responses,
        |_| discard(),
    )
    .present();
}

pub fn offer_part(parent: &impl IsA<gtk::Window>, cause: &str, show: impl FnOnce() + 'static) {
    let responses = [
        cancel(),
        (
            "show",
            gettext("_Show the Moves Before It"),
            ResponseAppearance::Suggested,
        ),
    ];
    ask(
        parent,
        [&gettext("The Game Has an Error"), cause],
        &responses,
        |_| show(),
    )
    .present();
}

pub fn ask_who_resigns(
    parent: &impl IsA<gtk::Window>,
    partner: Option<Partner>,
    resign: impl FnOnce(Color) + 'static,
) {
    let mut responses = vec![cancel()];
    for (color, label) in [
        (Color::White, gettext("_White Resigns")),
        (Color::Black, gettext("_Black Resigns")),
    ] {
        if partner.is_none_or(|partner| partner.side != color) {
            responses.push((color.name(), label, ResponseAppearance::Destructive));
        }
    }
    let words = [
        gettext("Who Resigns?"),
        gettext("The other player wins the game."),
    ];
    let answer = |id: &str| {
        resign(if id == Color::White.name() {
            Color::White
        } else {
            Color::Black
        })
    };
    ask(parent, [&words[0], &words[1]], &responses, answer).present();
}

pub fn ask_rules(
    parent: &impl IsA<gtk::Window>,
    fitting: Vec<&'static RuleSet>,
    chosen: impl FnOnce(&'static RuleSet) + 'static,
) {
    let choice = gtk::DropDown::builder()
        .model(&super::rule_set_names(&fitting))
        .build();
    set_accessible_name(&choice, &gettext("Rules"));
    let words = [
        gettext("Which Rules?"),
        gettext("No rules are named, and several fit."),
    ];
    let responses = [
        cancel(),
        ("open", gettext("_Open"), ResponseAppearance::Suggested),
    ];
    let selected = choice.clone();
    let dialog = ask(parent, [&words[0], &words[1]], &responses, move |_| {
        if let Some(&set) = fitting.get(selected.selected() as usize) {
            chosen(set);
        }
    });
    dialog.set_extra_child(Some(&choice));
    dialog.present();
}

pub fn about(parent: &impl IsA<gtk::Window>) {
    let about = adw::AboutWindow::builder()
        .application_name(APP_NAME)
        .application_icon(APP_ID)
        .version(env!("CARGO_PKG_VERSION"))
        .developer_name(gettext("The Dáma developers"))
        .comments(gettext("Slovak draughts for two people at one computer"))
        .license_type(gtk::License::Gpl30)
        .build();
    super::present(&about, parent);
}
