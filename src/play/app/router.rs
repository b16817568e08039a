//! Hands each message, action and answer of a job to the feature that it concerns.

use super::AppState;
use crate::{
    endgame::Stage,
    game::Record,
    play::{
        collection::{ListedGame, TextSource},
        learn::{Exercise, LearnAction},
        modes::{Handover, ModeAction, analysis::AnalysisAction},
        protocol::{Action, Availability, Msg, Notice, Question, Remark, only_if},
        scores::Scores,
        session::annotate,
        storage::{AnalysisLink, IncomingGame, OpenRecent, OpenText},
    },
};

pub fn dispatch(state: &mut AppState, msg: Msg) {
    let (context, storage) = (&mut state.context, &mut state.storage);
    let (session, jobs) = (&mut context.session, &mut context.jobs);
    let opener = &mut storage.opener;
    let saver = &mut storage.saver;
    let replacer = &mut storage.replacer;
    let open_collection = &mut state.collections.open_collection;
    match msg {
        Msg::Action(action) => activate(state, action),
        Msg::Input(input) => {
            session.begin_input();
            let handover = state.modes.input(input, context);
            hand_over(state, handover);
        }
        Msg::NewGame(record) => {
            opener.cancel();
            replacer.replace_with(IncomingGame {
                is_new_game: true,
                ..(*record).into()
            });
        }
        Msg::Open(path) => opener.open(OpenText(TextSource::File(path, None)), jobs),
        Msg::OpenAs(path, encoding) => {
            opener.open(OpenText(TextSource::File(path, Some(encoding))), jobs)
        }
        Msg::Paste(text) => {
            if let Some(incoming) = opener.paste(text, &mut state.modes, context) {
                replacer.replace_with(incoming);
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
        Msg::Replace(incoming) => replacer.replace_with(*incoming),
        Msg::ReplaceWithoutBackup(incoming) => replacer.replace_without_backup(*incoming),
        Msg::SaveTo(export, path) => {
            let encoding = open_collection.encoding_of(&path);
            saver.save_to(export, path, encoding, session.document());
        }
        Msg::SavePicture(bytes, path) => saver.save_picture(bytes, path),
        Msg::Save(order) => saver.add(order),
        Msg::Options(options) => {
            if options.flipped != session.options().flipped {
                session.begin_input();
            }
            let is_studying = state.modes.is_analysing();
            session.set_options(options, is_studying);
        }
        Msg::Shown => storage.confirm_start(jobs),
        Msg::Type(text) => {
            session.begin_input();
            state.modes.typed(&text, context);
        }
        Msg::PlayLine(from, events) => {
            session.begin_input();
            state.modes.play_line(from, events, session);
        }
        Msg::Edit(draft) => {
            session.begin_input();
            state.modes.leave_mistake(context);
            annotate::apply(*draft, &mut context.session);
        }
        Msg::PlayFromHere(game, partner) => {
            let record = Record {
                partner,
                ..Record::dated_today(*game)
            };
            replacer.replace_with(IncomingGame {
                analysis_link: Some(AnalysisLink::PlayedOn),
                ..record.into()
            });
        }
        Msg::Learn(choice) => {
            let exercise = state.learning.choose(choice, jobs);
            start_exercise(state, exercise);
        }
        Msg::OpenBook(path, set) => state.learning.open_book(path, Some(set), jobs),
        Msg::Hidden(is_hidden) => context.environment.is_hidden = is_hidden,
        Msg::ChangeScore(change) => {
            state.scores.change(change);
            session.notify(Notice::ScoreReset);
        }
        Msg::BuildTables(rules, stage) => context.endgames.build(rules, stage, jobs),
        Msg::Covered(is_covered) => context.environment.is_covered = is_covered,
        // `App::update` deals with these.
        Msg::Wake | Msg::Quit | Msg::QuitAnyway => {}
        Msg::Answer(answer) => {
            answer.deliver();
            receive(state);
            let unread = state.context.jobs.unread();
            debug_assert_eq!(unread, None, "no `receive` took the answer");
        }
    }
}

/// The analysis board shows these moves, but the collection must have them.
const COLLECTION_MOVES: Action =
    Action::Mode(ModeAction::Analysis(AnalysisAction::CollectionMoves));

pub fn check(state: &AppState, action: Action) -> Availability {
    let (modes, context, collections) = (&state.modes, &state.context, &state.collections);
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
            state.context.session.begin_input();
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
            state.context.session.begin_input();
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
            (context.requests).ask(Question::BuildTables(rules, Stage::FivePieces));
        }
        Action::ResetScore => Scores::ask_to_reset(context.session.record(), &mut context.requests),
    }
}

fn hand_over(state: &mut AppState, handover: Option<Handover>) {
    match handover {
        Some(Handover::NextExercise) => activate(state, LearnAction::NextExercise.into()),
        Some(Handover::StartGame(game)) => {
            let players = state.context.session.record();
            (state.storage.replacer).replace_after_set_up(players.with_same_players(game).into());
        }
        None => {}
    }
}

fn start_exercise(state: &mut AppState, exercise: Option<Exercise>) {
    if let Some(exercise) = exercise {
        state.context.session.begin_input();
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
    let context = &mut state.context;
    context.session.notify(state.scores.receive());
    state
        .learning
        .receive(&mut context.session, &mut context.requests);
    let (session, jobs) = (&mut context.session, &mut context.jobs);
    if (context.advice).receive(session, &mut context.endgames, jobs) {
        state.modes.follow_review(context);
    }
    state.modes.current_mut().receive(context);
    (state.storage).receive(&mut state.collections.open_collection, context);
    let game = state.collections.receive(context);
    open_listed(state, game);
}
