//! Text from anywhere, respelled so that it is standard PDN and cannot change the game around it.

use std::borrow::Cow;

use super::lexer::{Lexer, Spanned, Token};

pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        line += word;
    }
    line
}

/// A comment as PDN allows it: with no braces inside, and never mistaken for our command.
pub fn braced(comment: &str) -> String {
    in_braces(&comment.replace('\0', "").replace("[%dama", "[ %dama"))
}

pub fn in_braces(text: &str) -> String {
    format!("{{{}}}", one_line(text).replace('{', "(").replace('}', ")"))
}

pub fn is_mark(text: &str) -> bool {
    let first = Lexer::new(text).next();
    first.is_some_and(|first| first.token == Token::Mark(text))
}

/// The inside of a variation, with its brackets paired and nested at most `room` deep.
pub fn move_text(text: &str, room: usize) -> String {
    let mut moves = String::new();
    let (mut depth, mut too_deep) = (0, 0);
    for Spanned { token, text, .. } in Lexer::new(text) {
        let word: Cow<str> = match token {
            Token::Open if depth < room => {
                depth += 1;
                text.into()
            }
            Token::Open => {
                too_deep += 1;
                braced(text).into()
            }
            Token::Close if too_deep > 0 => {
                too_deep -= 1;
                braced(text).into()
            }
            Token::Close if depth > 0 => {
                depth -= 1;
                text.into()
            }
            Token::Move(mv) => mv.to_string().into(),
            Token::Comment(text) | Token::UnclosedComment(text) => {
                in_braces(&text.replace('\0', "")).into()
            }
            Token::MoveNumber | Token::Mark(_) | Token::SetUp(_) => text.into(),
            Token::Close | Token::Result | Token::Stray | Token::Tag(..) => braced(text).into(),
        };
        // Two marks in a row would read as one.
        let is_attached_mark = word.starts_with(['!', '?']) && !moves.ends_with(['!', '?']);
        if !(moves.is_empty() || moves.ends_with('(') || word == ")" || is_attached_mark) {
            moves.push(' ');
        }
        moves += &word;
    }
    moves + &")".repeat(depth)
}
