//! Opening a file or pasted text. If that fails, the game on the board stays as it is.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::{IncomingGame, Loaded, OpenText};
use crate::{
    formats::{
        self, Format, LocalState, Origin, Snapshot, TextFile,
        pdn::{Fault, Reading, Warning},
    },
    game::Game,
    notation::{Strictness, fen},
    play::{
        collection::{ListedGame, OpenCollection, TextSource},
        jobs::{Job, JobSlot, Jobs},
        modes::{Context, Modes},
        protocol::{Alert, Notice, Question, Requests},
        session::Session,
    },
    rules::RULE_SETS,
};

#[derive(Debug, Default)]
pub struct Opener {
    loading: JobSlot<Result<Loaded, Alert>>,
    /// The file that the job reads, with the encoding that was chosen for it.
    file: Option<(PathBuf, Option<&'static Encoding>)>,
}

impl Opener {
    /// Takes the place of whatever is being opened.
    pub fn open(&mut self, job: impl Job<Answer = Result<Loaded, Alert>>, jobs: &mut Jobs) {
        self.loading.start(job, jobs);
        self.file = None;
    }

    pub fn open_file(
        &mut self,
        path: PathBuf,
        encoding: Option<&'static Encoding>,
        jobs: &mut Jobs,
    ) {
        self.open(OpenText(TextSource::File(path.clone(), encoding)), jobs);
        self.file = Some((path, encoding));
    }

    /// A file that has been written while it was being opened is read again.
    pub fn follow_saving(&mut self, written: &Path, jobs: &mut Jobs) {
        let is_outdated =
            |(path, _): &mut (PathBuf, _)| path == written && self.loading.is_running();
        if let Some((path, encoding)) = self.file.take_if(is_outdated) {
            self.open_file(path, encoding, jobs);
        }
    }

    pub fn is_opening(&self) -> bool {
        self.loading.is_running()
    }

    pub fn cancel(&mut self) {
        self.loading.cancel();
    }

    /// Returns the game that has been read, unless there is something to ask or to tell first.
    pub fn receive(
        &mut self,
        collection: &mut OpenCollection,
        context: &mut Context,
    ) -> Option<IncomingGame> {
        match self.loading.take_answer()? {
            Ok(Ok(Loaded::Game(reading, file))) => {
                let read_only = !is_saved_as(Format::Kpr, file.as_ref());
                return accept(
                    *reading,
                    origin(file, read_only),
                    None,
                    &mut context.requests,
                );
            }
            Ok(Ok(Loaded::Listed(reading, game))) => {
                return self.listed(*reading, game, collection, context);
            }
            Ok(Ok(Loaded::Entry(incoming))) => return Some(*incoming),
            Ok(Ok(Loaded::Collection(listing, whole))) => {
                collection.replace(listing, whole, &mut context.jobs);
                collection.show(&mut context.requests);
            }
            Ok(Err(alert)) => context.requests.alert(alert),
            Err(crash) => context.session.notify(Notice::from(crash)),
        }
        None
    }

    /// Returns the game that begins from a pasted position, unless the mode takes that itself.
    pub fn paste(
        &mut self,
        text: String,
        modes: &mut Modes,
        context: &mut Context,
    ) -> Option<IncomingGame> {
        let session = &mut context.session;
        let text = formats::decode(text.into_bytes());
        if text.trim().is_empty() {
            context.requests.alert(Alert::NothingToPaste);
            return None;
        }
        let Some(position) = fen::alone_in(&text) else {
            self.open(OpenText(TextSource::Text(text, None)), &mut context.jobs);
            return None;
        };
        let rules = session.game().rules();
        match fen::parse(rules.set, position, Strictness::OwnNames) {
            Ok(position) if modes.take_position(position, session) => None,
            Ok(position) => {
                let game = Game::from_position(rules, position);
                Some(session.document().next_record(game).into())
            }
            Err(refusal) => under_other_rules(position, refusal, session, &mut context.requests),
        }
    }

    fn listed(
        &mut self,
        reading: Reading,
        game: ListedGame,
        collection: &OpenCollection,
        context: &mut Context,
    ) -> Option<IncomingGame> {
        if let Some((fitting, matters)) = reading.doubt() {
            let answered = collection.answered_rules(&game.listing);
            if let set @ Some(_) = answered.filter(|set| fitting.contains(set)) {
                self.open(ListedGame { set, ..game }, &mut context.jobs);
                return None;
            }
            if matters {
                context
                    .requests
                    .ask(Question::WhichRules(game, fitting.to_vec()));
                return None;
            }
        }
        let ListedGame { listing, index, .. } = &game;
        let is_one_of_many = listing.games.count() > 1 || collection.is_current(listing);
        let error = reading.error.as_ref();
        let read_only =
            is_one_of_many || error.is_some() || !is_saved_as(Format::Pdn, listing.file.as_ref());
        // The moves after a refused one are kept as a comment, so saving the game loses nothing.
        let is_whole = error.is_none_or(|error| matches!(error.fault, Fault::Move { .. }));
        let has_place = is_one_of_many && is_whole && listing.file.is_some();
        let origin = Origin {
            place: has_place.then(|| listing.games.place(*index)),
            ..origin(listing.file.clone(), read_only)
        };
        let listed = is_one_of_many.then_some(game);
        accept(reading, origin, listed, &mut context.requests)
    }
}

/// A game from a pasted position that the present rules refuse, under others that it fits.
fn under_other_rules(
    text: &str,
    refusal: fen::FenError,
    session: &Session,
    requests: &mut Requests,
) -> Option<IncomingGame> {
    let incoming = |set| {
        let position = fen::parse(set, text, Strictness::OwnNames).ok()?;
        let game = Game::from_position(session.options().rules(set), position);
        Some(session.document().next_record(game).into())
    };
    let mut fitting: Vec<_> = RULE_SETS
        .into_iter()
        .filter(|set| set.is_won_as_usual())
        .filter_map(incoming)
        .collect();
    match fitting.len() {
        0 => requests.alert(Alert::PastedPosition(refusal)),
        1 => return fitting.pop(),
        _ => requests.ask(Question::WhichGame(fitting)),
    }
    None
}

fn origin(file: Option<TextFile>, read_only: bool) -> Origin {
    Origin {
        fingerprint: file.as_ref().map(|file| file.fingerprint),
        encoding: file.as_ref().and_then(TextFile::assumed_encoding),
        file: file.map(|file| file.path),
        read_only,
        ..Origin::default()
    }
}

/// Save goes by the name, and must not turn a file into another format.
fn is_saved_as(format: Format, file: Option<&TextFile>) -> bool {
    file.is_some_and(|file| Format::for_saving(&file.path) == format)
}

fn accept(
    reading: Reading,
    mut origin: Origin,
    listed: Option<ListedGame>,
    requests: &mut Requests,
) -> Option<IncomingGame> {
    let Reading {
        record,
        error,
        warnings,
    } = reading;
    let has_moves = record.game.has_begun();
    origin.saved_events = Some(record.game.events());
    let concerns_players = |warning: &Warning| match warning {
        // Words without figures hold no move.
        Warning::Stray { text, .. } => text.contains(|c: char| c.is_ascii_digit() || c == '…'),
        Warning::EmptyBoard => false,
        _ => true,
    };
    let warning = warnings.into_iter().rfind(concerns_players);
    // The list of a collection has named the encoding already.
    let encoding = origin.encoding.filter(|_| listed.is_none());
    let incoming = IncomingGame {
        notice: warning
            .map(Notice::Warning)
            .or(encoding.map(Notice::NotUnicode)),
        listed,
        ..Snapshot {
            record,
            origin,
            set_up: None,
            local: LocalState::default(),
        }
        .into()
    };
    match error {
        Some(error) if has_moves => requests.ask(Question::ShowPart(error, Box::new(incoming))),
        Some(error) => requests.alert(Alert::Game(error)),
        None => return Some(incoming),
    }
    None
}
