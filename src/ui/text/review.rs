//! Text for hints and the review.

use dama::{
    engine::{
        Turn,
        explanation::{Explanation, Language},
        review::Finding,
    },
    play::{Name, NavigationAction, ReviewSummary, View},
    rules::{Color, RuleSet},
};
use gettextrs::{gettext, ngettext, pgettext};
use itertools::Itertools;

use super::{about, tr};

pub fn hint(set: &RuleSet, turn: &Turn) -> String {
    let templates = [
        gettext("Hint: play {move}."),
        gettext("Hint: huff the piece on {square}."),
        gettext("Hint: huff the piece on {square}, then play {move}."),
    ];
    turn.worded(set, templates)
}

pub fn finding(set: &RuleSet, finding: &Finding) -> String {
    let advice = finding.advice(set, &Gettext);
    match (finding.mistake.is_grave(), finding.proved) {
        (false, _) => advice,
        (_, true) => format!("{advice} {}", gettext("This is proved.")),
        (_, false) => format!("{advice} {}", gettext("This is an estimate.")),
    }
}

/// The user's language, for the words that the library puts together.
pub struct Gettext;

impl Language for Gettext {
    fn gettext(&self, text: &str) -> String {
        gettext(text)
    }

    fn ngettext(&self, singular: &str, plural: &str, count: u32) -> String {
        ngettext(singular, plural, count)
    }

    fn pgettext(&self, context: &str, text: &str) -> String {
        pgettext(context, text)
    }

    fn about(&self, side: Color, sentence: String) -> String {
        about(&Name::Side(side), sentence)
    }
}

/// `name` is that of the explanation's side. Without a rule set, no square is named.
pub fn explanation(explanation: &Explanation, set: Option<&RuleSet>, name: &Name) -> String {
    let sentences = explanation.sentences(set, &Gettext).into_iter();
    sentences.map(|sentence| about(name, sentence)).join(" ")
}

pub fn summary(summary: ReviewSummary) -> String {
    let ReviewSummary {
        key_moments,
        mistakes,
        is_provisional,
    } = summary;
    let found = match (key_moments, mistakes) {
        (_, 0) if is_provisional => gettext("Nothing stands out at first sight."),
        (_, 0) => gettext("The review finds no mistakes."),
        (0, n) => tr!("The review marks {n} mistake." | "The review marks {n} mistakes." % n),
        (n, _) => tr!("The review marks {n} key moment." | "The review marks {n} key moments." % n),
    };
    if is_provisional {
        format!("{found} {}", gettext("A closer look is under way."))
    } else {
        found
    }
}

/// The label of the button that leads to the next mistake.
pub fn next_mistake(view: &View) -> String {
    let is_elsewhere = view
        .actions
        .get(NavigationAction::PresentPosition)
        .is_highlighted;
    match (view.are_key_moments, is_elsewhere) {
        (true, false) => gettext("Key Moments"),
        (true, true) => gettext("Next Moment"),
        (false, _) => gettext("Next Mistake"),
    }
}
