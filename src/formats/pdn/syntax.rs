//! The tags and the move text of one game, not yet tied to any rule set.

use std::{borrow::Cow, iter::successors, ops::Range};

use super::{
    date,
    lexer::{Lexer, Style},
    result,
    scanner::{Token, WrittenMove},
};
use crate::{
    formats::limits::{DEEPEST, LARGEST_GAME, Limit, MOST_PARTS},
    notation::{SquareName, fen},
};

/// Of a game that is too large, this much is read to find its players.
const HEAD: usize = 4096;

pub enum Part<'a> {
    Move(WrittenMove),
    Comment(&'a str),
    Mark(&'a str),
    SetUp(&'a str),
    /// Its own items follow it, up to the item `end`.
    Variation {
        end: usize,
    },
    /// A result in a variation, or one that looked like a move.
    Result,
    Stray,
    /// A comment that seems to hold moves of the game.
    Doubtful(&'a str),
    Unclosed,
}

pub struct Item<'a> {
    pub part: Part<'a>,
    pub range: Range<usize>,
}

pub struct Tag<'a> {
    pub name: &'a str,
    pub value: Cow<'a, str>,
    pub offset: usize,
}

/// How a game lies in its file.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    pub lines_before: usize,
    pub follows_a_game: bool,
    pub has_too_many_parts: bool,
    /// Prose above the game, which is not read for moves.
    pub heading: Range<usize>,
    /// Where such prose begins below it.
    pub trailer: Option<usize>,
}

pub struct Parsed<'a> {
    pub text: &'a str,
    lines_before: usize,
    pub style: Style,
    pub tags: Vec<Tag<'a>>,
    /// In the order of the text, with those of the variations among them.
    pub items: Vec<Item<'a>>,
    terminator: Option<&'a str>,
    /// The number that stands before the first move.
    first_number: Option<u32>,
    /// Moves with no tags and no numbers, after another game: perhaps only stray text.
    pub is_fragment: bool,
    /// The game is over this limit, and has no items.
    pub limit: Option<Limit>,
}

/// Files write `?`, `-` or `????.??.??` where they know nothing.
pub fn is_known(value: &str) -> bool {
    !value.trim_matches(['?', '-', '.', '/', ' ']).is_empty()
}

/// Fails if a game that has been written could not be read again.
pub fn check_limits(text: &str) -> Result<(), Limit> {
    let parsed = Parsed::new(text, Frame::default());
    parsed.limit.map_or(Ok(()), Err)
}

impl<'a> Parsed<'a> {
    pub fn new(text: &'a str, frame: Frame) -> Self {
        let mut game = Self {
            text,
            lines_before: frame.lines_before,
            style: Style::default(),
            tags: Vec::new(),
            items: Vec::with_capacity((text.len() / 7).min(512)),
            terminator: None,
            first_number: None,
            is_fragment: frame.follows_a_game,
            limit: None,
        };
        if text.len() > LARGEST_GAME {
            game.limit = Some(Limit::GameSize);
        } else if frame.has_too_many_parts {
            game.limit = Some(Limit::Parts);
        }
        if game.limit.is_some() {
            game.read(0..text.floor_char_boundary(HEAD));
        } else {
            game.read_framed(frame);
        }
        if game.limit.is_some() {
            game.items = Vec::new();
            game.tags.retain(|tag| tag.offset < HEAD);
            game.is_fragment = false;
        }
        game.take_points_result();
        game
    }

    fn read_framed(&mut self, frame: Frame) {
        let (heading, trailer) = (frame.heading, frame.trailer);
        let end = trailer.unwrap_or(self.text.len());
        self.read(0..heading.start);
        let words = self.text[heading.clone()].trim();
        if !words.is_empty() {
            self.items.push(Item {
                part: Part::Comment(words),
                range: heading.clone(),
            });
        }
        self.read(heading.end..end);
        if trailer.is_some() {
            self.items.push(Item {
                part: Part::Stray,
                range: end..self.text.trim_end().len().max(end),
            });
        }
    }

    fn read(&mut self, stretch: Range<usize>) {
        // The item of each variation that has not ended yet.
        let mut open: Vec<usize> = Vec::new();
        let (mut follows_stray, mut has_moves) = (false, false);
        // Numbers that no move follows belong to the words after them.
        let mut numbers_from = None;
        let mut lexer = Lexer::new(&self.text[stretch.clone()]);
        for spanned in &mut lexer {
            let (written, offset) = (spanned.text, stretch.start + spanned.offset);
            let numbered = numbers_from.take();
            if self.items.len() + self.tags.len() > MOST_PARTS {
                self.limit = Some(Limit::Parts);
                return;
            }
            let mut range = offset..offset + written.len();
            let part = match spanned.token {
                Token::Tag(name, value) if open.is_empty() => {
                    self.tags.push(Tag {
                        name,
                        value,
                        offset,
                    });
                    self.is_fragment = false;
                    continue;
                }
                Token::MoveNumber(number) => {
                    if !has_moves && open.is_empty() {
                        self.first_number = number.or(self.first_number);
                    }
                    self.is_fragment = false;
                    numbers_from = numbered.or(Some(offset));
                    continue;
                }
                Token::Result if open.is_empty() => {
                    self.terminator.get_or_insert(written);
                    continue;
                }
                Token::Result => Part::Result,
                // A lone dash stands for a move that was not made.
                Token::Stray if written == "-" => continue,
                Token::Move(text) => Part::Move(text),
                Token::Comment(text) => Part::Comment(text),
                Token::DoubtfulComment(text) => Part::Doubtful(text),
                Token::Mark(mark) => Part::Mark(mark),
                Token::SetUp(fen) => Part::SetUp(fen),
                Token::UnclosedComment(_) => Part::Unclosed,
                Token::Open if self.terminator.is_none() && open.len() < DEEPEST => {
                    open.push(self.items.len());
                    Part::Unclosed
                }
                Token::Close if !open.is_empty() => {
                    let first = open.remove(open.len() - 1);
                    self.items[first].part = Part::Variation {
                        end: self.items.len(),
                    };
                    self.items[first].range.end = range.end;
                    follows_stray = false;
                    continue;
                }
                Token::Open | Token::Close | Token::Stray | Token::Tag(..) => Part::Stray,
            };
            let is_stray = matches!(part, Part::Stray);
            has_moves |= open.is_empty() && matches!(part, Part::Move(_) | Part::SetUp(_));
            if let Some(start) = numbered.filter(|_| is_stray) {
                range.start = start;
                self.first_number.take_if(|_| !has_moves);
            }
            match self.items.last_mut() {
                Some(words) if is_stray && follows_stray => words.range.end = range.end,
                _ => self.items.push(Item { part, range }),
            }
            follows_stray = is_stray;
        }
        self.style = lexer.style;
        if let Some(&unclosed) = open.first() {
            self.items.truncate(unclosed + 1);
        }
    }

    /// The item that follows this one in the same line.
    pub fn after(&self, item: usize) -> usize {
        match self.items[item].part {
            Part::Variation { end } => end,
            _ => item + 1,
        }
    }

    /// The items of one line, without those inside its variations.
    pub fn line(&self, items: Range<usize>) -> impl Iterator<Item = usize> {
        let first = (!items.is_empty()).then_some(items.start);
        successors(first, move |&item| {
            Some(self.after(item)).filter(|&next| next < items.end)
        })
    }

    pub fn main_line(&self) -> impl Iterator<Item = &Item<'a>> {
        self.line(0..self.items.len()).map(|item| &self.items[item])
    }

    pub fn written(&self, item: usize) -> &'a str {
        &self.text[self.items[item].range.clone()]
    }

    pub fn line_at(&self, offset: usize) -> usize {
        let before = &self.text.as_bytes()[..offset];
        self.lines_before + 1 + before.iter().filter(|&&byte| byte == b'\n').count()
    }

    /// The first of these tags that has a value.
    pub fn find_tag(&self, names: &[&str]) -> Option<&Tag<'a>> {
        names.iter().find_map(|wanted| {
            let mut tags = self.tags.iter();
            tags.find(|tag| tag.name.eq_ignore_ascii_case(wanted) && !tag.value.is_empty())
        })
    }

    pub fn tag(&self, names: &[&str]) -> Option<&str> {
        self.find_tag(names).map(|tag| tag.value.as_ref())
    }

    pub fn date(&self) -> String {
        let dates = ["Date", "Anno", "UTCDate"].map(|name| self.tag(&[name]));
        let mut stated = dates.into_iter().flatten();
        let first = stated.clone().next().unwrap_or_default();
        date::for_record(stated.find(|date| is_known(date)).unwrap_or(first))
    }

    /// A game from a position may go on counting from the game that it was taken from.
    pub fn first_move_number(&self) -> u16 {
        let Some(fen) = self.tag(&["FEN"]) else {
            return 1;
        };
        let written = self.first_number.and_then(|number| number.try_into().ok());
        let later = written.filter(|&number| number > 1);
        later.or(fen::move_number(fen)).unwrap_or(1)
    }

    pub fn stated_result(&self) -> Option<&str> {
        let tagged = self.tag(&["Result", "Risultato"]).map(str::trim);
        let mut results = tagged.into_iter().chain(self.terminator);
        results.find(|result| !matches!(*result, "*" | "?" | ""))
    }

    pub fn first_move(&self) -> Option<&WrittenMove> {
        self.main_line().find_map(|item| match &item.part {
            Part::Move(text) => Some(text),
            _ => None,
        })
    }

    /// Whether the game names its squares by letters. `None` if it names none.
    pub fn is_in_letters(&self) -> Option<bool> {
        let name = match self.first_move() {
            Some(WrittenMove::Short(short)) => return Some(short.is_in_letters()),
            Some(WrittenMove::Full(text)) => text.squares[0],
            _ => fen::first_name(self.tag(&["FEN"])?)?,
        };
        Some(matches!(name, SquareName::Place { .. }))
    }

    /// A result in points, such as `4-6`, looks like a move until the Result tag repeats it.
    fn take_points_result(&mut self) {
        let stated = self
            .tag(&["Result"])
            .filter(|text| result::is_out_of_ten(text));
        if stated.is_none() || self.terminator.is_some() {
            return;
        }
        let is_move = |&item: &usize| matches!(self.items[item].part, Part::Move(_));
        let last_move = self.line(0..self.items.len()).filter(is_move).last();
        if let Some(last) = last_move.filter(|&last| Some(self.written(last)) == stated) {
            self.terminator = Some(self.written(last));
            self.items[last].part = Part::Result;
        }
    }
}
