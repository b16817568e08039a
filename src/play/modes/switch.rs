//! Handing inputs to the current mode, and switching to the mode that it asks for.

use super::{
    AnyMode, Context, Handover, ModeAction, Modes, Transition,
    analysis::{AnalysisAction, AnalysisMode, AnalysisStart},
    set_up::SetUpMode,
};
use crate::{
    formats::{SetUpHistory, pdn},
    game::NodeId,
    play::{
        learn::{Exercise, ExerciseMode},
        protocol::{Gesture, Input, Remark, Request},
        review::MistakeReview,
        session::MoveInput,
        storage::AnalysisLink,
    },
    rules::Color,
};

impl Modes {
    /// Carries out an action that `check` has allowed.
    pub fn act(&mut self, action: ModeAction, context: &mut Context) -> Option<Handover> {
        if self.current.as_mode().check(action, context).is_none() {
            self.leave_mistake(context);
        }
        let transition = self.current_mut().act(action, context)?;
        self.follow(transition, context)
    }

    pub fn input(&mut self, input: Input, context: &mut Context) -> Option<Handover> {
        // A drawing belongs on the analysis board.
        let may_draw = || self.check(AnalysisAction::Pen.into(), context).is_ok();
        match input {
            Input::Board(Gesture::Erase(_)) => {}
            Input::Board(Gesture::Arrow(..))
                if matches!(self.current, AnyMode::Game(_)) && may_draw() =>
            {
                self.analyse(AnalysisStart::ByMove, context)
            }
            Input::Board(_) => self.analyse_if_branching(context),
            _ => {}
        }
        let transition = self.current_mut().input(input, context)?;
        self.follow(transition, context)
    }

    pub fn typed(&mut self, text: &str, context: &mut Context) {
        self.analyse_if_branching(context);
        self.current_mut().typed(text, context);
    }

    fn follow(&mut self, transition: Transition, context: &mut Context) -> Option<Handover> {
        match transition {
            Transition::Game => self.switch_at_present(AnyMode::resume(None), context),
            Transition::SetUp(position) => {
                let mode = SetUpMode::new(position, self.cancelled_set_up.take());
                self.switch_at_present(AnyMode::SetUp(mode), context);
            }
            Transition::CancelSetUp(history) => {
                self.cancelled_set_up = Some(history);
                self.switch_at_present(AnyMode::resume(None), context);
                // Otherwise a problem from a collection would show its solution.
                self.analyse_if_listed(None, context);
            }
            Transition::Analysis(action) => {
                self.analyse(AnalysisStart::Chosen, context);
                // A switch that was left on is being asked for, and must not be toggled off.
                context.switches.turn_off(action?);
                return self.act(action?.into(), context);
            }
            Transition::Mistake(start) => {
                let mode = MistakeReview::new(start, context)?;
                self.cover_with(AnyMode::Mistake(mode.into()), context);
            }
            Transition::Return(input) => {
                self.return_to_waiting(context);
                return self.input(input?, context);
            }
            Transition::Handover(handover) => return Some(handover),
        }
        None
    }

    /// Returns the mode that was current.
    fn switch(&mut self, next: AnyMode, context: &mut Context) -> AnyMode {
        context.session.say(Remark::None);
        context.advice.cancel_hint();
        context.session.cut();
        std::mem::replace(&mut self.current, next)
    }

    fn switch_at_present(&mut self, next: AnyMode, context: &mut Context) {
        context.session.return_to_present();
        context.session.document_mut().touch();
        self.switch(next, context);
    }

    /// The mode that has the game waits, with its clock stopped.
    fn cover_with(&mut self, next: AnyMode, context: &mut Context) {
        self.current_mut().suspend();
        let left = self.switch(next, context);
        self.waiting.get_or_insert(left);
    }

    /// Ends a mistake or an exercise.
    pub fn return_to_waiting(&mut self, context: &mut Context) {
        if let Some(waiting) = self.waiting.take() {
            self.switch(waiting, context);
        }
    }

    pub fn leave_mistake(&mut self, context: &mut Context) {
        if matches!(self.current, AnyMode::Mistake(_)) {
            self.return_to_waiting(context);
        }
    }

    /// A mistake that a closer review no longer marks is left.
    pub fn follow_review(&mut self, context: &mut Context) {
        if let AnyMode::Mistake(mode) = &mut self.current
            && !mode.follow_review(context)
        {
            self.return_to_waiting(context);
        }
    }

    /// Begins afresh with a game that has come onto the board.
    pub fn restart(&mut self, set_up: Option<SetUpHistory>, context: &mut Context) {
        (self.waiting, self.cancelled_set_up) = (None, None);
        self.switch_at_present(AnyMode::resume(set_up), context);
    }

    pub fn start_exercise(&mut self, exercise: Exercise, context: &mut Context) {
        self.return_to_waiting(context);
        if let Some(mode) = ExerciseMode::new(exercise, context) {
            self.cover_with(AnyMode::Exercise(mode.into()), context);
            context.requests.push(Request::FocusBoard);
        }
    }

    /// Goes to the analysis board, at the position that is shown.
    fn analyse(&mut self, start: AnalysisStart, context: &mut Context) {
        *context.session.input_mut() = MoveInput::Idle;
        // A stray click on an earlier position is no decision to study the game.
        if start != AnalysisStart::ByMove {
            context.session.document_mut().begin_studying();
        }
        let mode = AnalysisMode::new(start, &context.session);
        self.switch(AnyMode::Analysis(mode.into()), context);
    }

    /// A move in the past of a finished or studied game starts a variation.
    fn analyse_if_branching(&mut self, context: &mut Context) {
        let session = &context.session;
        if matches!(self.current, AnyMode::Game(_))
            && !session.is_at_present()
            && (session.game().is_over() || session.document().is_for_study())
            && !session.document().is_paused()
        {
            self.analyse(AnalysisStart::ByMove, context);
        }
    }

    /// A game from a collection opens on the analysis board, also when it comes back later. So does
    /// a problem that has a PDN file to itself.
    pub fn analyse_if_listed(&mut self, link: Option<AnalysisLink>, context: &mut Context) {
        let document = context.session.document();
        let (record, game) = (document.record(), document.game());
        // Two names make it a game from a position, and so does a missing result.
        let is_problem = document.is_lone_problem()
            && pdn::result_of(game).is_some()
            && !Color::BOTH
                .iter()
                .all(|&side| pdn::is_known(&record.names[side]));
        let is_listed = (document.origin().place.is_some() && game.is_record() || is_problem)
            && self.set_up().is_none();
        let (id, may_hide) = match link {
            Some(AnalysisLink::At(id)) => (id, id == NodeId::ROOT),
            Some(AnalysisLink::Again(id)) => (id, false),
            None if is_listed => (NodeId::ROOT, true),
            None | Some(AnalysisLink::PlayedOn) => return,
        };
        let start = match may_hide && document.record().may_tell_solution() {
            true => AnalysisStart::Problem,
            false => AnalysisStart::Chosen,
        };
        context.session.put_cursor(id);
        self.analyse(start, context);
    }
}
