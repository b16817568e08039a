//! The ways from one activity to the next.

use std::mem;

use super::{Activity, Context, Debrief, Exercise, Practice, SetUp, Study, context::DebriefStart};
use crate::{
    game::NodeId,
    play::{
        Action, Effect, Gesture, Input, Remark, Request, Studied, desk::Desk, move_input::MoveInput,
    },
    rules::Position,
};

fn change(activity: &mut Activity, next: Activity, context: &mut Context) {
    *activity = next;
    context.desk.remark = Remark::None;
    context.outbox.stop_activity();
    context.outbox.animate([Effect::Cut]);
}

/// Changes the activity, and shows the present.
pub fn to(activity: &mut Activity, next: Activity, context: &mut Context) {
    context.desk.return_to_present(context.outbox);
    context.desk.hides_solution = false;
    context.desk.document.touch();
    change(activity, next, context);
}

/// After a set-up, a game from a collection is studied again, or a problem would show its solution.
pub fn to_match(activity: &mut Activity, context: &mut Context) {
    let was_setting_up = activity.stored().is_some();
    to(activity, Activity::default(), context);
    if was_setting_up {
        to_study_if_listed(activity, None, context);
    }
}

pub fn to_set_up(activity: &mut Activity, position: Position, context: &mut Context) {
    let set_up = SetUp::new(position, context.desk.left_set_up.take());
    to(activity, Activity::SetUp(set_up), context);
}

/// Ends a debrief or an exercise.
pub fn to_waiting(activity: &mut Activity, context: &mut Context) {
    let waiting = mem::take(activity).into_waiting();
    change(activity, waiting, context);
}

pub fn to_debrief(activity: &mut Activity, start: DebriefStart, context: &mut Context) {
    if let Some(debrief) = Debrief::new(start, context) {
        let waiting = mem::take(activity).into_waiting();
        change(
            activity,
            Activity::Debrief(debrief.into(), waiting.into()),
            context,
        );
    }
}

pub fn from_debrief(activity: &mut Activity, context: &mut Context) {
    if matches!(activity, Activity::Debrief(..)) {
        to_waiting(activity, context);
    }
}

/// The activity that was on waits, with its clock stopped.
pub fn to_practice(activity: &mut Activity, exercise: Exercise, context: &mut Context) {
    to_waiting(activity, context);
    if let Some(practice) = Practice::new(exercise, context) {
        let mut waiting = mem::take(activity);
        waiting.suspend();
        *activity = Activity::Practice(practice.into(), waiting.into());
        context.outbox.request(Request::FocusBoard);
    }
}

/// Goes to the analysis board, at the position that is shown.
fn to_study(activity: &mut Activity, is_asked_for: bool, context: &mut Context) {
    context.desk.input = MoveInput::Idle;
    let study = Study::new(context.desk, is_asked_for);
    change(activity, Activity::Study(study.into()), context);
}

/// Goes to the analysis board, where this action is to be carried out.
pub fn to_study_for(activity: &mut Activity, action: Option<Action>, context: &mut Context) {
    // A switch that was left on is being asked for, not turned off.
    context.desk.analyses_live &= action != Some(Action::LiveAnalysis);
    context.desk.shows_collection_moves &= action != Some(Action::CollectionMoves);
    to_study(activity, true, context);
}

pub fn to_study_if_branching(activity: &mut Activity, context: &mut Context) {
    if activity.would_branch(context.desk) {
        to_study(activity, false, context);
    }
}

/// A drawing, and a move in the past of a finished game, belong on the analysis board.
pub fn ahead_of(activity: &mut Activity, input: Input, context: &mut Context) {
    let may_draw = || {
        activity
            .check(Action::Pen, context.desk, context.outbox)
            .is_ok()
    };
    match input {
        Input::Board(Gesture::Erase(_)) => {}
        Input::Board(Gesture::Arrow(..))
            if matches!(activity, Activity::Match(_)) && may_draw() =>
        {
            to_study(activity, false, context)
        }
        Input::Board(_) => to_study_if_branching(activity, context),
        _ => {}
    }
}

/// A game from a collection is studied from its start, also when it comes back later. Returns whether
/// the game on the board has been taken to the analysis board.
pub fn to_study_if_listed(
    activity: &mut Activity,
    studied: Option<Studied>,
    context: &mut Context,
) -> bool {
    let Desk { document, .. } = &*context.desk;
    let is_filed = document.origin().place.is_some()
        && document.game().is_record()
        && activity.stored().is_none();
    let (id, may_hide) = match studied {
        Some(Studied::At(id)) => (id, id == NodeId::ROOT),
        Some(Studied::Again(id)) => (id, false),
        None if is_filed => (NodeId::ROOT, true),
        _ => return false,
    };
    context.desk.hides_solution = may_hide && document.record().may_tell_solution();
    context.desk.put_cursor(id);
    to_study(activity, true, context);
    true
}
