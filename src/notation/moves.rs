//! Move text is first parsed, then resolved against the legal moves.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};
use winnow::{
    Parser,
    combinator::{alt, opt},
    error::EmptyError,
    token::{one_of, take_while},
};

use super::{Chart, SquareName, Strictness};
use crate::rules::{Illegal, Position, Route, RoutedMove, RuleSet, Rules, Square, distinct_moves};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveText {
    /// At least two.
    pub squares: SmallVec<[SquareName; 5]>,
    pub capture_sign: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("this is not a move; write one like c3-d4, c3xe5 or 32-28")]
    Unreadable,
    #[error("{0} is not a playing square in this rule set")]
    NoSuchSquare(String),
    #[error("it is written as a capture but takes nothing")]
    TakesNothing,
    #[error("it fits no move that can be made")]
    FitsNothing,
    #[error("it is ambiguous: it fits {}", .0.join(" and "))]
    Ambiguous(Vec<String>),
    #[error("it is illegal: {0}")]
    Illegal(#[from] Illegal),
}

/// More squares than any move has. Reading stops there, so that no text takes long.
pub const LONGEST_ROUTE: usize = 40;

pub(super) const CAPTURE_SIGNS: [char; 6] = ['x', 'X', ':', '×', 'х', 'Х'];
pub(super) const DASHES: [char; 7] = ['-', '‐', '‑', '–', '—', '−', '→'];

impl MoveText {
    pub fn parser(input: &mut &str) -> Result<Self, EmptyError> {
        let first = SquareName::parser(input)?;
        let mut text = Self {
            squares: smallvec![first],
            capture_sign: false,
        };
        // Files set in columns pad a short number: `1- 6`.
        let padding = || take_while(0.., ' ');
        let sign = || one_of((CAPTURE_SIGNS, DASHES));
        let is_place = |name: &SquareName| matches!(name, SquareName::Place { .. });
        let square = || SquareName::parser.verify(|name| is_place(name) == is_place(&first));
        let mut step = opt((padding(), sign(), padding(), square())).parse_next(input)?;
        while let Some((_, written_sign, _, landing)) = step
            && text.squares.len() < LONGEST_ROUTE
        {
            text.capture_sign |= CAPTURE_SIGNS.contains(&written_sign);
            text.squares.push(landing);
            // After a whole move, a dash that stands apart is no longer part of it.
            // A capital X that stands apart is the sign of a win.
            let small_sign = one_of(CAPTURE_SIGNS).verify(|sign: &char| !sign.is_uppercase());
            let spaced_capture = (padding(), small_sign, padding(), square());
            step =
                opt(alt((("", sign(), padding(), square()), spaced_capture))).parse_next(input)?;
        }
        if text.squares.len() == 1 && is_place(&first) {
            while text.squares.len() < LONGEST_ROUTE
                && let Some(landing) = opt(square()).parse_next(input)?
            {
                text.squares.push(landing);
            }
        }
        (text.squares.len() >= 2).then_some(text).ok_or(EmptyError)
    }

    pub fn parse(text: &str) -> Result<Self, MoveError> {
        Self::parser
            .parse(text.trim())
            .map_err(|_| MoveError::Unreadable)
    }

    /// Its squares, as a file with this chart names them.
    pub fn route(&self, set: &RuleSet, chart: Chart) -> Result<Route, MoveError> {
        self.route_by(|name| chart.square(set, name))
    }

    fn route_by(&self, find: impl Fn(SquareName) -> Option<Square>) -> Result<Route, MoveError> {
        let square = |&name: &SquareName| {
            find(name).ok_or_else(|| MoveError::NoSuchSquare(name.to_string()))
        };
        self.squares.iter().map(square).collect()
    }

    /// The one legal move that this text means.
    pub fn resolve(&self, rules: &Rules, position: &Position) -> Result<RoutedMove, MoveError> {
        let route = self.route_by(|name| rules.set.square_named(name, Strictness::OwnNames))?;
        let mut fitting = rules.routes_between(position, route[0], route[route.len() - 1]);
        let found_any = !fitting.is_empty();
        fitting.retain(|mv| !self.capture_sign || mv.effect.taken.any());
        if let Some(exact) = fitting.iter().position(|mv| mv.route == route) {
            return Ok(fitting.swap_remove(exact));
        }
        if route.len() > 2 || !found_any {
            return Err(rules.explain_text(position, &route).into());
        }
        distinct_moves(&mut fitting);
        match fitting.len() {
            0 => Err(MoveError::TakesNothing),
            1 => Ok(fitting.swap_remove(0)),
            _ => Err(MoveError::Ambiguous(
                fitting.iter().map(|mv| rules.set.write(mv)).collect(),
            )),
        }
    }
}

impl Rules {
    /// Why written squares fit no legal move. They may be a capture's start and end alone.
    pub fn explain_text(&self, position: &Position, squares: &[Square]) -> Illegal {
        if let &[from, to] = squares {
            let playable = self.set.routes(position, crate::rules::Duty::Ignored);
            let meant = playable
                .iter()
                .filter(|mv| mv.effect.from == from && mv.effect.to == to);
            if let Some(mv) = meant.min_by_key(|mv| mv.route.len()) {
                return self.explain(position, &mv.route);
            }
        }
        self.explain(position, squares)
    }
}

impl RuleSet {
    /// A move with its full route.
    pub fn write(&self, mv: &RoutedMove) -> String {
        self.write_squares(&mv.route, mv.effect.taken.any())
    }

    pub fn write_squares(&self, squares: &[Square], capture: bool) -> String {
        let sign = if capture { self.capture_sign } else { '-' };
        let mut names = squares.iter().map(|&square| self.name_of(square));
        names.join(sign.encode_utf8(&mut [0; 4]))
    }
}
