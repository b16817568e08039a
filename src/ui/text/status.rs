//! The side panel's heading and the referee's message.

use std::path::Path;

use dama::{
    engine::{
        Turn,
        review::{Finding, Mistake},
    },
    formats::store::SetAside,
    game::Claim,
    play::{Heading, Notice, Remark, Scene, Sentence, Task, View},
    rules::{Color, RuleSet, Square},
};
use gettextrs::{gettext, ngettext};

use super::{board, by_color, count, errors, file_name, fill, rulings, shown};

pub fn heading(heading: Heading) -> String {
    match heading {
        Heading::ToMove(side) => by_color(side, gettext("White to move"), gettext("Black to move")),
        Heading::Result(winner) => rulings::result(winner),
        Heading::DrawOffered(by) => by_color(
            by,
            gettext("White offers a draw"),
            gettext("Black offers a draw"),
        ),
        Heading::Paused => gettext("Paused"),
        Heading::SettingUp => gettext("Set up a position"),
        Heading::Start => gettext("The start"),
        Heading::Move(number) => fill(gettext("Move {number}"), &[("number", &number)]),
        Heading::VariationMove(number) => {
            fill(gettext("Variation, move {number}"), &[("number", &number)])
        }
        Heading::Mistake(mistake) => board::mistake(mistake),
    }
}

pub fn message(view: &View) -> String {
    let sentences = view.message.iter().map(|fact| sentence(fact, &view.scene));
    sentences.collect::<Vec<_>>().join(" ")
}

fn sentence(sentence: &Sentence, scene: &Scene) -> String {
    let set = scene.set;
    match *sentence {
        Sentence::Notice(ref what) => notice(what, set),
        Sentence::Remark(what) => remark(what, scene),
        Sentence::HowToBegin => {
            gettext("Choose a piece, then the squares it goes to, and finish the move.")
        }
        Sentence::HowToSetUp => gettext("Choose a piece, then click the squares."),
        Sentence::HowToHuff { is_marked: true } => {
            gettext("Choose a piece marked in blue to huff it (rule 7).")
        }
        Sentence::HowToHuff { is_marked: false } => {
            gettext("Choose the piece that missed a capture (rule 7).")
        }
        Sentence::ClocksStopped => gettext("The clocks are stopped and the board is hidden."),
        Sentence::Thinking => gettext("The computer is thinking…"),
        Sentence::LookingForHint => gettext("Looking for a good move…"),
        Sentence::Hint(ref turn) => hint(set, turn),
        Sentence::Moved {
            side,
            from,
            to,
            taken,
        } => moved(set, side, [from, to], taken),
        Sentence::Crowned => gettext("The man is now a king."),
        Sentence::Huffed {
            side,
            square,
            ref missed,
        } => {
            let white = gettext("White huffed the piece on {square}, which missed {capture}.");
            let black = gettext("Black huffed the piece on {square}, which missed {capture}.");
            let (square, capture) = (set.name_of(square), set.write(missed));
            fill(
                by_color(side, white, black),
                &[("square", &square), ("capture", &capture)],
            )
        }
        Sentence::CanHuff => gettext("A capture was missed, so a piece can be huffed (rule 7)."),
        Sentence::CanClaim(Claim::Repetition) => {
            gettext("Either player may claim a draw by repetition (rule 9).")
        }
        Sentence::CanClaim(Claim::MoveLimit) => {
            gettext("Either player may claim a draw by the move limit (rule 9).")
        }
        Sentence::Ended { outcome, to_move } => rulings::reason(outcome, to_move),
        Sentence::ByRecord(Some(Color::White)) => gettext("By the record, White won."),
        Sentence::ByRecord(Some(Color::Black)) => gettext("By the record, Black won."),
        Sentence::ByRecord(None) => gettext("By the record, the game was drawn."),
        Sentence::DoesAccept(side) => by_color(
            side,
            gettext("Does White accept?"),
            gettext("Does Black accept?"),
        ),
        Sentence::ProvedDraw => gettext("A draw with careful play."),
        Sentence::CanWin { side, moves } => {
            let n = u32::from(moves);
            let white = ngettext(
                "White can win in {n} move.",
                "White can win in {n} moves.",
                n,
            );
            let black = ngettext(
                "Black can win in {n} move.",
                "Black can win in {n} moves.",
                n,
            );
            fill(by_color(side, white, black), &[("n", &n)])
        }
        Sentence::WorkingItOut => gettext("The referee does not know yet, and is working it out."),
        Sentence::ResultUnknown => {
            gettext("The referee does not know the result of this position.")
        }
        Sentence::EarlierPosition => gettext("This is an earlier position."),
        Sentence::InVariation => gettext("This line is not part of the game."),
        Sentence::Comment(ref words) => shown(words),
        Sentence::Finding(ref found) => finding(set, found),
        Sentence::ReviewSummary { mistakes } => review_summary(mistakes),
    }
}

fn remark(remark: Remark, scene: &Scene) -> String {
    let on = |template, square| fill(template, &[("square", &scene.set.name_of(square))]);
    match remark {
        // The view has sentences of its own for these.
        Remark::None | Remark::Hint => String::new(),
        Remark::Chosen(square) => on(
            gettext("The piece on {square} is chosen. Now choose where it goes."),
            square,
        ),
        // The same words after every step, so that they never give a capture away.
        Remark::Stepped(square) => on(
            gettext("The piece is on {square}. Finish the move when you are ready."),
            square,
        ),
        Remark::Refused(cause) => rulings::illegal(cause),
        Remark::ChooseFirst => gettext("First choose one of your own pieces (rule 2)."),
        Remark::FinishFirst => gettext("First finish the move, or take it back (rule 2)."),
        Remark::PressHuffFirst => gettext("To huff a piece, first press the red X (rule 7)."),
        Remark::TakenBack => gettext("The move is taken back."),
        Remark::Undone => gettext("Undone."),
        Remark::DrawDeclined => gettext("The draw is declined. Play goes on."),
        Remark::AnswerFirst => gettext("First accept or decline the draw (rule 9)."),
        Remark::ReturnFirst => gettext("This is an earlier position. Go back to the game to play."),
        Remark::WaitForPartner => gettext("It is the computer’s turn (rule 2)."),
        Remark::Placed(square) => board::square(scene, square),
        Remark::Impossible(problem) => rulings::problem(problem),
    }
}

fn notice(notice: &Notice, set: &RuleSet) -> String {
    match notice {
        Notice::Saved(path) => fill(gettext("Saved as {file}."), &[("file", &file_name(path))]),
        Notice::GameCopied => gettext("The game is copied as PDN."),
        Notice::PositionCopied => gettext("The position is copied as a FEN."),
        Notice::Warning(warning) => errors::warning(warning, set).unwrap_or_default(),
        Notice::SetAside {
            why,
            kept_as,
            shows_backup,
        } => set_aside(*why, kept_as, *shows_backup),
        Notice::Reviewed { mistakes } => review_summary(*mistakes),
        Notice::PartnerPlayed => gettext("The computer has played. Go back to the game to see it."),
        Notice::TablesNotKept(cause) => {
            let failure = gettext("The solved endgames could not be kept for next time.");
            format!("{failure} {}", errors::io(cause))
        }
        Notice::Crashed(Task::Partner) => {
            gettext("The computer ran into a fault, and played without thinking. The game goes on.")
        }
        Notice::Crashed(Task::Hint) => {
            gettext("The hint failed through a fault in Dáma. The game goes on.")
        }
        Notice::Crashed(Task::Review) => {
            gettext("The review failed through a fault in Dáma. The game goes on.")
        }
        Notice::Crashed(Task::Tables) => {
            gettext("Solving endgames failed through a fault in Dáma. The game goes on.")
        }
        Notice::Crashed(_) => gettext("Reading failed through a fault in Dáma. The game goes on."),
    }
}

fn set_aside(why: SetAside, kept_as: &Path, shows_backup: bool) -> String {
    let template = match why {
        SetAside::Damaged if shows_backup => gettext(
            "The stored game was damaged and is set aside as {file}. This is the newest backup.",
        ),
        SetAside::Damaged => {
            gettext("The stored game was damaged and is set aside as {file}. This is a new game.")
        }
        SetAside::Newer => gettext(
            "The stored game is from a newer Dáma, and is kept as {file}. This is a new game.",
        ),
        SetAside::Unshowable => gettext(
            "The stored game is too large to show, and is kept as {file}. This is a new game.",
        ),
    };
    fill(template, &[("file", &file_name(kept_as))])
}

fn moved(set: &RuleSet, side: Color, squares: [Square; 2], taken: u32) -> String {
    let template = match (side, taken) {
        (Color::White, 0) => gettext("White moved from {from} to {to}."),
        (Color::Black, 0) => gettext("Black moved from {from} to {to}."),
        (Color::White, _) => ngettext(
            "White went from {from} to {to} and took {n} piece.",
            "White went from {from} to {to} and took {n} pieces.",
            taken,
        ),
        (Color::Black, _) => ngettext(
            "Black went from {from} to {to} and took {n} piece.",
            "Black went from {from} to {to} and took {n} pieces.",
            taken,
        ),
    };
    let [from, to] = squares.map(|square| set.name_of(square));
    fill(template, &[("from", &from), ("to", &to), ("n", &taken)])
}

fn review_summary(mistakes: usize) -> String {
    if mistakes == 0 {
        return gettext("The review finds no mistakes.");
    }
    let template = ngettext(
        "The review marks {n} mistake.",
        "The review marks {n} mistakes.",
        count(mistakes),
    );
    fill(template, &[("n", &mistakes)])
}

/// Fills `{square}` and `{move}` of the template that fits the turn.
fn about_turn(set: &RuleSet, turn: &Turn, [plain, huff, both]: [String; 3]) -> String {
    let square = turn.huff.map(|square| set.name_of(square).to_string());
    let mv = turn.mv.as_ref().map(|mv| set.write(mv));
    let template = match (&square, &mv) {
        (None, _) => plain,
        (_, None) => huff,
        _ => both,
    };
    fill(
        template,
        &[
            ("square", &square.unwrap_or_default()),
            ("move", &mv.unwrap_or_default()),
        ],
    )
}

fn hint(set: &RuleSet, turn: &Turn) -> String {
    let templates = [
        gettext("Hint: play {move}."),
        gettext("Hint: huff the piece on {square}."),
        gettext("Hint: huff the piece on {square}, then play {move}."),
    ];
    about_turn(set, turn, templates)
}

fn finding(set: &RuleSet, finding: &Finding) -> String {
    let always = |template: String| [template.clone(), template.clone(), template];
    let templates = match finding.mistake {
        Mistake::MissedCapture => always(gettext("The capture {move} was missed.")),
        Mistake::MissedHuff => always(gettext("The piece on {square} could have been huffed.")),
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

pub fn task(task: Task) -> String {
    match task {
        Task::Review => gettext("Reviewing…"),
        Task::Tables => gettext("Solving endgames…"),
        _ => gettext("Reading…"),
    }
}
