//! From a file or pasted text to a game for the board. Whatever goes wrong on the way, the game on
//! the board stays as it is.

use std::{path::PathBuf, sync::Arc};

use super::Incoming;
use crate::{
    formats::{
        Fingerprint, Format, Origin, Sitting,
        pdn::{Reading, Warning},
    },
    game::Game,
    notation::{Strictness, fen},
    play::{
        Answer, Bookmark, Listing, Question, Request, Task, Trouble, Work, desk::Desk,
        outbox::Outbox,
    },
    rules::{RULE_SETS, RuleSet},
};

#[derive(Debug, Default)]
pub struct Opener {
    /// The last file of several games.
    listing: Option<Arc<Listing>>,
    bookmark: Bookmark,
    /// The user's answer to which rules that file has.
    rules: Option<&'static RuleSet>,
}

impl Opener {
    pub fn has_listing(&self) -> bool {
        self.listing.is_some()
    }

    pub fn show_listing(&self, outbox: &mut Outbox) {
        if let Some(listing) = &self.listing {
            outbox.request(Request::ShowGames(listing.clone(), self.bookmark.clone()));
        }
    }

    fn is_current(&self, listing: &Arc<Listing>) -> bool {
        self.listing
            .as_ref()
            .is_some_and(|current| Arc::ptr_eq(current, listing))
    }

    pub fn leave_listing(
        &mut self,
        listing: Arc<Listing>,
        bookmark: Bookmark,
        is_chosen: bool,
        outbox: &mut Outbox,
    ) {
        let chosen = bookmark.game.filter(|_| is_chosen);
        if self.is_current(&listing) {
            self.bookmark = bookmark;
        }
        if let Some(index) = chosen {
            self.open_listed(listing, index, None, outbox);
        }
    }

    pub fn open_listed(
        &mut self,
        listing: Arc<Listing>,
        index: usize,
        set: Option<&'static RuleSet>,
        outbox: &mut Outbox,
    ) {
        if self.is_current(&listing) {
            self.rules = set.or(self.rules);
        }
        outbox.start(
            Task::Loading,
            Work::ReadListed {
                listing,
                index,
                set,
            },
        );
    }

    /// Returns the game, unless there is something to ask or to tell first.
    pub fn receive(&mut self, answer: Answer, outbox: &mut Outbox) -> Option<Incoming> {
        match answer {
            Answer::Game { reading, file } => {
                let read_only = !is_saved_as(Format::Kpr, file.as_ref());
                return accept(*reading, file, read_only, outbox);
            }
            Answer::Listed {
                reading,
                listing,
                index,
            } => {
                let answered = self.rules.filter(|_| self.is_current(&listing));
                return listed(*reading, listing, index, answered, outbox);
            }
            Answer::Recent(sitting, path) => {
                return Some(Incoming {
                    backup: Some(path),
                    ..(*sitting).into()
                });
            }
            Answer::Listing(listing) => {
                *self = Self {
                    listing: Some(listing),
                    ..Self::default()
                };
                self.show_listing(outbox);
            }
            Answer::RecentGames(games) => outbox.request(Request::ShowRecent(games)),
            Answer::Unreadable { file, cause } => outbox.alert(Trouble::Open { file, cause }),
            _ => {}
        }
        None
    }

    /// A game from a pasted position that the present rules refuse, under others that it fits.
    pub fn under_other_rules(
        text: &str,
        refusal: fen::FenError,
        desk: &Desk,
        outbox: &mut Outbox,
    ) -> Option<Incoming> {
        let incoming = |set| {
            let position = fen::parse(set, text, Strictness::OwnNames).ok()?;
            let game = Game::from_position(desk.options.rules(set), position);
            Some(desk.document.record().with_same_players(game).into())
        };
        let mut fitting: Vec<_> = RULE_SETS.into_iter().filter_map(incoming).collect();
        match fitting.len() {
            0 => outbox.alert(Trouble::PastedPosition(refusal)),
            1 => return fitting.pop(),
            _ => outbox.ask(Question::WhichGame(fitting)),
        }
        None
    }
}

fn listed(
    reading: Reading,
    listing: Arc<Listing>,
    index: usize,
    answered: Option<&'static RuleSet>,
    outbox: &mut Outbox,
) -> Option<Incoming> {
    for warning in &reading.warnings {
        let Warning::SeveralRules { fitting, matters } = warning else {
            continue;
        };
        if let Some(set) = answered.filter(|set| fitting.contains(set)) {
            outbox.start(
                Task::Loading,
                Work::ReadListed {
                    listing,
                    index,
                    set: Some(set),
                },
            );
            return None;
        }
        if *matters {
            outbox.ask(Question::WhichRules {
                fitting: fitting.clone(),
                listing,
                index,
            });
            return None;
        }
    }
    let read_only = listing.games.count() > 1
        || reading.error.is_some()
        || !is_saved_as(Format::Pdn, listing.file.as_ref());
    accept(reading, listing.file.clone(), read_only, outbox)
}

/// Save goes by the name, and must not turn a file into another format.
fn is_saved_as(format: Format, file: Option<&(PathBuf, Fingerprint)>) -> bool {
    file.is_some_and(|(path, _)| Format::for_saving(path) == format)
}

fn accept(
    reading: Reading,
    file: Option<(PathBuf, Fingerprint)>,
    read_only: bool,
    outbox: &mut Outbox,
) -> Option<Incoming> {
    let Reading {
        record,
        error,
        warnings,
    } = reading;
    let (file, fingerprint) = file.unzip();
    let has_moves = record.game.has_begun();
    let origin = Origin {
        file,
        read_only,
        fingerprint,
        saved_events: Some(record.game.events()),
    };
    let concerns_players = |warning: &Warning| match warning {
        // Words without figures hold no move.
        Warning::Stray { text, .. } => text.contains(|c: char| c.is_ascii_digit() || c == '…'),
        Warning::EmptyBoard => false,
        _ => true,
    };
    let incoming = Incoming {
        warning: warnings.into_iter().rfind(concerns_players),
        ..Sitting {
            record,
            origin,
            set_up: None,
        }
        .into()
    };
    match error {
        Some(error) if has_moves => outbox.ask(Question::ShowPart(error, Box::new(incoming))),
        Some(error) => outbox.alert(Trouble::Game(error)),
        None => return Some(incoming),
    }
    None
}
