//! Hands each message, action and answer of a job to the feature that it concerns.

use super::AppState;
use crate::{
    endgame::Stage,
    formats::EntryName,
    game::Record,
    play::{
        collection::{CollectionMsg, GameSource},
        learn::{Exercise, LearnAction},
        modes::{Handover, ModeAction, analysis::AnalysisAction},
        my_games::MyGamesMsg,
        print,
        protocol::{Action, Availability, Msg, Notice, Question, Remark, only_if},
        scores::Scores,
        session::annotate,
        storage::{AnalysisLink, Content, Export, IncomingGame, StorageAction},
        worksheet::Worksheets,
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
        Msg::Open(path) => opener.open_file(path, None, jobs),
        Msg::OpenAs(path, encoding) => opener.open_file(path, Some(encoding), jobs),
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
            state.open_listed(game);
        }
        Msg::Collection(msg) => in_collection(state, msg),
        Msg::MyGames(msg) => in_my_games(state, msg),
        Msg::Worksheet(msg) => state.worksheets.handle(msg, saver, context),
        Msg::Remote(msg) => state.remote.handle(msg, context.environment.now()),
        Msg::Replace(incoming) => replacer.replace_with(*incoming),
        Msg::ReplaceUnkept(incoming) => replacer.replace_unkept(*incoming),
        Msg::SaveTo(Export::Collection, path) => {
            (state.collections.saver).add_chosen_game(path, session.document())
        }
        Msg::SaveTo(Export::MovedCollection, path) => {
            state.collections.saver.save_lost_collection(path)
        }
        Msg::SaveTo(export, path) => saver.save_to(export, path, session.document()),
        Msg::SavePicture(bytes, path) => saver.export(Content::Picture(bytes), path),
        Msg::SaveRendered(renderer, path) => saver.export(Content::Rendered(renderer), path),
        Msg::Save(order) => saver.add(order),
        Msg::Options(options) => {
            if options.flipped != session.options().flipped {
                session.begin_input();
            }
            let is_studying = state.modes.is_analysing();
            session.set_options(options, is_studying);
        }
        Msg::Activated => state.collections.reread(jobs),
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
                is_try: true,
                ..Record::dated_today(*game)
            };
            let mut incoming = IncomingGame::from(record);
            incoming.analysis_link = Some(AnalysisLink::PlayedOn);
            // It may begin with the move before a huff, which nobody has played here.
            incoming.snapshot.local.is_changed = false;
            replacer.replace_with(incoming);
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
        Msg::Drafting(is_drafting) => context.environment.is_drafting = is_drafting,
        // `App::update` deals with these.
        Msg::Wake | Msg::Quit | Msg::QuitLosingChanges | Msg::QuitAnyway => {}
        Msg::Answer(answer) => {
            answer.deliver();
            receive(state);
            let unread = state.context.jobs.unread();
            debug_assert_eq!(unread, None, "no `receive` took the answer");
        }
    }
}

fn in_collection(state: &mut AppState, msg: CollectionMsg) {
    let (collections, context) = (&mut state.collections, &mut state.context);
    match msg {
        CollectionMsg::Delete(games) => collections.delete(&games),
        CollectionMsg::Discard(games) => collections.ask_to_discard(games, context),
        CollectionMsg::DiscardAnyway(games) => {
            let (entries, reopened) = collections.discard(&games, &mut context.session);
            state.storage.forget_studied_game(&entries);
            state.open_listed(reopened);
        }
        CollectionMsg::Export(games, path) => {
            let games = collections.source(games, context.session.document());
            state
                .storage
                .saver
                .export(Content::Games(GameSource::Listed(games)), path);
        }
        CollectionMsg::Print(games, destination) => {
            let games = collections.source(games, context.session.document());
            (context.requests).push(print::request::of_collection(games, destination));
        }
        CollectionMsg::AddFiles(paths) => collections.add_games(GameSource::Files(paths), None),
        CollectionMsg::Write(order) => collections.saver.add(order),
    }
}

fn in_my_games(state: &mut AppState, msg: MyGamesMsg) {
    let (my_games, storage) = (&mut state.my_games, &mut state.storage);
    let source = |names| GameSource::MyGames(storage.store(), names);
    match msg {
        MyGamesMsg::Open(name) => open_entry(state, name, false),
        MyGamesMsg::Review(name) => open_entry(state, name, true),
        MyGamesMsg::Export(names, path) => {
            let games = source(names);
            storage.saver.export(Content::Games(games), path)
        }
        MyGamesMsg::AddToCollection(names, path) => {
            state.collections.add_games(source(names), Some(path))
        }
        MyGamesMsg::Delete(names) => {
            storage.forget_studied_game(&names);
            my_games.delete(names, state.context.session.document_mut());
        }
        MyGamesMsg::UndoDelete => my_games.undo_delete(),
        MyGamesMsg::Close => my_games.close(),
    }
}

fn open_entry(state: &mut AppState, name: EntryName, is_for_review: bool) {
    if state.context.session.document().entry() != Some(&name) {
        return (state.storage).open_entry(name, is_for_review, &mut state.context.jobs);
    }
    // The board has the game already, and perhaps a move more than its entry.
    state.storage.opener.cancel();
    state.storage.replacer.cancel();
    state.modes.return_to_waiting(&mut state.context);
    if is_for_review {
        state.review();
    }
}

/// The analysis board shows these moves, but the collection must have them.
const COLLECTION_MOVES: Action =
    Action::Mode(ModeAction::Analysis(AnalysisAction::CollectionMoves));

pub fn check(state: &AppState, action: Action) -> Availability {
    let (modes, context, collections) = (&state.modes, &state.context, &state.collections);
    let session = &context.session;
    match state.remote.meaning_of(action, session) {
        COLLECTION_MOVES if collections.open_collection.listing().is_none() => Err(Remark::None),
        Action::Mode(action) => modes.check(action, context),
        Action::Storage(action) => state.storage.check(action, modes, session),
        Action::Collection(action) => collections.check(action, modes, session),
        Action::Learn(action) => state.learning.check(action, modes, session),
        Action::Worksheet(action) => Worksheets::check(action, modes, session),
        Action::Remote(action) => state.remote.check(action, modes, session),
        Action::Cancel => only_if(context.jobs.progress().is_some()),
        Action::MyGames => Ok(()),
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
        Ok(()) => act(
            state,
            state.remote.meaning_of(action, &state.context.session),
        ),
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
    let document = context.session.document();
    if action == StorageAction::Save.into()
        && state.storage.saver.pending_save(document).is_none()
        && let Some(path) = state.collections.saved_by_save(document)
    {
        return state.collections.save(path, &mut context.session);
    }
    match action {
        Action::Mode(action) => {
            state.context.session.begin_input();
            let handover = state.modes.act(action, &mut state.context);
            hand_over(state, handover);
        }
        Action::Storage(action) => state.storage.act(action, modes, context),
        Action::Collection(action) => {
            let game = state.collections.act(action, modes, context);
            state.open_listed(game);
        }
        Action::Learn(action) => {
            let exercise = state.learning.act(action, modes, context);
            start_exercise(state, exercise);
        }
        Action::Worksheet(action) => state.worksheets.act(action, modes, context),
        Action::Remote(action) => {
            (state.remote).act(action, &mut state.storage.replacer, &mut context.session)
        }
        Action::Cancel => context.jobs.cancel_shown(),
        Action::MyGames => state.my_games.show(),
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
            let document = state.context.session.document();
            let mut incoming = IncomingGame::from(document.next_record(game));
            let (local, left) = (&mut incoming.snapshot.local, document.snapshot());
            local.is_changed = true;
            // An entry that holds only the setting up goes on as this game's.
            if left.record.is_untouched() && left.origin.place.is_none() {
                local.entry = left.local.entry;
            }
            state.storage.replacer.replace_after_set_up(incoming);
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

/// Lets every feature look into its job slots, of which one has just got an answer.
fn receive(state: &mut AppState) {
    let context = &mut state.context;
    context.session.notify(state.scores.receive());
    state.worksheets.receive(context);
    state.remote.receive(&mut state.storage.replacer);
    state
        .learning
        .receive(&mut context.session, &mut context.requests);
    let (session, jobs) = (&mut context.session, &mut context.jobs);
    if (context.advice).receive(session, &mut context.endgames, jobs) {
        state.modes.follow_review(context);
    }
    state.modes.current_mut().receive(context);
    (state.storage).receive(&mut state.collections.open_collection, context);
    if let Some(kept) = (state.my_games.entry_writer).receive(context.session.document_mut()) {
        state.collections.changes.follow_entry(kept);
    }
    if state.my_games.receive(context) {
        state.collections.changes.follow_my_games();
    }
    if let Some(written) = state
        .collections
        .receive(state.storage.studied_game(), context)
    {
        (state.storage.opener).follow_saving(&written, &mut context.jobs);
    }
    let game = state.collections.open_collection.take_waiting_game();
    state.open_listed(game);
}
