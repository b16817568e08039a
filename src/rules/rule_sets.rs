//! The rule sets. Each states only how it differs from [`COMMON`], or from another.

use super::{
    Blocked, Captures, Claims, Color, Crowning,
    Ending::{self, AgainstKing, AgainstKingOnLongDiagonal, Unchanged},
    Men, Naming,
    Precedence::{ByKing, EarliestKing, MostKings, MostPieces},
    RuleSet, UnknownValue, Victory,
    rule_set::Board,
};

pub const RULE_SETS: [&RuleSet; 12] = [
    &SLOVAK,
    &CZECH,
    &ENGLISH,
    &RUSSIAN,
    &BRAZILIAN,
    &POOL,
    &ITALIAN,
    &SPANISH,
    &INTERNATIONAL,
    &GIVEAWAY,
    &ANTIDRAUGHTS,
    &BREAKTHROUGH,
];

const _: () = {
    let mut place = 0;
    while place < RULE_SETS.len() {
        assert!(
            RULE_SETS[place].index == place,
            "an index is not the place in RULE_SETS"
        );
        place += 1;
    }
};

const COMMON: RuleSet = RuleSet {
    index: 0,
    name: "",
    game_type: "",
    written_as: None,
    board: Board::of_size(8),
    mirrored: false,
    naming: Naming::Algebraic,
    capture_sign: 'x',
    two_point_results: false,
    first: Color::White,
    rows_of_men: 3,
    men_take_backward: false,
    men_take_kings: true,
    kings_fly: true,
    crowning: Crowning::WhereMoveEnds,
    precedence: &[],
    victory: Victory::LastPiece,
    blocked: Blocked::Loss,
    captures: Captures::Compulsory,
    men: Men::Twelve,
    offers_options: false,
    draw_needs_kings: false,
    claims: REPETITION,
    former_claims: None,
};

const REPETITION: Claims = Claims {
    repetitions: Some(3),
    quiet_moves: None,
    endings: &[],
};

const NO_CLAIMS: Claims = Claims {
    repetitions: None,
    ..REPETITION
};

// Endings against a lone king, named for what the stronger side has.
const THREE_KINGS: Ending = AgainstKing {
    pieces: 3..=3,
    kings: 3,
};
const THREE_KINGS_OR_MORE: Ending = AgainstKing {
    pieces: 3..=u32::MAX,
    kings: 3,
};
const THREE_WITH_A_KING: Ending = AgainstKing {
    pieces: 3..=3,
    kings: 1,
};
const UP_TO_TWO_WITH_A_KING: Ending = AgainstKing {
    pieces: 1..=2,
    kings: 1,
};
const UP_TO_TWO_PIECES: Ending = AgainstKing {
    pieces: 1..=2,
    kings: 0,
};

/// Three pieces, with at least so many kings, against a king on the long diagonal.
const fn three_against_long_diagonal(kings: u32) -> Ending {
    AgainstKingOnLongDiagonal {
        pieces: 3..=3,
        kings,
    }
}

pub const SLOVAK: RuleSet = RuleSet {
    index: 0,
    name: "slovak",
    game_type: CZECH.game_type,
    written_as: Some(&CZECH),
    rows_of_men: 2,
    blocked: Blocked::Draw,
    captures: Captures::Huffing,
    men: Men::Eight,
    offers_options: true,
    draw_needs_kings: true,
    claims: NO_CLAIMS,
    ..COMMON
};

pub const CZECH: RuleSet = RuleSet {
    index: 1,
    name: "czech",
    game_type: "29,W,8,8,A0,0",
    precedence: &[ByKing],
    claims: Claims {
        quiet_moves: Some(15),
        endings: &[
            (THREE_KINGS, 15),
            (three_against_long_diagonal(3), 5),
            (UP_TO_TWO_WITH_A_KING, 5),
        ],
        ..REPETITION
    },
    ..COMMON
};

pub const ENGLISH: RuleSet = RuleSet {
    index: 2,
    name: "english",
    game_type: "21,B,8,8,N1,0",
    naming: Naming::FromTopLeft,
    first: Color::Black,
    kings_fly: false,
    claims: Claims {
        quiet_moves: Some(40),
        ..REPETITION
    },
    ..COMMON
};

const RUSSIAN_CLAIMS: Claims = Claims {
    quiet_moves: Some(15),
    endings: &[
        (THREE_KINGS_OR_MORE, 15),
        (Unchanged { pieces: 4..=5 }, 30),
        (Unchanged { pieces: 6..=7 }, 60),
        (three_against_long_diagonal(1), 5),
        (UP_TO_TWO_WITH_A_KING, 5),
    ],
    ..REPETITION
};

const FORMER_RUSSIAN_CLAIMS: Claims = Claims {
    endings: &[(three_against_long_diagonal(0), 5), (UP_TO_TWO_PIECES, 5)],
    ..REPETITION
};

pub const RUSSIAN: RuleSet = RuleSet {
    index: 3,
    name: "russian",
    game_type: "25,W,8,8,A0,0",
    capture_sign: ':',
    men_take_backward: true,
    crowning: Crowning::InPassing,
    claims: RUSSIAN_CLAIMS,
    former_claims: Some(FORMER_RUSSIAN_CLAIMS),
    ..COMMON
};

pub const BRAZILIAN: RuleSet = RuleSet {
    index: 4,
    name: "brazilian",
    game_type: "26,W,8,8,A0,0",
    men_take_backward: true,
    precedence: &[MostPieces],
    claims: RUSSIAN_CLAIMS,
    former_claims: Some(FORMER_RUSSIAN_CLAIMS),
    ..COMMON
};

pub const POOL: RuleSet = RuleSet {
    index: 5,
    name: "pool",
    game_type: "23,B,8,8,N1,0",
    naming: Naming::FromTopLeft,
    first: Color::Black,
    men_take_backward: true,
    claims: Claims {
        endings: &[(THREE_KINGS, 13)],
        ..REPETITION
    },
    ..COMMON
};

pub const ITALIAN: RuleSet = RuleSet {
    index: 6,
    name: "italian",
    game_type: "22,W,8,8,N2,1",
    mirrored: true,
    naming: Naming::FromTopLeft,
    men_take_kings: false,
    kings_fly: false,
    precedence: &[MostPieces, ByKing, MostKings, EarliestKing],
    claims: Claims {
        repetitions: Some(4),
        quiet_moves: Some(40),
        ..REPETITION
    },
    former_claims: Some(REPETITION),
    ..COMMON
};

pub const SPANISH: RuleSet = RuleSet {
    index: 7,
    name: "spanish",
    game_type: "24,W,8,8,N1,1",
    mirrored: true,
    naming: Naming::FromBottomRight,
    precedence: &[MostPieces, MostKings],
    claims: Claims {
        quiet_moves: Some(20),
        ..REPETITION
    },
    ..COMMON
};

pub const INTERNATIONAL: RuleSet = RuleSet {
    index: 8,
    name: "international",
    game_type: "20,W,10,10,N2,0",
    board: Board::of_size(10),
    naming: Naming::FromTopLeft,
    two_point_results: true,
    rows_of_men: 4,
    men_take_backward: true,
    precedence: &[MostPieces],
    claims: Claims {
        quiet_moves: Some(25),
        endings: &[(THREE_WITH_A_KING, 16), (UP_TO_TWO_WITH_A_KING, 5)],
        ..REPETITION
    },
    ..COMMON
};

pub const GIVEAWAY: RuleSet = RuleSet {
    index: 9,
    name: "giveaway",
    written_as: Some(&CZECH),
    victory: Victory::NoMoveLeft,
    claims: Claims {
        endings: &[],
        ..CZECH.claims
    },
    ..CZECH
};

// The GameTypes of these two are lidraughts'.
pub const ANTIDRAUGHTS: RuleSet = RuleSet {
    index: 10,
    name: "antidraughts",
    game_type: "98",
    victory: Victory::NoMoveLeft,
    claims: REPETITION,
    ..INTERNATIONAL
};

pub const BREAKTHROUGH: RuleSet = RuleSet {
    index: 11,
    name: "breakthrough",
    game_type: "96",
    victory: Victory::FirstKing,
    claims: NO_CLAIMS,
    ..INTERNATIONAL
};

impl RuleSet {
    pub fn named(name: &str) -> Result<&'static Self, UnknownValue> {
        RULE_SETS
            .into_iter()
            .find(|set| set.name.eq_ignore_ascii_case(name))
            .ok_or_else(|| UnknownValue {
                value: name.into(),
                known: RULE_SETS.map(|set| set.name).join(", "),
            })
    }
}
