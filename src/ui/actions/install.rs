//! The window's actions, with their names and keys. The names are a public interface.

use dama::play::{Action, View};
use glib::clone;
use gtk::{gio, prelude::*};

use crate::ui::model::Model;

/// What an action leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Play(Action),
    NewGame,
    Open,
    Paste,
    Flip,
    Fullscreen,
    ReadPosition,
    TypeMove,
    Preferences,
    Rules,
    Shortcuts,
    About,
}

/// An action's target, its name, and its keys, of which the first is the one that is listed.
pub type Entry = (Target, &'static str, &'static [&'static str]);

pub const ACTIONS: &[Entry] = {
    use Target::Play;
    &[
        (Target::NewGame, "new-game", &["<Control>n"]),
        (Play(Action::PlayAgain), "play-again", &[]),
        (Target::Open, "open", &["<Control>o"]),
        (Play(Action::RecentGames), "recent-games", &["<Control>h"]),
        (Play(Action::GameList), "game-list", &["<Control>l"]),
        (Play(Action::Save), "save", &["<Control>s"]),
        (Play(Action::SaveAs), "save-as", &["<Control><Shift>s"]),
        (Play(Action::ExportPdn), "export-pdn", &[]),
        (Play(Action::ExportPng), "export-png", &[]),
        (Play(Action::ExportSvg), "export-svg", &[]),
        (Play(Action::CopyGame), "copy-game", &["<Control>c"]),
        (
            Play(Action::CopyPosition),
            "copy-position",
            &["<Control><Shift>c"],
        ),
        (Target::Paste, "paste", &["<Control>v"]),
        (Play(Action::FinishMove), "finish-move", &[]),
        (Play(Action::TakeBack), "take-back", &["Escape"]),
        (Play(Action::Huff), "huff", &["h", "x"]),
        (Play(Action::Draw), "draw", &["d"]),
        (Play(Action::AcceptDraw), "accept-draw", &[]),
        (Play(Action::DeclineDraw), "decline-draw", &[]),
        (Play(Action::AskReferee), "ask-referee", &[]),
        (Play(Action::AcceptProposal), "accept-proposal", &[]),
        (Play(Action::PlayOn), "play-on", &[]),
        (Play(Action::Resign), "resign", &[]),
        (Play(Action::Undo), "undo", &["<Control>z"]),
        (
            Play(Action::Redo),
            "redo",
            &["<Control><Shift>z", "<Control>y"],
        ),
        (Play(Action::FirstPosition), "first-position", &["Home"]),
        (
            Play(Action::PreviousPosition),
            "previous-position",
            &["Page_Up", "<Alt>Left"],
        ),
        (
            Play(Action::NextPosition),
            "next-position",
            &["Page_Down", "<Alt>Right"],
        ),
        (Play(Action::PresentPosition), "present-position", &["End"]),
        (Play(Action::Pause), "pause", &["p"]),
        (Play(Action::Hint), "hint", &["t"]),
        (Play(Action::Review), "review", &["<Control>r"]),
        (Play(Action::NextMistake), "next-mistake", &["m"]),
        (Play(Action::ShowAllMistakes), "show-all-mistakes", &[]),
        (Play(Action::ShowWhy), "show-why", &["y"]),
        (Play(Action::TryAgain), "try-again", &["g"]),
        (Play(Action::ShowAnswer), "show-answer", &[]),
        (Play(Action::SolveEndings), "solve-endings", &[]),
        (Play(Action::Analyse), "analyse", &["<Control>t"]),
        (Play(Action::LiveAnalysis), "live-analysis", &["e"]),
        (Play(Action::CollectionMoves), "collection-moves", &["u"]),
        (Play(Action::Pen), "pen", &["o"]),
        (Play(Action::PlayBest), "play-best", &["b"]),
        (Play(Action::ShowSolution), "show-solution", &[]),
        (
            Play(Action::PlayFromHere),
            "play-from-here",
            &["<Control><Shift>n"],
        ),
        (Play(Action::BackToStudy), "back-to-study", &[]),
        (Play(Action::EditNotes), "edit-notes", &["n"]),
        (Play(Action::EditDetails), "edit-details", &["<Control>i"]),
        (Play(Action::WriteReview), "write-review", &[]),
        (
            Play(Action::PromoteVariation),
            "promote-variation",
            &["<Alt>Page_Up"],
        ),
        (
            Play(Action::DeleteVariation),
            "delete-variation",
            &["<Alt>Delete"],
        ),
        (
            Play(Action::EnterVariation),
            "enter-variation",
            &["<Shift>Page_Down"],
        ),
        (
            Play(Action::LeaveVariation),
            "leave-variation",
            &["<Shift>Page_Up"],
        ),
        (
            Play(Action::PreviousVariation),
            "previous-variation",
            &["<Alt>Up"],
        ),
        (
            Play(Action::NextVariation),
            "next-variation",
            &["<Alt>Down"],
        ),
        (
            Play(Action::PreviousGame),
            "previous-game",
            &["<Control>Page_Up"],
        ),
        (Play(Action::NextGame), "next-game", &["<Control>Page_Down"]),
        (Play(Action::FindPosition), "find-position", &["<Control>f"]),
        (Play(Action::AddToCollection), "add-to-collection", &[]),
        (Play(Action::Learn), "learn", &["F2"]),
        (Play(Action::NextExercise), "next-exercise", &[]),
        (Play(Action::KeepPuzzle), "keep-puzzle", &[]),
        (Play(Action::ForgetPuzzle), "forget-puzzle", &[]),
        (Play(Action::SolveProblem), "solve-problem", &[]),
        (Play(Action::Cancel), "cancel", &[]),
        (Play(Action::SetUp), "set-up", &["<Control>e"]),
        (Play(Action::ClearBoard), "clear-board", &[]),
        (Play(Action::ResetBoard), "reset-board", &[]),
        (
            Play(Action::PlayPosition),
            "play-position",
            &["<Control>Return"],
        ),
        (Target::Flip, "flip", &["f"]),
        (Target::Fullscreen, "fullscreen", &["F11"]),
        (Target::ReadPosition, "read-position", &["r"]),
        (Target::TypeMove, "type-move", &["i", "slash"]),
        (Play(Action::TellLastMove), "tell-last-move", &["l"]),
        (Play(Action::TellClocks), "tell-clocks", &["c"]),
        (Play(Action::TellOwnPieces), "tell-own-pieces", &["k"]),
        (Play(Action::TellOtherPieces), "tell-other-pieces", &["j"]),
        (Play(Action::TellMoves), "tell-moves", &["v"]),
        (Play(Action::ResetScore), "reset-score", &[]),
        (Target::Preferences, "preferences", &["<Control>comma"]),
        (Target::Rules, "rules", &["F1"]),
        (Target::Shortcuts, "shortcuts", &["<Control>question"]),
        (Target::About, "about", &[]),
    ]
};

pub const APP_KEYS: [(&str, &str); 2] =
    [("<Control>q", "app.quit"), ("<Control>w", "window.close")];

impl Target {
    pub fn keys(self) -> &'static [&'static str] {
        let entry = ACTIONS.iter().find(|(target, ..)| *target == self);
        entry.map_or(&[], |(.., keys)| keys)
    }
}

/// A key that a text field would want. Such a key belongs to the board, not to the application.
pub fn is_bare(key: &str) -> bool {
    let is_function_key = key
        .strip_prefix('F')
        .is_some_and(|number| number.parse::<u8>().is_ok());
    !key.starts_with('<') && !is_function_key
}

/// Adds every action to the window, and keeps each as the view says.
pub fn install(
    window: &gtk::ApplicationWindow,
    model: &Model,
    run: impl Fn(Target) + Clone + 'static,
) {
    for &(target, name, _) in ACTIONS {
        let is_toggle = matches!(target, Target::Play(action) if action.is_toggle());
        let simple = match is_toggle {
            true => gio::SimpleAction::new_stateful(name, None, &false.to_variant()),
            false => gio::SimpleAction::new(name, None),
        };
        simple.connect_activate(clone!(
            #[strong]
            run,
            move |_, _| run(target)
        ));
        if let Target::Play(action) = target {
            model.on_view(&simple, move |simple, view| follow(simple, action, view));
        } else if target == Target::Flip {
            model.on_view(&simple, |simple, view| simple.set_enabled(view.can_flip()));
        }
        window.add_action(&simple);
    }
}

fn follow(simple: &gio::SimpleAction, action: Action, view: &View) {
    simple.set_enabled(view.is_on(action));
    if let Some(is_pressed) = view.is_pressed(action) {
        simple.set_state(&is_pressed.to_variant());
    }
}
