//! Text for hints and the review.

use dama::{
    engine::{
        Turn,
        review::{Finding, Mistake, Upshot},
    },
    play::{Name, NavigationAction, ReviewSummary, View},
    rules::RuleSet,
};
use gettextrs::{gettext, ngettext, pgettext};

use super::{about, fill, tr};

/// Fills `{square}`, `{move}`, `{from}` and `{to}` of the template that fits the turn.
fn about_turn(set: &RuleSet, turn: &Turn, [plain, huff, both]: [String; 3]) -> String {
    let square = turn.huff.map(|square| set.name_of(square).to_string());
    let mv = turn.mv.as_ref().map(|mv| set.write(mv));
    let ends = turn
        .mv
        .as_ref()
        .map(|mv| [mv.effect.from, mv.effect.to].map(|end| set.name_of(end).to_string()));
    let [from, to] = ends.unwrap_or_default();
    let template = match (&square, &mv) {
        (None, _) => plain,
        (_, None) => huff,
        _ => both,
    };
    let (square, mv) = (square.unwrap_or_default(), mv.unwrap_or_default());
    fill!(template, square, move = mv, from, to)
}

pub fn hint(set: &RuleSet, turn: &Turn) -> String {
    let templates = [
        gettext("Hint: play {move}."),
        gettext("Hint: huff the piece on {square}."),
        gettext("Hint: huff the piece on {square}, then play {move}."),
    ];
    about_turn(set, turn, templates)
}

pub fn finding(set: &RuleSet, finding: &Finding) -> String {
    let always = |template: String| [template.clone(), template.clone(), template];
    let templates = match finding.mistake {
        Mistake::MissedCapture => always(gettext("The capture {move} was missed.")),
        Mistake::MissedHuff => always(gettext("The piece on {square} could have been huffed.")),
        _ if finding.differs_by_huff() => return huff_was_the_mistake(set, finding),
        Mistake::Blunder => [
            gettext("{move} was much better."),
            gettext("Huffing on {square} was much better."),
            gettext("Huffing on {square} and playing {move} was much better."),
        ],
        Mistake::WinThrownAway => [
            gettext("{move} would have won."),
            gettext("Huffing on {square} would have won."),
            gettext("Huffing on {square} and playing {move} would have won."),
        ],
    };
    let basis = match finding.mistake {
        Mistake::MissedCapture | Mistake::MissedHuff => None,
        _ if finding.proved => Some(gettext("This is proved.")),
        _ => Some(gettext("This is an estimate.")),
    };
    let advice = about_turn(set, &finding.better, templates);
    basis.map_or(advice.clone(), |basis| format!("{advice} {basis}"))
}

fn huff_was_the_mistake(set: &RuleSet, finding: &Finding) -> String {
    match finding.better.huff {
        Some(square) => tr!(
            "The move was right, but the piece to huff was on {square}.",
            square = set.name_of(square)
        ),
        None => gettext("The move was right, but it was better not to huff."),
    }
}

/// `name` is the player who gains.
pub fn upshot(set: &RuleSet, name: &Name, upshot: Upshot) -> String {
    let template = match upshot {
        Upshot::Huffs(square) => tr!(
            "After this {name} huffs the piece on {square}.",
            square = set.name_of(square)
        ),
        Upshot::Takes {
            given,
            taken,
            with_kings,
        } => exchange(given, taken, with_kings),
        Upshot::Crowns => gettext("After this {name} breaks through to a king."),
        Upshot::Wins => gettext("After this {name} wins against any defence."),
        Upshot::UpperHand => gettext("After this {name} gets the upper hand."),
        Upshot::Escapes => gettext("After this {name} is back in the game."),
        Upshot::IsBlocked => gettext("After this {name} cannot move, and the game is drawn."),
        Upshot::ClaimsDraw => gettext("After this {name} can claim a draw."),
    };
    about(name, template)
}

fn exchange(given: u32, taken: u32, with_kings: bool) -> String {
    let template = match (given, with_kings) {
        (0, false) => ngettext(
            "After this {name} takes {taken} man.",
            "After this {name} takes {taken} men.",
            taken,
        ),
        (0, true) => ngettext(
            "After this {name} takes {taken} piece.",
            "After this {name} takes {taken} pieces.",
            taken,
        ),
        (_, false) => ngettext(
            "After this {name} gives {given} man and takes {taken}.",
            "After this {name} gives {given} men and takes {taken}.",
            given,
        ),
        (_, true) => ngettext(
            "After this {name} gives {given} piece and takes {taken}.",
            "After this {name} gives {given} pieces and takes {taken}.",
            given,
        ),
    };
    fill!(template, given = number(given), taken = number(taken))
}

fn number(pieces: u32) -> String {
    match pieces {
        1 => pgettext("pieces given or taken", "one"),
        2 => pgettext("pieces given or taken", "two"),
        3 => pgettext("pieces given or taken", "three"),
        4 => pgettext("pieces given or taken", "four"),
        5 => pgettext("pieces given or taken", "five"),
        6 => pgettext("pieces given or taken", "six"),
        7 => pgettext("pieces given or taken", "seven"),
        8 => pgettext("pieces given or taken", "eight"),
        9 => pgettext("pieces given or taken", "nine"),
        _ => pieces.to_string(),
    }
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
