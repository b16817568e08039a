//! The keys of the actions, in the groups of the Keyboard Shortcuts window.

use dama::play::{
    Action, AnalysisAction::*, BoardAction::*, CollectionAction::*, CommonAction::*, GameAction::*,
    LearnAction::*, NavigationAction::*, ReviewAction::*, SetUpAction::*, StorageAction::*,
    TellAction::*, WorksheetAction::*,
};
use gettextrs::gettext;

use super::action::{AnyAction, WindowAction::*};

pub const APP_KEYS: [(&str, &str); 2] =
    [("<Control>q", "app.quit"), ("<Control>w", "window.close")];

pub struct Shortcut {
    /// `None` for keys that the board or the application handles itself.
    pub action: Option<AnyAction>,
    /// Alternatives have a `|` between them, and only the first is listed.
    pub keys: &'static str,
    pub title: String,
}

/// `po/update` extracts the titles that are given to this function and to [`listed`].
fn key(action: impl Into<AnyAction>, keys: &'static str, title: &str) -> Shortcut {
    Shortcut {
        action: Some(action.into()),
        ..listed(keys, title)
    }
}

/// A key that is only listed, and has no action.
fn listed(keys: &'static str, title: &str) -> Shortcut {
    Shortcut {
        action: None,
        keys,
        title: gettext(title),
    }
}

/// Every key, with its action.
pub fn bindings() -> Vec<(AnyAction, &'static str)> {
    let shortcuts = groups().into_iter().flat_map(|(_, shortcuts)| shortcuts);
    let keys = |shortcut: Shortcut| {
        shortcut
            .keys
            .split('|')
            .filter_map(move |key| Some((shortcut.action?, key)))
    };
    shortcuts.flat_map(keys).collect()
}

/// A key that a text field would want. Such a key belongs to the board, not to the application.
pub fn is_bare(key: &str) -> bool {
    let is_function_key = key
        .strip_prefix('F')
        .is_some_and(|number| number.parse::<u8>().is_ok());
    !key.starts_with('<') && !is_function_key
}

pub fn groups() -> [(String, Vec<Shortcut>); 6] {
    [
        (gettext("Playing"), playing()),
        (gettext("Asking the Referee"), listening()),
        (gettext("History"), history()),
        (gettext("Games"), games()),
        (gettext("Study"), study()),
        (gettext("General"), general()),
    ]
}

fn playing() -> Vec<Shortcut> {
    vec![
        listed("Left Right Up Down", "Move over the board"),
        listed("space Return", "Choose a piece, step, or finish the move"),
        listed("q w a s", "Go along a diagonal, with the chosen piece"),
        key(TypeMove, "i|slash", "Type a move"),
        key(TakeBack, "Escape", "Take the move back"),
        key(Huff, "h|x", "Huff"),
        key(Draw, "d", "Offer or claim a draw"),
        key(Hint, "t", "Hint"),
        key(Pause, "p", "Pause"),
    ]
}

fn listening() -> Vec<Shortcut> {
    vec![
        key(ReadPosition, "r", "Read out the position"),
        key(TellLastMove, "l", "The last move"),
        key(TellClocks, "c", "The clocks"),
        key(TellOwnPieces, "k", "My pieces"),
        key(TellOtherPieces, "j", "The opponent’s pieces"),
        key(TellMoves, "v", "The possible moves"),
    ]
}

fn history() -> Vec<Shortcut> {
    vec![
        key(Undo, "<Control>z", "Undo"),
        key(Redo, "<Control><Shift>z|<Control>y", "Redo"),
        key(FirstPosition, "Home", "First Position"),
        key(PreviousPosition, "Page_Up|<Alt>Left", "Previous Position"),
        key(NextPosition, "Page_Down|<Alt>Right", "Next Position"),
        key(PresentPosition, "End", "Back to Game"),
        key(Review, "<Control>r", "Review"),
        key(NextMistake, "m", "Next Mistake"),
        key(ShowWhy, "y", "Show Why"),
        key(TryAgain, "g", "Try Again"),
    ]
}

fn games() -> Vec<Shortcut> {
    vec![
        key(NewGame, "<Control>n", "New Game"),
        key(Open, "<Control>o", "Open a Game"),
        key(Action::MyGames, "<Control>h", "My Games"),
        key(GameList, "<Control>l", "Games in the File"),
        key(Save, "<Control>s", "Save the Game"),
        key(SaveAs, "<Control><Shift>s", "Save under another name"),
        key(Print, "<Control>p", "Print"),
        key(CopyGame, "<Control>c", "Copy the game"),
        key(CopyPosition, "<Control><Shift>c", "Copy the position"),
        key(Paste, "<Control>v", "Paste a game or a position"),
        key(SetUp, "<Control>e", "Set up your own position"),
        key(
            PlayPosition,
            "<Control>Return",
            "Play the position that is set up",
        ),
    ]
}

fn study() -> Vec<Shortcut> {
    vec![
        key(Analyse, "<Control>t", "Study"),
        listed(
            "Left Right",
            "Step through the game, while the board shows no cursor",
        ),
        key(EnterVariation, "<Shift>Page_Down", "Into a variation"),
        key(LeaveVariation, "<Shift>Page_Up", "Out of the variation"),
        key(NextVariation, "<Alt>Down", "Next variation"),
        key(PreviousVariation, "<Alt>Up", "Previous variation"),
        key(PromoteVariation, "<Alt>Page_Up", "Promote the variation"),
        key(DeleteVariation, "<Alt>Delete", "Delete the variation"),
        key(ReplaceMove, "<Control>m", "Replace the move"),
        key(DeleteFromHere, "<Control>k", "Delete from here"),
        key(LiveAnalysis, "e", "Analysis"),
        key(PlayBest, "b", "Play the best move"),
        key(EditNotes, "n", "Comment"),
        key(Diagram, "<Control>d", "Print a diagram of this position"),
        key(AddToWorksheet, "<Control>b", "Add to Worksheet"),
        key(Pen, "o", "Draw Arrows and Marks"),
        key(EditDetails, "<Control>i", "Game Details"),
        key(PlayFromHere, "<Control><Shift>n", "Play from Here"),
        key(CollectionMoves, "u", "Moves in the Collection"),
        key(
            FindPosition,
            "<Control>f",
            "List the games with this position",
        ),
        key(NextGame, "<Control>Page_Down", "Next game"),
        key(PreviousGame, "<Control>Page_Up", "Previous game"),
    ]
}

fn general() -> Vec<Shortcut> {
    vec![
        key(Flip, "f", "Flip the board"),
        key(Fullscreen, "F11", "Full screen"),
        key(Rules, "F1", "Rules"),
        key(Learn, "F2", "Lessons and Puzzles"),
        key(Preferences, "<Control>comma", "Preferences"),
        key(Shortcuts, "<Control>question", "Keyboard Shortcuts"),
        listed("<Control>q", "Quit"),
    ]
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    #[test]
    fn no_key_has_two_actions() {
        let keys = super::bindings().into_iter().map(|(_, key)| key);
        assert_eq!(keys.duplicates().next(), None);
    }
}
