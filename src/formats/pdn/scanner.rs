//! The tokens that can be told without knowing what stands around them. Nothing is an error here:
//! what fits no token is stray text.

use std::borrow::Cow;

use smallvec::SmallVec;
use winnow::{
    Parser,
    combinator::{alt, delimited, not, opt, preceded, terminated},
    error::EmptyError,
    token::{one_of, take_till, take_while},
};

use crate::notation::{MoveText, ShortMove, SquareName};

const LONGEST_WORD: usize = 120;

type Lexed<T> = Result<T, EmptyError>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Tag(&'a str, Cow<'a, str>),
    /// `None` for dots alone.
    MoveNumber(Option<u32>),
    Move(WrittenMove),
    Result,
    Comment(&'a str),
    /// A `;` comment that seems to hold moves of the game.
    DoubtfulComment(&'a str),
    /// A comment that runs into the next game or the end of the file.
    UnclosedComment(&'a str),
    Mark(&'a str),
    SetUp(&'a str),
    Open,
    Close,
    Stray,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WrittenMove {
    Full(MoveText),
    Short(ShortMove),
    /// It stands where a move must, and is none.
    Unreadable,
}

/// A token with its text and the offset of that text.
pub struct Spanned<'a> {
    pub token: Token<'a>,
    pub text: &'a str,
    pub offset: usize,
}

pub struct Scanner<'a> {
    rest: &'a str,
    text: &'a str,
    /// Braces do not pair up until this little text is left, so there is no use looking again.
    unpaired_until: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            text,
            unpaired_until: usize::MAX,
        }
    }

    /// The text that has not been scanned yet.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Goes on from an offset, which may lie inside the last token.
    pub fn resume_at(&mut self, offset: usize) {
        self.rest = &self.text[offset..];
    }

    /// Comments do not nest in the standard, but people nest them, so braces that pair up do.
    fn comment(&mut self) -> Token<'a> {
        let body = &self.rest[1..];
        let first_brace = body.find(['{', '}']);
        let mut end = first_brace.filter(|&at| body[at..].starts_with('}'));
        let mut limit = body.len();
        if end.is_none() {
            let may_nest = self.rest.len() <= self.unpaired_until;
            let mut depth = 1;
            for (at, byte) in body.bytes().enumerate() {
                match byte {
                    b'{' if may_nest => depth += 1,
                    b'}' => {
                        depth -= 1;
                        if depth == 0 || end.is_none() {
                            end = Some(at);
                        }
                    }
                    b'\n' if starts_with_tag(&body[at + 1..]) => limit = at,
                    _ => {}
                }
                if depth == 0 || limit == at {
                    break;
                }
            }
            if depth > 0 {
                self.unpaired_until = body.len() - limit;
            }
        }
        self.rest = &body[end.map_or(limit, |end| end + 1)..];
        end.map_or(Token::UnclosedComment(&body[..limit]), |end| {
            Token::Comment(&body[..end])
        })
    }
}

impl<'a> Iterator for Scanner<'a> {
    type Item = Spanned<'a>;

    fn next(&mut self) -> Option<Spanned<'a>> {
        self.rest = self.rest.trim_start_matches(|c| is_blank(c) || c == ',');
        let start = self.rest;
        let token = match start.bytes().next()? {
            b'{' => self.comment(),
            first => known_token(first, &mut self.rest).unwrap_or_else(|_| {
                self.rest = &start[stray_length(start)..];
                Token::Stray
            }),
        };
        let text = &start[..start.len() - self.rest.len()];
        Some(Spanned {
            token,
            text,
            offset: self.text.len() - start.len(),
        })
    }
}

/// A word, or one of the signs whose meaning is for the lexer to find.
fn stray_length(text: &str) -> usize {
    if text.starts_with(['[', ']', ';']) {
        return 1;
    }
    // The lexer may take only the start of a word, so a long one must not be scanned each time.
    let text = &text[..text.floor_char_boundary(LONGEST_WORD)];
    let ends_word = |c: char| is_blank(c) || "{[]()".contains(c);
    let end = text.char_indices().skip(1).find(|&(_, c)| ends_word(c));
    end.map_or(text.len(), |(at, _)| at)
}

/// Includes the marks that joining files leaves in the middle of one.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\x1a' | '\0')
}

fn known_token<'a>(first: u8, input: &mut &'a str) -> Lexed<Token<'a>> {
    let strength = || take_while(1.., ['!', '?']);
    match first {
        b'[' => tag(input),
        b'%' => take_till(0.., '\n')
            .map(|line: &str| Token::Comment(&line[1..]))
            .parse_next(input),
        b'(' => alt((
            delimited('(', strength(), ')').map(Token::Mark),
            '('.value(Token::Open),
        ))
        .parse_next(input),
        b')' => ')'.value(Token::Close).parse_next(input),
        b'!' | b'?' => strength().map(Token::Mark).parse_next(input),
        b'$' => ('$', take_while(1.., '0'..='9'))
            .take()
            .map(Token::Mark)
            .parse_next(input),
        b'/' => set_up(input),
        b'*' => '*'.value(Token::Result).parse_next(input),
        b'0'..=b'9' => usual_token(input).map_or_else(|| unusual_token(input), Ok),
        _ => unusual_token(input),
    }
}

fn unusual_token<'a>(input: &mut &'a str) -> Lexed<Token<'a>> {
    alt((
        decimal_result,
        move_number,
        fractional_result,
        move_or_result,
    ))
    .parse_next(input)
}

/// Most of a large file is like `12. 32-28 19x28`, which this takes without trying the rarer forms.
fn usual_token<'a>(input: &mut &'a str) -> Option<Token<'a>> {
    fn number(bytes: &[u8]) -> Option<(u8, &[u8])> {
        match *bytes {
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] => {
                Some((10 * (tens - b'0') + (ones - b'0'), &bytes[2..]))
            }
            [ones @ b'0'..=b'9', ..] => Some((ones - b'0', &bytes[1..])),
            _ => None,
        }
    }
    let is_over = |rest: &[u8]| matches!(rest, [b'\n', ..] | [b' ', b'0'..=b'9', ..]);
    let (token, rest) = match number(input.as_bytes())? {
        (first, [b'.', rest @ ..]) => (Token::MoveNumber(Some(first.into())), rest),
        (from @ 1.., [sign @ (b'-' | b'x'), rest @ ..]) => {
            let (to, rest) = number(rest).filter(|&(to, _)| to != 0 && to != from)?;
            let squares = SmallVec::from_slice(&[from, to].map(SquareName::Number));
            (
                Token::Move(WrittenMove::Full(MoveText {
                    squares,
                    capture_sign: *sign == b'x',
                })),
                rest,
            )
        }
        _ => return None,
    };
    is_over(rest).then(|| {
        *input = &input[input.len() - rest.len()..];
        token
    })
}

fn move_number<'a>(input: &mut &'a str) -> Lexed<Token<'a>> {
    not("0.5").parse_next(input)?;
    let digits: &str =
        terminated(take_while(0..=9, '0'..='9'), take_while(1.., ['.', '…'])).parse_next(input)?;
    // Czech score sheets have "1. tah:".
    if input.starts_with([' ', 't', 'ť'])
        && let Some(rest) = ["tah:", "ťah:"]
            .iter()
            .find_map(|word| input.trim_start_matches(' ').strip_prefix(word))
    {
        *input = rest;
    }
    Ok(Token::MoveNumber(digits.parse().ok()))
}

/// The Goes way: `1.01-0.99`.
fn decimal_result<'a>(input: &mut &'a str) -> Lexed<Token<'a>> {
    let points = || (one_of('0'..='2'), '.', take_while(2, '0'..='9'));
    (opt('-'), points(), '-', points())
        .value(Token::Result)
        .parse_next(input)
}

fn fractional_result<'a>(input: &mut &'a str) -> Lexed<Token<'a>> {
    let half = || alt(("1/2", "½", "0.5", "0,5"));
    let dash = || {
        (
            take_while(0.., ' '),
            one_of(['-', '–', ':']),
            take_while(0.., ' '),
        )
    };
    let points = || alt((('1', opt(' '), alt(("1/2", "½"))).void(), half().void()));
    let other = alt(("+:-", "-:+", "1+ - 1-", "1- - 1+", "1+-1-", "1--1+"));
    alt(((points(), opt((dash(), points()))).void(), other.void()))
        .value(Token::Result)
        .parse_next(input)
}

fn move_or_result<'a>(input: &mut &'a str) -> Lexed<Token<'a>> {
    let (text, written) =
        terminated(MoveText::parser.with_taken(), not(one_of('0'..='9'))).parse_next(input)?;
    if let [SquareName::Number(a), SquareName::Number(b)] = text.squares[..]
        && (a == 0 || b == 0 || a == b && (!text.capture_sign || written == "1:1"))
    {
        return Ok(Token::Result);
    }
    Ok(Token::Move(WrittenMove::Full(text)))
}

fn set_up<'a>(input: &mut &'a str) -> Lexed<Token<'a>> {
    let space = || take_while(0.., [' ', '\n']);
    let fen = delimited('"', take_till(0.., ['"', '/']), '"');
    delimited(('/', space(), "FEN", space()), fen, (space(), '/'))
        .map(Token::SetUp)
        .parse_next(input)
}

pub fn tag_name<'a>(input: &mut &'a str) -> Lexed<&'a str> {
    let space = || take_while(0.., [' ', '\t']);
    let name = take_while(1.., |c: char| c.is_alphanumeric() || c == '_' || c == '-');
    delimited(('[', space()), name, space()).parse_next(input)
}

pub fn starts_with_tag(mut line: &str) -> bool {
    preceded(tag_name, '"').parse_next(&mut line).is_ok()
}

/// Forgives quotes inside the value, curly quotes round it, and a missing end.
fn tag<'a>(input: &mut &'a str) -> Lexed<Token<'a>> {
    let name = tag_name(input)?;
    let curly = one_of(['"', '“', '„']).parse_next(input)? != '"';
    let text = *input;
    let after_bracket = |at: usize| text[at..].trim_start_matches(' ').strip_prefix(']');
    let mut chars = text.char_indices();
    let (value, rest) = loop {
        match chars.next() {
            Some((at, '\\')) if text[at + 1..].starts_with(['\\', '"']) => {
                // `"C:\games\"]` ends the line, so its last quote is not escaped.
                let last = text[at + 1..].strip_prefix("\"]");
                if !last.is_some_and(|rest| rest.is_empty() || rest.starts_with('\n')) {
                    chars.next();
                }
            }
            Some((at, quote @ ('"' | '”' | '“'))) if curly || quote == '"' => {
                if let Some(rest) = after_bracket(at + quote.len_utf8()) {
                    break (&text[..at], rest);
                }
            }
            Some((at, '\n')) => break (text[..at].trim_end_matches([']', '"', ' ']), &text[at..]),
            None => break (text.trim_end_matches([']', '"', ' ']), ""),
            Some(_) => {}
        }
    };
    *input = rest;
    Ok(Token::Tag(name, unescape(value)))
}

fn unescape(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    let unquote = |part: &str| part.replace("\\\"", "\"").replace("\\'", "'");
    let parts: Vec<_> = value.split("\\\\").map(unquote).collect();
    parts.join("\\").into()
}
