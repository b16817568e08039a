//! The view and its parts.

use std::{path::PathBuf, sync::Arc, time::Duration};

use super::{Heading, Rows, Scene, Sentence, Tone};
use crate::{
    engine::review::Review,
    formats::{SaveError, store::Score},
    game::NodeId,
    play::{
        collection::Listing,
        jobs::JobKind,
        learn::Exercise,
        modes::analysis::StudyView,
        protocol::{Action, Availability},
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
    pub players: ByColor<Card>,
    pub score: Option<Score>,
    /// The names to offer for a new game.
    pub known_names: Vec<String>,
    pub clock_runs: bool,
    pub heading: Heading,
    pub message: Vec<Sentence>,
    /// Spoken and not written, because the board shows it.
    pub narration: Vec<Sentence>,
    pub tone: Tone,
    /// Grows with each input that gets a remark, so that the same words can be spoken twice.
    pub remarks: u64,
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
    /// The open collection, and how far the reading of its other games has come.
    pub listing: Option<(Arc<Listing>, Option<f64>)>,
    pub strip: Option<BottomBar>,
    pub panel: Panel,
    pub(in crate::play) actions: Vec<Availability>,
}

impl View {
    /// Whether an action is on, and if not, why.
    pub fn check(&self, action: Action) -> Availability {
        self.actions[action as usize]
    }

    /// An exercise is always seen from the solver's side.
    pub fn can_flip(&self) -> bool {
        self.exercise.is_none()
    }

    pub fn is_on(&self, action: Action) -> bool {
        self.check(action).is_ok()
    }

    /// Whether the right button draws, and does not take back.
    pub fn can_draw(&self) -> bool {
        self.panel.tools && self.scene.held.is_none()
    }

    /// The analysis board needs their room.
    pub fn has_players(&self) -> bool {
        self.panel.game && self.study.is_none()
    }

    pub fn has_message(&self) -> bool {
        self.study.is_none() || !self.message.is_empty()
    }

    /// The state of an action that a toggle button shows.
    pub fn is_pressed(&self, action: Action) -> Option<bool> {
        let study = self.study.as_ref();
        match action {
            Action::Analyse => Some(study.is_some()),
            Action::LiveAnalysis => Some(study.is_some_and(|study| study.analysis.is_some())),
            Action::CollectionMoves => Some(study.is_some_and(|study| study.collection.is_some())),
            Action::Pen => Some(study.is_some_and(|study| study.has_pen)),
            Action::Huff => Some(self.panel.is_huffing),
            Action::Pause => Some(self.panel.resume),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Title {
    pub file: Option<PathBuf>,
    /// The game differs from that file.
    pub is_modified: bool,
    /// Named unless it is the default one.
    pub rule_set: Option<&'static RuleSet>,
    pub event: Option<String>,
    /// Its number in a collection.
    pub number: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    pub name: Name,
    pub men: u32,
    pub kings: u32,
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
    /// Learn, Hint and Back to Game.
    Practice,
    Progress(JobKind, f64),
}

/// Which of the window's parts and buttons are in sight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Panel {
    /// The players and the move list.
    pub game: bool,
    /// Accept and Decline.
    pub answers: bool,
    pub ask_referee: bool,
    /// Accept and Play On, for what the computer offers.
    pub proposal: bool,
    pub play_again: bool,
    pub score: bool,
    /// Finish Move has been forgotten.
    pub urges_finish: bool,
    pub review: bool,
    pub next_mistake: bool,
    /// The mistakes that it leads to are the key moments.
    pub are_key_moments: bool,
    pub all_mistakes: bool,
    pub show_why: bool,
    pub try_again: bool,
    pub show_answer: bool,
    pub show_solution: bool,
    pub back_to_study: bool,
    pub learn: bool,
    pub next_exercise: bool,
    /// The same action, before the puzzle is solved.
    pub skip: bool,
    pub keep_puzzle: bool,
    pub is_about_mistake: bool,
    /// There is nothing yet to list or to step through.
    pub is_blank: bool,
    pub forget_puzzle: bool,
    pub solve_problem: bool,
    /// The analysis board's buttons.
    pub tools: bool,
    pub resume: bool,
    pub back_to_game: bool,
    /// Finish Move, Huff and Draw.
    pub turn_buttons: bool,
    pub huff: bool,
    pub pause: bool,
    pub hint: bool,
    pub is_huffing: bool,
    /// Draw stands out, because a claim is due.
    pub is_claim_due: bool,
}

impl Panel {
    pub fn referee_has_buttons(&self) -> bool {
        let about_mistakes =
            self.next_mistake || self.show_why || self.try_again || self.show_answer;
        self.answers
            || self.proposal
            || self.play_again
            || self.resume
            || about_mistakes
            || self.show_solution
            || self.back_to_study
            || self.next_exercise
            || self.solve_problem
    }
}
