//! The window's actions, with their names and shortcuts. The names are a public interface.

macro_rules! actions {
    ($($action:ident $name:literal $keys:expr;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action {
            $($action),+
        }

        impl Action {
            pub const ALL: &[(Self, &str, &[&str])] = &[$((Self::$action, $name, &$keys)),+];
        }
    };
}

actions! {
    NewGame "new-game" ["<Control>n"];
    PlayAgain "play-again" [];
    Open "open" ["<Control>o"];
    RecentGames "recent-games" ["<Control>h"];
    GameList "game-list" ["<Control>l"];
    Save "save" ["<Control>s"];
    SaveAs "save-as" ["<Control><Shift>s"];
    ExportPdn "export-pdn" [];
    ExportPng "export-png" [];
    ExportSvg "export-svg" [];
    CopyGame "copy-game" ["<Control>c"];
    CopyPosition "copy-position" ["<Control><Shift>c"];
    Paste "paste" ["<Control>v"];
    FinishMove "finish-move" [];
    // The window's key handler serves Escape, so that it can still close a menu.
    TakeBack "take-back" ["Escape"];
    Huff "huff" ["h", "x"];
    Draw "draw" ["d"];
    AcceptDraw "accept-draw" [];
    DeclineDraw "decline-draw" [];
    AskReferee "ask-referee" [];
    Resign "resign" [];
    Undo "undo" ["<Control>z"];
    Redo "redo" ["<Control><Shift>z", "<Control>y"];
    FirstPosition "first-position" ["Home"];
    PreviousPosition "previous-position" ["Page_Up", "<Alt>Left"];
    NextPosition "next-position" ["Page_Down", "<Alt>Right"];
    PresentPosition "present-position" ["End"];
    Pause "pause" ["p"];
    Hint "hint" ["t"];
    Review "review" ["<Control>r"];
    NextMistake "next-mistake" ["m"];
    Cancel "cancel" [];
    SetUp "set-up" ["<Control>e"];
    ClearBoard "clear-board" [];
    ResetBoard "reset-board" [];
    PlayPosition "play-position" ["<Control>Return"];
    Flip "flip" ["f"];
    Fullscreen "fullscreen" ["F11"];
    ReadPosition "read-position" ["r"];
    Preferences "preferences" ["<Control>comma"];
    Rules "rules" ["F1"];
    Shortcuts "shortcuts" ["<Control>question"];
    About "about" [];
}

impl Action {
    pub fn keys(self) -> &'static [&'static str] {
        Self::ALL[self as usize].2
    }
}
