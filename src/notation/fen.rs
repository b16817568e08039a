//! Positions in PDN's FEN: `W:WKa1,c3:Bd4,h8`.

use itertools::Itertools;

use super::{Chart, SquareName, Strictness, excerpt};
use crate::rules::{Color, Impossible, Piece, Position, RuleSet};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenError {
    #[error("a FEN has the side to move and a list for each side, like W:Wa1,c3:Bd4")]
    Shape,
    #[error("the side to move is W or B, not \"{0}\"")]
    Turn(String),
    #[error("\"{0}\" is not a playing square in this rule set")]
    Square(String),
    #[error("square {0} is listed twice")]
    Twice(String),
    #[error("a man cannot stand on {0}, where it would be a king")]
    ManOnFarRow(String),
}

pub fn write(set: &RuleSet, position: &Position) -> String {
    let list = |color| {
        let entry = |square| {
            let is_king = position.kings().contains(square);
            format!("{}{}", if is_king { "K" } else { "" }, set.name_of(square))
        };
        let squares = set.in_name_order(position.side(color));
        squares.into_iter().map(entry).join(",")
    };
    let turn = letter(position.turn());
    format!("{turn}:W{}:B{}", list(Color::White), list(Color::Black))
}

/// Reads a FEN. An unknown side to move, `?`, means the rule set's first player.
pub fn parse(set: &RuleSet, text: &str, strictness: Strictness) -> Result<Position, FenError> {
    parse_charted(set, Chart::OWN, text, strictness)
}

pub fn parse_charted(
    set: &RuleSet,
    chart: Chart,
    text: &str,
    strictness: Strictness,
) -> Result<Position, FenError> {
    let mut fields = text.trim().trim_end_matches('.').split(':').map(str::trim);
    let (Some(turn), Some(_)) = (fields.next(), fields.clone().next()) else {
        return Err(FenError::Shape);
    };
    let turn = match turn {
        "?" => set.first,
        letter => chart.color(color(letter).ok_or_else(|| FenError::Turn(excerpt(letter)))?),
    };
    // Some programs add move counters: `:H0:F1`.
    let is_counter = |field: &str| {
        field
            .strip_prefix(['H', 'F'])
            .is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let lists = fields.filter(|field| !is_counter(field));
    // The standard allows any number of lists. In what a person types, anything but two is a slip.
    if strictness == Strictness::OwnNames {
        let colors = lists.clone().map(|list| list.get(..1).and_then(color));
        if !matches!(colors.collect_array(), Some([first, second]) if first != second || first.is_none())
        {
            return Err(FenError::Shape);
        }
    }
    let mut position = Position::empty(turn);
    for field in lists.filter(|field| !field.is_empty()) {
        let (letter, list) = field.split_at_checked(1).ok_or(FenError::Shape)?;
        let color = chart.color(color(letter).ok_or(FenError::Shape)?);
        let entries = list.split(',').map(str::trim);
        for entry in entries.filter(|entry| !entry.is_empty()) {
            place(set, chart, &mut position, color, entry, strictness)?;
        }
    }
    Ok(position)
}

/// The number of the next move, where a FEN has such a counter: `:F41`.
pub fn move_number(text: &str) -> Option<u16> {
    let mut fields = text.trim().trim_end_matches('.').split(':');
    fields.find_map(|field| field.trim().strip_prefix('F')?.parse().ok())
}

/// The side that a null move, such as `W::`, hands the turn to.
pub fn null_move(text: &str) -> Option<Color> {
    color(text.trim().strip_suffix("::")?)
}

/// The FEN in a text that holds nothing else, bare or as a tag.
pub fn alone_in(text: &str) -> Option<&str> {
    let text = text.trim();
    let tagged = text
        .strip_prefix("[FEN")
        .and_then(|rest| rest.strip_suffix(']'));
    let fen = tagged.unwrap_or(text).trim().trim_matches('"');
    let begins = matches!(fen.as_bytes(), [b'W' | b'B' | b'w' | b'b' | b'?', b':', ..]);
    (begins && !fen.contains(['\n', '['])).then_some(fen)
}

/// Whether a FEN that was read forgivingly had a man on the far row.
pub fn has_uncrowned_man(set: &RuleSet, chart: Chart, text: &str) -> bool {
    let strictly = parse_charted(set, chart, text, Strictness::AnyNames);
    matches!(strictly, Err(FenError::ManOnFarRow(_)))
}

/// The first square that a FEN names, which shows the kind of names that it uses.
pub fn first_name(text: &str) -> Option<SquareName> {
    let lists = text
        .split(':')
        .skip(1)
        .filter_map(|field| field.trim().get(1..));
    let mut entries = lists.flat_map(|list| list.split([',', '-', '.']));
    entries.find_map(|entry| SquareName::parse(entry.trim().trim_start_matches(['K', 'k'])))
}

pub fn letter(color: Color) -> char {
    if color == Color::White { 'W' } else { 'B' }
}

fn color(letter: &str) -> Option<Color> {
    match letter {
        "W" | "w" => Some(Color::White),
        "B" | "b" => Some(Color::Black),
        _ => None,
    }
}

/// Places one entry: `c3`, `K5` or the range `31-50`.
fn place(
    set: &RuleSet,
    chart: Chart,
    position: &mut Position,
    color: Color,
    entry: &str,
    strictness: Strictness,
) -> Result<(), FenError> {
    let bad_entry = || FenError::Square(excerpt(entry));
    let squares = entry.strip_prefix(['K', 'k']);
    let piece = Piece {
        color,
        king: squares.is_some(),
    };
    let squares = squares.unwrap_or(entry);
    let name = |text: &str| SquareName::parse(text.trim()).ok_or_else(bad_entry);
    let names = match squares.split_once('-') {
        None => vec![name(squares)?],
        Some((low, high)) => match (name(low)?, name(high)?) {
            (SquareName::Number(low), SquareName::Number(high)) if low <= high => {
                (low..=high).map(SquareName::Number).collect()
            }
            _ => return Err(bad_entry()),
        },
    };
    for name in names {
        let is_allowed = strictness != Strictness::OwnNames || set.uses(name);
        let square = chart
            .square(set, name)
            .filter(|_| is_allowed)
            .ok_or_else(bad_entry)?;
        let crowned = strictness == Strictness::Forgiving && set.far_row(color).contains(square);
        let piece = Piece {
            king: piece.king || crowned,
            color,
        };
        position
            .place(set, square, piece)
            .map_err(|cause| match cause {
                Impossible::OffBoard => bad_entry(),
                Impossible::Occupied => FenError::Twice(name.to_string()),
                Impossible::ManOnFarRow => FenError::ManOnFarRow(name.to_string()),
            })?;
    }
    Ok(())
}
