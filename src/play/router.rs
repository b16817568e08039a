//! Hands each message, action and answer of a job to the part that it concerns.

use super::{
    Action, Answer, Crash, Incoming, Input, Msg, Notice, Question, Remark, Studied, Task, Work,
    activity::{Activity, Exercise, Transition, switch},
    adviser, author,
    files::opener,
    owner::Owner,
    parts::Parts,
    remark::{Availability, only_if},
    scorekeeper::Scorekeeper,
};
use crate::{endgame::Stage, game::Record};

pub fn dispatch(parts: &mut Parts, msg: Msg) {
    let Parts {
        desk,
        outbox,
        keeper,
        ..
    } = parts;
    let (saver, replacer, shelf) = (
        &mut keeper.saver,
        &mut keeper.replacer,
        &mut parts.library.shelf,
    );
    match msg {
        Msg::Input(input) => take_input(parts, input),
        Msg::NewGame(record) => {
            outbox.stop(Task::Loading);
            replacer.bring(Incoming {
                is_new_game: true,
                ..(*record).into()
            });
        }
        Msg::Open(path) => outbox.start(Task::Loading, Work::Open(path)),
        Msg::Paste(text) => {
            if let Some(incoming) = opener::paste(text, &mut parts.activity, desk, outbox) {
                replacer.bring(incoming);
            }
        }
        Msg::OpenListed {
            listing,
            index,
            set,
        } => shelf.open(listing, index, set, outbox),
        Msg::LeaveListing {
            listing,
            bookmark,
            opens_game,
        } => shelf.leave(listing, bookmark, opens_game, outbox),
        Msg::OpenRecent(path) => outbox.start(Task::Loading, Work::ReadRecent(path)),
        Msg::Bring(incoming) => replacer.bring(*incoming),
        Msg::BringAnyway(incoming) => replacer.bring_anyway(*incoming),
        Msg::SaveTo(export, path) => saver.save_to(export, path, &desk.document, outbox),
        Msg::SavePicture(bytes, path) => saver.save_picture(bytes, path, outbox),
        Msg::SaveAnyway(order) => saver.save_anyway(order, outbox),
        Msg::Options(options) => {
            if options.flipped != desk.options.flipped {
                parts.note_input();
            }
            let is_studying = matches!(parts.activity, Activity::Study(_));
            parts.desk.set_options(options, is_studying);
        }
        Msg::Shown => keeper.confirm_start(outbox),
        Msg::Type(text) => {
            parts.note_input();
            parts.in_activity(switch::to_study_if_branching);
            parts.in_activity(|activity, context| activity.typed(&text, context));
        }
        Msg::PlayLine(from, events) => {
            parts.note_input();
            parts.in_activity(|activity, context| activity.play_line(from, events, context));
        }
        Msg::Edit(draft) => {
            parts.note_input();
            parts.in_activity(switch::from_debrief);
            author::apply(*draft, &mut parts.desk);
        }
        Msg::PlayFromHere(game, partner) => {
            let record = Record {
                partner,
                ..Record::dated_today(*game)
            };
            replacer.bring(Incoming {
                studied: Some(Studied::PlayedOn),
                ..record.into()
            });
        }
        Msg::Learn(choice) => {
            let exercise = parts.tutor.choose(choice, outbox);
            practise(parts, exercise);
        }
        Msg::OpenBook(path, set) => parts.tutor.open_book(path, Some(set), outbox),
        Msg::Hidden(is_hidden) => desk.is_hidden = is_hidden,
        Msg::ChangeScore(change) => {
            parts.scorekeeper.change(change);
            desk.notice = Some(Notice::ScoreReset);
        }
        Msg::BuildTables(rules, stage) => parts.endgames.build(rules, stage, outbox),
        Msg::Covered(is_covered) => desk.is_covered = is_covered,
        // These concern no part, but the app as a whole.
        Msg::Wake | Msg::Quit | Msg::QuitAnyway => {}
        Msg::Done(finished) => {
            if let Some(task) = outbox.finish(finished.ticket) {
                receive(parts, task, finished.result);
            }
        }
    }
}

pub fn check(parts: &Parts, action: Action) -> Availability {
    let Parts {
        activity,
        desk,
        outbox,
        ..
    } = parts;
    only_if(action.needs_no_game() || activity.practice().is_none())?;
    match action.owner() {
        Owner::Activity => activity.check(action, desk, outbox),
        Owner::Endgames => only_if(parts.endgames.can_build_more(&desk.game().rules(), outbox)),
        Owner::Explorer => (parts.library.check(action, activity, desk))
            .and_then(|()| activity.check(action, desk, outbox)),
        Owner::Keeper => parts.keeper.check(action, activity, desk),
        Owner::Library => parts.library.check(action, activity, desk),
        Owner::Outbox => only_if(outbox.progress().is_some()),
        Owner::Scorekeeper => only_if(parts.scorekeeper.score(desk.document.record()).is_some()),
        Owner::Tutor => parts.tutor.check(action, activity, desk),
    }
}

fn take_input(parts: &mut Parts, input: Input) {
    let Input::Act(action) = input else {
        return hand_to_activity(parts, input);
    };
    match check(parts, action) {
        Ok(()) => act(parts, action),
        Err(Remark::None) => {}
        Err(reason) => {
            parts.note_input();
            parts.desk.remark = reason;
        }
    }
}

fn act(parts: &mut Parts, action: Action) {
    let Parts {
        activity,
        desk,
        outbox,
        ..
    } = parts;
    match action.owner() {
        Owner::Activity => hand_to_activity(parts, Input::Act(action)),
        Owner::Endgames => outbox.ask(Question::BuildTables(
            desk.game().rules(),
            Stage::FivePieces,
        )),
        Owner::Explorer => {
            parts.library.explorer.try_again(outbox);
            hand_to_activity(parts, Input::Act(action));
        }
        Owner::Keeper => parts.keeper.act(action, activity, desk, outbox),
        Owner::Library => parts.library.act(action, activity, desk, outbox),
        Owner::Outbox => {
            if let Some((task, _)) = outbox.progress() {
                outbox.stop(task);
            }
        }
        Owner::Scorekeeper => Scorekeeper::ask_to_reset(desk.document.record(), outbox),
        Owner::Tutor => {
            let exercise = parts
                .tutor
                .act(action, activity, desk, &parts.endgames, outbox);
            practise(parts, exercise);
        }
    }
}

fn hand_to_activity(parts: &mut Parts, input: Input) {
    parts.note_input();
    let transition = parts.in_activity(|activity, context| {
        switch::ahead_of(activity, input, context);
        activity.handle(input, context)
    });
    let Some(transition) = transition else { return };
    match transition {
        Transition::Study(action) => {
            parts.in_activity(|activity, context| switch::to_study_for(activity, action, context));
            if let Some(action) = action {
                take_input(parts, Input::Act(action));
            }
        }
        Transition::SetUp(position) => {
            parts.in_activity(|activity, context| switch::to_set_up(activity, position, context))
        }
        Transition::Debrief(start) => {
            parts.in_activity(|activity, context| switch::to_debrief(activity, start, context))
        }
        Transition::Return => parts.in_activity(switch::to_waiting),
        Transition::Leave(input) => {
            parts.in_activity(switch::to_waiting);
            take_input(parts, input);
        }
        Transition::NextExercise => {
            let next = parts.tutor.after(&parts.activity);
            practise(parts, next);
        }
        Transition::Match => parts.in_activity(switch::to_match),
        Transition::Begin(game) => {
            let record = parts.desk.document.record().with_same_players(game);
            parts.keeper.replacer.bring_from_set_up(record.into());
        }
    }
}

fn practise(parts: &mut Parts, exercise: Option<Exercise>) {
    if let Some(exercise) = exercise {
        parts.note_input();
        parts.in_activity(|activity, context| switch::to_practice(activity, exercise, context));
    }
}

fn receive(parts: &mut Parts, task: Task, result: Result<Answer, Crash>) {
    let Parts {
        desk,
        endgames,
        outbox,
        ..
    } = parts;
    match task {
        Task::Hint => adviser::receive_hint(result, desk),
        Task::Review => {
            adviser::receive_review(result, desk, endgames, outbox);
            if !parts.in_activity(Activity::follow_review) {
                parts.in_activity(switch::from_debrief);
            }
        }
        Task::Partner | Task::Attempt | Task::Verdict | Task::Analysis => {
            parts.in_activity(|activity, context| activity.receive(task, result, context))
        }
        Task::Tables | Task::FivePieces => {
            adviser::receive_tables(task, result, desk, endgames, outbox)
        }
        Task::Saving | Task::BackingUp | Task::Autosaving | Task::Housekeeping => {
            if let Some(collection) = parts.keeper.receive(task, result, desk, outbox) {
                parts.library.shelf.follow_saving(&collection, outbox);
            }
        }
        Task::Loading
        | Task::ListingRecent
        | Task::ReadingCollection
        | Task::Indexing
        | Task::Exploring => {
            if let Some(incoming) = parts.library.receive(task, result, desk, outbox) {
                parts.keeper.replacer.bring(incoming);
            }
        }
        Task::Scoring => desk.notify(parts.scorekeeper.receive(result)),
        Task::Learning | Task::FindingPuzzle | Task::ReadingBook => {
            desk.notify(parts.tutor.receive(task, result, outbox))
        }
    }
}
