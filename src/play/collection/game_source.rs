//! Games that are to be exported or added to a collection. A job turns them into PDN.

use std::{path::PathBuf, sync::Arc};

use rayon::prelude::*;

use super::Listing;
use crate::{
    formats::{
        self, EntryName, SaveError,
        pdn::{self, Reading},
        store::Store,
    },
    game::Record,
    progress::Progress,
    rules::RuleSet,
};

#[derive(Clone, Debug)]
pub enum GameSource {
    Game(Box<Record>),
    Listed(ListedGames),
    MyGames(Arc<Store>, Vec<EntryName>),
    /// All the games in these files.
    Files(Vec<PathBuf>),
}

#[derive(Clone, Debug)]
pub struct ListedGames {
    pub listing: Arc<Listing>,
    /// By their indices, each with its unsaved version if it has one.
    pub chosen: Vec<(usize, Option<Record>)>,
    /// What the user has answered where several rule sets fit.
    pub set: Option<&'static RuleSet>,
}

impl ListedGames {
    pub fn readings(self) -> Vec<Reading> {
        let reading = |(index, edited)| match edited {
            Some(record) => Reading {
                record,
                error: None,
                warnings: Vec::new(),
            },
            None => self.listing.games.read_as(index, self.set),
        };
        self.chosen.into_par_iter().map(reading).collect()
    }
}

impl GameSource {
    pub fn texts(&self) -> Result<Vec<String>, SaveError> {
        match self {
            Self::Game(record) => Ok(vec![written(record)?]),
            Self::Listed(ListedGames {
                listing,
                chosen,
                set,
            }) => {
                let text = |(index, edited): &(usize, Option<Record>)| match edited {
                    Some(record) => written(record),
                    None => {
                        let rules = listing.games.rules_if_in_doubt(*index, *set);
                        Ok(listing.games.portable(*index, rules))
                    }
                };
                chosen.par_iter().map(text).collect()
            }
            Self::MyGames(store, names) => {
                let text = |name| match store.my_games().read(name) {
                    Ok(snapshot) => written(&snapshot.record),
                    Err(cause) => Err(SaveError::Source(store.my_games().path(name), cause)),
                };
                names.par_iter().map(text).collect()
            }
            Self::Files(paths) => {
                let mut texts = Vec::new();
                for path in paths {
                    let games = formats::open(path, &Progress::default())
                        .map_err(|cause| SaveError::Source(path.clone(), cause))?;
                    let indices = (0..games.count()).into_par_iter();
                    texts.par_extend(indices.map(|index| games.portable(index, None)));
                }
                Ok(texts)
            }
        }
    }
}

fn written(record: &Record) -> Result<String, SaveError> {
    let text = pdn::write(record);
    pdn::check_limits(&text).map_err(SaveError::OverLimit)?;
    Ok(text)
}
