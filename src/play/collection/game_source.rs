//! Games that are to be exported or added to a collection. A job turns them into PDN.

use std::{path::PathBuf, sync::Arc};

use rayon::prelude::*;

use super::Listing;
use crate::{
    formats::{self, EntryName, SaveError, pdn, store::Store},
    game::Record,
    progress::Progress,
};

#[derive(Clone, Debug)]
pub enum GameSource {
    Game(Box<Record>),
    /// By their indices, each with its unsaved version if it has one.
    Listed(Arc<Listing>, Vec<(usize, Option<Record>)>),
    MyGames(Arc<Store>, Vec<EntryName>),
    /// All the games in these files.
    Files(Vec<PathBuf>),
}

impl GameSource {
    /// A game with an error has all that could be read of it.
    pub fn records(&self) -> Result<Vec<Record>, SaveError> {
        if let Self::Game(record) = self {
            return Ok(vec![(**record).clone()]);
        }
        let games = formats::parse(self.texts()?.join("\n"), &Progress::default());
        let games = games.map_err(SaveError::Unreadable)?;
        let indices = (0..games.count()).into_par_iter();
        Ok(indices
            .map(|index| games.read(index, None).record)
            .collect())
    }

    pub fn texts(&self) -> Result<Vec<String>, SaveError> {
        match self {
            Self::Game(record) => Ok(vec![written(record)?]),
            Self::Listed(listing, games) => {
                let text = |(index, edited): &(usize, Option<Record>)| match edited {
                    Some(record) => written(record),
                    None => Ok(listing.games.portable(*index, None)),
                };
                games.par_iter().map(text).collect()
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
