//! Finds where each game of a file begins and ends, and whose the prose between them is.

use std::ops::Range;

use super::{
    lexer::Lexer,
    scanner::{Spanned, Token},
    syntax::{Frame, Parsed},
};
use crate::{
    formats::{
        FileError,
        limits::{DEEPEST, Limit, MOST_GAMES, MOST_PARTS},
    },
    progress::Progress,
};

/// Room for a number before each part. A game with more is over the limit, and is not read on.
const MOST_TOKENS: usize = 2 * MOST_PARTS;

/// A file's text, with the place of each game in it.
pub struct Games {
    text: String,
    spans: Vec<Span>,
}

struct Span {
    range: Range<usize>,
    /// Its offsets count from the start of the range.
    frame: Frame,
}

impl Games {
    pub fn count(&self) -> usize {
        self.spans.len()
    }

    pub fn source(&self, index: usize) -> &str {
        &self.text[self.spans[index].range.clone()]
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn range(&self, index: usize) -> Range<usize> {
        self.spans[index].range.clone()
    }

    pub fn drop_last(&mut self) {
        self.spans.pop();
    }

    pub fn parsed(&self, index: usize) -> Parsed<'_> {
        Parsed::new(self.source(index), self.spans[index].frame.clone())
    }
}

pub fn split(text: String, progress: &Progress) -> Result<Games, FileError> {
    progress.begin(2 * text.len());
    let mut splitter = Splitter {
        text: &text,
        progress,
        spans: Vec::new(),
        stretch: Stretch::default(),
    };
    let mut lexer = Lexer::new(&text);
    while let Some(spanned) = lexer.next() {
        if splitter.ends_game(&spanned) {
            splitter.close(spanned.offset);
            if splitter.spans.len() >= MOST_GAMES {
                return Err(FileError::OverLimit(Limit::Games));
            }
            if progress.is_cancelled() {
                break;
            }
        }
        splitter.take(&spanned)?;
        splitter.stretch.tokens += 1;
        if splitter.stretch.tokens == MOST_TOKENS {
            lexer.skip_to_tags();
        }
    }
    let spans = splitter.finish();
    Ok(Games { text, spans })
}

/// The text since the last game, which may turn out to hold the next.
#[derive(Default)]
struct Stretch<'a> {
    start: usize,
    /// From the first token that is no comment to the last, until the game begins.
    prose: Option<Range<usize>>,
    /// Set once the game has begun. It may be empty.
    heading: Option<Range<usize>>,
    /// Where the latest run of move numbers, or the latest move, begins.
    lead: Option<usize>,
    /// Where words begin that stand apart after the game's last move or tag.
    afterword: Option<usize>,
    tags: Vec<&'a str>,
    has_fen: bool,
    has_moves: bool,
    has_words: bool,
    has_result: bool,
    last_number: u32,
    tokens: usize,
    depth: usize,
}

impl Stretch<'_> {
    /// Prose may hold something like `1-5` without being a game.
    fn is_game(&self) -> bool {
        self.heading.is_some() || self.has_moves && (!self.has_words || self.tokens >= MOST_TOKENS)
    }
}

struct Splitter<'a> {
    text: &'a str,
    progress: &'a Progress,
    spans: Vec<Span>,
    stretch: Stretch<'a>,
}

impl<'a> Splitter<'a> {
    fn line_ends_before(&self, offset: usize) -> usize {
        let before = &self.text[..offset];
        before[before.trim_end().len()..].matches('\n').count()
    }

    fn ends_game(&self, spanned: &Spanned) -> bool {
        let (stretch, offset) = (&self.stretch, spanned.offset);
        match &spanned.token {
            Token::Comment(_) | Token::Result | Token::Mark(_) => false,
            _ if !stretch.is_game() => false,
            _ if stretch.has_result => true,
            Token::Tag(name, _) => {
                let follows_position = stretch.has_fen && matches!(*name, "FEN" | "Event");
                stretch.has_moves
                    || stretch.tags.contains(name)
                        && (follows_position || self.line_ends_before(offset) > 1)
            }
            // A game with no result ends where the count begins again.
            Token::MoveNumber(Some(1)) => {
                stretch.last_number > 1
                    && stretch.depth == 0
                    && !spanned.text.ends_with("..")
                    && self.line_ends_before(offset) > 0
            }
            _ => false,
        }
    }

    fn take(&mut self, spanned: &Spanned<'a>) -> Result<(), FileError> {
        let (token, offset) = (&spanned.token, spanned.offset);
        if self.stretch.heading.is_none() {
            self.take_before_game(token, offset..offset + spanned.text.len());
        }
        if matches!(token, Token::Stray)
            && self.stretch.afterword.is_none()
            && self.stretch.depth == 0
        {
            let stands_apart = self.line_ends_before(offset) > usize::from(self.stretch.has_moves);
            self.stretch.afterword = stands_apart.then_some(offset);
        }
        let stretch = &mut self.stretch;
        match token {
            Token::Tag(name, _) => {
                stretch.has_fen |= *name == "FEN";
                // The first few are enough to notice the next game's tags.
                if stretch.tags.len() < 32 {
                    stretch.tags.push(name);
                }
                stretch.afterword = None;
            }
            Token::Move(_) => (stretch.has_moves, stretch.afterword) = (true, None),
            Token::SetUp(_) => {
                (stretch.has_moves, stretch.afterword, stretch.last_number) = (true, None, 0)
            }
            Token::MoveNumber(Some(number)) if stretch.depth == 0 && stretch.heading.is_some() => {
                stretch.last_number = *number
            }
            Token::Result if stretch.depth > 0 => {}
            Token::Result | Token::UnclosedComment(_) => {
                (stretch.has_result, stretch.afterword) = (stretch.is_game(), None)
            }
            Token::Stray => stretch.has_words = true,
            Token::Open if stretch.depth == DEEPEST => return Err(FileError::TooDeep),
            Token::Open => stretch.depth += 1,
            Token::Close => stretch.depth = stretch.depth.saturating_sub(1),
            _ => {}
        }
        Ok(())
    }

    /// A game begins with a tag, a set-up, a numbered move or two moves in a row.
    fn take_before_game(&mut self, token: &Token, range: Range<usize>) {
        let stretch = &mut self.stretch;
        let begins = match token {
            Token::Comment(_) | Token::Mark(_) => return,
            Token::Result if stretch.prose.is_none() => return,
            Token::Tag(..) | Token::SetUp(_) => Some(range.start),
            Token::Move(_) => stretch.lead,
            _ => None,
        };
        if let Some(begins) = begins {
            let is_heading = stretch.has_words || matches!(token, Token::Tag(..));
            let prose = stretch
                .prose
                .take()
                .filter(|prose| is_heading && prose.start < begins);
            if prose.is_some() {
                (stretch.has_moves, stretch.depth) = (false, 0);
            }
            let prose = prose.map(|prose| prose.start..prose.end.min(begins));
            self.stretch.heading = Some(prose.map_or(0..0, |prose| self.share_out(prose, begins)));
            return;
        }
        stretch.lead = match token {
            Token::MoveNumber(None) => stretch.lead,
            Token::MoveNumber(Some(_)) | Token::Move(_) => Some(range.start),
            _ => None,
        };
        stretch.prose.get_or_insert(range.clone()).end = range.end;
    }

    /// Gives the last game the prose that directly follows it. Returns the rest, which heads the next.
    fn share_out(&mut self, prose: Range<usize>, next_game: usize) -> Range<usize> {
        let between = &self.text[prose.start..next_game];
        let clinging = match self.line_ends_before(prose.start) {
            _ if self.spans.is_empty() => None,
            0 => first_paragraph(between).or(between.find('\n')),
            1 => first_paragraph(between),
            _ => None,
        };
        let Some(length) = clinging else { return prose };
        let end = prose.start + length;
        self.add_trailer(prose.start..end);
        end..prose.end.max(end)
    }

    fn add_trailer(&mut self, trailer: Range<usize>) {
        if let Some(last) = self.spans.last_mut() {
            last.frame.trailer = Some(trailer.start - last.range.start);
            last.range.end = trailer.end;
            self.stretch.start = trailer.end;
        }
    }

    fn close(&mut self, next: usize) {
        let closed = std::mem::take(&mut self.stretch);
        let (start, afterword) = (closed.start, closed.afterword);
        let end = afterword.unwrap_or(next);
        let heading = closed.heading.filter(|heading| !heading.is_empty());
        let frame = Frame {
            heading: heading.map_or(0..0, |heading| heading.start - start..heading.end - start),
            follows_a_game: !self.spans.is_empty(),
            has_too_many_parts: closed.tokens >= MOST_TOKENS,
            ..Frame::default()
        };
        self.spans.push(Span {
            range: start..end,
            frame,
        });
        self.progress.advance(end - start);
        self.stretch = Stretch {
            start: end,
            prose: afterword.map(|from| from..next),
            has_words: afterword.is_some(),
            ..Stretch::default()
        };
    }

    fn finish(mut self) -> Vec<Span> {
        if self.stretch.is_game() {
            self.stretch.afterword = None;
            self.close(self.text.len());
        } else if let Some(prose) = &self.stretch.prose {
            self.add_trailer(prose.start..self.text.len());
        }
        let (mut counted, mut lines) = (0, 0);
        for span in &mut self.spans {
            let skipped = self.text[counted..span.range.start].bytes();
            lines += skipped.filter(|&byte| byte == b'\n').count();
            (counted, span.frame.lines_before) = (span.range.start, lines);
        }
        self.spans
    }
}

/// The length of the text before its first blank line.
fn first_paragraph(text: &str) -> Option<usize> {
    let mut length = 0;
    for line in text.split_inclusive('\n') {
        if line.trim().is_empty() && line.ends_with('\n') {
            return Some(length);
        }
        length += line.len();
    }
    None
}
