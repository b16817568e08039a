//! Which games of a collection are listed, and in what order.

use std::{cmp::Reverse, ops::RangeInclusive, sync::Arc};

use crate::{
    formats::{
        folded,
        pdn::{Hit, Summary},
    },
    game::GameResult,
    rules::Color,
};

/// Each text must have all its words found, whatever their case and accents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// Anywhere in the row.
    pub words: String,
    pub player: String,
    /// The side that this player had.
    pub color: Option<Color>,
    pub event: String,
    /// Such as `1996` or `1990-1996`.
    pub years: String,
    pub result: Option<GameResult>,
    /// The games that reach a position.
    pub position: Option<Arc<[Hit]>>,
    pub order: Order,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    File,
    FirstPlayer,
    SecondPlayer,
    Event,
    Newest,
    Oldest,
    Result,
}

/// A game's summary, and the same folded for comparing.
#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    pub summary: Summary,
    /// The players, the event and the rest, a line for each.
    text: Box<str>,
}

impl Entry {
    pub fn new(summary: Summary) -> Self {
        let Summary {
            players: [first, second],
            event,
            date,
            written_result: result,
            ..
        } = &summary;
        let rest = format!("{date} {} {result}", date.replace('-', "."));
        let lines =
            [first, second, event, &rest].map(|line| folded(line.trim()).replace('\n', " "));
        Self {
            text: lines.join("\n").into(),
            summary,
        }
    }

    fn line(&self, number: usize) -> &str {
        self.text.split('\n').nth(number).unwrap_or_default()
    }

    fn year(&self) -> Option<u32> {
        let mut numbers = self.summary.date.split(|c: char| !c.is_ascii_digit());
        numbers.find(|number| number.len() == 4)?.parse().ok()
    }
}

impl Query {
    /// The part of it that chooses games by their headers, if it has one.
    pub fn filter(&self) -> Option<Self> {
        let texts = [&self.words, &self.player, &self.event, &self.years];
        let has_filter = self.result.is_some() || texts.iter().any(|text| !text.trim().is_empty());
        has_filter.then(|| Self {
            position: None,
            order: Order::File,
            ..self.clone()
        })
    }

    /// `entry` gives each of so many games.
    pub(super) fn apply<'a>(&self, count: usize, entry: impl Fn(usize) -> &'a Entry) -> Vec<usize> {
        let [words, player, event] =
            [&self.words, &self.player, &self.event].map(|text| folded(text));
        let years = self.year_range();
        let has_all =
            |text: &str, words: &str| words.split_whitespace().all(|word| text.contains(word));
        let fits = |entry: &Entry| {
            has_all(&entry.text, &words)
                && (player.is_empty()
                    || Color::BOTH.into_iter().any(|color| {
                        let line = usize::from(color != entry.summary.starter);
                        self.color.is_none_or(|wanted| wanted == color)
                            && has_all(entry.line(line), &player)
                    }))
                && (event.is_empty() || has_all(entry.line(2), &event))
                && years
                    .as_ref()
                    .is_none_or(|years| entry.year().is_some_and(|year| years.contains(&year)))
                && (self.result.is_none() || entry.summary.result == self.result)
        };
        let mut games: Vec<_> = match &self.position {
            Some(hits) => hits.iter().map(|hit| hit.game).collect(),
            None => (0..count).collect(),
        };
        games.retain(|&game| game < count && fits(entry(game)));
        self.sort(&mut games, entry);
        games
    }

    /// A year that is still being typed stands for all that begin so.
    fn year_range(&self) -> Option<RangeInclusive<u32>> {
        let text = Some(self.years.trim()).filter(|text| !text.is_empty())?;
        let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
        let bounds = (
            format!("{:0<4}", first.trim()).parse(),
            format!("{:9<4}", last.trim()).parse(),
        );
        Some(match bounds {
            (Ok(first), Ok(last)) => first..=last,
            _ => u32::MAX..=u32::MAX,
        })
    }

    /// What is unknown comes last, and equals keep the order of the file.
    fn sort<'a>(&self, games: &mut [usize], entry: impl Fn(usize) -> &'a Entry) {
        let by_line = |games: &mut [usize], line| {
            games.sort_by_cached_key(|&game| {
                let text = entry(game).line(line);
                (matches!(text, "" | "?" | "-"), text)
            })
        };
        let date = |game: usize| {
            let Summary { date, time, .. } = &entry(game).summary;
            entry(game).year().map(|year| (year, date, *time))
        };
        match self.order {
            Order::File => {}
            Order::FirstPlayer => by_line(games, 0),
            Order::SecondPlayer => by_line(games, 1),
            Order::Event => by_line(games, 2),
            Order::Newest => games.sort_by_cached_key(|&game| Reverse(date(game))),
            Order::Oldest => games.sort_by_cached_key(|&game| (date(game).is_none(), date(game))),
            Order::Result => games.sort_by_key(|&game| match entry(game).summary.result {
                Some(GameResult::Won(Color::White)) => 0,
                Some(GameResult::Drawn) => 1,
                Some(GameResult::Won(Color::Black)) => 2,
                None => 3,
            }),
        }
    }
}
