//! Save and Save As of one game, and exports. They are written one at a time, in order, and never cancelled.

use std::{collections::VecDeque, path::PathBuf};

use super::{Content, Export, SaveOrder};
use crate::{
    formats::{Expected, Fingerprint, Format, Origin, SaveError},
    game::Record,
    play::{
        jobs::{JobSlot, Jobs},
        protocol::{Alert, Notice, Question, Request, Requests},
        session::{ContentVersion, Document, Session},
    },
};

#[derive(Debug, Default)]
pub struct Saver {
    /// The first is being written.
    orders: VecDeque<SaveOrder>,
    /// The game for which a file is being chosen, in case another takes its place meanwhile.
    choosing_for: Option<(ContentVersion, Record)>,
    writing: JobSlot<Result<Option<Fingerprint>, SaveError>>,
}

impl Saver {
    /// Writes the game's own file, or asks for one.
    pub fn save(&mut self, document: &Document, requests: &mut Requests) {
        let origin = document.origin();
        let order = match (self.pending_save(document), origin.file.clone()) {
            (Some(pending), _) => own_order(pending.path.clone(), pending.expected, document),
            (None, Some(path)) if !origin.read_only => {
                let expected = origin.fingerprint.map(Expected::Exactly);
                own_order(path, expected.unwrap_or(Expected::SameGame), document)
            }
            (None, _) => return self.choose_file(Export::Game, document, requests),
        };
        self.add(order);
    }

    /// A Save As that is still being written has already given the game its file.
    pub fn pending_save(&self, document: &Document) -> Option<&SaveOrder> {
        let version = document.content_version();
        let is_own = |own: ContentVersion| own.is_of_same_game(version);
        self.orders
            .iter()
            .rfind(|order| order.version.is_some_and(is_own))
    }

    pub fn choose_file(&mut self, export: Export, document: &Document, requests: &mut Requests) {
        self.choosing_for = Some((document.content_version(), document.record().clone()));
        requests.push(Request::ChooseFile {
            export,
            own_file: own_file(document),
            beside: document.origin().file.clone(),
        });
    }

    pub fn save_to(&mut self, export: Export, path: PathBuf, document: &Document) {
        let mut order = game_order(export, path, document);
        if let Some((version, meant)) = self.choosing_for.take()
            && !version.is_of_same_game(document.content_version())
            && let Content::Game(_, record) = &mut order.content
        {
            **record = meant;
            order.version = None;
        }
        self.orders.push_back(order);
    }

    pub fn export(&mut self, content: Content, path: PathBuf) {
        let order = SaveOrder {
            path,
            content,
            expected: Expected::Anything,
            version: None,
        };
        self.orders.push_back(order);
    }

    pub fn add(&mut self, order: SaveOrder) {
        self.orders.push_back(order);
    }

    pub fn advance(&mut self, jobs: &mut Jobs) {
        if let Some(order) = self.orders.front().filter(|_| !self.writing.is_running()) {
            self.writing.start(order.clone(), jobs);
        }
    }

    pub fn receive(&mut self, session: &mut Session, requests: &mut Requests) {
        let Some((result, mut order)) = (self.writing.take_written())
            .and_then(|result| Some((result, self.orders.pop_front()?)))
        else {
            return;
        };
        let cause = match result {
            Ok(fingerprint) => return self.written(order, fingerprint, session),
            Err(cause) => cause,
        };
        // One answer will do for Save pressed twice.
        self.orders
            .retain(|later| later.path != order.path || later.version != order.version);
        match (cause, order.content) {
            (SaveError::Changed, content) => {
                (order.content, order.expected) = (content, Expected::Anything);
                requests.ask(Question::Overwrite(order));
            }
            (cause, Content::Game(_, record))
                if cause.is_file_gone() && order.expected != Expected::Anything =>
            {
                self.choosing_for = order.version.map(|version| (version, *record));
                session.notify(Notice::FileGone(order.path.clone()));
                requests.push(Request::ChooseFile {
                    export: Export::Game,
                    own_file: Some(order.path),
                    beside: None,
                });
            }
            (cause, _) => requests.alert(Alert::Save {
                file: order.path,
                cause,
            }),
        }
    }

    fn written(
        &mut self,
        order: SaveOrder,
        fingerprint: Option<Fingerprint>,
        session: &mut Session,
    ) {
        let path = order.path;
        // Our own writing is no change by another program.
        for later in &mut self.orders {
            if later.path == path && later.expected != Expected::Anything {
                later.expected = fingerprint.map_or(Expected::Anything, Expected::Exactly);
            }
        }
        let notice = if order.version.is_some() {
            Notice::Saved
        } else {
            Notice::Exported
        };
        if let (Some(version), Content::Game(_, record)) = (order.version, order.content) {
            let origin = Origin {
                file: Some(path.clone()),
                fingerprint,
                saved_events: Some(record.game.events()),
                ..Origin::default()
            };
            session.document_mut().saved(version, origin);
        } else if session.document().origin().file.as_ref() == Some(&path) {
            session.document_mut().lost_its_file();
        }
        session.notify(notice(path));
    }
}

fn own_file(document: &Document) -> Option<PathBuf> {
    let origin = document.origin();
    origin.file.clone().filter(|_| !origin.read_only)
}

fn own_order(path: PathBuf, expected: Expected, document: &Document) -> SaveOrder {
    SaveOrder {
        expected,
        ..game_order(Export::Game, path, document)
    }
}

fn game_order(export: Export, path: PathBuf, document: &Document) -> SaveOrder {
    let by_name = Format::for_saving(&path);
    let format = if export == Export::Game {
        by_name
    } else {
        Format::Pdn
    };
    // Exporting PDN onto the game's own PDN file is saving it.
    let is_own =
        export == Export::Game || format == by_name && own_file(document).as_ref() == Some(&path);
    SaveOrder {
        path,
        content: Content::Game(format, Box::new(document.record().clone())),
        expected: Expected::Anything,
        version: is_own.then(|| document.content_version()),
    }
}
