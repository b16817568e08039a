//! Which games of a collection reach a position, and what was played there.

use std::{
    cmp::Reverse,
    collections::HashMap,
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use rayon::prelude::*;

use super::{Collection, result::result_of};
use crate::{
    game::{Event, GameResult, Standing},
    progress::Progress,
    rules::{ByColor, Position, RuleSet},
};

/// Eight bytes for each position of each main line. Reading them all takes a few milliseconds, so
/// they need no order.
#[derive(Debug)]
pub struct PositionIndex {
    games: Vec<Indexed>,
}

#[derive(Debug)]
struct Indexed {
    keys: Box<[u64]>,
    result: Option<GameResult>,
}

/// A game that reaches the position, first after so many events.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub game: usize,
    pub events: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Those with no result too.
    pub games: usize,
    pub wins: ByColor<usize>,
    pub draws: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Occurrences {
    /// In the order of the file.
    pub hits: Arc<[Hit]>,
    /// The commonest first.
    pub played: Vec<(Event, Tally)>,
}

fn key(set: &RuleSet, position: &Position) -> u64 {
    let mut hasher = DefaultHasher::new();
    (set.board.size, set.mirrored, position).hash(&mut hasher);
    hasher.finish()
}

impl PositionIndex {
    /// `None` if it is cancelled.
    pub fn of(games: &Collection, progress: &Progress) -> Option<Self> {
        progress.begin(games.count());
        let index = |index| {
            let game = (!progress.is_cancelled()).then(|| games.skim(index, None).game)?;
            let keys = game.positions().map(|at| key(game.rules().set, at));
            progress.advance(1);
            Some(Indexed {
                keys: keys.collect(),
                result: result_of(&game),
            })
        };
        let indices = (0..games.count()).into_par_iter();
        let games = indices.map(index).collect::<Option<_>>()?;
        Some(Self { games })
    }

    /// With `among`, only the games for which that holds are counted.
    pub fn look_up(&self, standing: &Standing, among: Option<&[bool]>) -> Occurrences {
        let set = standing.rules.set;
        let wanted = key(set, standing.position());
        let mut hits = Vec::new();
        let mut tallies = HashMap::<u64, Tally>::new();
        for (game, Indexed { keys, result }) in self.games.iter().enumerate() {
            if among.is_some_and(|among| among.get(game) != Some(&true)) {
                continue;
            }
            let Some(events) = keys.iter().position(|&key| key == wanted) else {
                continue;
            };
            hits.push(Hit { game, events });
            if let Some(&next) = keys[events..].iter().find(|&&key| key != wanted) {
                tallies.entry(next).or_default().count(*result);
            }
        }
        // The position that follows tells what was played.
        let huffs = standing.huffable().into_iter().map(Event::Huff);
        let events = huffs.chain(standing.moves().into_iter().map(Event::Move));
        let tallied = |event| {
            let next = key(set, standing.after(&event).ok()?.position());
            Some((event, tallies.remove(&next)?))
        };
        let mut played: Vec<_> = events.filter_map(tallied).collect();
        played.sort_by_key(|(_, tally)| Reverse(tally.games));
        Occurrences {
            hits: hits.into(),
            played,
        }
    }
}

impl Tally {
    fn count(&mut self, result: Option<GameResult>) {
        self.games += 1;
        match result {
            Some(GameResult::Won(side)) => self.wins[side] += 1,
            Some(GameResult::Drawn) => self.draws += 1,
            None => {}
        }
    }
}
