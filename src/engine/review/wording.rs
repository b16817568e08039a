//! The words for a finding, which the window says and both programs write into a game.

use super::{Finding, Mistake, WordedFinding};
use crate::{
    engine::{
        Turn,
        explanation::{Explanation, Language},
    },
    rules::RuleSet,
};

impl Mistake {
    pub fn name(self, language: &dyn Language) -> String {
        match self {
            Self::MissedCapture => language.gettext("Missed capture"),
            Self::MissedHuff => language.gettext("Missed huff"),
            Self::Blunder => language.gettext("Blunder"),
            Self::PieceGivenAway => language.gettext("Piece given away"),
            Self::WinThrownAway => language.gettext("Win thrown away"),
        }
    }
}

impl Turn {
    /// Fills `{square}`, `{move}`, `{from}` and `{to}` of the template that fits: the one for a move,
    /// for a huff alone, or for both.
    pub fn worded(&self, set: &RuleSet, [plain, huff, both]: [String; 3]) -> String {
        let mut words = match (self.huff, &self.mv) {
            (None, _) => plain,
            (_, None) => huff,
            _ => both,
        };
        let ends =
            (self.mv.iter()).flat_map(|mv| [("{from}", mv.effect.from), ("{to}", mv.effect.to)]);
        for (name, square) in ends.chain(self.huff.map(|square| ("{square}", square))) {
            words = words.replace(name, &set.name_of(square).to_string());
        }
        let mv = self.mv.as_ref().map(|mv| set.write(mv));
        words.replace("{move}", &mv.unwrap_or_default())
    }
}

impl Finding {
    /// What should have been played.
    pub fn advice(&self, set: &RuleSet, language: &dyn Language) -> String {
        let always = |template: String| [template.clone(), template.clone(), template];
        let templates = match self.mistake {
            Mistake::MissedCapture => always(language.gettext("The capture {move} was missed.")),
            Mistake::MissedHuff => {
                always(language.gettext("The piece on {square} could have been huffed."))
            }
            _ if self.differs_by_huff() => always(match self.better.huff {
                Some(_) => {
                    language.gettext("The move was right, but the piece to huff was on {square}.")
                }
                None => language.gettext("The move was right, but it was better not to huff."),
            }),
            Mistake::Blunder | Mistake::PieceGivenAway => [
                language.gettext("{move} was much better."),
                language.gettext("Huffing on {square} was much better."),
                language.gettext("Huffing on {square} and playing {move} was much better."),
            ],
            Mistake::WinThrownAway => [
                language.gettext("{move} would have won."),
                language.gettext("Huffing on {square} would have won."),
                language.gettext("Huffing on {square} and playing {move} would have won."),
            ],
        };
        self.better.worded(set, templates)
    }

    pub fn worded(&self, set: &RuleSet, language: &dyn Language) -> WordedFinding {
        let kind = (!self.mistake.is_fact()).then(|| self.mistake.name(language) + ".");
        let comment = |text: fn(&Explanation, &RuleSet, &dyn Language) -> String| {
            let punishment = (self.punishment.as_ref()).map(|line| text(line, set, language));
            let mut parts = [kind.clone(), punishment, Some(self.advice(set, language))];
            // What was missed is itself the mistake, so it comes first.
            if self.mistake.is_fact() {
                parts.reverse();
            }
            parts.into_iter().flatten().collect()
        };
        WordedFinding {
            finding: self.clone(),
            comment: comment(Explanation::text),
            comment_if_spared: comment(Explanation::text_of_unplayed),
            reason: self.reason.text(set, language),
            // Translators: a line of moves follows.
            lead_in: language.gettext("Best play is"),
        }
    }
}
