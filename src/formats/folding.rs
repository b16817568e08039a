//! Names in the form in which they are compared.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Lower case and without accents, so that "novak" finds Novák.
pub fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    // Unicode does not count a stroke as an accent.
    let without_stroke = |letter| match letter {
        'ł' => 'l',
        'đ' => 'd',
        'ø' => 'o',
        'ı' => 'i',
        other => other,
    };
    let letters = text.nfkd().filter(|&c| !is_combining_mark(c));
    letters
        .flat_map(char::to_lowercase)
        .map(without_stroke)
        .collect()
}
