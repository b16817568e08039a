//! The list of keyboard shortcuts, read from the actions themselves.

use adw::prelude::*;
use gettextrs::gettext;

use crate::ui::{actions::Action, builder, object};

type Group = (String, Vec<(String, &'static str)>);

fn groups() -> [Group; 4] {
    let of =
        |title: String, action: Action| (title, action.keys().first().copied().unwrap_or_default());
    let playing = vec![
        (gettext("Move over the board"), "Left Right Up Down"),
        (
            gettext("Choose a piece, step, or finish the move"),
            "space Return",
        ),
        of(gettext("Take the move back"), Action::TakeBack),
        of(gettext("Huff"), Action::Huff),
        of(gettext("Offer or claim a draw"), Action::Draw),
        of(gettext("Hint"), Action::Hint),
        of(gettext("Pause"), Action::Pause),
        of(gettext("Read out the position"), Action::ReadPosition),
    ];
    let history = vec![
        of(gettext("Undo"), Action::Undo),
        of(gettext("Redo"), Action::Redo),
        of(gettext("First Position"), Action::FirstPosition),
        of(gettext("Previous Position"), Action::PreviousPosition),
        of(gettext("Next Position"), Action::NextPosition),
        of(gettext("Back to Game"), Action::PresentPosition),
        of(gettext("Review"), Action::Review),
        of(gettext("Next Mistake"), Action::NextMistake),
    ];
    let games = vec![
        of(gettext("New Game"), Action::NewGame),
        of(gettext("Open a Game"), Action::Open),
        of(gettext("Recent Games"), Action::RecentGames),
        of(gettext("Games in the File"), Action::GameList),
        of(gettext("Save the Game"), Action::Save),
        of(gettext("Save under another name"), Action::SaveAs),
        of(gettext("Copy the game"), Action::CopyGame),
        of(gettext("Copy the position"), Action::CopyPosition),
        of(gettext("Paste a game or a position"), Action::Paste),
        of(gettext("Set up your own position"), Action::SetUp),
    ];
    let general = vec![
        of(gettext("Flip the board"), Action::Flip),
        of(gettext("Full screen"), Action::Fullscreen),
        of(gettext("Rules"), Action::Rules),
        of(gettext("Preferences"), Action::Preferences),
        of(gettext("Keyboard Shortcuts"), Action::Shortcuts),
        (gettext("Quit"), "<Control>q"),
    ];
    [
        (gettext("Playing"), playing),
        (gettext("History"), history),
        (gettext("Games"), games),
        (gettext("General"), general),
    ]
}

pub fn show(parent: &impl IsA<gtk::Window>) {
    let builder = builder("shortcuts");
    let page: adw::PreferencesPage = object(&builder, "page");
    for (title, shortcuts) in groups() {
        let group = adw::PreferencesGroup::builder().title(title).build();
        for (title, keys) in shortcuts {
            let row = adw::ActionRow::builder().title(title).build();
            row.add_suffix(
                &gtk::ShortcutLabel::builder()
                    .accelerator(keys)
                    .valign(gtk::Align::Center)
                    .build(),
            );
            group.add(&row);
        }
        page.add(&group);
    }
    super::present(&object::<adw::Window>(&builder, "window"), parent);
}
