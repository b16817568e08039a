//! A PDN file, split into games that are read on demand.

use std::{collections::HashSet, ops::Range};

use chrono::NaiveTime;
use itertools::Itertools;

use super::{
    GameError, Reading,
    infer::Inference,
    result,
    split::{Games, split},
    tags, write,
};
use crate::{
    formats::{
        FileError, Place,
        limits::{LARGEST_FILE, MIB},
    },
    game::{GameResult, Record},
    notation::Chart,
    progress::Progress,
    rules::{ByColor, Color, RuleSet, Rules},
};

/// Some old programs pad the end of a file with these.
const PADDING: [char; 2] = ['\0', '\x1a'];

pub struct Collection {
    games: Games,
    inference: Inference,
}

/// What a list of games shows of each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// The one who starts comes first, as in the result.
    pub players: [String; 2],
    pub starter: Color,
    pub event: String,
    pub date: String,
    /// It orders the games of one day.
    pub time: Option<NaiveTime>,
    pub written_result: String,
    pub result: Option<GameResult>,
}

impl Summary {
    pub fn of(record: &Record) -> Self {
        let (game, set) = (&record.game, record.game.rules().set);
        let result = result::result_of(game);
        let on_board = result.map(|result| result::standard(set, result));
        Self {
            event: record.event().unwrap_or_default().into(),
            date: record.date.clone(),
            time: record.tag("UTCTime").and_then(|time| time.parse().ok()),
            ..Self::new(set, &record.names, game.stated_result().or(on_board))
        }
    }

    fn new(set: &RuleSet, names: &ByColor<String>, stated: Option<&str>) -> Self {
        let stated = stated.unwrap_or_default();
        let result = result::parse(set, stated);
        Self {
            players: [set.first, set.first.other()].map(|color| names[color].clone()),
            starter: set.first,
            event: String::new(),
            date: String::new(),
            time: None,
            written_result: match result {
                // As the board and the PDN writer have it.
                Some(result) if result::is_plain(stated) => result::standard(set, result).into(),
                _ => stated.into(),
            },
            result,
        }
    }
}

impl Collection {
    /// `text` has `\n` line ends, as from [`crate::formats::decode`].
    pub fn parse(text: String, progress: &Progress) -> Result<Self, FileError> {
        if text.len() > LARGEST_FILE {
            return Err(FileError::TooLarge {
                limit_mib: LARGEST_FILE / MIB,
            });
        }
        if text.trim_end_matches(is_blank).contains('\0') {
            return Err(FileError::Foreign);
        }
        let games = split(text, progress)?;
        if games.count() == 0 {
            return Err(FileError::Foreign);
        }
        Ok(Self {
            games,
            inference: Inference::default(),
        })
    }

    /// At least one.
    pub fn count(&self) -> usize {
        self.games.count()
    }

    /// The game's text, as the file has it.
    pub fn source(&self, index: usize) -> &str {
        self.games.source(index)
    }

    pub fn text(&self) -> &str {
        self.games.text()
    }

    /// Where the game lies in the text, without the blanks around it.
    pub(in crate::formats) fn span(&self, index: usize) -> Range<usize> {
        let source = self.source(index);
        let start = self.games.range(index).end - source.trim_start().len();
        start..start + source.trim_start().trim_end_matches(is_blank).len()
    }

    /// Where the text ends before any padding, and whether a line ends there.
    pub(in crate::formats) fn end(&self) -> (usize, bool) {
        let words = self.text().trim_end_matches(is_blank).len();
        let end = self.text()[words..]
            .find(PADDING)
            .map_or(self.text().len(), |blanks| words + blanks);
        (end, self.text()[..end].ends_with('\n'))
    }

    pub fn place(&self, index: usize) -> Place {
        Place::of(index, &self.text()[self.span(index)])
    }

    /// Where these games are now: another program may have added or removed others. No game is
    /// given twice, and of twins the nearest is taken.
    pub fn locate(&self, places: &[Place]) -> Vec<Option<usize>> {
        let mut taken = HashSet::new();
        let mut unmoved = |place: &Place| {
            let is_there = place.index < self.count() && self.place(place.index) == *place;
            (is_there && taken.insert(place.index)).then_some(place.index)
        };
        let mut found: Vec<_> = places.iter().map(&mut unmoved).collect();
        let mut moved: Vec<_> = places.iter().zip(&mut found).collect();
        moved.retain(|(_, found)| found.is_none());
        if !moved.is_empty() {
            let lengths: HashSet<_> = moved.iter().map(|(place, _)| place.text.length()).collect();
            let mut candidates = (0..self.count())
                .filter(|index| {
                    !taken.contains(index) && lengths.contains(&self.span(*index).len())
                })
                .into_group_map_by(|&index| self.place(index).text);
            for (place, found) in moved {
                *found = candidates.get_mut(&place.text).and_then(|twins| {
                    let nearest = twins
                        .iter()
                        .position_min_by_key(|twin| twin.abs_diff(place.index));
                    Some(twins.remove(nearest?))
                });
            }
        }
        found
    }

    /// For the beginning of a file, whose last game may be cut short. Several must be left.
    pub(in crate::formats) fn without_last(mut self) -> Option<Self> {
        self.games.drop_last();
        (self.count() > 1).then_some(self)
    }

    /// Only the main line, the header and the result, which is quicker than [`Self::read`].
    pub fn skim(&self, index: usize, rules: Option<Rules>) -> Record {
        let game = self.games.parsed(index);
        let (replayed, _) = self.inference.replay(&self.games, &game, rules);
        replayed.into_bare_record(&game)
    }

    pub fn summary(&self, index: usize) -> Summary {
        let game = self.games.parsed(index);
        let (set, names) = match self.inference.agreed(&self.games, &game) {
            Some(set) => (set, tags::names(&game, set, Chart::OWN)),
            None => {
                let (replayed, _) = self.inference.replay(&self.games, &game, None);
                (replayed.end().standing().rules.set, replayed.names(&game))
            }
        };
        Summary {
            event: game.tag(&["Event", "Dati"]).unwrap_or_default().into(),
            date: game.date(),
            time: game.tag(&["UTCTime"]).and_then(|time| time.parse().ok()),
            ..Summary::new(set, &names, game.stated_result())
        }
    }

    /// The game as text that means the same in any other file. That is its own text, if need be
    /// under a GameType, because here the other games may have told its rules.
    pub fn portable(&self, index: usize, rules: Option<Rules>) -> String {
        let source = format!("{}\n", &self.text()[self.span(index)]);
        let reading = self.read(index, rules);
        if reading
            .error
            .as_ref()
            .is_some_and(GameError::is_before_moves)
        {
            return source;
        }
        let stated = tags::stated_rules(&self.games.parsed(index));
        let game_type = reading.record.game.rules().set.game_type;
        let text = match stated {
            Ok(Some(_)) => source,
            _ => format!("[GameType \"{game_type}\"]\n{source}"),
        };
        // Two of it show that it also ends where it should.
        let is_same = Self::parse([&*text; 2].join("\n"), &Progress::default())
            .is_ok_and(|twins| twins.count() == 2 && twins.read(0, None).record == reading.record);
        if is_same {
            text
        } else {
            write(&reading.record)
        }
    }

    /// The rule set that a person has chosen, if it is one of several that fit this game.
    pub fn rules_if_in_doubt(
        &self,
        index: usize,
        chosen: Option<&'static RuleSet>,
    ) -> Option<Rules> {
        let fits = |set: &&'static RuleSet| {
            (self.read(index, None).doubt()).is_some_and(|(fitting, _)| fitting.contains(set))
        };
        chosen.filter(fits).map(Rules::new)
    }

    /// Reads it under [`Self::rules_if_in_doubt`].
    pub fn read_as(&self, index: usize, chosen: Option<&'static RuleSet>) -> Reading {
        self.read(index, self.rules_if_in_doubt(index, chosen))
    }

    /// Replays the game at `index`, under `rules` if given and otherwise under those it fits.
    pub fn read(&self, index: usize, rules: Option<Rules>) -> Reading {
        let game = self.games.parsed(index);
        let (replayed, warning) = self.inference.replay(&self.games, &game, rules);
        replayed.into_reading(&game, index + 1, warning)
    }
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || PADDING.contains(&c)
}
