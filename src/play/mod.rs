//! The whole app without GTK. `docs/architecture.md` follows one click through it.
//!
//! A [`Msg`] goes into [`App::update`], which returns [`Command`]s, and [`App::view`] gives all that
//! is shown. Only jobs wait or touch a file. The time is handed in, and only the date of a new game
//! is read.

mod app;
mod collection;
mod endgames;
mod jobs;
mod learn;
mod modes;
mod my_games;
mod print;
mod protocol;
mod remote;
mod review;
mod scores;
mod session;
mod storage;
mod view;
mod worksheet;

pub use app::{App, Paths};
pub use collection::{
    Bookmark, CollectionAction, CollectionMsg, CollectionOrder, ListedGame, Listing, Marks, Order,
    Query, Selection,
};
pub use endgames::{BuildTables, LoadTables};
pub use jobs::{
    Crash, Delivery, Job, JobKind, JobRunner, JobSlot, Jobs, ProgressLabel, StreamingJob,
};
pub use learn::{Catalogue, Exercise, LearnAction, LearnChoice, Pick, PuzzlePlace, PuzzleSource};
pub use modes::{
    BoardAction, CommonAction, ModeAction, TellAction,
    analysis::{ANALYSED_LINES, Analyse, AnalysisAction},
    game::{ChooseTurn, GameAction, NewGame, Proposal},
    set_up::SetUpAction,
};
pub use my_games::{MyGamesList, MyGamesMsg};
pub use print::{
    Block, Destination, Diagram, MOST_PRINTED, Paragraph, PrintOrder, Printable, PrintedGames, Run,
    outline, solution,
};
pub use protocol::{
    Action, Alert, Command, Effect, Gesture, Helps, Input, Msg, Notice, Options, PeerNews,
    Question, Remark, Request, ReviewSummary, SetUpError, Sound, Topic,
};
pub use remote::{
    Body, Code, CodeError, CodeWords, ConnectionError, Envelope, InvitationView, LARGEST_MESSAGE,
    LinkStatus, NetworkCommand, NetworkEvent, OLDEST as OLDEST_PROTOCOL, Pairing, ProtocolError,
    RemoteAction, RemoteMsg, Server, VERSION as PROTOCOL_VERSION,
};
pub use review::{FindHint, ReviewAction, ReviewGame};
pub use session::{Draft, Edit, Name, NavigationAction};
pub use storage::{Export, IncomingGame, Renderer, SaveOrder, StorageAction};
pub use view::{
    ActionState, Arrow, ArrowKind, BottomBar, Cell, CollectionView, Evaluation, Graph, Heading,
    Mark, Notes, Phase, PlayerInfo, Prompt, Row, RowNote, Rows, Scene, Sentence, SetUpControls,
    Step, Suggestion, Tone, View,
};
pub use worksheet::{MOST_OPENED_TASKS, WorksheetAction, WorksheetMsg, WorksheetToOpen};
