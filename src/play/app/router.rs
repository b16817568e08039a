//! Hands each message, action and answer of a job to the part that it concerns.

use super::{AppState, Owner};
use crate::{
    endgame::Stage,
    game::Record,
    play::{
        collection::{ListedGame, TextSource},
        learn::Exercise,
        modes::{Context, Modes, Transition, switch},
        protocol::{Action, Availability, Input, Msg, Notice, Question, Remark, only_if},
        scores::Scores,
        session::annotate,
        storage::{AnalysisLink, IncomingGame, OpenRecent, OpenText},
    },
};

pub fn dispatch(state: &mut AppState, msg: Msg) {
    let AppState {
        context: Context { session, jobs, .. },
        storage,
        ..
    } = state;
    let opener = &mut storage.opener;
    let (saver, replacer, open_collection) = (
        &mut storage.saver,
        &mut storage.replacer,
        &mut state.collections.open_collection,
    );
    match msg {
        Msg::Input(input) => take_input(state, input),
        Msg::NewGame(record) => {
            opener.cancel();
            replacer.bring(IncomingGame {
                is_new_game: true,
                ..(*record).into()
            });
        }
        Msg::Open(path) => opener.open(OpenText(TextSource::File(path)), jobs),
        Msg::Paste(text) => {
            if let Some(incoming) = opener.paste(text, &mut state.mode, &mut state.context) {
                replacer.bring(incoming);
            }
        }
        Msg::OpenListed(game) => {
            open_collection.remember_rules(&game);
            opener.open(game, jobs);
        }
        Msg::LeaveListing {
            listing,
            bookmark,
            opens_game,
        } => {
            let game = open_collection.leave(listing, bookmark, opens_game);
            open_listed(state, game);
        }
        Msg::OpenRecent(path) => opener.open(OpenRecent(path), jobs),
        Msg::Bring(incoming) => replacer.bring(*incoming),
        Msg::BringAnyway(incoming) => replacer.bring_anyway(*incoming),
        Msg::SaveTo(export, path) => saver.save_to(export, path, &session.document),
        Msg::SavePicture(bytes, path) => saver.save_picture(bytes, path),
        Msg::SaveAnyway(order) => saver.save_anyway(order),
        Msg::Options(options) => {
            if options.flipped != session.options.flipped {
                state.note_input();
            }
            let is_studying = matches!(state.mode, Modes::Study(_));
            state.context.session.set_options(options, is_studying);
        }
        Msg::Shown => storage.confirm_start(jobs),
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
            annotate::apply(*draft, &mut state.context.session);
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
            let exercise = state.learning.choose(choice, jobs);
            practise(state, exercise);
        }
        Msg::OpenBook(path, set) => state.learning.open_book(path, Some(set), jobs),
        Msg::Hidden(is_hidden) => session.is_hidden = is_hidden,
        Msg::ChangeScore(change) => {
            state.scores.change(change);
            session.notice = Some(Notice::ScoreReset);
        }
        Msg::BuildTables(rules, stage) => state.context.endgames.build(rules, stage, jobs),
        Msg::Covered(is_covered) => session.is_covered = is_covered,
        // These concern no part, but the app as a whole.
        Msg::Wake | Msg::Quit | Msg::QuitAnyway => {}
        Msg::Answer(answer) => {
            answer.deliver();
            receive(state);
        }
    }
}

pub fn check(state: &AppState, action: Action) -> Availability {
    let AppState { mode, context, .. } = state;
    let session = &context.session;
    only_if(action.needs_no_game() || mode.practice().is_none())?;
    match action.owner() {
        Owner::Activity => mode.check(action, context),
        Owner::Endgames => only_if(
            state
                .context
                .endgames
                .can_build_more(&session.game().rules()),
        ),
        Owner::Explorer => (state.collections.check(action, mode, session))
            .and_then(|()| mode.check(action, context)),
        Owner::Keeper => state.storage.check(action, mode, session),
        Owner::Library => state.collections.check(action, mode, session),
        Owner::Outbox => only_if(context.jobs.progress().is_some()),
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
            state.context.session.remark = reason;
        }
    }
}

fn act(state: &mut AppState, action: Action) {
    let AppState { mode, context, .. } = state;
    let Context {
        session,
        commands,
        jobs,
        endgames,
        ..
    } = context;
    match action.owner() {
        Owner::Activity => hand_to_mode(state, Input::Act(action)),
        Owner::Endgames => commands.ask(Question::BuildTables(
            session.game().rules(),
            Stage::FivePieces,
        )),
        Owner::Explorer => {
            state.collections.position_search.try_again();
            hand_to_mode(state, Input::Act(action));
        }
        Owner::Keeper => state.storage.act(action, mode, context),
        Owner::Library => {
            let game = state.collections.act(action, mode, context);
            open_listed(state, game);
        }
        Owner::Outbox => jobs.cancel_shown(),
        Owner::Scorekeeper => Scores::ask_to_reset(session.document.record(), commands),
        Owner::Tutor => {
            let exercise = state.learning.act(action, mode, session, endgames, jobs);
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
            let record = state
                .context
                .session
                .document
                .record()
                .with_same_players(game);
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

fn open_listed(state: &mut AppState, game: Option<ListedGame>) {
    if let Some(game) = game {
        state.storage.opener.open(game, &mut state.context.jobs);
    }
}

/// Lets every feature look into its job slots, of which one has just got an answer.
fn receive(state: &mut AppState) {
    let Context {
        session,
        commands,
        jobs,
        endgames,
        advice,
        ..
    } = &mut state.context;
    session.notify(state.scores.receive());
    state.learning.receive(session, commands);
    if advice.receive(session, endgames, jobs) && !state.in_mode(Modes::follow_review) {
        state.in_mode(switch::from_debrief);
    }
    state.in_mode(Modes::receive);
    state
        .storage
        .receive(&mut state.collections.open_collection, &mut state.context);
    let game = state.collections.receive(&mut state.context);
    open_listed(state, game);
}
