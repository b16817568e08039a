//! Save, Save As and exports. They are written one at a time, in order, and never cancelled.

use std::{collections::VecDeque, path::PathBuf};

use encoding_rs::Encoding;

use super::{Content, Export, SaveOrder, Written};
use crate::{
    formats::{Expected, Filing, Fingerprint, Format, Origin, SaveError},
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
    writing: JobSlot<Result<Written, SaveError>>,
}

impl Saver {
    /// Writes the game's own file, or asks for one.
    pub fn save(&mut self, document: &Document, requests: &mut Requests) {
        let (origin, version) = (document.origin(), document.content_version());
        let is_own = |order: &&SaveOrder| {
            order
                .version
                .is_some_and(|own| own.is_of_same_game(version))
        };
        // A Save As that is still being written has already given the game its file.
        let order = match (self.orders.iter().rfind(is_own), origin.file.clone()) {
            (Some(pending), _) => match pending.content {
                // A game that is still being added has no place yet, and must not be added twice.
                Content::Filed(_, filing) if filing.place.is_none() => return,
                Content::Filed(_, filing) => filing_order(pending.path.clone(), filing, document),
                _ => own_order(pending.path.clone(), pending.expected, document),
            },
            (None, Some(path)) if origin.place.is_some() => {
                filing_order(path, Filing::new(origin.place, origin.encoding), document)
            }
            (None, Some(path)) if !origin.read_only => {
                let expected = origin.fingerprint.map(Expected::Exactly);
                own_order(path, expected.unwrap_or(Expected::SameGame), document)
            }
            (None, _) => return self.choose_file(Export::Game, document, requests),
        };
        self.add(order);
    }

    pub fn is_filing(&self) -> bool {
        self.orders
            .iter()
            .any(|order| matches!(order.content, Content::Filed(..)))
    }

    pub fn choose_file(&mut self, export: Export, document: &Document, requests: &mut Requests) {
        self.choosing_for = Some((document.content_version(), document.record().clone()));
        requests.push(Request::ChooseFile {
            export,
            own_file: own_file(document),
        });
    }

    /// `encoding` is that in which the file was last read, if it is known and is not Unicode.
    pub fn save_to(
        &mut self,
        export: Export,
        path: PathBuf,
        encoding: Option<&'static Encoding>,
        document: &Document,
    ) {
        let mut order = match export {
            Export::Collection => filing_order(path, Filing::new(None, encoding), document),
            _ => game_order(export, path, document),
        };
        if let Some((version, meant)) = self.choosing_for.take()
            && !version.is_of_same_game(document.content_version())
            && let Content::Game(_, record) | Content::Filed(record, _) = &mut order.content
        {
            **record = meant;
            order.version = None;
        }
        self.orders.push_back(order);
    }

    pub fn save_picture(&mut self, bytes: Vec<u8>, path: PathBuf) {
        let order = SaveOrder {
            path,
            content: Content::Picture(bytes),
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

    /// Returns the collection that has been written, if it was one.
    pub fn receive(&mut self, session: &mut Session, requests: &mut Requests) -> Option<PathBuf> {
        let result = self.writing.take_written()?;
        let mut order = self.orders.pop_front()?;
        match result {
            Ok(Written::InCollection(filing)) => {
                self.filed(&order, filing, session);
                return Some(order.path);
            }
            Ok(Written::Game(fingerprint)) => self.written(order, Some(fingerprint), session),
            Ok(Written::Picture) => self.written(order, None, session),
            Err(cause @ (SaveError::Changed | SaveError::NeedsUtf8(_))) => {
                // One answer will do for Save pressed twice.
                self.orders
                    .retain(|later| later.path != order.path || later.version != order.version);
                order.insist();
                requests.ask(match cause {
                    SaveError::NeedsUtf8(encoding) => Question::ConvertToUtf8(order, encoding),
                    _ => Question::Overwrite(order),
                });
            }
            Err(cause) => requests.alert(Alert::Save {
                file: order.path,
                cause,
            }),
        }

        None
    }

    fn filed(&mut self, order: &SaveOrder, filing: Filing, session: &mut Session) {
        let (Content::Filed(record, former), Some(place)) = (&order.content, filing.place) else {
            return;
        };
        for later in &mut self.orders {
            if let Content::Filed(_, own) = &mut later.content
                && later.path == order.path
                && own.place.is_some()
                && own.place == former.place
            {
                *own = filing;
            }
        }
        if let Some(version) = order.version {
            let origin = Origin {
                file: Some(order.path.clone()),
                read_only: true,
                place: Some(place),
                fingerprint: None,
                encoding: filing.encoding,
                saved_events: Some(record.game.events()),
            };
            session.document_mut().saved(version, origin);
        }
        session.notify(Notice::Filed(order.path.clone(), place.index + 1));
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
        session.notify(Notice::Saved(path));
    }
}

fn own_file(document: &Document) -> Option<PathBuf> {
    let origin = document.origin();
    origin.file.clone().filter(|_| !origin.read_only)
}

/// A game that is added makes the collection its own only if it has no other file.
fn filing_order(path: PathBuf, filing: Filing, document: &Document) -> SaveOrder {
    let own_file = document.origin().file.as_ref();
    let is_own = filing.place.is_some() || own_file.is_none_or(|own| *own == path);
    SaveOrder {
        path,
        content: Content::Filed(Box::new(document.record().clone()), filing),
        expected: Expected::Anything,
        version: is_own.then(|| document.content_version()),
    }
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
