//! The signs with which annotators judge a move or a position, and their numbers in PDN.

/// The first spelling of a number is the one that is shown.
const NUMBERED: [(&str, u8); 27] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("*", 7),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("~", 13),
    ("≈", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("±", 16),
    ("+/-", 16),
    ("-/+", 17),
    ("−/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("+−", 18),
    ("-+", 19),
    ("−+", 19),
];

/// What an annotator chooses from, for a move and for a position.
pub const STRENGTHS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];
pub const VERDICTS: [&str; 8] = ["=", "∞", "+=", "=+", "±", "-/+", "+-", "-+"];

/// Signs for a win by the side that has just moved, which have no number.
const UNNUMBERED: [&str; 5] = ["+", "#", "X", "Х", "++"];

/// The verdict with which a text begins.
pub fn verdict_at(text: &str) -> Option<&'static str> {
    let signs = NUMBERED.iter().map(|&(sign, _)| sign).chain(UNNUMBERED);
    let longest = signs
        .filter(|sign| text.starts_with(sign))
        .max_by_key(|sign| sign.len())?;
    (!text[longest.len()..].starts_with(char::is_alphanumeric)).then_some(longest)
}

/// The number of a sign, or of a mark such as `$14`.
pub fn number(mark: &str) -> Option<u8> {
    match mark.strip_prefix('$') {
        Some(digits) => digits.parse().ok(),
        None => Some(NUMBERED.iter().find(|(sign, _)| *sign == mark)?.1),
    }
}

/// How a mark is shown. Not every number has a sign.
pub fn sign(mark: &str) -> Option<&str> {
    if !mark.starts_with('$') {
        return Some(mark);
    }
    let wanted = number(mark)?;
    let (sign, _) = NUMBERED.iter().find(|&&(_, number)| number == wanted)?;
    Some(sign)
}

/// `!`, `?!` and the like, which PDN writes straight after a move.
pub fn is_strength(mark: &str) -> bool {
    !mark.is_empty() && mark.chars().all(|c| matches!(c, '!' | '?'))
}

/// Chess programs ask for a diagram with one of these numbers.
pub fn is_diagram(mark: &str) -> bool {
    matches!(number(mark), Some(201 | 220 | 221))
}

/// `?`, `??` and `?!`.
pub fn is_bad(sign: &str) -> bool {
    is_strength(sign) && sign.starts_with('?')
}

/// `!` and `!!`.
pub fn is_good(sign: &str) -> bool {
    matches!(sign, "!" | "!!")
}
