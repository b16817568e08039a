//! The current mode, and the one that waits under it.

use super::{Context, Mode, ModeAction, analysis::AnalysisMode, game::GameMode, set_up::SetUpMode};
use crate::{
    formats::{SetUpHistory, store::Achievement},
    game::{Event, NodeId, Record},
    play::{
        learn::ExerciseMode,
        protocol::{Availability, Remark},
        review::MistakeReview,
        session::Session,
    },
    rules::{Position, Rules},
};

#[derive(Debug)]
pub enum AnyMode {
    Game(Box<GameMode>),
    SetUp(SetUpMode),
    Analysis(Box<AnalysisMode>),
    Mistake(Box<MistakeReview>),
    Exercise(Box<ExerciseMode>),
}

impl AnyMode {
    /// A game, or the setting up that was stored beside it.
    pub(super) fn resume(set_up: Option<SetUpHistory>) -> Self {
        match set_up {
            Some(history) => Self::SetUp(SetUpMode::resume(history)),
            None => Self::Game(Box::default()),
        }
    }

    pub fn as_mode(&self) -> &dyn Mode {
        match self {
            Self::Game(mode) => &**mode,
            Self::SetUp(mode) => mode,
            Self::Analysis(mode) => &**mode,
            Self::Mistake(mode) => &**mode,
            Self::Exercise(mode) => &**mode,
        }
    }
}

#[derive(Debug)]
pub struct Modes {
    pub(super) current: AnyMode,
    /// What goes on after a mistake or an exercise.
    pub(super) waiting: Option<AnyMode>,
    /// Undo in the next set-up leads back to this one.
    pub(super) cancelled_set_up: Option<SetUpHistory>,
}

impl Modes {
    pub fn new(set_up: Option<SetUpHistory>) -> Self {
        Self {
            current: AnyMode::resume(set_up),
            waiting: None,
            cancelled_set_up: None,
        }
    }

    pub fn current(&self) -> &AnyMode {
        &self.current
    }

    pub fn current_mut(&mut self) -> &mut dyn Mode {
        match &mut self.current {
            AnyMode::Game(mode) => &mut **mode,
            AnyMode::SetUp(mode) => mode,
            AnyMode::Analysis(mode) => &mut **mode,
            AnyMode::Mistake(mode) => &mut **mode,
            AnyMode::Exercise(mode) => &mut **mode,
        }
    }

    /// The mode that has the game, whether it waits or not.
    fn base(&self) -> &AnyMode {
        self.waiting.as_ref().unwrap_or(&self.current)
    }

    /// While a mistake is shown, the actions that it has no use for belong to the mode that waits.
    pub fn check(&self, action: ModeAction, context: &Context) -> Availability {
        let own = self.current.as_mode().check(action, context);
        let inherited = || match self.current {
            AnyMode::Mistake(_) => self.base().as_mode().check(action, context),
            _ => None,
        };
        own.or_else(inherited).unwrap_or(Err(Remark::None))
    }

    /// Plays a line that the view has offered at a node.
    pub fn play_line(&mut self, from: NodeId, events: Vec<Event>, session: &mut Session) {
        if let AnyMode::Analysis(mode) = &mut self.current {
            mode.play_line(from, events, session);
        }
    }

    /// Offers a pasted position. Returns whether the mode has taken it.
    pub fn take_position(&mut self, position: Position, session: &mut Session) -> bool {
        let AnyMode::SetUp(mode) = &mut self.current else {
            return false;
        };
        mode.change(position, session);
        true
    }

    pub fn take_achievements(&mut self) -> Vec<Achievement> {
        match &mut self.current {
            AnyMode::Exercise(mode) => mode.take_achievements(),
            _ => Vec::new(),
        }
    }

    /// Lets the time up to now pass. It runs before every message.
    pub fn charge_clock(&mut self, context: &mut Context) {
        if let AnyMode::Game(mode) = &mut self.current {
            mode.charge_clock(context);
        }
    }

    pub fn clock_runs(&self) -> bool {
        matches!(&self.current, AnyMode::Game(mode) if mode.clock_runs())
    }

    pub fn position(&self, session: &Session) -> Option<Position> {
        self.current.as_mode().position(session)
    }

    /// The rules of that position.
    pub fn rules(&self, session: &Session) -> Rules {
        self.exercise()
            .map_or(session.game(), |mode| mode.board().line())
            .rules()
    }

    /// The lesson or the puzzle that has taken the game's place on the board.
    pub fn exercise(&self) -> Option<&ExerciseMode> {
        match &self.current {
            AnyMode::Exercise(mode) => Some(mode),
            _ => None,
        }
    }

    /// For the actions that need the game in sight.
    pub fn shows_game(&self) -> bool {
        self.exercise().is_none()
    }

    pub fn is_analysing(&self) -> bool {
        matches!(self.current, AnyMode::Analysis(_))
    }

    /// The analysis board has the game, or it is a finished one from a file.
    pub fn is_studying(&self, session: &Session) -> bool {
        let is_finished_record =
            session.document().is_for_study() && session.game().stated_result().is_some();
        self.shows_game()
            && match self.base() {
                AnyMode::Game(_) => is_finished_record,
                base => matches!(base, AnyMode::Analysis(_)),
            }
    }

    /// The game is a problem, whose moves nobody has asked to see yet.
    pub fn hides_solution(&self) -> bool {
        matches!(self.base(), AnyMode::Analysis(mode) if mode.hides_solution())
    }

    /// That problem, without the moves that have been tried on the board.
    pub fn hidden_problem(&self) -> Option<&Record> {
        match self.base() {
            AnyMode::Analysis(mode) => mode.hidden_problem(),
            _ => None,
        }
    }

    /// The position that is being set up, which is stored beside the game.
    pub fn set_up(&self) -> Option<&SetUpHistory> {
        match self.base() {
            AnyMode::SetUp(mode) => Some(mode.history()),
            _ => None,
        }
    }

    pub fn shows_collection_moves(&self, context: &Context) -> bool {
        self.is_analysing() && context.switches.shows_collection_moves() && !self.hides_solution()
    }
}
