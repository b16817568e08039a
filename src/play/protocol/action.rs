//! What a button, a menu item or a shortcut can ask for.

macro_rules! actions {
    ($($action:ident),+ $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action {
            $($action),+
        }

        impl Action {
            /// In the order of their discriminants.
            pub const ALL: &[Self] = &[$(Self::$action),+];
        }
    };
}

actions! {
    PlayAgain, RecentGames, GameList, Save, SaveAs, ExportPdn, ExportPng, ExportSvg, CopyGame,
    CopyPosition, Cancel,
    FinishMove, TakeBack, Huff, Draw, AcceptDraw, DeclineDraw, AskReferee, AcceptProposal, PlayOn, Resign, Pause,
    Undo, Redo, FirstPosition, PreviousPosition, NextPosition, PresentPosition,
    Hint, Review, NextMistake, ShowAllMistakes, ShowWhy, TryAgain, ShowAnswer, SolveEndings,
    Analyse, LiveAnalysis, CollectionMoves, Pen, PlayBest, ShowSolution, PlayFromHere, BackToStudy,
    EditNotes, EditDetails, WriteReview, PromoteVariation, DeleteVariation,
    EnterVariation, LeaveVariation, PreviousVariation, NextVariation,
    PreviousGame, NextGame, FindPosition, AddToCollection,
    Learn, NextExercise, KeepPuzzle, ForgetPuzzle, SolveProblem,
    TellLastMove, TellClocks, TellOwnPieces, TellOtherPieces, TellMoves, ResetScore, SetUp, ClearBoard, ResetBoard, PlayPosition,
}

impl Action {
    /// A toggle button shows it, and `View::is_pressed` gives its state.
    pub fn is_toggle(self) -> bool {
        matches!(
            self,
            Self::Huff
                | Self::Pause
                | Self::Analyse
                | Self::LiveAnalysis
                | Self::CollectionMoves
                | Self::Pen
        )
    }
}
