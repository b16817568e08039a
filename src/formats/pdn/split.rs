//! Finds where each game of a file begins and ends.

use std::ops::Range;

use super::{
    lexer::{Lexer, Spanned, Token},
    syntax::Parsed,
};
use crate::{
    formats::{
        FileError,
        limits::{DEEPEST, Limit, MOST_GAMES},
    },
    progress::Progress,
};

/// A file's text, with the place of each game in it.
pub struct Games {
    text: String,
    spans: Vec<Span>,
}

struct Span {
    range: Range<usize>,
    line: usize,
}

impl Games {
    pub fn count(&self) -> usize {
        self.spans.len()
    }

    pub fn source(&self, index: usize) -> &str {
        &self.text[self.spans[index].range.clone()]
    }

    pub fn parsed(&self, index: usize) -> Parsed<'_> {
        let span = &self.spans[index];
        Parsed::new(self.source(index), span.line, span.range.start > 0)
    }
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

pub fn split(text: String, progress: &Progress) -> Result<Games, FileError> {
    let spans = find_spans(&text, progress)?;
    Ok(Games { text, spans })
}

fn find_spans(text: &str, progress: &Progress) -> Result<Vec<Span>, FileError> {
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
        if spans.len() > MOST_GAMES {
            Err(FileError::OverLimit(Limit::Games))
        } else {
            Ok(())
        }
    };
    let mut seen = Seen::default();
    for Spanned { token, offset, .. } in Lexer::new(text) {
        let blank_line_before = || {
            let before = &text[..offset];
            before[before.trim_end().len()..].matches('\n').count() > 1
        };
        if seen.is_ended_by(&token, blank_line_before) {
            close(&std::mem::take(&mut seen), offset)?;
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
    close(&seen, text.len())?;
    Ok(spans)
}
