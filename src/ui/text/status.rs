//! The referee's heading and message in full, as they are spoken. `card` shortens them for the eye.

use dama::{
    game::{Claim, GameResult},
    play::{Heading, Name, ProgressLabel, Prompt, Proposal, Sentence, View},
    rules::{Color, RuleSet, Square, SquareSet},
};
use gettextrs::{gettext, ngettext};

use super::{
    about, board, by_color, fill, learn,
    remarks::{notice, remark},
    remote, review, rules_page, rulings, shown, squares, study, tr,
};

/// Longer comments are cut short here. The move list shows them whole.
const LONGEST_COMMENT: usize = 200;

pub fn heading(view: &View) -> String {
    let name = |side: Color| &view.players[side].name;
    match view.heading {
        Heading::ToMove(side) if is_own_turn_apart(view, side) => gettext("Your move"),
        Heading::ToMove(side) => about(name(side), gettext("{name} to move")),
        Heading::Result(winner) => rulings::result(winner.map(name)),
        Heading::DrawOffered(by) => about(name(by), gettext("{name} offers a draw")),
        Heading::Request(by, proposition) => remote::request(name(by), proposition),
        Heading::Paused => gettext("Paused"),
        Heading::SettingUp => gettext("Set up a position"),
        Heading::Start => gettext("The start"),
        Heading::Move(number) => tr!("Move {number}", number),
        Heading::VariationMove(number) => {
            tr!("Variation, move {number}", number)
        }
        Heading::Lesson(title) => gettext(title),
        Heading::Done => gettext("Well done!"),
        Heading::TryAgain => gettext("Your try"),
        Heading::Mistake(mistake) => board::mistake(mistake),
    }
}

/// Only one player reads this window, and it is that player's turn in the game.
fn is_own_turn_apart(view: &View, side: Color) -> bool {
    view.study.is_none() && view.link.as_ref().is_some_and(|(far, _)| *far != side)
}

/// The message as it is spoken.
pub fn sentences(view: &View) -> Vec<String> {
    let is_after_huff = view.prompt == Some(Prompt::NowMove)
        && matches!(view.message[..], [Sentence::Huffed { .. }]);
    let facts = (view.message.iter()).chain(is_after_huff.then_some(&Sentence::NowMove));
    facts.map(|fact| sentence(fact, view)).collect()
}

pub fn narration(view: &View) -> Vec<String> {
    view.narration
        .iter()
        .map(|fact| sentence(fact, view))
        .collect()
}

pub(super) fn sentence(sentence: &Sentence, view: &View) -> String {
    let set = view.scene.set;
    let name = |side: Color| &view.players[side].name;
    match *sentence {
        Sentence::Notice(ref what) => notice(what, set),
        Sentence::Remark(what) => remark(what, view),
        Sentence::NothingPlayed => gettext("Nothing has been played yet."),
        Sentence::HowToJump => gettext("To jump, choose the free square behind the piece."),
        Sentence::WhenToAgree => gettext("A draw is for when careful play can win nothing more."),
        Sentence::Moves(ref moves) if moves.is_empty() => gettext("No move is possible."),
        Sentence::Moves(ref moves) => {
            let mut moves: Vec<_> = moves
                .iter()
                .map(|mv| (set.name_of(mv.effect.from), set.write(mv)))
                .collect();
            moves.sort();
            let moves: Vec<_> = moves.into_iter().map(|(_, text)| text).collect();
            tr!("Possible moves: {moves}.", moves = moves.join(", "))
        }
        Sentence::HowToBegin => {
            gettext("Choose a piece, then the squares it goes to, and finish the move.")
        }
        Sentence::HowToWin(victory) => rules_page::goal(victory),
        Sentence::HowToSetUp => gettext("Choose a piece, then click the squares."),
        Sentence::HowToStudy => gettext("Try any move. The game stays as it is."),
        Sentence::HowToWriteDown => gettext("Play or type the moves of a game."),
        Sentence::HowToDraw => gettext("Choose two squares for an arrow, or one twice to mark it."),
        Sentence::HowToReplace(ref old) => {
            tr!("Play the move that belongs in place of {move}.", move = set.write(old))
        }
        Sentence::FindSolution => gettext("Try to find the solution."),
        Sentence::WhichGame => study::which_game(view),
        Sentence::Marked(ref sign) => study::meaning_of(sign) + ".",
        Sentence::Variations(n) => {
            tr!("{n} variation starts here." | "{n} variations start here." % n)
        }
        Sentence::Best(ref steps, evaluation) => study::spoken_line(steps, evaluation, set),
        Sentence::Drawn(drawing) => study::drawing(set, drawing),
        Sentence::HowToHuff { is_marked: true } => {
            gettext("Choose a piece marked in blue to huff it.")
        }
        Sentence::HowToHuff { is_marked: false } => {
            gettext("Choose the piece that missed a capture.")
        }
        Sentence::ClocksStopped => gettext("The clocks are stopped and the board is hidden."),
        Sentence::Thinking => gettext("The computer is thinking…"),
        Sentence::OtherPlayersTurn => gettext("Waiting for the move…"),
        Sentence::GoesOnWhenConnected => {
            gettext("The game goes on when you are connected again. No move is lost.")
        }
        Sentence::ReplyGoesToo => gettext("Your reply would be taken back too."),
        Sentence::AnswerAwaited(proposition) => remote::answer_awaited(proposition),
        Sentence::ResignationWaits => {
            gettext("You have resigned. The game ends once the other computer hears of it.")
        }
        Sentence::DoYouAgree => gettext("Do you agree?"),
        Sentence::LookingForHint => gettext("Looking for a good move…"),
        Sentence::Hint(ref turn) => review::hint(set, turn),
        Sentence::Moved {
            side,
            from,
            to,
            taken,
        } => moved(set, name(side), [from, to], taken),
        Sentence::Crowned => gettext("The man is now a king."),
        Sentence::Huffed {
            side,
            square,
            ref missed,
        } => {
            let [square, from, to] =
                [square, missed.effect.from, missed.effect.to].map(|square| set.name_of(square));
            // Translators: you can also use {from} and {to}, the ends of that capture.
            let template = gettext("{name} huffed the piece on {square}, which missed {capture}.");
            let capture = set.write(missed);
            about(name(side), fill!(template, square, capture, from, to))
        }
        Sentence::CanHuff => gettext("A capture was missed, so a piece can be huffed."),
        Sentence::CanClaim(Claim::Repetition) => {
            gettext("Either player may claim a draw by repetition.")
        }
        Sentence::CanClaim(Claim::MoveLimit) => {
            gettext("Either player may claim a draw by the move limit.")
        }
        Sentence::Ended { outcome, to_move } => {
            let loser = outcome.winner.map_or(to_move, Color::other);
            rulings::reason(outcome, [loser, loser.other()].map(name), set)
        }
        Sentence::ByRecord(GameResult::Won(winner)) => {
            about(name(winner), gettext("By the record, {name} won."))
        }
        Sentence::ByRecord(GameResult::Drawn) => gettext("By the record, the game was drawn."),
        Sentence::DoesAccept(side) => about(name(side), gettext("Does {name} accept?")),
        Sentence::ProvedDraw => gettext("A draw with careful play."),
        Sentence::CanWin { side, moves } => study::can_win(name(side), moves.into()),
        Sentence::WorkingItOut => gettext("The referee does not know yet, and is working it out."),
        Sentence::ResultUnknown => {
            gettext("The referee does not know the result of this position.")
        }
        Sentence::EarlierPosition => gettext("This is an earlier position."),
        Sentence::InVariation => gettext("This line is not part of the game."),
        Sentence::Comment(ref words) => match words.char_indices().nth(LONGEST_COMMENT) {
            Some((end, _)) => shown(&words[..end]) + "…",
            None => shown(words),
        },
        Sentence::ClaimMayComeFirst => gettext("But a draw may be claimed before that."),
        Sentence::Proposes(Proposal::Draw) => gettext("The computer offers a draw."),
        Sentence::Proposes(Proposal::Resignation) => {
            gettext("The computer offers to resign. You may also play on to the end.")
        }
        Sentence::WhoseTurn(side, number) => {
            about(name(side), tr!("{name}, move {number}.", number))
        }
        Sentence::Finding(ref found) => review::finding(set, found),
        Sentence::Explained(ref line) => review::explanation(line, Some(set), name(line.side)),
        Sentence::FindBetter(side) => about(
            name(side),
            gettext("{name} is to move. Find something better."),
        ),
        Sentence::Checking => gettext("Let’s see…"),
        Sentence::GoodTry => gettext("Well done! That is a good move."),
        Sentence::MiddlingTry => gettext("Not bad, but there is a better move."),
        Sentence::BadTry => gettext("That does not work."),
        Sentence::SameTry => gettext("That is what was played. Look for something else."),
        Sentence::LessonsExist => gettext("New to the game? There are short lessons."),
        Sentence::Words(words) => gettext(words),
        Sentence::NotQuite => gettext("Not quite."),
        Sentence::TryOnceMore => gettext("Try once more."),
        Sentence::Task(goal, turns) => learn::task(goal, turns),
        Sentence::EngineJudges => gettext("The book gives no moves, so the computer judges yours."),
        Sentence::GoOn => gettext("Good! Now go on."),
        Sentence::NowMove => gettext("Now make your move."),

        Sentence::YouPlay(side) => {
            by_color(side, gettext("You play White."), gettext("You play Black."))
        }
        Sentence::Slip(ref slip, other) => learn::slip(slip, name(other), set),
        Sentence::Idea(theme, ref turn) => learn::idea(theme, turn, &view.rules),
        Sentence::PieceHint(ref turn) => learn::piece_hint(turn, set),
        Sentence::Solved(goal, theme) => learn::solved(goal, theme),
        Sentence::ComesBack => gettext("This puzzle will come back later."),
        Sentence::ReviewSummary(summary) => review::summary(summary),
    }
}

fn moved(set: &RuleSet, name: &Name, ends: [Square; 2], taken: SquareSet) -> String {
    let template = match taken.len() {
        0 => gettext("{name} moved from {from} to {to}."),
        n => ngettext(
            "{name} went from {from} to {to} and took the piece on {squares}.",
            "{name} went from {from} to {to} and took the pieces on {squares}.",
            n,
        ),
    };
    let [from, to] = ends.map(|square| set.name_of(square));
    about(
        name,
        fill!(template, from, to, squares = squares(set, taken)),
    )
}

pub fn progress_label(label: ProgressLabel) -> String {
    match label {
        ProgressLabel::Reading => gettext("Reading…"),
        ProgressLabel::Searching => gettext("Searching the games…"),
        ProgressLabel::Reviewing => gettext("Reviewing…"),
        ProgressLabel::Solving => gettext("Solving endgames…"),
    }
}
