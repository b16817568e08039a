//! The keys of the actions, in the groups of the Keyboard Shortcuts window.

use dama::play::{
    AnalysisAction, BoardAction, CollectionAction, CommonAction, GameAction, LearnAction,
    NavigationAction, ReviewAction, SetUpAction, StorageAction, TellAction,
};
use gettextrs::gettext;

use super::action::{AnyAction, WindowAction};

pub const APP_KEYS: [(&str, &str); 2] =
    [("<Control>q", "app.quit"), ("<Control>w", "window.close")];

pub struct Shortcut {
    /// `None` for keys that the board or the application handles itself.
    pub action: Option<AnyAction>,
    /// Alternatives have a `|` between them, and only the first is listed.
    pub keys: &'static str,
    pub title: String,
}

fn key(action: impl Into<AnyAction>, keys: &'static str, title: String) -> Shortcut {
    Shortcut {
        action: Some(action.into()),
        ..listed(keys, title)
    }
}

fn listed(keys: &'static str, title: String) -> Shortcut {
    Shortcut {
        action: None,
        keys,
        title,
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
        listed("Left Right Up Down", gettext("Move over the board")),
        listed(
            "space Return",
            gettext("Choose a piece, step, or finish the move"),
        ),
        listed(
            "q w a s",
            gettext("Go along a diagonal, with the chosen piece"),
        ),
        key(WindowAction::TypeMove, "i|slash", gettext("Type a move")),
        key(
            BoardAction::TakeBack,
            "Escape",
            gettext("Take the move back"),
        ),
        key(BoardAction::Huff, "h|x", gettext("Huff")),
        key(BoardAction::Draw, "d", gettext("Offer or claim a draw")),
        key(BoardAction::Hint, "t", gettext("Hint")),
        key(GameAction::Pause, "p", gettext("Pause")),
    ]
}

fn listening() -> Vec<Shortcut> {
    vec![
        key(
            WindowAction::ReadPosition,
            "r",
            gettext("Read out the position"),
        ),
        key(TellAction::TellLastMove, "l", gettext("The last move")),
        key(TellAction::TellClocks, "c", gettext("The clocks")),
        key(TellAction::TellOwnPieces, "k", gettext("My pieces")),
        key(
            TellAction::TellOtherPieces,
            "j",
            gettext("The opponent’s pieces"),
        ),
        key(TellAction::TellMoves, "v", gettext("The possible moves")),
    ]
}

fn history() -> Vec<Shortcut> {
    vec![
        key(BoardAction::Undo, "<Control>z", gettext("Undo")),
        key(
            BoardAction::Redo,
            "<Control><Shift>z|<Control>y",
            gettext("Redo"),
        ),
        key(
            NavigationAction::FirstPosition,
            "Home",
            gettext("First Position"),
        ),
        key(
            NavigationAction::PreviousPosition,
            "Page_Up|<Alt>Left",
            gettext("Previous Position"),
        ),
        key(
            NavigationAction::NextPosition,
            "Page_Down|<Alt>Right",
            gettext("Next Position"),
        ),
        key(
            NavigationAction::PresentPosition,
            "End",
            gettext("Back to Game"),
        ),
        key(ReviewAction::Review, "<Control>r", gettext("Review")),
        key(ReviewAction::NextMistake, "m", gettext("Next Mistake")),
        key(ReviewAction::ShowWhy, "y", gettext("Show Why")),
        key(ReviewAction::TryAgain, "g", gettext("Try Again")),
    ]
}

fn games() -> Vec<Shortcut> {
    vec![
        key(WindowAction::NewGame, "<Control>n", gettext("New Game")),
        key(WindowAction::Open, "<Control>o", gettext("Open a Game")),
        key(
            StorageAction::RecentGames,
            "<Control>h",
            gettext("Recent Games"),
        ),
        key(
            CollectionAction::GameList,
            "<Control>l",
            gettext("Games in the File"),
        ),
        key(StorageAction::Save, "<Control>s", gettext("Save the Game")),
        key(
            StorageAction::SaveAs,
            "<Control><Shift>s",
            gettext("Save under another name"),
        ),
        key(
            StorageAction::CopyGame,
            "<Control>c",
            gettext("Copy the game"),
        ),
        key(
            StorageAction::CopyPosition,
            "<Control><Shift>c",
            gettext("Copy the position"),
        ),
        key(
            WindowAction::Paste,
            "<Control>v",
            gettext("Paste a game or a position"),
        ),
        key(
            CommonAction::SetUp,
            "<Control>e",
            gettext("Set up your own position"),
        ),
        key(
            SetUpAction::PlayPosition,
            "<Control>Return",
            gettext("Play the position that is set up"),
        ),
    ]
}

fn study() -> Vec<Shortcut> {
    vec![
        key(AnalysisAction::Analyse, "<Control>t", gettext("Analyse")),
        key(
            NavigationAction::EnterVariation,
            "<Shift>Page_Down",
            gettext("Into a variation"),
        ),
        key(
            NavigationAction::LeaveVariation,
            "<Shift>Page_Up",
            gettext("Out of the variation"),
        ),
        key(
            NavigationAction::NextVariation,
            "<Alt>Down",
            gettext("Next variation"),
        ),
        key(
            NavigationAction::PreviousVariation,
            "<Alt>Up",
            gettext("Previous variation"),
        ),
        key(
            AnalysisAction::PromoteVariation,
            "<Alt>Page_Up",
            gettext("Promote the variation"),
        ),
        key(
            AnalysisAction::DeleteVariation,
            "<Alt>Delete",
            gettext("Delete the variation"),
        ),
        key(AnalysisAction::LiveAnalysis, "e", gettext("Live Analysis")),
        key(AnalysisAction::PlayBest, "b", gettext("Play the best move")),
        key(AnalysisAction::EditNotes, "n", gettext("Comment")),
        key(AnalysisAction::Pen, "o", gettext("Draw Arrows and Marks")),
        key(
            CommonAction::EditDetails,
            "<Control>i",
            gettext("Game Details"),
        ),
        key(
            CommonAction::PlayFromHere,
            "<Control><Shift>n",
            gettext("Play from Here"),
        ),
        key(
            AnalysisAction::CollectionMoves,
            "u",
            gettext("Moves in the Collection"),
        ),
        key(
            CollectionAction::FindPosition,
            "<Control>f",
            gettext("List the games with this position"),
        ),
        key(
            CollectionAction::NextGame,
            "<Control>Page_Down",
            gettext("Next game"),
        ),
        key(
            CollectionAction::PreviousGame,
            "<Control>Page_Up",
            gettext("Previous game"),
        ),
    ]
}

fn general() -> Vec<Shortcut> {
    vec![
        key(WindowAction::Flip, "f", gettext("Flip the board")),
        key(WindowAction::Fullscreen, "F11", gettext("Full screen")),
        key(WindowAction::Rules, "F1", gettext("Rules")),
        key(LearnAction::Learn, "F2", gettext("Lessons and Puzzles")),
        key(
            WindowAction::Preferences,
            "<Control>comma",
            gettext("Preferences"),
        ),
        key(
            WindowAction::Shortcuts,
            "<Control>question",
            gettext("Keyboard Shortcuts"),
        ),
        listed("<Control>q", gettext("Quit")),
    ]
}
