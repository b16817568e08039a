//! Gives a meaning to the signs that mean one thing among moves and another in prose: `;`, `*`,
//! `[`, `1)`, verdicts and short moves.

use super::scanner::{Scanner, Spanned, Token, WrittenMove, starts_with_tag, tag_name};
use crate::notation::{ShortMove, marks};

/// No sign looks further ahead than so many bytes, which keeps reading linear.
const SIGHT: usize = 240;

/// Habits that a game has shown, and that make more signs count.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    /// `1)` for `1.`
    brackets_numbers: bool,
    /// `3228` or `cd`.
    has_doubtful_moves: bool,
    has_moves: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Previous {
    #[default]
    Other,
    Prose,
    MoveNumber,
    /// A number after words or after another number, as in a date.
    NumberInProse,
}

pub struct Lexer<'a> {
    text: &'a str,
    scanner: Scanner<'a>,
    pub style: Style,
    previous: Previous,
    last_number: u32,
    /// A bit for each open bracket, the innermost lowest: set for a square one.
    brackets: u128,
    depth: usize,
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Spanned<'a>;

    fn next(&mut self) -> Option<Spanned<'a>> {
        loop {
            let mut spanned = self.scanner.next()?;
            match (&spanned.token, spanned.text) {
                (Token::Stray, ";") if self.moves_go_on() => continue,
                (Token::Close, _) if self.completes_number(spanned.offset) => {
                    self.style.brackets_numbers = true;
                    continue;
                }
                (Token::Result, "*") if self.marks_forced_move(spanned.offset) => {
                    spanned.token = Token::Mark("$7")
                }
                (Token::Stray, _) => {
                    let text = &self.text[spanned.offset..];
                    if let Some((token, length)) = self.reconsider(spanned.text, text) {
                        self.scanner.resume_at(spanned.offset + length);
                        (spanned.token, spanned.text) = (token, &text[..length]);
                    }
                }
                _ => {}
            }
            self.note(&spanned);
            return Some(spanned);
        }
    }
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            scanner: Scanner::new(text),
            style: Style::default(),
            previous: Previous::Other,
            last_number: 0,
            brackets: 0,
            depth: 0,
        }
    }

    /// For a piece from the middle of a game.
    pub fn amid_moves(text: &'a str, style: Style) -> Self {
        let mut lexer = Self::new(text);
        lexer.style = Style {
            has_moves: true,
            ..style
        };
        lexer
    }

    /// Passes over everything up to the next line that begins with a tag.
    pub fn skip_to_tags(&mut self) {
        let rest = self.scanner.rest();
        let mut line_starts = rest.match_indices("\n[").map(|(at, _)| at + 1);
        let length = line_starts
            .find(|&at| starts_with_tag(&rest[at..]))
            .unwrap_or(rest.len());
        self.scanner
            .resume_at(self.text.len() - rest.len() + length);
    }

    fn note(&mut self, spanned: &Spanned) {
        let before = std::mem::take(&mut self.previous);
        match spanned.token {
            Token::Move(_) => self.style.has_moves = true,
            Token::MoveNumber(None) => self.previous = before,
            Token::MoveNumber(Some(number)) => {
                self.last_number = number;
                let is_clean = before == Previous::Other
                    || before == Previous::Prose && self.begins_line(spanned.offset);
                self.previous = if is_clean {
                    Previous::MoveNumber
                } else {
                    Previous::NumberInProse
                };
            }
            Token::Stray => self.previous = Previous::Prose,
            Token::Open => {
                self.brackets = self.brackets << 1 | u128::from(spanned.text == "[");
                self.depth += 1;
            }
            Token::Close => {
                self.brackets >>= 1;
                self.depth = self.depth.saturating_sub(1);
            }
            Token::Result if self.depth > 0 => {}
            Token::Tag(..) | Token::Result => {
                self.style.has_moves = false;
                (self.last_number, self.brackets, self.depth) = (0, 0, 0);
            }
            _ => {}
        }
    }

    fn begins_line(&self, offset: usize) -> bool {
        let before = self.text[..offset].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with('\n')
    }

    /// What a stray word is in this place, and how long. `text` runs from the word to the end.
    fn reconsider(&mut self, word: &'a str, text: &'a str) -> Option<(Token<'a>, usize)> {
        match word {
            ";" => Some(line_comment(text)),
            "[" => self.square_bracket(text),
            "]" => (self.brackets & 1 == 1).then_some((Token::Close, 1)),
            _ => self
                .verdict(text)
                .or_else(|| self.move_number(text))
                .or_else(|| self.short_move(word, text))
                .or_else(|| self.bare_fen(text))
                .or_else(|| self.unreadable(word)),
        }
    }

    /// Whether the `;` that has just been scanned only stands between moves.
    fn moves_go_on(&self) -> bool {
        let line = within_sight(self.scanner.rest(), ['\n', ';']);
        let ahead = Lexer {
            text: line,
            scanner: Scanner::new(line),
            previous: Previous::Other,
            ..*self
        };
        let mut tokens = ahead.map(|spanned| spanned.token);
        match tokens.next() {
            None => true,
            Some(Token::MoveNumber(Some(number)))
                if number.checked_sub(1) == Some(self.last_number) =>
            {
                matches!(tokens.next(), None | Some(Token::Move(_)))
            }
            Some(Token::Stray) => false,
            Some(_) => tokens.all(|token| token != Token::Stray),
        }
    }

    /// Whether a bracket is the rest of `1.)`.
    fn completes_number(&self, offset: usize) -> bool {
        let is_attached =
            self.previous == Previous::MoveNumber && self.text[..offset].ends_with('.');
        is_attached
            && (self.depth == 0
                || self.style.brackets_numbers && begins_with_move(self.scanner.rest()))
    }

    /// Dutch books mark a forced move with a star, which otherwise ends a game.
    fn marks_forced_move(&self, offset: usize) -> bool {
        let is_attached = self.text[..offset].ends_with(|c: char| c.is_ascii_digit());
        self.style.has_moves
            && match next_token(self.scanner.rest()) {
                Some(Token::MoveNumber(Some(number))) => {
                    number > 1 && (is_attached || number - 1 == self.last_number)
                }
                None | Some(Token::Tag(..)) => false,
                Some(_) => is_attached,
            }
    }

    fn square_bracket(&self, text: &'a str) -> Option<(Token<'a>, usize)> {
        let line = within_sight(text, ['\n']);
        if let Some(end) = line.find(']') {
            if line.starts_with("[%") {
                return Some((Token::Comment(&text[..=end]), end + 1));
            }
            let mut value = &line[..end];
            let name = tag_name(&mut value)
                .ok()
                .filter(|name| name.starts_with(char::is_uppercase));
            let is_alone = line[end + 1..].trim().is_empty();
            if let Some(name) =
                name.filter(|_| is_alone && !self.style.has_moves && !value.is_empty())
            {
                let value = value.trim_matches([' ', '\'']);
                return Some((Token::Tag(name, value.into()), end + 1));
            }
        }
        let inside = line.get(1..).unwrap_or_default();
        let unnumbered = inside
            .trim_start_matches(|c: char| c.is_ascii_digit())
            .strip_prefix(')');
        let has_moves = begins_with_move(unnumbered.unwrap_or(inside))
            || matches!(next_token(&text[1..]), Some(Token::MoveNumber(_)));
        (has_moves || within_sight(text, []).contains(']')).then_some((Token::Open, 1))
    }

    fn verdict(&self, text: &'a str) -> Option<(Token<'a>, usize)> {
        let sign = marks::verdict_at(text).filter(|_| self.previous != Previous::Prose)?;
        match sign {
            _ if self.style.has_moves => Some((Token::Mark(sign), sign.len())),
            // With no move to judge, these are forfeits.
            "+/-" | "-/+" => Some((Token::Result, sign.len())),
            _ => None,
        }
    }

    /// `1)`, or a bare number that carries the count on.
    fn move_number(&mut self, text: &str) -> Option<(Token<'a>, usize)> {
        let digits = text.bytes().take(3).take_while(u8::is_ascii_digit).count();
        let number: u32 = text[..digits].parse().ok()?;
        let is_bracketed = text[digits..].starts_with(')');
        let length = digits + usize::from(is_bracketed);
        let counts = match self.depth {
            _ if !is_bracketed => {
                number.checked_sub(1) == Some(self.last_number)
                    && self.previous == Previous::Other
                    && text[digits..].starts_with([' ', '\t'])
            }
            0 => true,
            _ => self.style.brackets_numbers && self.previous != Previous::Prose,
        };
        if !counts || !begins_with_move(&text[length..]) {
            return None;
        }
        self.style.brackets_numbers |= is_bracketed;
        Some((Token::MoveNumber(Some(number)), length))
    }

    fn short_move(&mut self, word: &str, text: &str) -> Option<(Token<'a>, usize)> {
        let word = bare(word);
        let short = ShortMove::parse(word)?;
        if short.is_doubtful() {
            let is_habit = self.style.has_doubtful_moves && self.style.has_moves;
            let is_move = match self.previous {
                Previous::MoveNumber if is_habit => true,
                Previous::MoveNumber => {
                    (word.len() > 2 || short.is_in_letters())
                        && !begins_with_prose(&text[word.len()..])
                }
                Previous::Other => is_habit && !begins_with_prose(&text[word.len()..]),
                Previous::Prose | Previous::NumberInProse => false,
            };
            if !is_move {
                return None;
            }
            self.style.has_doubtful_moves = true;
        }
        Some((Token::Move(WrittenMove::Short(short)), word.len()))
    }

    /// A FEN with no tag around it.
    fn bare_fen(&self, text: &'a str) -> Option<(Token<'a>, usize)> {
        let fen = text.strip_prefix('"').unwrap_or(text);
        let is_color = |letter| b"WBwb".contains(letter);
        let begins =
            matches!(fen.as_bytes(), [turn, b':', side, ..] if is_color(turn) && is_color(side));
        if !begins || self.depth > 0 {
            return None;
        }
        let mut last = b':';
        let belongs = |&byte: &u8| {
            let is_padding = byte == b' ' && matches!(last, b',' | b':');
            last = byte;
            is_padding || byte.is_ascii_alphanumeric() || b",:-.".contains(&byte)
        };
        let value = &fen[..fen.bytes().take(2 * SIGHT).take_while(belongs).count()];
        let rest = &fen[value.len()..];
        let rest = rest.strip_prefix('"').unwrap_or(rest);
        let has_square = value.contains(|c: char| c.is_ascii_digit());
        has_square.then(|| (Token::Tag("FEN", value.into()), text.len() - rest.len()))
    }

    fn unreadable(&self, word: &str) -> Option<(Token<'a>, usize)> {
        let word = bare(word);
        let has_digit = word.contains(|c: char| c.is_ascii_digit());
        let is_garbled = has_digit && word.contains(|c: char| !c.is_ascii_digit());
        (is_garbled && self.previous == Previous::MoveNumber)
            .then_some((Token::Move(WrittenMove::Unreadable), word.len()))
    }
}

/// A word without the marks and the punctuation that follow it.
fn bare(word: &str) -> &str {
    let end = word.find(|c| "!?,;.*$+=#±∓⩲⩱∞".contains(c));
    let bare = &word[..end.unwrap_or(word.len())];
    bare.strip_suffix("-/")
        .or(bare.strip_suffix('-'))
        .unwrap_or(bare)
}

/// The text up to one of these signs, and in any case no more than its first words.
fn within_sight<const N: usize>(text: &str, ends: [char; N]) -> &str {
    let near = &text[..text.floor_char_boundary(SIGHT)];
    match ends.into_iter().filter_map(|end| near.find(end)).min() {
        Some(end) => &near[..end],
        None if near.len() == text.len() => near,
        None => &near[..near.rfind(' ').unwrap_or(near.len())],
    }
}

fn first_in_sight(text: &str) -> Option<Spanned<'_>> {
    Scanner::new(within_sight(text, [])).next()
}

fn next_token(text: &str) -> Option<Token<'_>> {
    first_in_sight(text).map(|spanned| spanned.token)
}

fn begins_with_move(text: &str) -> bool {
    first_in_sight(text).is_some_and(|first| match first.token {
        Token::Move(_) | Token::MoveNumber(None) => true,
        Token::Stray => ShortMove::parse(bare(first.text))
            .is_some_and(|short| !short.is_doubtful() || bare(first.text).len() > 2),
        _ => false,
    })
}

/// Whether a word follows on the same line.
fn begins_with_prose(text: &str) -> bool {
    let first = Scanner::new(within_sight(text, ['\n'])).next();
    first.is_some_and(|first| {
        first.token == Token::Stray
            && first.text.starts_with(char::is_alphabetic)
            && ShortMove::parse(bare(first.text)).is_none()
            && marks::verdict_at(first.text).is_none()
    })
}

fn line_comment(text: &str) -> (Token<'_>, usize) {
    let line = text.split('\n').next().unwrap_or(text);
    let words = &line[1..];
    // Moves at its start, or after a number, may have been meant as moves of the game.
    let mut may_be_played = true;
    let has_moves = Scanner::new(words).any(|spanned| {
        let is_number = matches!(spanned.token, Token::MoveNumber(Some(_)));
        let is_move = matches!(spanned.token, Token::Move(_))
            || ShortMove::parse(bare(spanned.text)).is_some_and(|short| !short.is_doubtful());
        std::mem::replace(&mut may_be_played, is_number || spanned.text.ends_with(';')) && is_move
    });
    let token = if has_moves {
        Token::DoubtfulComment(words)
    } else {
        Token::Comment(words)
    };
    (token, line.len())
}
