//! The whole app without GTK. `docs/architecture.md` shows the way through it.
//!
//! A [`Msg`] goes into [`App::update`], which returns [`Command`]s, and [`App::view`] gives all that
//! is shown. Nothing here waits or touches a file, except in [`Job::run`]. The time is handed in,
//! and only the date of a new game is read.

mod action;
mod activity;
mod adviser;
mod app;
mod author;
mod command;
mod cursor;
mod desk;
mod document;
mod draft;
mod edits;
mod effect;
mod endgames;
mod files;
mod job;
mod learning;
mod listing;
mod move_input;
mod msg;
mod new_game;
mod options;
mod outbox;
mod owner;
mod parts;
mod pending;
mod query;
mod remark;
mod router;
mod scene;
mod scorekeeper;
mod seat;
mod shown_review;
mod start;
mod typing;
mod view;
mod work;

pub use action::Action;
pub use activity::{ANALYSED_LINES, Exercise, Proposal};
pub use app::App;
pub use command::{Command, Question, Request, Trouble};
pub use draft::{Draft, Edit};
pub use effect::{Effect, Sound};
pub use files::{Content, Export, Incoming, RecentGame, SaveOrder, Studied};
pub use job::{Crash, Finished, Job, Task};
pub use learning::{Catalogue, Choice, Pick, Place, Source};
pub use listing::{Bookmark, Listing};
pub use msg::{Gesture, Input, Msg};
pub use new_game::NewGame;
pub use options::{Helps, Options};
pub use parts::Places;
pub use query::{Order, Query};
pub use remark::{Notice, Problem, Remark, ReviewSummary, Topic};
pub use scene::{Arrow, ArrowKind, Mark, Scene};
pub use seat::Name;
pub use view::{
    Card, Cell, Evaluation, Graph, Heading, Offered, Panel, Row, RowNote, Rows, Sentence,
    SetUpControls, Step, Strip, StudyView, Suggestion, Title, Tone, View,
};
pub use work::{Answer, Verdict, Work};
