//! Finds the games in a file, and the tags and move text of each.

use std::{borrow::Cow, ops::Range};

use chrono::NaiveDate;

use super::{
    lexer::{Lexer, Spanned, Token},
    result,
};
use crate::{
    formats::{DEEPEST, FileError},
    game::Note,
    notation::{MoveText, SquareName, fen},
    progress::Progress,
};

pub struct Span {
    range: Range<usize>,
    line: usize,
}

/// What has been seen of the game that is being delimited.
#[derive(Default)]
struct Seen<'a> {
    tags: Vec<&'a str>,
    moves: bool,
    numbers: bool,
    words: bool,
    result: bool,
    depth: usize,
}

impl Seen<'_> {
    /// Prose may hold something like `1-5` without being a game.
    fn is_game(&self) -> bool {
        !self.tags.is_empty() || self.moves && (self.numbers || !self.words)
    }

    fn is_ended_by(&self, token: &Token, blank_line_before: impl Fn() -> bool) -> bool {
        match token {
            Token::Tag(name, _) => {
                self.moves || self.result || blank_line_before() && self.tags.contains(name)
            }
            Token::Move(_) | Token::MoveNumber => self.result,
            _ => false,
        }
    }
}

pub fn split(text: &str, progress: &Progress) -> Result<Vec<Span>, FileError> {
    progress.begin(2 * text.len());
    let mut spans = Vec::new();
    let (mut start, mut line) = (0, 1);
    let mut close = |seen: &Seen, end: usize| {
        if seen.is_game() {
            spans.push(Span {
                range: start..end,
                line,
            });
        }
        line += text[start..end]
            .bytes()
            .filter(|&byte| byte == b'\n')
            .count();
        progress.advance(end - start);
        start = end;
    };
    let mut seen = Seen::default();
    for Spanned { token, offset, .. } in Lexer::new(text) {
        let blank_line_before = || {
            let before = &text[..offset];
            before[before.trim_end().len()..].matches('\n').count() > 1
        };
        if seen.is_ended_by(&token, blank_line_before) {
            close(&std::mem::take(&mut seen), offset);
            if progress.is_cancelled() {
                break;
            }
        }
        match token {
            // The first few are enough to notice the next game's tags.
            Token::Tag(name, _) if seen.tags.len() < 32 => seen.tags.push(name),
            Token::Move(_) | Token::SetUp(_) => seen.moves = true,
            Token::MoveNumber => seen.numbers = true,
            Token::Result if seen.depth == 0 => seen.result = true,
            Token::Stray => seen.words = true,
            Token::UnclosedComment(_) => seen.result = true,
            Token::Open if seen.depth == DEEPEST => return Err(FileError::TooDeep),
            Token::Open if !seen.result => seen.depth += 1,
            Token::Close => seen.depth = seen.depth.saturating_sub(1),
            _ => {}
        }
    }
    close(&seen, text.len());
    Ok(spans)
}

pub enum Part<'a> {
    Move(MoveText),
    Note(Note),
    SetUp(&'a str),
    Stray,
    Unclosed,
}

pub struct Item<'a> {
    pub part: Part<'a>,
    pub range: Range<usize>,
}

/// One game's text, not yet tied to any rule set.
pub struct Parsed<'a> {
    pub text: &'a str,
    first_line: usize,
    pub tags: Vec<(&'a str, Cow<'a, str>, usize)>,
    pub items: Vec<Item<'a>>,
    terminator: Option<&'a str>,
    /// Moves with no tags and no numbers, after another game: perhaps only litter.
    pub is_fragment: bool,
}

pub fn parse<'a>(file: &'a str, span: &Span) -> Parsed<'a> {
    let text = &file[span.range.clone()];
    let mut game = Parsed {
        text,
        first_line: span.line,
        tags: Vec::new(),
        items: Vec::with_capacity((text.len() / 7).min(512)),
        terminator: None,
        is_fragment: span.range.start > 0,
    };
    let mut lexer = Lexer::new(text);
    while let Some(Spanned {
        token,
        text: written,
        offset,
    }) = lexer.next()
    {
        let mut range = offset..offset + written.len();
        let part = match token {
            Token::Tag(name, value) => {
                game.tags.push((name, value, offset));
                game.is_fragment = false;
                continue;
            }
            Token::MoveNumber => {
                game.is_fragment = false;
                continue;
            }
            Token::Result => {
                game.terminator.get_or_insert(written);
                continue;
            }
            // A lone dash stands for a move that was not made.
            Token::Stray if written == "-" => continue,
            Token::Move(text) => Part::Move(text),
            Token::Comment(text) => Part::Note(Note::Comment(one_line(text))),
            Token::Mark(mark) => Part::Note(Note::Mark(mark.into())),
            Token::SetUp(fen) => Part::SetUp(fen),
            Token::UnclosedComment(_) => Part::Unclosed,
            Token::Open if game.terminator.is_none() => match variation(&mut lexer) {
                (moves, true) => Part::Note(Note::Variation(moves)),
                (_, false) => Part::Unclosed,
            },
            Token::Open | Token::Close | Token::Stray => {
                if let Some(Item {
                    part: Part::Stray,
                    range: before,
                }) = game.items.last()
                {
                    range.start = before.start;
                    game.items.pop();
                }
                Part::Stray
            }
        };
        game.items.push(Item { part, range });
    }
    game.take_points_result();
    game
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A comment as PDN allows it: with no braces inside, and never mistaken for our command.
pub fn braced(comment: &str) -> String {
    let text = one_line(comment)
        .replace('{', "(")
        .replace('}', ")")
        .replace('\0', "");
    format!("{{{}}}", text.replace("[%dama", "[ %dama"))
}

/// Reads to the end of a variation. Returns it as standard move text, and whether it was closed.
pub fn variation(lexer: &mut Lexer) -> (String, bool) {
    let mut moves = String::new();
    let mut depth = 0;
    for Spanned { token, text, .. } in lexer {
        // Two marks in a row would read as one.
        let attached =
            token == Token::Close || text.starts_with(['!', '?']) && !moves.ends_with(['!', '?']);
        let word: Cow<str> = match token {
            Token::Close if depth == 0 => return (moves, true),
            Token::Close => {
                depth -= 1;
                text.into()
            }
            Token::Open if depth + 1 < DEEPEST => {
                depth += 1;
                text.into()
            }
            Token::Move(mv) => mv.to_string().into(),
            Token::Comment(text) | Token::UnclosedComment(text) => braced(text).into(),
            Token::MoveNumber | Token::Mark(_) | Token::SetUp(_) => text.into(),
            Token::Open | Token::Result | Token::Stray | Token::Tag(..) => braced(text).into(),
        };
        if !moves.is_empty() && !moves.ends_with('(') && !attached {
            moves.push(' ');
        }
        moves += &word;
    }
    (moves + &")".repeat(depth), false)
}

impl<'a> Parsed<'a> {
    pub fn line_at(&self, offset: usize) -> usize {
        self.first_line
            + self.text[..offset]
                .bytes()
                .filter(|&byte| byte == b'\n')
                .count()
    }

    /// The value and offset of the first of these tags that has a value.
    pub fn tag_at(&self, names: &[&str]) -> Option<(&str, usize)> {
        names.iter().find_map(|wanted| {
            let mut tags = self.tags.iter();
            tags.find(|(name, value, _)| name.eq_ignore_ascii_case(wanted) && !value.is_empty())
                .map(|(_, value, offset)| (value.as_ref(), *offset))
        })
    }

    pub fn tag(&self, names: &[&str]) -> Option<&str> {
        self.tag_at(names).map(|(value, _)| value)
    }

    pub fn names(&self) -> [String; 2] {
        [["White", "Bianco"], ["Black", "Nero"]]
            .map(|tag| self.tag(&tag).unwrap_or_default().into())
    }

    pub fn date(&self) -> String {
        let date = self.tag(&["Date", "Anno"]).unwrap_or_default();
        match NaiveDate::parse_from_str(date, "%Y.%m.%d") {
            Ok(day) if date.find('.') == Some(4) => day.to_string(),
            _ => date.into(),
        }
    }

    pub fn stated_result(&self) -> Option<&str> {
        let results = [
            self.tag(&["Result", "Risultato"]).map(str::trim),
            self.terminator,
        ];
        results
            .into_iter()
            .flatten()
            .find(|result| !matches!(*result, "*" | "?" | ""))
    }

    /// The first square that the game names, in its FEN or its moves.
    pub fn first_name(&self) -> Option<SquareName> {
        let in_moves = self.items.iter().find_map(|item| match &item.part {
            Part::Move(text) => Some(text.squares[0]),
            _ => None,
        });
        in_moves.or_else(|| fen::first_name(self.tag(&["FEN"])?))
    }

    /// A result in points, such as `4-6`, looks like a move until the Result tag repeats it.
    fn take_points_result(&mut self) {
        let last = self
            .items
            .iter()
            .rposition(|item| matches!(item.part, Part::Move(_)));
        if let Some(last) = last.filter(|_| self.terminator.is_none()) {
            let written = &self.text[self.items[last].range.clone()];
            if self.tag(&["Result"]) == Some(written) && result::is_out_of_ten(written) {
                self.items.remove(last);
                self.terminator = Some(written);
            }
        }
    }
}
