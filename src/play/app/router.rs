//! Hands each message, action and answer of a job to the part that it concerns.

use super::{AppState, Owner};
use crate::{
    endgame::Stage,
    game::Record,
    play::{
        jobs::{Answer, Crash, JobKind, Work},
        learn::Exercise,
        modes::{Modes, Transition, switch},
        protocol::{Action, Availability, Input, Msg, Notice, Question, Remark, only_if},
        review::advice,
        scores::Scores,
        session::annotate,
        storage::{AnalysisLink, IncomingGame, opener},
    },
};

pub fn dispatch(state: &mut AppState, msg: Msg) {
    let AppState {
        session,
        outbox,
        storage,
        ..
    } = state;
    let (saver, replacer, open_collection) = (
        &mut storage.saver,
        &mut storage.replacer,
        &mut state.collections.open_collection,
    );
    match msg {
        Msg::Input(input) => take_input(state, input),
        Msg::NewGame(record) => {
            outbox.stop(JobKind::Loading);
            replacer.bring(IncomingGame {
                is_new_game: true,
                ..(*record).into()
            });
        }
        Msg::Open(path) => outbox.start(JobKind::Loading, Work::Open(path)),
        Msg::Paste(text) => {
            if let Some(incoming) = opener::paste(text, &mut state.mode, session, outbox) {
                replacer.bring(incoming);
            }
        }
        Msg::OpenListed {
            listing,
            index,
            set,
        } => open_collection.open(listing, index, set, outbox),
        Msg::LeaveListing {
            listing,
            bookmark,
            opens_game,
        } => open_collection.leave(listing, bookmark, opens_game, outbox),
        Msg::OpenRecent(path) => outbox.start(JobKind::Loading, Work::ReadRecent(path)),
        Msg::Bring(incoming) => replacer.bring(*incoming),
        Msg::BringAnyway(incoming) => replacer.bring_anyway(*incoming),
        Msg::SaveTo(export, path) => saver.save_to(export, path, &session.document, outbox),
        Msg::SavePicture(bytes, path) => saver.save_picture(bytes, path, outbox),
        Msg::SaveAnyway(order) => saver.save_anyway(order, outbox),
        Msg::Options(options) => {
            if options.flipped != session.options.flipped {
                state.note_input();
            }
            let is_studying = matches!(state.mode, Modes::Study(_));
            state.session.set_options(options, is_studying);
        }
        Msg::Shown => storage.confirm_start(outbox),
        Msg::Type(text) => {
            state.note_input();
            state.in_mode(switch::to_study_if_branching);
            state.in_mode(|mode, context| mode.typed(&text, context));
        }
        Msg::PlayLine(from, events) => {
            state.note_input();
            state.in_mode(|mode, context| mode.play_line(from, events, context));
        }
        Msg::Edit(draft) => {
            state.note_input();
            state.in_mode(switch::from_debrief);
            annotate::apply(*draft, &mut state.session);
        }
        Msg::PlayFromHere(game, partner) => {
            let record = Record {
                partner,
                ..Record::dated_today(*game)
            };
            replacer.bring(IncomingGame {
                studied: Some(AnalysisLink::PlayedOn),
                ..record.into()
            });
        }
        Msg::Learn(choice) => {
            let exercise = state.learning.choose(choice, outbox);
            practise(state, exercise);
        }
        Msg::OpenBook(path, set) => state.learning.open_book(path, Some(set), outbox),
        Msg::Hidden(is_hidden) => session.is_hidden = is_hidden,
        Msg::ChangeScore(change) => {
            state.scores.change(change);
            session.notice = Some(Notice::ScoreReset);
        }
        Msg::BuildTables(rules, stage) => state.endgames.build(rules, stage, outbox),
        Msg::Covered(is_covered) => session.is_covered = is_covered,
        // These concern no part, but the app as a whole.
        Msg::Wake | Msg::Quit | Msg::QuitAnyway => {}
        Msg::Done(finished) => {
            if let Some(task) = outbox.finish(finished.ticket) {
                receive(state, task, finished.result);
            }
        }
    }
}

pub fn check(state: &AppState, action: Action) -> Availability {
    let AppState {
        mode,
        session,
        outbox,
        ..
    } = state;
    only_if(action.needs_no_game() || mode.practice().is_none())?;
    match action.owner() {
        Owner::Activity => mode.check(action, session, outbox),
        Owner::Endgames => only_if(
            state
                .endgames
                .can_build_more(&session.game().rules(), outbox),
        ),
        Owner::Explorer => (state.collections.check(action, mode, session))
            .and_then(|()| mode.check(action, session, outbox)),
        Owner::Keeper => state.storage.check(action, mode, session),
        Owner::Library => state.collections.check(action, mode, session),
        Owner::Outbox => only_if(outbox.progress().is_some()),
        Owner::Scorekeeper => only_if(state.scores.score(session.document.record()).is_some()),
        Owner::Tutor => state.learning.check(action, mode, session),
    }
}

fn take_input(state: &mut AppState, input: Input) {
    let Input::Act(action) = input else {
        return hand_to_mode(state, input);
    };
    match check(state, action) {
        Ok(()) => act(state, action),
        Err(Remark::None) => {}
        Err(reason) => {
            state.note_input();
            state.session.remark = reason;
        }
    }
}

fn act(state: &mut AppState, action: Action) {
    let AppState {
        mode,
        session,
        outbox,
        ..
    } = state;
    match action.owner() {
        Owner::Activity => hand_to_mode(state, Input::Act(action)),
        Owner::Endgames => outbox.ask(Question::BuildTables(
            session.game().rules(),
            Stage::FivePieces,
        )),
        Owner::Explorer => {
            state.collections.position_search.try_again(outbox);
            hand_to_mode(state, Input::Act(action));
        }
        Owner::Keeper => state.storage.act(action, mode, session, outbox),
        Owner::Library => state.collections.act(action, mode, session, outbox),
        Owner::Outbox => {
            if let Some((task, _)) = outbox.progress() {
                outbox.stop(task);
            }
        }
        Owner::Scorekeeper => Scores::ask_to_reset(session.document.record(), outbox),
        Owner::Tutor => {
            let exercise = state
                .learning
                .act(action, mode, session, &state.endgames, outbox);
            practise(state, exercise);
        }
    }
}

fn hand_to_mode(state: &mut AppState, input: Input) {
    state.note_input();
    let transition = state.in_mode(|mode, context| {
        switch::ahead_of(mode, input, context);
        mode.handle(input, context)
    });
    let Some(transition) = transition else { return };
    match transition {
        Transition::Study(action) => {
            state.in_mode(|mode, context| switch::to_study_for(mode, action, context));
            if let Some(action) = action {
                take_input(state, Input::Act(action));
            }
        }
        Transition::SetUp(position) => {
            state.in_mode(|mode, context| switch::to_set_up(mode, position, context))
        }
        Transition::Debrief(start) => {
            state.in_mode(|mode, context| switch::to_debrief(mode, start, context))
        }
        Transition::Return => state.in_mode(switch::to_waiting),
        Transition::Leave(input) => {
            state.in_mode(switch::to_waiting);
            take_input(state, input);
        }
        Transition::NextExercise => {
            let next = state.learning.after(&state.mode);
            practise(state, next);
        }
        Transition::Match => state.in_mode(switch::to_match),
        Transition::Begin(game) => {
            let record = state.session.document.record().with_same_players(game);
            state.storage.replacer.bring_from_set_up(record.into());
        }
    }
}

fn practise(state: &mut AppState, exercise: Option<Exercise>) {
    if let Some(exercise) = exercise {
        state.note_input();
        state.in_mode(|mode, context| switch::to_practice(mode, exercise, context));
    }
}

fn receive(state: &mut AppState, task: JobKind, result: Result<Answer, Crash>) {
    let AppState {
        session,
        endgames,
        outbox,
        ..
    } = state;
    match task {
        JobKind::Hint => advice::receive_hint(result, session),
        JobKind::Review => {
            advice::receive_review(result, session, endgames, outbox);
            if !state.in_mode(Modes::follow_review) {
                state.in_mode(switch::from_debrief);
            }
        }
        JobKind::Partner | JobKind::Attempt | JobKind::Verdict | JobKind::Analysis => {
            state.in_mode(|mode, context| mode.receive(task, result, context))
        }
        JobKind::Tables | JobKind::FivePieces => {
            advice::receive_tables(task, result, session, endgames, outbox)
        }
        JobKind::Saving | JobKind::BackingUp | JobKind::Autosaving | JobKind::Housekeeping => {
            if let Some(collection) = state.storage.receive(task, result, session, outbox) {
                state
                    .collections
                    .open_collection
                    .follow_saving(&collection, outbox);
            }
        }
        JobKind::Loading
        | JobKind::ListingRecent
        | JobKind::ReadingCollection
        | JobKind::Indexing
        | JobKind::Exploring => {
            if let Some(incoming) = state.collections.receive(task, result, session, outbox) {
                state.storage.replacer.bring(incoming);
            }
        }
        JobKind::Scoring => session.notify(state.scores.receive(result)),
        JobKind::Learning | JobKind::FindingPuzzle | JobKind::ReadingBook => {
            session.notify(state.learning.receive(task, result, outbox))
        }
    }
}
