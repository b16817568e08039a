//! Text for the analysis board.

use dama::{
    engine::in_men,
    formats::pdn::Tally,
    notation::{comment::Drawing, marks},
    play::{Evaluation, Name, Step, View},
    rules::{Color, RuleSet},
};
use gettextrs::{gettext, pgettext};

use super::{about, board, fill, games, player, tr};

/// The player who moves first is named first, as in the result.
pub fn players(view: &View) -> String {
    let first = view.rules.set.first;
    [first, first.other()]
        .map(|color| player(&view.players[color].name))
        .join(" – ")
}

/// From White's side. A proved win counts its moves, as `+#7`.
pub fn score(evaluation: Evaluation) -> String {
    let sign = ["−", "", "+"][(evaluation.score.signum() + 1) as usize];
    match evaluation.moves {
        Some(moves) => format!("{sign}#{moves}"),
        None if evaluation.is_proved => pgettext("a proved result", "Draw"),
        None => format!("{sign}{:.2}", in_men(evaluation.score).abs())
            .replace('.', &pgettext("decimal point", ".")),
    }
}

pub fn which_game(view: &View) -> String {
    let number = view
        .title
        .number
        .map(|number| tr!("Game {number}", number) + ": ");
    format!("{}{}.", number.unwrap_or_default(), players(view))
}

pub fn spoken_line(steps: &[Step], evaluation: Evaluation, set: &RuleSet) -> String {
    format!(
        "{} {}",
        spoken_score(evaluation),
        board::line(steps, false, set).replace('\u{2060}', "")
    )
}

fn spoken_score(evaluation: Evaluation) -> String {
    let leader = if evaluation.score > 0 {
        Color::White
    } else {
        Color::Black
    };
    match evaluation.moves {
        Some(moves) => can_win(&Name::Side(leader), moves),
        None if evaluation.is_proved => gettext("A draw with careful play."),
        None => tr!("Estimate for White: {score}.", score = score(evaluation)),
    }
}

pub fn can_win(name: &Name, moves: u32) -> String {
    about(
        name,
        tr!("{name} can win in {n} move." | "{name} can win in {n} moves." % moves),
    )
}

pub fn collection_games(found: Option<usize>, is_filtered: bool) -> String {
    match found {
        None => gettext("In the collection…"),
        Some(0) if is_filtered => gettext("Not in the filtered games"),
        Some(0) => gettext("Not in the collection"),
        Some(n) if is_filtered => tr!("In {n} filtered game" | "In {n} filtered games" % n),
        Some(n) => tr!("In {n} game" | "In {n} games" % n),
    }
}

pub fn tally(tally: Tally) -> String {
    tr!(
        "{games}. White’s wins: {white}, draws: {draws}, Black’s wins: {black}.",
        games = games(tally.games),
        white = tally.wins.white,
        draws = tally.draws,
        black = tally.wins.black
    )
}

pub fn drawing(set: &RuleSet, drawing: Drawing) -> String {
    let template = if drawing.from == drawing.to {
        gettext("A mark on {from}.")
    } else {
        gettext("An arrow from {from} to {to}.")
    };
    fill!(
        template,
        from = set.name_of(drawing.from),
        to = set.name_of(drawing.to)
    )
}

pub fn meaning_of(sign: &str) -> String {
    match marks::number(sign) {
        Some(1) => gettext("Good move"),
        Some(2) => gettext("Mistake"),
        Some(3) => gettext("Brilliant move"),
        Some(4) => gettext("Blunder"),
        Some(5) => gettext("Interesting move"),
        Some(6) => gettext("Doubtful move"),
        Some(10) => gettext("Level position"),
        Some(13) => gettext("Unclear position"),
        Some(14) => gettext("White is slightly better"),
        Some(15) => gettext("Black is slightly better"),
        Some(16) => gettext("White is clearly better"),
        Some(17) => gettext("Black is clearly better"),
        Some(18) => gettext("White is winning"),
        Some(19) => gettext("Black is winning"),
        _ => sign.into(),
    }
}
