//! The sentences of an explanation. The window and `dama-cli` share them, so the caller translates.
//!
//! A fact about the side is a phrase in the present tense, which a frame makes a sentence.

use itertools::Itertools;

use super::{Explanation, Fact, Pieces};
use crate::rules::{Color, RuleSet};

/// `po/update` extracts the text that is given to these, as it does for gettext's own functions.
pub trait Language {
    fn gettext(&self, text: &str) -> String;
    fn ngettext(&self, singular: &str, plural: &str, count: u32) -> String;
    fn pgettext(&self, context: &str, text: &str) -> String;
    /// Puts the side's name in place of `{name}`.
    fn about(&self, side: Color, sentence: String) -> String;
}

pub struct English;

impl Language for English {
    fn gettext(&self, text: &str) -> String {
        text.into()
    }

    fn ngettext(&self, singular: &str, plural: &str, count: u32) -> String {
        if count == 1 { singular } else { plural }.into()
    }

    fn pgettext(&self, _: &str, text: &str) -> String {
        text.into()
    }

    fn about(&self, side: Color, sentence: String) -> String {
        sentence.replace(
            "{name}",
            if side == Color::White {
                "White"
            } else {
                "Black"
            },
        )
    }
}

impl Explanation {
    pub fn text(&self, set: &RuleSet, language: &dyn Language) -> String {
        self.joined(self.sentences(Some(set), language), language)
    }

    /// For a punishment that stands beside a game which went another way.
    pub fn text_of_unplayed(&self, set: &RuleSet, language: &dyn Language) -> String {
        // Translators: {does} is a phrase such as "takes two men".
        let opening = language.gettext("With best play {name} {does}.");
        self.joined(self.framed(&opening, Some(set), language), language)
    }

    /// One for each fact, with `{name}` where the side's name belongs. Without a rule set, they
    /// name no square.
    pub fn sentences(&self, set: Option<&RuleSet>, language: &dyn Language) -> Vec<String> {
        let opening = match self.is_punishment {
            // Translators: {does} is a phrase such as "takes two men".
            true => language.gettext("After this {name} {does}."),
            // Translators: "it" is a good move, and {does} a phrase such as "takes two men".
            false => language.gettext("With it {name} {does}."),
        };
        self.framed(&opening, set, language)
    }

    fn framed(&self, opening: &str, set: Option<&RuleSet>, language: &dyn Language) -> Vec<String> {
        let sentence = |(place, &fact): (usize, &Fact)| {
            let frame = match (place, fact) {
                (_, Fact::Traps { .. } | Fact::Blockade) => "{does}".into(),
                (0, _) => opening.into(),
                _ => language.gettext("{name} also {does}."),
            };
            frame.replace("{does}", &phrase(fact, set, language))
        };
        self.facts.iter().enumerate().map(sentence).collect()
    }

    fn joined(&self, sentences: Vec<String>, language: &dyn Language) -> String {
        let named = |sentence| language.about(self.side, sentence);
        sentences.into_iter().map(named).join(" ")
    }
}

fn phrase(fact: Fact, set: Option<&RuleSet>, language: &dyn Language) -> String {
    match fact {
        Fact::Huffs { square, is_king } => {
            let Some(name) = set.map(|set| set.name_of(square).to_string()) else {
                return match is_king {
                    true => language.gettext("huffs a king"),
                    false => language.gettext("huffs a piece"),
                };
            };
            let template = match is_king {
                true => language.gettext("huffs the king on {square}"),
                false => language.gettext("huffs the piece on {square}"),
            };
            template.replace("{square}", &name)
        }
        Fact::Takes { given, taken } => exchange(given, taken, language),
        Fact::Crowns => language.gettext("crowns a man"),
        Fact::BreaksThrough { given } if given.is_empty() => {
            language.gettext("breaks through to a king")
        }
        Fact::BreaksThrough { given } => language
            .gettext("gives {given} and breaks through to a king")
            .replace("{given}", &pieces(given, language)),
        Fact::Traps { is_king: true } => language.gettext("The king is trapped: no move saves it."),
        Fact::Traps { is_king: false } => language.gettext("The man is trapped: no move saves it."),
        Fact::Blockade => language.gettext("It is a blockade: every move gives a piece away."),
        Fact::TakesLastPiece => language.gettext("wins the game"),
        Fact::GivesLastPiece => language.gettext("gets rid of the last piece, and wins"),
        Fact::WinsByBeingBlocked => language.gettext("is left with no move, and so wins"),
        Fact::GetsFirstKing => language.gettext("gets the first king, and wins"),
        Fact::Blocks { wins: true } => language.gettext("blocks the other side, and wins"),
        Fact::Blocks { wins: false } => {
            language.gettext("blocks the other side, and the game is drawn")
        }
        Fact::IsBlocked => language.gettext("cannot move, and the game is drawn"),
        Fact::ClaimsDraw => language.gettext("can claim a draw"),
        Fact::LosesNothing => language.gettext("loses no piece"),
        Fact::MeetsThreat => language.gettext("meets the threat, and loses no piece"),
        Fact::KeepsMaterial => language.gettext("loses no material"),
        Fact::LosesLess => language.gettext("loses less material"),
        Fact::StopsBreakthrough => language.gettext("stops the breakthrough"),
        Fact::Wins => language.gettext("wins against any defence"),
        Fact::Draws => language.gettext("holds a draw"),
        Fact::GetsUpperHand => language.gettext("gets the upper hand"),
        Fact::Escapes => language.gettext("is back in the game"),
        Fact::KeepsUpperHand => language.gettext("keeps the upper hand"),
        Fact::KeepsLevel => language.gettext("keeps the game level"),
        Fact::FightsOn => language.gettext("stays behind, but fights on"),
    }
}

fn exchange(given: Pieces, taken: Pieces, language: &dyn Language) -> String {
    let template = match (given.is_empty(), taken.is_empty()) {
        // Translators: {given} and {taken} are such as "two men and a king", as the verb's object.
        (true, _) => language.gettext("takes {taken}"),
        (_, true) => language.gettext("gives {given}"),
        _ if given == taken => language.gettext("trades {given}"),
        _ => language.gettext("gives {given} and takes {taken}"),
    };
    let taken = match given.men > 0 && given.kings + taken.kings == 0 {
        true => number_of_men(taken.men, language),
        false => pieces(taken, language),
    };
    (template.replace("{given}", &pieces(given, language))).replace("{taken}", &taken)
}

fn pieces(Pieces { men, kings }: Pieces, language: &dyn Language) -> String {
    let men_text = (language.ngettext("{count} man", "{count} men", men))
        .replace("{count}", &number_of_men(men, language));
    let kings_text = match kings {
        1 => language.gettext("a king"),
        2 => language.gettext("two kings"),
        _ => (language.ngettext("{count} king", "{count} kings", kings))
            .replace("{count}", &kings.to_string()),
    };
    match (men, kings) {
        (_, 0) => men_text,
        (0, _) => kings_text,
        _ => (language.gettext("{men} and {kings}"))
            .replace("{men}", &men_text)
            .replace("{kings}", &kings_text),
    }
}

fn number_of_men(count: u32, language: &dyn Language) -> String {
    match count {
        1 => language.pgettext("men given or taken", "one"),
        2 => language.pgettext("men given or taken", "two"),
        3 => language.pgettext("men given or taken", "three"),
        4 => language.pgettext("men given or taken", "four"),
        5 => language.pgettext("men given or taken", "five"),
        6 => language.pgettext("men given or taken", "six"),
        7 => language.pgettext("men given or taken", "seven"),
        8 => language.pgettext("men given or taken", "eight"),
        9 => language.pgettext("men given or taken", "nine"),
        _ => count.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_counts_are_words() {
        let said = [(1, 0), (5, 1), (0, 2), (10, 0)]
            .map(|(men, kings)| pieces(Pieces { men, kings }, &English));
        assert_eq!(
            said,
            ["one man", "five men and a king", "two kings", "10 men"]
        );
    }
}
