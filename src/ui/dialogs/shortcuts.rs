//! The list of keyboard shortcuts, read from the actions themselves.

use adw::prelude::*;
use dama::play::Action;
use gettextrs::gettext;

use super::parts::present;
use crate::ui::{
    actions::Target::{self, Play},
    common::{builder, object, set_accessible_name},
};

type Group = (String, Vec<(String, &'static str)>);

fn groups() -> [Group; 6] {
    let of =
        |title: String, target: Target| (title, target.keys().first().copied().unwrap_or_default());
    let playing = vec![
        (gettext("Move over the board"), "Left Right Up Down"),
        (
            gettext("Choose a piece, step, or finish the move"),
            "space Return",
        ),
        (
            gettext("Go along a diagonal, with the chosen piece"),
            "q w a s",
        ),
        of(gettext("Type a move"), Target::TypeMove),
        of(gettext("Take the move back"), Play(Action::TakeBack)),
        of(gettext("Huff"), Play(Action::Huff)),
        of(gettext("Offer or claim a draw"), Play(Action::Draw)),
        of(gettext("Hint"), Play(Action::Hint)),
        of(gettext("Pause"), Play(Action::Pause)),
    ];
    let listening = vec![
        of(gettext("Read out the position"), Target::ReadPosition),
        of(gettext("The last move"), Play(Action::TellLastMove)),
        of(gettext("The clocks"), Play(Action::TellClocks)),
        of(gettext("My pieces"), Play(Action::TellOwnPieces)),
        of(
            gettext("The opponent’s pieces"),
            Play(Action::TellOtherPieces),
        ),
        of(gettext("The possible moves"), Play(Action::TellMoves)),
    ];
    let history = vec![
        of(gettext("Undo"), Play(Action::Undo)),
        of(gettext("Redo"), Play(Action::Redo)),
        of(gettext("First Position"), Play(Action::FirstPosition)),
        of(gettext("Previous Position"), Play(Action::PreviousPosition)),
        of(gettext("Next Position"), Play(Action::NextPosition)),
        of(gettext("Back to Game"), Play(Action::PresentPosition)),
        of(gettext("Review"), Play(Action::Review)),
        of(gettext("Next Mistake"), Play(Action::NextMistake)),
        of(gettext("Show Why"), Play(Action::ShowWhy)),
        of(gettext("Try Again"), Play(Action::TryAgain)),
    ];
    let study = vec![
        of(gettext("Analyse"), Play(Action::Analyse)),
        of(gettext("Into a variation"), Play(Action::EnterVariation)),
        of(
            gettext("Out of the variation"),
            Play(Action::LeaveVariation),
        ),
        of(gettext("Next variation"), Play(Action::NextVariation)),
        of(
            gettext("Previous variation"),
            Play(Action::PreviousVariation),
        ),
        of(
            gettext("Promote the variation"),
            Play(Action::PromoteVariation),
        ),
        of(
            gettext("Delete the variation"),
            Play(Action::DeleteVariation),
        ),
        of(gettext("Live Analysis"), Play(Action::LiveAnalysis)),
        of(gettext("Play the best move"), Play(Action::PlayBest)),
        of(gettext("Comment"), Play(Action::EditNotes)),
        of(gettext("Draw Arrows and Marks"), Play(Action::Pen)),
        of(gettext("Game Details"), Play(Action::EditDetails)),
        of(gettext("Play from Here"), Play(Action::PlayFromHere)),
        of(
            gettext("Moves in the Collection"),
            Play(Action::CollectionMoves),
        ),
        of(
            gettext("List the games with this position"),
            Play(Action::FindPosition),
        ),
        of(gettext("Next game"), Play(Action::NextGame)),
        of(gettext("Previous game"), Play(Action::PreviousGame)),
    ];
    let games = vec![
        of(gettext("New Game"), Target::NewGame),
        of(gettext("Open a Game"), Target::Open),
        of(gettext("Recent Games"), Play(Action::RecentGames)),
        of(gettext("Games in the File"), Play(Action::GameList)),
        of(gettext("Save the Game"), Play(Action::Save)),
        of(gettext("Save under another name"), Play(Action::SaveAs)),
        of(gettext("Copy the game"), Play(Action::CopyGame)),
        of(gettext("Copy the position"), Play(Action::CopyPosition)),
        of(gettext("Paste a game or a position"), Target::Paste),
        of(gettext("Set up your own position"), Play(Action::SetUp)),
    ];
    let general = vec![
        of(gettext("Flip the board"), Target::Flip),
        of(gettext("Full screen"), Target::Fullscreen),
        of(gettext("Rules"), Target::Rules),
        of(gettext("Lessons and Puzzles"), Play(Action::Learn)),
        of(gettext("Preferences"), Target::Preferences),
        of(gettext("Keyboard Shortcuts"), Target::Shortcuts),
        (gettext("Quit"), "<Control>q"),
    ];
    [
        (gettext("Playing"), playing),
        (gettext("Asking the Referee"), listening),
        (gettext("History"), history),
        (gettext("Games"), games),
        (gettext("Study"), study),
        (gettext("General"), general),
    ]
}

pub fn show(parent: &impl IsA<gtk::Window>) {
    let builder = builder("shortcuts");
    let page: adw::PreferencesPage = object(&builder, "page");
    for (title, shortcuts) in groups() {
        let group = adw::PreferencesGroup::builder().title(title).build();
        for (title, keys) in shortcuts {
            let row = adw::ActionRow::builder().title(&title).build();
            let spoken: Vec<_> = keys
                .split(' ')
                .filter_map(gtk::accelerator_parse)
                .map(|(key, held)| gtk::accelerator_get_label(key, held))
                .collect();
            row.reset_relation(gtk::AccessibleRelation::LabelledBy);
            set_accessible_name(&row, &format!("{title}: {}", spoken.join(", ")));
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
    present(&object::<adw::Window>(&builder, "window"), parent);
}
