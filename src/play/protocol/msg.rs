//! Everything that can happen to the app.

use std::{path::PathBuf, sync::Arc};

use encoding_rs::Encoding;

use super::{Action, Options};
use crate::{
    endgame::Stage,
    formats::store::Change,
    game::{Event, Game, NodeId, Partner, Record},
    play::{
        collection::{Bookmark, CollectionMsg, ListedGame, Listing},
        jobs::Delivery,
        learn::LearnChoice,
        my_games::MyGamesMsg,
        remote::RemoteMsg,
        session::{Draft, Edit},
        storage::{Export, IncomingGame, Renderer, SaveOrder},
        worksheet::WorksheetMsg,
    },
    rules::{Color, Piece, RuleSet, Rules, Square},
};

#[derive(Debug, derive_more::From)]
pub enum Msg {
    #[from(forward)]
    Action(Action),
    #[from(Input, Gesture)]
    Input(Input),
    NewGame(Box<Record>),
    Open(PathBuf),
    /// Opens a file that is not Unicode in the encoding that the user has chosen.
    OpenAs(PathBuf, &'static Encoding),
    Paste(String),
    OpenListed(ListedGame),
    /// The list of games has closed, perhaps because the bookmarked game was chosen.
    LeaveListing {
        listing: Arc<Listing>,
        bookmark: Bookmark,
        opens_game: bool,
    },
    #[from]
    Collection(CollectionMsg),
    #[from]
    MyGames(MyGamesMsg),
    #[from]
    Worksheet(WorksheetMsg),
    #[from]
    Remote(RemoteMsg),
    /// Puts a game on the board, once the present one is in My Games.
    Replace(Box<IncomingGame>),
    ReplaceUnkept(Box<IncomingGame>),
    SaveTo(Export, PathBuf),
    SavePicture(Vec<u8>, PathBuf),
    SaveRendered(Renderer, PathBuf),
    /// The user has agreed to what this order asked about.
    Save(SaveOrder),
    Options(Options),
    /// A move that was typed.
    Type(String),
    /// A line that the view has offered at this node.
    PlayLine(NodeId, Vec<Event>),
    #[from(Draft<Edit>)]
    Edit(Box<Draft<Edit>>),
    PlayFromHere(Box<Game>, Option<Partner>),
    /// The Learn window has closed.
    Learn(LearnChoice),
    OpenBook(PathBuf, &'static RuleSet),
    ChangeScore(Change),
    /// A player has agreed to the cost of these tables.
    BuildTables(Rules, Stage),
    /// A dialog has come in front of the board, or the last one has gone.
    Covered(bool),
    /// A dialog for a `Draft` has opened, or has closed and sent its edit.
    Drafting(bool),
    /// The window has gone out of sight, or come back.
    Hidden(bool),
    /// The window has the focus again, so another program may have had it.
    Activated,
    /// The window has drawn the game for the first time.
    Shown,
    /// The time that `App::next_wake` named has come.
    Wake,
    /// From a job.
    #[from]
    Answer(Delivery),
    Quit,
    QuitAnyway,
    /// As `Quit`, but only the game on the board can still call it off.
    QuitLosingChanges,
}

/// What a person does in the main window, other than an action. The mode gives it a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::From)]
pub enum Input {
    #[from]
    Board(Gesture),

    /// A row of the move list.
    Show(NodeId),
    /// A point of the review's graph: the position after so many events.
    ShowAfter(usize),
    Resign(Color),
    ConfirmDraw,
    /// The piece that a click places while setting up; `None` removes.
    Brush(Option<Piece>),
    SideToMove(Color),
}

/// Where a square is optional, `None` is a light one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Click(Option<Square>),
    /// The chosen piece was dragged here, so it needs no animation.
    Drop(Option<Square>),
    /// Space or Enter.
    Key(Square),
    /// A key for a diagonal: the piece in hand goes the way of this neighbouring square.
    Toward(Square),
    /// A right click, or Delete: takes back, or empties a square while setting up.
    Erase(Option<Square>),
    /// An arrow, or a mark if both squares are the same.
    Arrow(Square, Square),
}
