//! Text from anywhere, respelled so that it is standard PDN and cannot change the game around it.

use itertools::Itertools;

use super::{
    lexer::{Lexer, Style},
    scanner::{Spanned, Token, WrittenMove},
};
use crate::{
    formats::limits::DEEPEST,
    notation::{Chart, Strictness, comment::reflowed, fen, marks},
    rules::{Position, RuleSet},
};

pub fn one_line(text: &str) -> String {
    text.split_whitespace().join(" ")
}

/// A comment as PDN allows it: with no braces inside, and never mistaken for our command.
pub fn braced(comment: &str) -> String {
    in_braces(&comment.replace('\0', "").replace("[%dama", "[ %dama"))
}

pub fn in_braces(text: &str) -> String {
    format!("{{{}}}", reflowed(text).replace('{', "(").replace('}', ")"))
}

/// A jump to a position, among the moves.
pub fn set_up(set: &RuleSet, position: &Position) -> String {
    format!("/FEN \"{}\"/", fen::write(set, position))
}

/// A mark anywhere but straight after a move, where the standard allows only a number.
pub fn detached(mark: &str) -> String {
    marks::number(mark).map_or_else(|| braced(mark), |number| format!("${number}"))
}

/// Moves that cannot be played, in the rule set's own notation as far as they name its squares.
pub fn respelled(text: &str, style: Style, set: &RuleSet, chart: Chart) -> String {
    let mut speller = Speller::new(set, chart, DEEPEST - 1);
    speller.spell(Lexer::amid_moves(text, style))
}

/// The same as standard PDN, nested at most `room` deep. `None` if they have no such spelling.
pub fn move_text(text: &str, set: &RuleSet, room: usize) -> Option<String> {
    let mut speller = Speller::new(set, Chart::OWN, room);
    let moves = speller.spell(Lexer::amid_moves(text, Style::default()));
    (speller.is_standard && !moves.is_empty()).then_some(moves)
}

struct Speller<'a> {
    set: &'a RuleSet,
    chart: Chart,
    room: usize,
    depth: usize,
    too_deep: usize,
    is_standard: bool,
}

impl<'a> Speller<'a> {
    fn new(set: &'a RuleSet, chart: Chart, room: usize) -> Self {
        Self {
            set,
            chart,
            room,
            depth: 0,
            too_deep: 0,
            is_standard: true,
        }
    }

    fn spell(&mut self, tokens: Lexer) -> String {
        let mut moves = String::new();
        let (mut number, mut follows_move) = (None, false);
        for Spanned { token, text, .. } in tokens {
            let is_move = matches!(token, Token::Move(_));
            let word = match token {
                Token::MoveNumber(value) => {
                    let is_reply = value.is_none() || text.ends_with("..");
                    let dots = if is_reply { "..." } else { "." };
                    let value = value.or(number.map(|(earlier, _)| earlier));
                    number = value.map(|value| (value, dots));
                    continue;
                }
                Token::Mark(mark) if follows_move && marks::is_strength(mark) => {
                    moves += mark;
                    follows_move = false;
                    continue;
                }
                token => self.word(token, text),
            };
            if word == ")" && moves.ends_with('(') {
                moves += "{}";
            }
            if !(moves.is_empty() || moves.ends_with('(') || word == ")") {
                moves.push(' ');
            }
            if let Some((value, dots)) = number.take().filter(|_| is_move) {
                moves += &format!("{value}{dots} ");
            }
            moves += &word;
            follows_move = is_move;
        }
        if moves.ends_with('(') {
            moves += "{}";
        }
        moves + &")".repeat(self.depth)
    }

    fn word(&mut self, token: Token, text: &str) -> String {
        let standard = match token {
            Token::Open if self.depth < self.room => {
                self.depth += 1;
                Some("(".into())
            }
            Token::Open => {
                self.too_deep += 1;
                Some(braced(text))
            }
            Token::Close if self.too_deep > 0 => {
                self.too_deep -= 1;
                Some(braced(text))
            }
            Token::Close if self.depth > 0 => {
                self.depth -= 1;
                Some(")".into())
            }
            Token::Move(WrittenMove::Full(mv)) => {
                let route = mv.route(self.set, self.chart).ok();
                let is_capture = mv.capture_sign || mv.squares.len() > 2;
                route.map(|route| self.set.write_squares(&route, is_capture))
            }
            Token::Move(_) => None,
            Token::SetUp(null) if fen::null_move(null).is_some() => fen::null_move(null)
                .map(|turn| format!("/FEN \"{}::\"/", fen::letter(self.chart.color(turn)))),
            Token::SetUp(position) => {
                fen::parse_charted(self.set, self.chart, position, Strictness::AnyNames)
                    .ok()
                    .map(|position| set_up(self.set, &position))
            }
            Token::Comment(text) | Token::DoubtfulComment(text) | Token::UnclosedComment(text) => {
                Some(in_braces(&text.replace('\0', "")))
            }
            Token::Mark(mark) => Some(detached(mark)),
            Token::MoveNumber(_) | Token::Close | Token::Result | Token::Stray | Token::Tag(..) => {
                Some(braced(text))
            }
        };
        self.is_standard &= standard.is_some();
        standard.unwrap_or_else(|| one_line(text))
    }
}
