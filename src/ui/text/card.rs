//! What is written on the referee's card. The board shows what happened, so the card says what to
//! do next, and leaves the names of squares to the move list and to speech.

use dama::{
    engine::review::Mistake,
    learn::Slip,
    play::{Heading, Name, Phase, Prompt, Remark, Sentence, Tone, View},
    rules::{Color, Illegal},
};
use gettextrs::gettext;
use itertools::Itertools;

use super::{about, review, status, tr};

/// The large words.
pub fn title(view: &View) -> String {
    if view.study.is_none()
        && view.phase == Phase::Playing
        && matches!(view.message[..], [Sentence::ReviewSummary(_)])
    {
        return gettext("Review");
    }
    if matches!(view.message[..], [Sentence::GoodTry]) {
        return gettext("Well done!");
    }
    // After lessons as White, a child would wait for Black to move by itself.
    if view.exercise.is_some() && view.heading == Heading::ToMove(Color::Black) {
        return gettext("You play Black");
    }
    let Some(prompt) = view.prompt else {
        return status::heading(view);
    };
    match prompt {
        Prompt::ChooseSquare => gettext("Choose where it goes"),
        Prompt::FinishMove => gettext("Finish the move"),
        Prompt::JumpOnOrFinish => gettext("Jump on, or finish the move"),
        Prompt::MayHuff => gettext("You may huff a piece"),
        Prompt::MustHuff => gettext("Huff a piece"),
        Prompt::ChooseHuffed => gettext("Choose the piece to huff"),
        Prompt::NowMove => gettext("Now make your move"),
        Prompt::LookingBack => gettext("Looking back"),
    }
}

/// The small words under them.
pub fn message(view: &View) -> String {
    let written = view.message.iter().filter_map(|fact| written(fact, view));
    let message = written.format(" ").to_string();
    if !matches!(view.heading, Heading::ToMove(_)) {
        return message;
    }
    let whose = || status::heading(view) + ".";
    match view.prompt {
        // The large words name nobody, and two people read them.
        Some(_) if message.is_empty() => whose(),
        Some(Prompt::NowMove) if view.tone == Tone::Plain && !view.has_edge_panels => {
            format!("{} {message}", whose())
        }
        None if message.is_empty() && view.study.is_none() && view.tone == Tone::Plain => {
            gettext("Choose a piece.")
        }
        _ => message,
    }
}

fn written(fact: &Sentence, view: &View) -> Option<String> {
    if view.names_squares {
        return Some(status::sentence(fact, view));
    }
    Some(match (fact, view.prompt) {
        (Sentence::Moved { .. }, _) => return None,
        (Sentence::Remark(Remark::Chosen(_) | Remark::Stepped(_)), Some(_)) => return None,
        (Sentence::Remark(Remark::Chosen(_)), None) => gettext("Now choose where it goes."),
        (Sentence::Remark(Remark::Stepped(_)), None) => {
            gettext("Finish the move when you are ready.")
        }
        (Sentence::Remark(Remark::Refused(Illegal::MustHuff)), _) if view.tone == Tone::Plain => {
            gettext("None of your pieces can move. Press the red X.")
        }
        (Sentence::CanHuff, Some(Prompt::MayHuff)) => about(
            &view.players[view.scene.turn?].name,
            gettext("{name}, a capture was missed. Press the red X, or just move."),
        ),
        (Sentence::WhoseTurn(..), _) if view.heading == Heading::Mistake(Mistake::MissedHuff) => {
            let why = gettext("The other side had missed a capture.");
            format!("{} {why}", status::sentence(fact, view))
        }
        (Sentence::Finding(finding), _)
            if finding.better.huff.is_none() && !finding.differs_by_huff() =>
        {
            match finding.mistake {
                Mistake::MissedCapture => {
                    gettext("The green arrow shows the capture that was missed.")
                }
                Mistake::WinThrownAway => gettext("The green arrow shows the winning move."),
                Mistake::Blunder | Mistake::PieceGivenAway | Mistake::MissedHuff => {
                    gettext("The green arrow shows a much better move.")
                }
            }
        }
        (Sentence::Finding(finding), _) if finding.mistake == Mistake::MissedHuff => {
            gettext("The marked piece could have been huffed.")
        }
        (Sentence::HowToHuff { is_marked: true }, Some(_)) => gettext("It is marked in blue."),
        (Sentence::HowToHuff { is_marked: false }, Some(_)) => {
            gettext("It is one that missed a capture.")
        }
        (Sentence::GoodTry, _) => gettext("That is a good move."),
        (Sentence::Explained(line), _) => {
            review::explanation(line, None, &view.players[line.side].name)
        }
        (Sentence::Huffed { side, .. }, _)
            if matches!(view.players[*side].name, Name::Computer { .. }) =>
        {
            gettext("Your piece missed a capture, so the computer huffed it.")
        }
        (Sentence::Huffed { side, .. }, _)
            if view.link.as_ref().is_some_and(|(far, _)| far == side) =>
        {
            gettext("Your piece missed a capture, so the other player huffed it.")
        }
        (Sentence::Huffed { .. }, _) => gettext("A piece missed a capture, so it was huffed."),
        (Sentence::EarlierPosition, Some(_)) => gettext("The game itself has not changed."),
        (Sentence::Hint(turn), _) => match (turn.huff, &turn.mv) {
            (None, _) => gettext("Hint: follow the green arrow."),
            (_, None) => gettext("Hint: huff the marked piece."),
            _ => gettext("Hint: huff the marked piece, then follow the green arrow."),
        },
        (Sentence::PieceHint(turn), _) => match turn.huff {
            Some(_) => gettext("Hint: huff the marked piece."),
            None => gettext("Hint: move the marked piece."),
        },
        (Sentence::Slip(Slip::Answered(_), other), _) => about(
            &view.players[*other].name,
            gettext("That does not work: {name} has a good answer."),
        ),
        _ => status::sentence(fact, view),
    })
}

/// The running score, with the leading player first. A line breaks only between its parts.
pub fn score(view: &View) -> Option<String> {
    let score = view.score?;
    let mut sides = Color::BOTH;
    sides.sort_by_key(|&side| std::cmp::Reverse(score.wins[side]));
    let wins = |side: Color| {
        about(
            &view.players[side].name,
            format!("{{name}} {}", score.wins[side]),
        )
    };
    let draws = (score.draws > 0).then(|| tr!("{n} draw" | "{n} draws" % score.draws));
    let parts = sides.map(wins).into_iter().chain(draws);
    Some(parts.map(|part| part.replace(' ', "\u{a0}")).join(", "))
}
