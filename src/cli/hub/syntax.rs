//! Hub's lines, positions and moves.

use itertools::Itertools;

use crate::{
    engine::Turn,
    game::{Event, Game},
    notation::excerpt,
    rules::{Color, Piece, Position, RuleSet, Rules, Square, SquareSet},
};

/// `command name=value name="two words" flag`
pub struct CommandLine<'a> {
    pub command: &'a str,
    arguments: Vec<(&'a str, &'a str)>,
}

impl<'a> CommandLine<'a> {
    pub fn parse(text: &'a str) -> Self {
        let word = |text: &'a str, ends: fn(char) -> bool| {
            let text = text.trim_start();
            text.split_at(text.find(ends).unwrap_or(text.len()))
        };
        let (command, mut rest) = word(text, char::is_whitespace);
        let mut arguments = Vec::new();
        while !rest.trim_start().is_empty() {
            let (name, after) = word(rest, |c| c == '=' || c.is_whitespace());
            let value;
            (value, rest) = match after.trim_start().strip_prefix('=').map(str::trim_start) {
                None => ("", after),
                Some(text) => match text.strip_prefix('"') {
                    Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                    None => word(text, char::is_whitespace),
                },
            };
            arguments.push((name, value));
        }
        Self { command, arguments }
    }

    pub fn get(&self, name: &str) -> Option<&'a str> {
        let found = self.arguments.iter().find(|(known, _)| *known == name);
        found.map(|&(_, value)| value)
    }

    pub fn number<T: std::str::FromStr>(&self, name: &str) -> Result<Option<T>, String> {
        let parse = |text: &str| {
            text.parse()
                .map_err(|_| format!("bad {name}: {}", excerpt(text)))
        };
        self.get(name).map(parse).transpose()
    }
}

pub fn game(rules: Rules, line: &CommandLine) -> Result<Game, String> {
    let start = line.get("pos").map(|text| {
        position(rules.set, text).ok_or_else(|| format!("bad position: {}", excerpt(text)))
    });
    let mut game = Game::from_position(rules, start.unwrap_or(Ok(rules.start()))?);
    for text in line.get("moves").unwrap_or_default().split_whitespace() {
        let event = event(&game, text).ok_or_else(|| format!("illegal move: {}", excerpt(text)))?;
        game.apply(event).map_err(|cause| cause.to_string())?;
    }
    Ok(game)
}

/// The side to move, and a letter for each square.
fn position(set: &RuleSet, text: &str) -> Option<Position> {
    let color = |letter: char| match letter.to_ascii_lowercase() {
        'w' => Some(Color::White),
        'b' => Some(Color::Black),
        _ => None,
    };
    let mut letters = text.chars();
    let mut position = Position::empty(color(letters.next()?)?);
    for square in set.in_name_order(set.board.squares) {
        if let Some(letter) = Some(letters.next()?).filter(|&letter| letter != 'e') {
            let (color, king) = (color(letter)?, letter.is_uppercase());
            position.place(set, square, Piece { color, king }).ok()?;
        }
    }
    letters.next().is_none().then_some(position)
}

/// A start and an end, and after them the captured pieces in any order.
fn event(game: &Game, text: &str) -> Option<Event> {
    let squares = text
        .split(['-', 'x'])
        .map(|name| game.rules().set.parse_square(name));
    let squares: Vec<Square> = squares.collect::<Option<_>>()?;
    let (ends, taken) = squares.split_at_checked(2)?;
    let taken: SquareSet = taken.iter().copied().collect();
    let mut moves = game.moves().into_iter();
    let found = moves.find(|mv| [mv.effect.from, mv.effect.to] == ends && mv.effect.taken == taken);
    found.map(Event::Move)
}

pub fn written(set: &RuleSet, turn: &Turn) -> String {
    let Some(mv) = turn.mv.as_ref().map(|mv| mv.effect) else {
        return String::new();
    };
    let squares = [mv.from, mv.to]
        .into_iter()
        .chain(set.in_name_order(mv.taken));
    (squares.map(|square| set.name_of(square))).join(if mv.taken.any() { "x" } else { "-" })
}

pub fn error(cause: &str) -> String {
    let plain = cause.replace(|c: char| c == '"' || c.is_control(), "'");
    format!("error message=\"{plain}\"")
}
