//! The tags that say what is played, and from where.

use std::str::FromStr;

use smallvec::SmallVec;

use super::{
    Fault,
    scanner::WrittenMove,
    syntax::{Parsed, Tag},
};
use crate::{
    notation::{Chart, Corner, Strictness, excerpt, fen},
    rules::{
        BRAZILIAN, ByColor, Color, ENGLISH, INTERNATIONAL, Position, Priority, RULE_SETS,
        RuleOptions, RuleSet, Rules, SPANISH, UnknownValue,
    },
};

/// The tags that a record keeps in fields of its own.
const OWN_TAGS: [&str; 11] = [
    "White",
    "Black",
    "Date",
    "Result",
    "GameType",
    "FEN",
    "DamaRules",
    "DamaBlocked",
    "DamaCaptures",
    "DamaMen",
    "DamaId",
];

/// It follows the value of `DamaCaptures`.
pub const KING_FIRST: &str = " king-first";

pub fn is_own(name: &str) -> bool {
    OWN_TAGS.iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// A fault, and its offset in the game's text.
pub type Located = (usize, Fault);

/// The rules that the tags state, if they state any.
pub fn stated_rules(game: &Parsed) -> Result<Option<Rules>, Located> {
    let game_type = game.find_tag(&["GameType"]);
    let variant = game.tag(&["Variant"]).filter(|_| game_type.is_none());
    let own = game
        .find_tag(&["DamaRules"])
        .filter(|tag| !tag.value.trim().is_empty());
    let unknown = |tag: &Tag| (tag.offset, Fault::GameType(excerpt(&tag.value)));
    let set = match (own, variant.and_then(set_named), game_type) {
        // The GameType beside it may be a borrowed one.
        (Some(tag), ..) => set_named(&tag.value).ok_or_else(|| unknown(tag))?,
        (None, Some(set), _) => set,
        (None, None, None) => return Ok(None),
        (None, None, Some(tag)) => set_of_type(&tag.value).ok_or_else(|| unknown(tag))?,
    };
    if !set.offers_options {
        return Ok(Some(Rules::new(set)));
    }
    let is_king_first = game
        .tag(&["DamaCaptures"])
        .is_some_and(|value| value.ends_with(KING_FIRST));
    let rules = Rules::new(set).with_options(RuleOptions {
        blocked: option(game, "DamaBlocked")?,
        captures: option(game, "DamaCaptures")?,
        men: option(game, "DamaMen")?,
        priority: is_king_first.then_some(Priority::King),
    });
    Ok(Some(rules))
}

fn set_named(name: &str) -> Option<&'static RuleSet> {
    match name.trim().to_lowercase().as_str() {
        "american/english" | "english/american" | "american" | "checkers" => Some(&ENGLISH),
        "portuguese" => Some(&SPANISH),
        "standard" => Some(&INTERNATIONAL),
        _ => RuleSet::named(name.trim()).ok(),
    }
}

fn fields(game_type: &str) -> impl Iterator<Item = &str> + Clone {
    game_type.split(',').map(str::trim)
}

fn set_of_type(game_type: &str) -> Option<&'static RuleSet> {
    let mut stated = fields(game_type);
    let set = match stated.next()? {
        // Portuguese draughts has the Spanish rules.
        "28" => &SPANISH,
        // So lidraughts marks a game from a position.
        "99" => &INTERNATIONAL,
        number => {
            let mut owners = RULE_SETS.into_iter().filter(|set| set.written_as.is_none());
            owners
                .find(|set| fields(set.game_type).next() == Some(number))
                .or_else(|| set_named(number))?
        }
    };
    let sides = stated.skip(1).take(2).flat_map(str::parse::<u32>);
    let has_its_size = |set: &&RuleSet| sides.clone().all(|side| side == u32::from(set.board.size));
    // The international rules on the small board are the Brazilian ones.
    let smaller = (*set == INTERNATIONAL).then_some(&BRAZILIAN);
    [set].into_iter().chain(smaller).find(has_its_size)
}

/// What the later fields of a GameType say of the colours and the squares.
fn stated_chart(game_type: &str, set: &RuleSet) -> Option<Chart> {
    let fields: SmallVec<[_; 6]> = fields(game_type).take(6).collect();
    let first = match *fields.get(1)? {
        "W" => Color::White,
        "B" => Color::Black,
        _ => return None,
    };
    let mut chart = Chart {
        swaps_colors: first != set.first,
        ..Chart::OWN
    };
    if let Some(&[kind, place @ b'0'..=b'3']) = fields.get(4).map(|notation| notation.as_bytes()) {
        let is_inverted = fields.get(5).map_or(set.mirrored, |&flag| flag == "1");
        let is_right = matches!(place, b'1' | b'3');
        let corner = Some(Corner {
            is_far: place >= b'2',
            is_across: is_right != is_inverted,
        });
        match kind {
            b'N' => chart.numbers = corner,
            _ => chart.letters = corner,
        }
    }
    Some(chart)
}

/// The ways in which a game may name its squares, the likeliest first. The rule set's own comes
/// even after a stated one, because some sites state a numbering that they do not use.
pub fn charts(game: &Parsed, set: &'static RuleSet) -> SmallVec<[Chart; 4]> {
    let mut charts = SmallVec::new();
    let game_type = game
        .tag(&["GameType"])
        .filter(|&text| text != set.game_type && set_of_type(text) == Some(set));
    charts.extend(game_type.and_then(|text| stated_chart(text, set)));
    charts.push(Chart::OWN);
    if (set.first == Color::Black || set.mirrored) && game.is_in_letters() == Some(true) {
        let starter_is_white = Chart {
            swaps_colors: set.first == Color::Black,
            ..Chart::FROM_STARTER
        };
        charts.extend([Chart::FROM_STARTER, starter_is_white]);
        // Sites that number their players do it this way.
        if game.tag(&["P1"]).is_some() {
            charts.insert(0, starter_is_white);
        }
    }
    charts
}

pub fn names(game: &Parsed, set: &RuleSet, chart: Chart) -> ByColor<String> {
    ByColor::from_fn(|color| {
        let by_order = if color == set.first { "P1" } else { "P2" };
        let tags = match chart.color(color) {
            Color::White => ["White", "Bianco", by_order],
            Color::Black => ["Black", "Nero", by_order],
        };
        game.tag(&tags).unwrap_or_default().into()
    })
}

/// The name of a tag such as `WhiteElo`, in the rule set's own colours.
pub fn own_name(name: &str, chart: Chart) -> String {
    if !chart.swaps_colors {
        name.into()
    } else if name.contains("White") {
        name.replacen("White", "Black", 1)
    } else {
        name.replacen("Black", "White", 1)
    }
}

fn option<T: FromStr<Err = UnknownValue>>(game: &Parsed, name: &str) -> Result<Option<T>, Located> {
    let Some(tag) = game.find_tag(&[name]) else {
        return Ok(None);
    };
    match excerpt(tag.value.strip_suffix(KING_FIRST).unwrap_or(&tag.value)).parse() {
        Ok(value) => Ok(Some(value)),
        Err(cause) => Err((tag.offset, Fault::Option(cause))),
    }
}

pub fn start(game: &Parsed, rules: &Rules, chart: Chart) -> Result<Position, Located> {
    let Some(tag) = game.find_tag(&["FEN"]) else {
        return Ok(rules.start());
    };
    let position = fen::parse_charted(rules.set, chart, &tag.value, Strictness::Forgiving)
        .map_err(|cause| (tag.offset, cause.into()))?;
    if !tag.value.trim_start().starts_with('?') {
        return Ok(position);
    }
    // With `?` for the side to move, the first move tells.
    let Some(WrittenMove::Full(text)) = game.first_move() else {
        return Ok(position);
    };
    let mover = chart
        .square(rules.set, text.squares[0])
        .and_then(|square| position.piece_at(square));
    Ok(mover.map_or(position, |piece| position.with_turn(piece.color)))
}
