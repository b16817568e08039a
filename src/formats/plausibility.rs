//! How odd a text's words are, which tells a wrong code page from the right one.

use unicode_normalization::UnicodeNormalization;

/// No language writes this.
const WRONG: u32 = 12;
const RARE: u32 = 3;
const UNCOMMON: u32 = 1;

/// The letters that each language adds to ASCII. A word keeps to one language.
const ALPHABETS: [&str; 13] = [
    "áäčďéíĺľňóôŕšťúýž", // Slovak
    "áčďéěíňóřšťúůýž",   // Czech
    "ąćęłńóśźż",         // Polish
    "áéíóöőúüű",         // Hungarian
    "čćđšž",             // Croatian and Slovene
    "ăâîşţ",             // Romanian
    "àâçéèêëîïôœùûüÿ",   // French, Dutch and Frisian
    "àèéìòù",            // Italian
    "áéíñóúü",           // Spanish
    "àáâãçéêíóôõú",      // Portuguese
    "äöüßé",             // German
    "åäöæøéü",           // Nordic
    "äöõüšž",            // Estonian
];

const ORDINARY_SIGNS: &str = "‘’‚“”„«»–—…°№±½×§·•©€\u{a0}";

pub fn oddness(text: &str) -> u32 {
    let words = text
        .split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric() || ORDINARY_SIGNS.contains(c));
    let spelling: u32 = words
        .filter(|word| !word.is_ascii())
        .map(word_oddness)
        .sum();
    let after_symbols = text.split(['©', '€', '§', '•']).skip(1);
    spelling
        + WRONG
            * after_symbols
                .filter(|rest| rest.starts_with(char::is_lowercase))
                .count() as u32
}

fn is_cyrillic(letter: char) -> bool {
    ('Ѐ'..='ӿ').contains(&letter)
}

fn word_oddness(word: &str) -> u32 {
    let written: Vec<_> = word.chars().collect();
    let letters: Vec<_> = word.to_lowercase().chars().collect();
    let has_inner_capital = written
        .windows(2)
        .any(|pair| pair[0].is_lowercase() && pair[1].is_uppercase() && !pair[1].is_ascii());
    let spelling = if letters.iter().any(|&letter| is_cyrillic(letter)) {
        cyrillic_oddness(&letters)
    } else {
        latin_oddness(&letters)
    };
    spelling + if has_inner_capital { WRONG } else { 0 }
}

fn cyrillic_oddness(letters: &[char]) -> u32 {
    let is_move = letters
        .iter()
        .all(|&letter| "abcdefghx12345678авсех".contains(letter))
        && letters.iter().any(char::is_ascii_digit);
    if is_move {
        return 0;
    }
    let is_in_use = |letter: &char| {
        ('а'..='я').contains(letter) || "ёіїєґў".contains(*letter) || letter.is_ascii_digit()
    };
    let strangers = letters
        .iter()
        .filter(|letter| !is_in_use(letter))
        .count()
        .min(2) as u32;
    WRONG * (strangers + u32::from("ьъы".contains(letters[0])))
}

fn latin_oddness(letters: &[char]) -> u32 {
    let accented = || letters.iter().filter(|letter| !letter.is_ascii());
    let is_ordinal =
        letters[0].is_ascii_digit() && accented().all(|&letter| "ºªè".contains(letter));
    if is_ordinal {
        return 0;
    }
    let strangers = ALPHABETS.map(|alphabet| {
        accented()
            .filter(|&&letter| !alphabet.contains(letter))
            .count() as u32
    });
    let is_all_accents = letters.len() > 2 && accented().count() == letters.len();
    let in_context = |place: usize| {
        let neighbour = |place: Option<usize>| {
            place
                .and_then(|place| letters.get(place))
                .map(|&letter| without_accent(letter))
        };
        letter_oddness(
            neighbour(place.checked_sub(1)),
            letters[place],
            neighbour(Some(place + 1)),
        )
    };
    let faults = strangers.into_iter().min().unwrap_or(0)
        + u32::from(is_all_accents || letters.iter().any(char::is_ascii_digit));
    WRONG * faults + (0..letters.len()).map(in_context).sum::<u32>()
}

fn without_accent(letter: char) -> char {
    letter.nfd().next().unwrap_or(letter)
}

/// For the letters that share a byte with one of another code page. `None` is the word's edge.
fn letter_oddness(before: Option<char>, letter: char, after: Option<char>) -> u32 {
    let among = |neighbour: Option<char>, letters: &str| {
        neighbour.is_some_and(|neighbour| letters.contains(neighbour))
    };
    let (follows_vowel, precedes_vowel) = (among(before, "aeiouy"), among(after, "aeiouy"));
    let (is_first, is_last) = (before.is_none(), after.is_none());
    let touches_vowel = follows_vowel || precedes_vowel;
    match letter {
        'č' if !is_first && among(after, "rvg") => RARE,
        'ř' if among(after, "y") => WRONG,
        'ą' if among(before, "i") && among(after, "k") => WRONG,
        'č' | 'ř' | 'ć' | 'đ' if touches_vowel || is_first && is_last => 0,
        'č' if is_first || among(before, "rl") => UNCOMMON,
        'č' | 'ř' | 'ć' | 'đ' => RARE,
        'è' if precedes_vowel => WRONG,
        'è' if !follows_vowel || among(before, "iu") && among(after, "rvgmt") => 0,
        'è' => RARE,
        'ě' if !among(before, "bdfmnptv") => WRONG,
        'ì' | 'ò' | 'à' | 'ù' if is_last => UNCOMMON * u32::from(follows_vowel),
        'ì' | 'ò' | 'à' | 'ù' => RARE,
        'ň' | 'ď' | 'ů' if is_last && !follows_vowel => RARE,
        'ň' | 'ď' if !touches_vowel => RARE,
        'ď' if follows_vowel && !precedes_vowel && !is_last && !among(after, "k") => RARE,
        'ï' if !follows_vowel || precedes_vowel || is_last => RARE,
        'ø' | 'å' | 'æ' if touches_vowel => RARE,
        'ĺ' | 'ŕ' => RARE,
        'ń' if precedes_vowel => RARE,
        'ñ' if !precedes_vowel => WRONG,
        'ă' if among(after, "oe") => RARE,
        'ã' if !among(after, "oe") => RARE,
        'õ' if !among(after, "e") => RARE,
        'ê' | 'û' => UNCOMMON,
        'ę' | 'ą' if is_first || precedes_vowel || follows_vowel && !among(before, "i") => WRONG,
        'ľ' if among(after, "ei") => WRONG,
        'ś' | 'ź' if precedes_vowel => RARE,
        _ => 0,
    }
}
