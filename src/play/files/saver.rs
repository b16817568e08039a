//! Save, Save As and exports. They are written one at a time, in order, and never cancelled.

use std::{collections::VecDeque, path::PathBuf};

use super::{Content, Export, SaveOrder};
use crate::{
    formats::{Expected, Fingerprint, Format, Origin, SaveError},
    game::Record,
    play::{
        Notice, Question, Request, Task, Trouble, Work,
        desk::Desk,
        document::{Document, Edition},
        outbox::Outbox,
    },
};

#[derive(Debug, Default)]
pub struct Saver {
    /// The first is being written.
    orders: VecDeque<SaveOrder>,
    /// The game for which a file is being chosen, in case another takes its place meanwhile.
    choosing_for: Option<(Edition, Record)>,
}

impl Saver {
    /// Writes the game's own file, or asks for one.
    pub fn save(&mut self, document: &Document, outbox: &mut Outbox) {
        // A Save As that is still being written has already given the game its file.
        let is_own = |order: &&SaveOrder| {
            order
                .edition
                .is_some_and(|edition| edition.is_of_same_game(document.edition()))
        };
        let (path, expected) = match (self.orders.iter().rfind(is_own), own_file(document)) {
            (Some(pending), _) => (pending.path.clone(), pending.expected),
            (None, Some(path)) => {
                let known = document.origin().fingerprint;
                (path, known.map_or(Expected::SameGame, Expected::Exactly))
            }
            (None, None) => return self.choose_file(Export::Game, document, outbox),
        };
        let order = game_order(Export::Game, path, document);
        self.add(SaveOrder { expected, ..order }, outbox);
    }

    pub fn choose_file(&mut self, export: Export, document: &Document, outbox: &mut Outbox) {
        self.choosing_for = Some((document.edition(), document.record().clone()));
        outbox.request(Request::ChooseFile {
            export,
            own_file: own_file(document),
        });
    }

    pub fn save_to(
        &mut self,
        export: Export,
        path: PathBuf,
        document: &Document,
        outbox: &mut Outbox,
    ) {
        let mut order = game_order(export, path, document);
        if let Some((edition, meant)) = self.choosing_for.take()
            && !edition.is_of_same_game(document.edition())
            && let Content::Game(_, record) = &mut order.content
        {
            **record = meant;
            order.edition = None;
        }
        self.add(order, outbox);
    }

    pub fn save_picture(&mut self, bytes: Vec<u8>, path: PathBuf, outbox: &mut Outbox) {
        let order = SaveOrder {
            path,
            content: Content::Picture(bytes),
            expected: Expected::Anything,
            edition: None,
        };
        self.add(order, outbox);
    }

    pub fn save_anyway(&mut self, order: SaveOrder, outbox: &mut Outbox) {
        self.add(
            SaveOrder {
                expected: Expected::Anything,
                ..order
            },
            outbox,
        );
    }

    fn add(&mut self, order: SaveOrder, outbox: &mut Outbox) {
        self.orders.push_back(order);
        self.start_next(outbox);
    }

    fn start_next(&self, outbox: &mut Outbox) {
        if let Some(order) = self
            .orders
            .front()
            .filter(|_| !outbox.is_running(Task::Saving))
        {
            outbox.start(Task::Saving, Work::Save(order.clone()));
        }
    }

    pub fn receive(
        &mut self,
        result: Result<Option<Fingerprint>, SaveError>,
        desk: &mut Desk,
        outbox: &mut Outbox,
    ) {
        let Some(order) = self.orders.pop_front() else {
            return;
        };
        match result {
            Ok(fingerprint) => self.written(order, fingerprint, desk),
            Err(SaveError::Changed) => {
                // One answer will do for Save pressed twice.
                self.orders
                    .retain(|later| later.path != order.path || later.edition != order.edition);
                outbox.ask(Question::Overwrite(order));
            }
            Err(cause) => outbox.alert(Trouble::Save {
                file: order.path,
                cause,
            }),
        }
        self.start_next(outbox);
    }

    fn written(&mut self, order: SaveOrder, fingerprint: Option<Fingerprint>, desk: &mut Desk) {
        let SaveOrder {
            path,
            content,
            edition,
            ..
        } = order;
        // Our own writing is no change by another program.
        for later in &mut self.orders {
            if later.path == path && later.expected != Expected::Anything {
                later.expected = fingerprint.map_or(Expected::Anything, Expected::Exactly);
            }
        }
        if let (Some(edition), Content::Game(_, record)) = (edition, content) {
            let origin = Origin {
                file: Some(path.clone()),
                read_only: false,
                fingerprint,
                saved_events: Some(record.game.events()),
            };
            desk.document.saved(edition, origin);
        } else if desk.document.origin().file.as_ref() == Some(&path) {
            desk.document.lost_its_file();
        }
        desk.notice = Some(Notice::Saved(path));
    }
}

fn own_file(document: &Document) -> Option<PathBuf> {
    let origin = document.origin();
    origin.file.clone().filter(|_| !origin.read_only)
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
        edition: is_own.then(|| document.edition()),
    }
}
