//! The ways from one activity to the next.

use std::mem;

use super::{Context, MistakeStart, Modes, analysis::AnalysisMode, set_up::SetUpMode};
use crate::{
    game::NodeId,
    play::{
        learn::{Exercise, ExerciseMode},
        protocol::{Action, Effect, Gesture, Input, Remark, Request},
        review::MistakeReview,
        session::{MoveInput, Session},
        storage::AnalysisLink,
    },
    rules::Position,
};

fn change(mode: &mut Modes, next: Modes, context: &mut Context) {
    *mode = next;
    context.session.remark = Remark::None;
    context.advice.cancel_hint();
    context.commands.animate([Effect::Cut]);
}

/// Changes the activity, and shows the present.
pub fn to(mode: &mut Modes, next: Modes, context: &mut Context) {
    context.session.return_to_present(&mut context.commands);
    context.session.hides_solution = false;
    context.session.document.touch();
    change(mode, next, context);
}

/// After a set-up, a game from a collection is studied again, or a problem would show its solution.
pub fn to_match(mode: &mut Modes, context: &mut Context) {
    let was_setting_up = mode.stored().is_some();
    to(mode, Modes::default(), context);
    if was_setting_up {
        to_study_if_listed(mode, None, context);
    }
}

pub fn to_set_up(mode: &mut Modes, position: Position, context: &mut Context) {
    let set_up = SetUpMode::new(position, context.session.left_set_up.take());
    to(mode, Modes::SetUp(set_up), context);
}

/// Ends a debrief or an exercise.
pub fn to_waiting(mode: &mut Modes, context: &mut Context) {
    let waiting = mem::take(mode).into_waiting();
    change(mode, waiting, context);
}

pub fn to_debrief(mode: &mut Modes, start: MistakeStart, context: &mut Context) {
    if let Some(debrief) = MistakeReview::new(start, context) {
        let mut waiting = mem::take(mode).into_waiting();
        waiting.suspend();
        change(
            mode,
            Modes::Debrief(debrief.into(), waiting.into()),
            context,
        );
    }
}

pub fn from_debrief(mode: &mut Modes, context: &mut Context) {
    if matches!(mode, Modes::Debrief(..)) {
        to_waiting(mode, context);
    }
}

/// The activity that was on waits, with its clock stopped.
pub fn to_practice(mode: &mut Modes, exercise: Exercise, context: &mut Context) {
    to_waiting(mode, context);
    if let Some(practice) = ExerciseMode::new(exercise, context) {
        let mut waiting = mem::take(mode);
        waiting.suspend();
        *mode = Modes::Practice(practice.into(), waiting.into());
        context.commands.request(Request::FocusBoard);
    }
}

/// Goes to the analysis board, at the position that is shown.
fn to_study(mode: &mut Modes, is_asked_for: bool, context: &mut Context) {
    context.session.input = MoveInput::Idle;
    let study = AnalysisMode::new(&context.session, is_asked_for);
    change(mode, Modes::Study(study.into()), context);
}

/// Goes to the analysis board, where this action is to be carried out.
pub fn to_study_for(mode: &mut Modes, action: Option<Action>, context: &mut Context) {
    // A switch that was left on is being asked for, not turned off.
    context.session.analyses_live &= action != Some(Action::LiveAnalysis);
    context.session.shows_collection_moves &= action != Some(Action::CollectionMoves);
    to_study(mode, true, context);
}

pub fn to_study_if_branching(mode: &mut Modes, context: &mut Context) {
    if mode.would_branch(&context.session) {
        to_study(mode, false, context);
    }
}

/// A drawing, and a move in the past of a finished game, belong on the analysis board.
pub fn ahead_of(mode: &mut Modes, input: Input, context: &mut Context) {
    let may_draw = || mode.check(Action::Pen, context).is_ok();
    match input {
        Input::Board(Gesture::Erase(_)) => {}
        Input::Board(Gesture::Arrow(..)) if matches!(mode, Modes::Match(_)) && may_draw() => {
            to_study(mode, false, context)
        }
        Input::Board(_) => to_study_if_branching(mode, context),
        _ => {}
    }
}

/// A game from a collection is studied from its start, also when it comes back later. Returns whether
/// the game on the board has been taken to the analysis board.
pub fn to_study_if_listed(
    mode: &mut Modes,
    studied: Option<AnalysisLink>,
    context: &mut Context,
) -> bool {
    let Session { document, .. } = &context.session;
    let is_filed =
        document.origin().place.is_some() && document.game().is_record() && mode.stored().is_none();
    let (id, may_hide) = match studied {
        Some(AnalysisLink::At(id)) => (id, id == NodeId::ROOT),
        Some(AnalysisLink::Again(id)) => (id, false),
        None if is_filed => (NodeId::ROOT, true),
        _ => return false,
    };
    context.session.hides_solution = may_hide && document.record().may_tell_solution();
    context.session.put_cursor(id);
    to_study(mode, true, context);
    true
}
