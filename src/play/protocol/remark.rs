//! What the referee says of an input, and what the program says of its own work.

use std::{io, path::PathBuf, sync::Arc};

use encoding_rs::Encoding;

use crate::{
    formats::{Proposition, SaveError, pdn::Warning, store::SetAside},
    game::Times,
    play::jobs::{Crash, JobKind},
    rules::{Color, Illegal, Square},
};

/// The answer to the last input, or the reason why an action is off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::From)]
pub enum Remark {
    /// Nothing to say beyond how the game stands. An action that is off for this reason is silent.
    #[default]
    None,
    Chosen(Square),
    Stepped(Square),
    #[from]
    Refused(Illegal),
    ChooseFirst,
    FinishFirst,
    /// The same, after a click on one of the other side's pieces.
    OtherSideWaits,
    PressHuffFirst,
    SeveralRoutes,
    CaptureMissed,
    NotAMove,
    NoSuchMove,
    NothingToFinish,
    NothingToUndo,
    NothingToRedo,
    NothingEarlier,
    NothingLater,
    HelpIsOff,
    ResumeFirst,
    /// The side that is now at the near edge.
    Flipped(Color),
    Tell(Topic),
    TakenBack,
    Undone,
    DrawDeclined,
    AnswerFirst,
    ReturnFirst,
    PressTryAgain,
    ReturnToDraw,
    AnalyseFirst,
    NotWhileTimed,
    /// These four are about a game that is played apart.
    NoPauseApart,
    NotUntilOver,
    GameIsShared,
    AlreadyAsked,
    SolutionIsHidden,
    NoOtherVariation,
    NotInVariation,
    NotForced,
    Promoted,
    Deleted,
    DeletedFromHere,
    ChooseMoveFirst,
    /// Whether the position is now to be printed.
    Diagram(bool),
    NoOtherGame,
    ArrowFrom(Square),
    WaitForOpponent,
    /// The other side of an exercise is moving.
    Watch,
    PressNext,
    DrawByPlaying,
    Hint,
    /// The hint is for another huff than the one that was made.
    HuffUndoneByHint,
    Placed(Square),
    Impossible(SetUpError),
}

impl Remark {
    /// Someone has tried to go on while a move is still in hand.
    pub fn urges_finishing(self) -> bool {
        matches!(self, Self::FinishFirst | Self::OtherSideWaits)
    }
}

/// What a player can ask to hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    LastMove,
    Clocks(Option<Times>),
    Pieces(Color),
    Moves,
}

/// Whether an action is on, and if not, why.
pub type Availability = Result<(), Remark>;

/// For an action that is off unless this holds, with the reason that the referee then gives.
pub fn require(is_on: bool, reason: impl Into<Remark>) -> Availability {
    if is_on { Ok(()) } else { Err(reason.into()) }
}

/// For an action that is off for a reason that needs no words.
pub fn only_if(is_on: bool) -> Availability {
    require(is_on, Remark::None)
}

/// Why a position that is being set up cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetUpError {
    ManOnFarRow,
    TooMany {
        most: u32,
    },
    SideEmpty,
    CannotMove,
    /// The first king wins.
    HasKing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReviewSummary {
    pub key_moments: usize,
    /// All the turns that are marked, the key moments among them.
    pub mistakes: usize,
    pub is_provisional: bool,
}

/// A message that stands in for the referee's until the next input or move.
#[derive(Clone, Debug)]
pub enum Notice {
    Saved(PathBuf),
    /// Into this collection, as the game with this number.
    Filed(PathBuf, usize),
    /// So many games have been added to this collection.
    GamesAdded(PathBuf, usize),
    /// So many changes have been written to it.
    ChangesSaved(PathBuf, usize),
    /// So many edited games were not written, because another program had changed them.
    LeftOut(PathBuf, usize),
    Exported(PathBuf),
    ChangesDiscarded,
    /// The game that has just left the board has changes that only My Games holds.
    ChangesAreInMyGames,
    /// Save asks for another place.
    FileGone(PathBuf),
    NothingToSave,
    NotInCollection {
        is_filtered: bool,
    },
    MoveReplaced {
        /// Otherwise some of the later moves have become a comment.
        all_fit: bool,
    },
    ReviewWritten,
    GameCopied,
    PositionCopied,
    /// About the game that has just been opened.
    Warning(Warning),
    /// Its file has been read in this encoding.
    NotUnicode(&'static Encoding),
    SetAside {
        why: SetAside,
        kept_as: PathBuf,
        shows_backup: bool,
    },
    /// The review ended while another position was shown.
    Reviewed(ReviewSummary),
    /// The computer played while another position was shown.
    ComputerPlayed,
    /// The same for a person at another computer.
    GameWentOn,
    Declined(Proposition),
    TablesReady,
    TablesNotKept(Arc<io::Error>),
    ScoreNotKept(Arc<SaveError>),
    DeletionsNotKept(Arc<SaveError>),
    ScoreReset,
    ScoresSetAside(PathBuf),
    /// With the side that will solve it.
    PuzzleKept(Color),
    NoClearAnswer,
    ProgressNotKept(Arc<SaveError>),
    ProgressSetAside(PathBuf),
    /// It now has so many tasks.
    AddedToWorksheet(usize),
    WorksheetNotKept(Arc<SaveError>),
    WorksheetSetAside(PathBuf),
    /// A background job panicked.
    Crashed(JobKind),
}

impl From<Crash> for Notice {
    fn from(crash: Crash) -> Self {
        Self::Crashed(crash.kind)
    }
}
