//! `View`, and the plain structs inside it.

use std::{path::PathBuf, sync::Arc, time::Duration};

use encoding_rs::Encoding;

use super::{ActionStates, Heading, Prompt, Rows, Scene, Sentence, StudyView, Tone};
use crate::{
    engine::review::Review,
    formats::{SaveError, store::Score, worksheet::Worksheet},
    game::NodeId,
    play::{
        collection::{Listing, Marks},
        jobs::ProgressLabel,
        learn::Exercise,
        my_games::MyGamesList,
        protocol::{Action, Availability},
        remote::{InvitationView, LinkStatus},
        session::Name,
    },
    rules::{ByColor, Color, Piece, RuleSet, Rules},
};

#[derive(Clone, Debug)]
pub struct View {
    pub title: Title,
    pub rules: Rules,
    pub scene: Scene,
    /// The position alone, for an exported diagram.
    pub diagram: Scene,
    /// The side at the near edge of the board.
    pub near: Color,
    pub players: ByColor<PlayerInfo>,
    pub score: Option<Score>,
    /// The names to offer for a new game.
    pub known_names: Vec<String>,
    pub clock_runs: bool,
    pub phase: Phase,
    /// Whether the two people have chosen to sit across the screen. `None` unless two are here.
    pub face_to_face: Option<bool>,
    /// Each of them has a panel at their own edge, in place of the side panel.
    pub has_edge_panels: bool,
    pub heading: Heading,
    /// It is written in place of the heading.
    pub prompt: Option<Prompt>,
    pub message: Vec<Sentence>,
    /// The message is written with the names of squares. Otherwise those are only spoken.
    pub names_squares: bool,
    /// Spoken and not written, because the board shows it.
    pub narration: Vec<Sentence>,
    pub tone: Tone,
    /// Grows with each input that gets a remark, so that the same words can be spoken twice.
    pub input_serial: u64,
    /// Grows with each notice.
    pub notice_serial: u64,
    /// Shown for as long as the game cannot be stored.
    pub autosave_fault: Option<Arc<SaveError>>,
    pub rows: Arc<Rows>,
    pub shown_node: NodeId,
    pub selected_row: Option<usize>,
    pub graph: Option<Graph>,
    pub set_up: Option<SetUpControls>,
    pub study: Option<StudyView>,
    /// The lesson or the puzzle that has taken the game's place on the board.
    pub exercise: Option<Exercise>,
    /// The lesson that has led to that puzzle.
    pub practised_lesson: Option<usize>,
    pub collection: Option<CollectionView>,
    /// Only while its dialog is open.
    pub my_games: Option<Arc<MyGamesList>>,
    /// Empty until it has been read.
    pub worksheet: Worksheet,
    /// Only while its dialog is open.
    pub invitation: Option<InvitationView>,
    /// For a game that is played apart, with the side that is played elsewhere.
    pub link: Option<(Color, LinkStatus)>,
    pub server: String,
    pub bottom_bar: Option<BottomBar>,
    /// The analysis board's row of tools.
    pub has_tools: bool,
    /// The panel takes the width that the board leaves. It keeps that while a mistake is shown.
    pub is_studied: bool,
    /// The move list and the graph. A game that is paused or has not begun shows neither.
    pub has_moves: bool,
    /// The referee's card tells the running score.
    pub tells_score: bool,
    /// The mistakes that Next Mistake leads to are the key moments.
    pub are_key_moments: bool,
    /// The referee's card is about one mistake, and needs room.
    pub is_about_mistake: bool,
    pub actions: ActionStates,
}

impl View {
    /// Whether an action is on, and if not, why.
    pub fn check(&self, action: impl Into<Action>) -> Availability {
        self.actions.get(action).availability
    }

    /// An exercise is always seen from the solver's side.
    pub fn can_flip(&self) -> bool {
        self.exercise.is_none()
    }

    pub fn is_on(&self, action: impl Into<Action>) -> bool {
        self.check(action).is_ok()
    }

    /// Whether the right button draws, and does not take back.
    pub fn can_draw(&self) -> bool {
        self.has_tools && self.scene.held.is_none()
    }

    /// The game is being looked through, and not played.
    pub fn is_browsed(&self) -> bool {
        let is_playing = self.phase == Phase::Playing && !self.scene.is_past;
        self.has_game() && self.scene.held.is_none() && (!is_playing || self.is_about_mistake)
    }

    /// A stray turn of the wheel must not cost a player a move in hand, or time.
    pub fn takes_wheel(&self) -> bool {
        self.scene.held.is_none() && !self.clock_runs
    }

    /// Neither an exercise nor a set-up has taken its place.
    pub fn has_game(&self) -> bool {
        self.exercise.is_none() && self.set_up.is_none()
    }
}

/// What the people at the board are about, which decides what the menu offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Playing,
    Over,
    Studying,
}

#[derive(Clone, Debug)]
pub struct CollectionView {
    pub listing: Arc<Listing>,
    pub marks: Arc<Marks>,
    /// The game that was opened last.
    pub bookmarked: Option<usize>,
    /// How far the reading of its other games has come.
    pub progress: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Title {
    pub file: Option<PathBuf>,
    /// The game, or another of its collection, differs from that file.
    pub is_modified: bool,
    /// Named unless it is the default one.
    pub rule_set: Option<&'static RuleSet>,
    pub event: Option<String>,
    /// That of the file, if it is not Unicode.
    pub encoding: Option<&'static Encoding>,
    /// Its number in a collection.
    pub number: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayerInfo {
    pub name: Name,
    pub men: u32,
    pub kings: u32,
    /// Of the pieces that the other side began with, so many are gone and so many are left.
    pub captured: u32,
    pub to_capture: u32,
    pub is_to_move: bool,
    pub time_left: Option<Duration>,
    pub is_short_of_time: bool,
}

#[derive(Clone, Debug)]
pub struct Graph {
    pub review: Arc<Review>,
    /// The number of events before the shown position, or before its variation.
    pub shown: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SetUpControls {
    pub brush: Option<Piece>,
    pub turn: Color,
}

/// What stands under the move list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BottomBar {
    History,
    TakeBack,
    /// Calls off the replacing of a move.
    Cancel,
    /// Learn, Hint and Back to Game.
    Practice,
    Progress(ProgressLabel, f64),
}
