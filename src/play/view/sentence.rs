//! What the referee's card can say, as facts. `ui/text` puts them into words.

use super::Step;
use crate::{
    engine::{
        Score, Turn,
        explanation::Explanation,
        review::{Finding, Mistake},
    },
    formats::{
        Proposition,
        store::{Goal, Theme},
    },
    game::{Claim, GameResult, Outcome},
    learn::{Slip, Words},
    notation::comment::Drawing,
    play::{
        modes::game::Proposal,
        protocol::{Notice, Remark, ReviewSummary},
    },
    rules::{Color, RoutedMove, Square, SquareSet, Victory},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    ToMove(Color),
    /// The winner, or `None` for a draw.
    Result(Option<Color>),
    DrawOffered(Color),
    /// This side, at another computer, asks for it.
    Request(Color, Proposition),
    Paused,
    SettingUp,
    Start,
    Move(usize),
    VariationMove(usize),
    Mistake(Mistake),
    TryAgain,
    Lesson(Words),
    /// The lesson or the puzzle is finished.
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// A learner is at the board, so a refusal is not shown as one.
    Kind,
    Refused,
    Ended,
    /// The computer has won, which is nothing to celebrate.
    Lost,
}

/// What the player is to do now, where that is more than to begin a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    ChooseSquare,
    FinishMove,
    /// After any jump but that of the last piece, so that it never gives the next one away.
    JumpOnOrFinish,
    MayHuff,
    MustHuff,
    ChooseHuffed,
    /// A huff has been made, and the turn still needs its move.
    NowMove,
    /// An earlier position is shown.
    LookingBack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evaluation {
    /// For White.
    pub score: Score,
    pub is_proved: bool,
    /// In which a proved win ends the game.
    pub moves: Option<u32>,
}

#[derive(Clone, Debug)]
pub enum Sentence {
    Notice(Notice),
    Remark(Remark),
    HowToBegin,
    /// For the first turns of a game that is not won by taking pieces.
    HowToWin(Victory),
    YouPlay(Color),
    NothingPlayed,
    Moves(Vec<RoutedMove>),
    WhenToAgree,
    HowToJump,
    HowToSetUp,
    HowToStudy,
    HowToWriteDown,
    HowToDraw,
    HowToReplace(RoutedMove),
    FindSolution,
    Drawn(Drawing),
    /// Who played, and the number of the game in its collection.
    WhichGame,
    Marked(String),
    /// So many lines other than the main one go on from here.
    Variations(usize),
    /// A line, and how it stands for White.
    Best(Vec<Step>, Evaluation),
    HowToHuff {
        is_marked: bool,
    },
    ClocksStopped,
    Thinking,
    /// These four are about a player at another computer.
    OtherPlayersTurn,
    GoesOnWhenConnected,
    /// The turn that is to be taken back has been answered.
    ReplyGoesToo,
    AnswerAwaited(Proposition),
    ResignationWaits,
    DoYouAgree,
    LookingForHint,
    Hint(Turn),
    Moved {
        side: Color,
        from: Square,
        to: Square,
        taken: SquareSet,
    },
    Crowned,
    Huffed {
        side: Color,
        square: Square,
        missed: RoutedMove,
    },
    CanHuff,
    CanClaim(Claim),
    Ended {
        outcome: Outcome,
        to_move: Color,
    },
    /// The result that a record names.
    ByRecord(GameResult),
    DoesAccept(Color),
    ProvedDraw,
    CanWin {
        side: Color,
        moves: u8,
    },
    ClaimMayComeFirst,
    Proposes(Proposal),
    WorkingItOut,
    ResultUnknown,
    EarlierPosition,
    InVariation,
    Comment(String),
    /// Who made a mistake, and the number of that move.
    WhoseTurn(Color, usize),
    /// What should have been played.
    Finding(Finding),
    /// How a mistake is punished, or why a turn is good.
    Explained(Explanation),
    FindBetter(Color),
    Checking,
    GoodTry,
    MiddlingTry,
    BadTry,
    SameTry,
    ReviewSummary(ReviewSummary),
    LessonsExist,
    Words(Words),
    NotQuite,
    TryOnceMore,
    /// In so many turns, if that is proved.
    Task(Goal, Option<usize>),
    EngineJudges,
    GoOn,
    /// A huff has been made, and the turn still needs its move.
    NowMove,
    /// With the side that answers it.
    Slip(Slip, Color),
    /// The puzzle's theme, or else what kind of turn this is.
    Idea(Option<Theme>, Turn),
    PieceHint(Turn),
    Solved(Goal, Option<Theme>),
    ComesBack,
}
