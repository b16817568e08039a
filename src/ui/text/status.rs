//! The side panel's heading and the referee's message.

use dama::{
    endgame::Value,
    engine::{
        Turn,
        review::{Finding, Mistake},
    },
    formats::pdn,
    game::{Claim, Event, Game},
    play::{Mode, Remark, Session},
    rules::{Color, RuleSet},
};
use gettextrs::{gettext, ngettext};

use super::{board, by_color, count, fill, rulings};
use crate::ui::model::{Model, Opinion, Task};

pub fn heading(session: &Session) -> String {
    let game = session.game();
    match (session.mode(), game.outcome()) {
        _ if session.is_paused() => gettext("Paused"),
        (Mode::SettingUp(_), _) => gettext("Set up a position"),
        (Mode::Viewing(0), _) => gettext("The start"),
        (Mode::Viewing(events), _) => match session.viewed_findings().next() {
            Some(finding) => board::mistake(finding.mistake),
            None => fill(
                gettext("Move {number}"),
                &[("number", &game.move_numbers().nth(events - 1).unwrap_or(1))],
            ),
        },
        (Mode::DrawOffered(by), _) => by_color(
            *by,
            gettext("White offers a draw"),
            gettext("Black offers a draw"),
        ),
        (_, Some(outcome)) => rulings::result(outcome.winner),
        (_, None) => by_color(
            game.turn(),
            gettext("White to move"),
            gettext("Black to move"),
        ),
    }
}

pub fn message(model: &Model) -> String {
    let session = model.session();
    if let Some(notice) = model.notice() {
        return notice;
    }
    if session.is_paused() {
        return gettext("The clocks are stopped and the board is hidden.");
    }
    if model.is_running(Task::Hint) {
        return gettext("Looking for a good move…");
    }
    remark(&session).unwrap_or_else(|| match session.mode() {
        Mode::SettingUp(_) => gettext("Choose a piece, then click the squares."),
        Mode::Huffing if session.assists.mark_huffable => {
            gettext("Choose a piece marked in blue to huff it (rule 7).")
        }
        Mode::Huffing => gettext("Choose the piece that missed a capture (rule 7)."),
        Mode::DrawOffered(by) => draw_offer(model, *by),
        Mode::Viewing(events) => earlier_position(&session, *events),
        Mode::Moving(_) => standing(&session),
    })
}

fn sentences<const N: usize>(sentences: [Option<String>; N]) -> String {
    sentences
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

fn remark(session: &Session) -> Option<String> {
    let set = session.game().rules().set;
    let on = |template, square| fill(template, &[("square", &set.name_of(square))]);
    Some(match session.remark() {
        Remark::None => return None,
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
        Remark::Undone => sentences([Some(gettext("Undone.")), prospects(session.game())]),
        Remark::DrawDeclined => gettext("The draw is declined. Play goes on."),
        Remark::AnswerFirst => gettext("First accept or decline the draw (rule 9)."),
        Remark::ReturnFirst => gettext("This is an earlier position. Go back to the game to play."),
        Remark::WaitForPartner => gettext("It is the computer’s turn (rule 2)."),
        Remark::Hint => hint(set, session.hint()?),
        Remark::Placed(square) => board::square(&session.scene(), square),
        Remark::Impossible(problem) => rulings::problem(problem),
    })
}

fn earlier_position(session: &Session, events: usize) -> String {
    let game = session.game();
    let findings: Vec<_> = session
        .viewed_findings()
        .map(|found| finding(game.rules().set, found))
        .collect();
    if !findings.is_empty() {
        return findings.join(" ");
    }
    let notes = events
        .checked_sub(1)
        .and_then(|last| game.log().get(last))
        .map_or(&game.preface, |entry| &entry.notes);
    let comment = notes.iter().find_map(board::comment);
    sentences([
        last_event(game, events),
        comment.or_else(|| Some(gettext("This is an earlier position."))),
    ])
}

pub fn review_summary(mistakes: usize) -> String {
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

fn standing(session: &Session) -> String {
    let game = session.game();
    if let Some(mistakes) = session.mistakes() {
        return review_summary(mistakes);
    }
    let last = last_event(game, game.log().len());
    if let Some(outcome) = game.outcome() {
        return sentences([last, Some(rulings::reason(outcome, game.turn()))]);
    }
    let stated = session
        .record()
        .stated_result
        .as_ref()
        .and_then(|text| pdn::winner(game.rules().set, text));
    let next = match stated {
        Some(Some(Color::White)) => Some(gettext("By the record, White won.")),
        Some(Some(Color::Black)) => Some(gettext("By the record, Black won.")),
        Some(None) => Some(gettext("By the record, the game was drawn.")),
        None if session.is_partners_turn() => Some(gettext("The computer is thinking…")),
        None => prospects(game),
    };
    let begin = || gettext("Choose a piece, then the squares it goes to, and finish the move.");
    Some(sentences([last, next]))
        .filter(|text| !text.is_empty())
        .unwrap_or_else(begin)
}

/// What the side to move can do besides moving.
fn prospects(game: &Game) -> Option<String> {
    Some(match game.claim() {
        _ if game.must_huff() => rulings::illegal(dama::rules::Illegal::MustHuff),
        _ if game.huffable().any() => {
            gettext("A capture was missed, so a piece can be huffed (rule 7).")
        }
        Some(Claim::Repetition) => {
            gettext("Either player may claim a draw by repetition (rule 9).")
        }
        Some(Claim::MoveLimit) => {
            gettext("Either player may claim a draw by the move limit (rule 9).")
        }
        None => return None,
    })
}

/// What a player did last within the first `events` of the log, if it was done on the board.
fn last_event(game: &Game, events: usize) -> Option<String> {
    let log = game.log().get(..events)?;
    let index = log
        .iter()
        .rposition(|entry| !matches!(entry.event, Event::Blocked(_)))?;
    let (set, before) = (game.rules().set, game.standing_after(index).state.position);
    match &log[index].event {
        Event::Move(mv) => {
            let (effect, taken) = (mv.effect, mv.effect.taken.len());
            let (white, black) = if taken == 0 {
                (
                    gettext("White moved from {from} to {to}."),
                    gettext("Black moved from {from} to {to}."),
                )
            } else {
                (
                    ngettext(
                        "White went from {from} to {to} and took {n} piece.",
                        "White went from {from} to {to} and took {n} pieces.",
                        taken,
                    ),
                    ngettext(
                        "Black went from {from} to {to} and took {n} piece.",
                        "Black went from {from} to {to} and took {n} pieces.",
                        taken,
                    ),
                )
            };
            let (from, to) = (set.name_of(effect.from), set.name_of(effect.to));
            let moved = fill(
                by_color(before.turn(), white, black),
                &[("from", &from), ("to", &to), ("n", &taken)],
            );
            let crowned = effect.ends_as_king && !before.kings().contains(effect.from);
            Some(sentences([
                Some(moved),
                crowned.then(|| gettext("The man is now a king.")),
            ]))
        }
        Event::Huff(square) => {
            let template = by_color(
                before.turn(),
                gettext("White huffed the piece on {square}, which missed {capture}."),
                gettext("Black huffed the piece on {square}, which missed {capture}."),
            );
            let capture = set.write(&game.missed_capture(index)?);
            Some(fill(
                template,
                &[("square", &set.name_of(*square)), ("capture", &capture)],
            ))
        }
        _ => None,
    }
}

fn draw_offer(model: &Model, by: Color) -> String {
    let wins = |winner, moves: u8| {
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
        fill(by_color(winner, white, black), &[("n", &n)])
    };
    match model.opinion() {
        Some(Opinion::Known(Value::Draw)) => gettext("A draw with careful play."),
        Some(Opinion::Known(Value::Win(turns))) => wins(by, turns.div_ceil(2)),
        Some(Opinion::Known(Value::Loss(turns))) => wins(by.other(), turns.div_ceil(2)),
        Some(Opinion::NotYet) => gettext("The referee does not know yet, and is working it out."),
        Some(Opinion::Unknown) => gettext("The referee does not know the result of this position."),
        None if model.session().record().partner.is_some() => gettext("The computer is thinking…"),
        None => by_color(
            by,
            gettext("Does Black accept?"),
            gettext("Does White accept?"),
        ),
    }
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
    sentences([Some(about_turn(set, &finding.better, templates)), basis])
}

pub fn task(task: Task) -> String {
    match task {
        Task::Review => gettext("Reviewing…"),
        Task::Tables => gettext("Solving endgames…"),
        _ => gettext("Reading…"),
    }
}
