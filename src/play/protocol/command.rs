//! What `update` asks the program around it to do.

use std::{path::PathBuf, sync::Arc};

use encoding_rs::Encoding;

use super::{Effect, Notice, Sound};
use crate::{
    endgame::Stage,
    engine::review::Finding,
    formats::{
        FileError, Proposition, SaveError,
        pdn::{Details, GameError},
        store::Change,
    },
    game::Game,
    notation::fen::FenError,
    play::{
        collection::{Bookmark, CollectionOrder, ListedGame, Selection},
        jobs::JobRunner,
        learn::Catalogue,
        print::PrintOrder,
        remote::NetworkCommand,
        session::{Draft, Name},
        storage::{Export, IncomingGame, SaveOrder},
        worksheet::WorksheetToOpen,
    },
    rules::{ByColor, Color, RuleSet, Rules},
};

#[derive(Debug)]
pub enum Command {
    /// Run it off the main thread, and send each of its answers as `Msg::Answer`.
    Run(JobRunner),
    Animate(Effect),
    /// Those of one update follow one another.
    Sound(Sound),
    Request(Request),
    /// For the connection with this number, whose events are sent as `RemoteMsg::Network`.
    Network(u64, NetworkCommand),
}

/// What only a window can do.
#[derive(Debug)]
pub enum Request {
    Ask(Question),
    Alert(Alert),
    /// Answer with `Msg::SaveTo`, or with `Msg::SavePicture`.
    ChooseFile {
        export: Export,
        /// Its name is proposed.
        own_file: Option<PathBuf>,
        /// The chooser starts in its folder.
        beside: Option<PathBuf>,
    },
    /// The view has the collection. Answer with `Msg::LeaveListing`.
    ShowGames(Bookmark),
    /// The view has the list. Answer with `MyGamesMsg::Close`.
    ShowMyGames,
    /// Answer with `Msg::Learn`.
    ShowLearning(Box<Catalogue>),
    /// The view has the worksheet. Each change is a `Msg::Worksheet`.
    ShowWorksheet,
    /// A PDF is answered with `Msg::SaveRendered`.
    Print(PrintOrder),
    /// The view has the notes. Each change is a `Msg::Edit`.
    EditNotes,
    /// Answer each of these two with `Msg::Edit`.
    EditDetails {
        details: Draft<Details>,
        /// The board has decided the result.
        is_over: bool,
    },
    WordFindings(Draft<Vec<Finding>>),
    /// Puts the refused part of a typed line back into the field.
    Retype(String),
    Copy(String),
    /// The game from New Game has started, so its choices are to be remembered.
    KeepChoices,
    FocusBoard,
    FocusAnswers,
    /// For a player who is not looking at the window.
    Notify(Name, PeerNews),
    Close,
}

/// What a player at another computer has brought about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PeerNews {
    YourMove,
    GameOver,
    Asks(Proposition),
}

/// Each holds what its answer needs. Cancelling needs no answer.
#[derive(Debug)]
pub enum Question {
    /// Answer with `Input::Resign`.
    WhoResigns(Vec<(Color, Name)>),
    /// Nobody at the board would answer for the computer. Answer with `Input::ConfirmDraw`.
    DrawWithComputer { is_claim: bool },
    /// Against whom? Answer with `Msg::PlayFromHere`.
    PlayFromHere(Box<Game>),
    /// They take time, memory and disk. Answer with `Msg::BuildTables`.
    BuildTables(Rules, Stage),
    /// Answer with `Msg::ChangeScore`.
    ResetScore(Change, ByColor<Name>),
    /// Answer with `Msg::OpenListed`.
    WhichRules(ListedGame, Vec<&'static RuleSet>),
    /// Answer with `Msg::OpenBook`.
    WhichRulesForBook(PathBuf, Vec<&'static RuleSet>),
    /// Answer with `WorksheetMsg::Open`.
    WhichRulesForWorksheet(WorksheetToOpen, Vec<&'static RuleSet>),
    /// A pasted position fits several rule sets. Answer with `Msg::Replace`.
    WhichGame(Vec<IncomingGame>),
    /// Answer with `Msg::Replace` to show the moves before the error.
    ShowPart(GameError, Box<IncomingGame>),
    /// The game on the board could not be put into My Games. Answer with `Msg::ReplaceUnkept`.
    Discard(SaveError, Box<IncomingGame>),
    /// Another program has changed the file. Answer with `Msg::Save` or `StorageAction::SaveAs`.
    Overwrite(SaveOrder),
    /// The collection's encoding lacks some letters. Answer with `CollectionMsg::Write`.
    ConvertToUtf8(CollectionOrder, &'static Encoding),
    /// Another program has changed so many of the edited games. Answer with `CollectionMsg::Write`.
    Conflict(CollectionOrder, usize),
    /// So many edited games would be lost. Answer with `CollectionMsg::DiscardAnyway`.
    DiscardChanges(Selection, usize),
    /// With the one in which it was read. Answer with `Msg::OpenAs`.
    WhichEncoding(PathBuf, &'static Encoding),
    /// The worksheet or the progress could not be stored. Answer with `Msg::QuitLosingChanges`.
    QuitUnwritten(Vec<Notice>),
    /// The autosave failed. Answer with `Msg::QuitAnyway` or `StorageAction::SaveAs`.
    QuitUnstored(Arc<SaveError>),
}

#[derive(Debug)]
pub enum Alert {
    Open {
        file: Option<PathBuf>,
        cause: FileError,
    },
    Game(GameError),
    Save {
        file: PathBuf,
        cause: SaveError,
    },
    /// Deleting games of My Games, or undoing that, has failed.
    MyGames(SaveError),
    /// It was opened as a book, or as a worksheet.
    NoProblems(PathBuf),
    /// With the limit.
    TooManyTasks(PathBuf, usize),
    TooManyToPrint,
    NothingToPaste,
    PastedPosition(FenError),
}
