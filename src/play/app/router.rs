//! Hands each message, action and answer of a job to the part that it concerns.

use super::AppState;
use crate::{
    endgame::Stage,
    game::Record,
    play::{
        collection::{ListedGame, TextSource},
        learn::{Exercise, LearnAction},
        modes::{Context, Handover, ModeAction, analysis::AnalysisAction},
        protocol::{Action, Availability, Msg, Notice, Question, Remark, only_if},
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
        Msg::Action(action) => activate(state, action),
        Msg::Input(input) => {
            state.context.session.note_input();
            let handover = state.modes.input(input, &mut state.context);
            hand_over(state, handover);
        }
        Msg::NewGame(record) => {
            opener.cancel();
            replacer.bring(IncomingGame {
                is_new_game: true,
                ..(*record).into()
            });
        }
        Msg::Open(path) => opener.open(OpenText(TextSource::File(path, None)), jobs),
        Msg::OpenAs(path, encoding) => {
            opener.open(OpenText(TextSource::File(path, Some(encoding))), jobs)
        }
        Msg::Paste(text) => {
            if let Some(incoming) = opener.paste(text, &mut state.modes, &mut state.context) {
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
        Msg::SaveTo(export, path) => {
            let encoding = open_collection.encoding_of(&path);
            saver.save_to(export, path, encoding, session.document());
        }
        Msg::SavePicture(bytes, path) => saver.save_picture(bytes, path),
        Msg::SaveAsUtf8(order) => saver.save_as_utf8(order),
        Msg::SaveAnyway(order) => saver.save_anyway(order),
        Msg::Options(options) => {
            if options.flipped != session.options().flipped {
                state.context.session.note_input();
            }
            let is_studying = state.modes.is_analysing();
            state.context.session.set_options(options, is_studying);
        }
        Msg::Shown => storage.confirm_start(jobs),
        Msg::Type(text) => {
            state.context.session.note_input();

            state.modes.typed(&text, &mut state.context);
        }
        Msg::PlayLine(from, events) => {
            state.context.session.note_input();
            state.modes.play_line(from, events, &mut state.context);
        }
        Msg::Edit(draft) => {
            state.context.session.note_input();
            state.modes.leave_mistake(&mut state.context);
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
            start_exercise(state, exercise);
        }
        Msg::OpenBook(path, set) => state.learning.open_book(path, Some(set), jobs),
        Msg::Hidden(is_hidden) => state.context.environment.is_hidden = is_hidden,
        Msg::ChangeScore(change) => {
            state.scores.change(change);
            session.notify(Notice::ScoreReset);
        }
        Msg::BuildTables(rules, stage) => state.context.endgames.build(rules, stage, jobs),
        Msg::Covered(is_covered) => state.context.environment.is_covered = is_covered,
        // These concern no part, but the app as a whole.
        Msg::Wake | Msg::Quit | Msg::QuitAnyway => {}
        Msg::Answer(answer) => {
            answer.deliver();
            receive(state);
        }
    }
}

/// The analysis board shows these moves, but the collection must have them.
const COLLECTION_MOVES: Action =
    Action::Mode(ModeAction::Analysis(AnalysisAction::CollectionMoves));

pub fn check(state: &AppState, action: Action) -> Availability {
    let AppState {
        modes,
        context,
        collections,
        ..
    } = state;
    let session = &context.session;
    match action {
        COLLECTION_MOVES if collections.open_collection.listing().is_none() => Err(Remark::None),
        Action::Mode(action) => modes.check(action, context),
        Action::Storage(action) => state.storage.check(action, modes, session),
        Action::Collection(action) => collections.check(action, modes, session),
        Action::Learn(action) => state.learning.check(action, modes, session),
        Action::Cancel => only_if(context.jobs.progress().is_some()),
        Action::SolveEndings => {
            only_if(modes.shows_game() && context.endgames.can_build_more(&session.game().rules()))
        }
        Action::ResetScore => {
            only_if(modes.shows_game() && state.scores.score(session.record()).is_some())
        }
    }
}

/// Carries an action out, or lets the referee say why it is off.
fn activate(state: &mut AppState, action: Action) {
    match check(state, action) {
        Ok(()) => act(state, action),
        Err(Remark::None) => {}
        Err(reason) => {
            state.context.session.note_input();
            state.context.session.say(reason);
        }
    }
}

fn act(state: &mut AppState, action: Action) {
    if action == COLLECTION_MOVES {
        state.collections.position_search.try_again();
    }
    let AppState { modes, context, .. } = state;
    match action {
        Action::Mode(action) => {
            state.context.session.note_input();
            let handover = state.modes.act(action, &mut state.context);
            hand_over(state, handover);
        }
        Action::Storage(action) => state.storage.act(action, modes, context),
        Action::Collection(action) => {
            let game = state.collections.act(action, modes, context);
            open_listed(state, game);
        }
        Action::Learn(action) => {
            let exercise = state.learning.act(action, modes, context);
            start_exercise(state, exercise);
        }
        Action::Cancel => context.jobs.cancel_shown(),
        Action::SolveEndings => {
            let rules = context.session.game().rules();
            (context.commands).ask(Question::BuildTables(rules, Stage::FivePieces));
        }
        Action::ResetScore => Scores::ask_to_reset(context.session.record(), &mut context.commands),
    }
}

fn hand_over(state: &mut AppState, handover: Option<Handover>) {
    match handover {
        Some(Handover::NextExercise) => activate(state, LearnAction::NextExercise.into()),
        Some(Handover::StartGame(game)) => {
            let players = state.context.session.record();
            (state.storage.replacer).bring_from_set_up(players.with_same_players(game).into());
        }
        None => {}
    }
}

fn start_exercise(state: &mut AppState, exercise: Option<Exercise>) {
    if let Some(exercise) = exercise {
        state.context.session.note_input();
        state.modes.start_exercise(exercise, &mut state.context);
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
    if advice.receive(session, endgames, jobs) {
        state.modes.follow_review(&mut state.context);
    }
    state.modes.receive(&mut state.context);
    state
        .storage
        .receive(&mut state.collections.open_collection, &mut state.context);
    let game = state.collections.receive(&mut state.context);
    open_listed(state, game);
}
