//! The referee's answers to input, and notices of finished work such as saving.

use std::path::Path;

use dama::{
    formats::store::SetAside,
    play::{JobKind, Notice, Remark, Topic, View},
    rules::RuleSet,
};
use gettextrs::gettext;

use super::{about, board, by_color, errors, file_name, fill, review, rulings, tr};

pub fn remark(remark: Remark, view: &View) -> String {
    let scene = &view.scene;
    let on = |template, square| fill!(template, square = scene.set.name_of(square));
    match remark {
        // The view has sentences of its own for these.
        Remark::None | Remark::Hint | Remark::Tell(Topic::LastMove | Topic::Moves) => String::new(),
        Remark::Chosen(square) => on(
            gettext("The piece on {square} is chosen. Now choose where it goes."),
            square,
        ),
        // The same words after every step, so that they never give a capture away.
        Remark::Stepped(square) => on(
            gettext("The piece is on {square}. Finish the move when you are ready."),
            square,
        ),
        Remark::HuffUndoneByHint => gettext("Your huff is taken back."),
        Remark::Refused(cause) => rulings::illegal(cause),
        Remark::ChooseFirst => gettext("First choose one of your own pieces (rule 2)."),
        Remark::FinishFirst | Remark::OtherSideWaits => {
            gettext("First finish the move, or take it back (rule 2).")
        }
        Remark::SeveralRoutes => gettext("More than one move fits. Give each square on the way."),
        Remark::CaptureMissed => {
            gettext("Wait, there is a capture! Take the move back, or finish it all the same.")
        }
        Remark::NotAMove => gettext("Type a move like c3-d4, cd4 or 32-28, or a huff like xc3."),
        Remark::NoSuchMove => gettext("No piece can make such a move."),
        Remark::NothingToFinish => {
            gettext("There is no move to finish yet. First make a step with a piece.")
        }
        Remark::NothingToUndo => gettext("There is nothing to undo."),
        Remark::NothingToRedo => gettext("There is nothing to redo."),
        Remark::NothingEarlier => gettext("There is no earlier position."),
        Remark::NothingLater => gettext("There is no later position."),
        Remark::HelpIsOff => gettext("This help is turned off."),
        Remark::ResumeFirst => gettext("The game is paused. Resume it first."),
        Remark::Flipped(near) => about(
            &view.players[near].name,
            gettext("{name} is now at the bottom."),
        ),
        Remark::Tell(Topic::Clocks(Some(times))) => board::clocks(&view.players, times),
        Remark::Tell(Topic::Clocks(None)) => gettext("This game has no clock."),
        Remark::Tell(Topic::Pieces(side)) => Some(board::position(scene, &[side]))
            .filter(|words| !words.is_empty())
            .unwrap_or_else(|| gettext("No pieces")),
        Remark::PressHuffFirst => gettext("To huff a piece, first press the red X (rule 7)."),
        Remark::TakenBack => gettext("The move is taken back."),
        Remark::Undone => gettext("Undone."),
        Remark::DrawDeclined => gettext("The draw is declined. Play goes on."),
        Remark::AnswerFirst => gettext("First accept or decline the draw (rule 9)."),
        Remark::ReturnFirst => gettext("This is an earlier position. Go back to the game to play."),
        Remark::PressTryAgain => gettext("To make a move of your own here, press Try Again."),
        Remark::ReturnToDraw => {
            gettext("To draw on the board, first leave this mistake with Escape.")
        }
        Remark::AnalyseFirst => {
            gettext("The game is still going on. To try moves, first choose Study in the menu.")
        }
        Remark::NotWhileTimed => gettext("A game with a clock can be studied once it has ended."),
        Remark::SolutionIsHidden => gettext("That would give the solution away."),
        Remark::NoOtherVariation => gettext("There is no other variation here."),
        Remark::NotInVariation => gettext("This is the main line."),
        Remark::Promoted => gettext("The variation is promoted."),
        Remark::Deleted => gettext("The variation is deleted."),
        Remark::DeletedFromHere => gettext("The moves are deleted. Undo brings them back."),
        Remark::Diagram(true) => gettext("This position will be printed as a diagram."),
        Remark::Diagram(false) => gettext("This position will not be printed."),
        Remark::ChooseMoveFirst => gettext("First choose a move in the list."),
        Remark::NotForced => gettext("There is a choice of moves here."),
        Remark::NoOtherGame => gettext("The list of games ends here."),
        Remark::ArrowFrom(square) => on(
            gettext("Choose where the arrow ends, or {square} again to mark it."),
            square,
        ),
        Remark::NoPauseApart => gettext(
            "In a game with someone far away, the clocks stop only while you are not connected.",
        ),
        Remark::NotUntilOver => gettext("The invitation allows no help until the game is over."),
        Remark::GameIsShared => {
            gettext("The other player has this game too, so it cannot be changed yet.")
        }
        Remark::AlreadyAsked => gettext("First wait for the other player’s answer."),
        Remark::WaitForOpponent if view.link.is_some() => {
            gettext("It is the other player’s turn (rule 2).")
        }
        Remark::WaitForOpponent => gettext("It is the computer’s turn (rule 2)."),
        Remark::Watch => gettext("Wait for the other side to move."),
        Remark::PressNext => gettext("That is done. Press Next to go on."),
        Remark::DrawByPlaying => gettext("In a puzzle, you must play for the draw."),
        Remark::Placed(square) => board::square(scene, square),
        Remark::Impossible(problem) => rulings::problem(problem),
    }
}

pub fn notice(notice: &Notice, set: &RuleSet) -> String {
    match notice {
        Notice::Saved(path) => tr!("Saved as {file}.", file = file_name(path)),
        Notice::Filed(path, number) => tr!(
            "Saved as game {number} in {file}.",
            number,
            file = file_name(path)
        ),
        Notice::GamesAdded(path, games) => fill!(
            tr!("{n} game is added to {file}." | "{n} games are added to {file}." % *games),
            file = file_name(path)
        ),
        Notice::ChangesSaved(path, changes) => fill!(
            tr!("{n} change is saved in {file}." | "{n} changes are saved in {file}." % *changes),
            file = file_name(path)
        ),
        Notice::LeftOut(path, games) => fill!(
            tr!(
                "Your version of {n} game is only in My Games. All else is saved in {file}."
                    | "Your versions of {n} games are only in My Games. All else is saved in {file}."
                        % *games
            ),
            file = file_name(path)
        ),
        Notice::Exported(path) => tr!("Exported as {file}.", file = file_name(path)),
        Notice::ChangesDiscarded => gettext("The changes are taken back."),
        Notice::ChangesAreInMyGames => gettext("Your unsaved changes are kept in My Games."),
        Notice::FileGone(path) => tr!(
            "{file} can no longer be reached. Choose where to save it.",
            file = file_name(path)
        ),
        Notice::MoveReplaced { all_fit: true } => gettext("The move is replaced."),
        Notice::MoveReplaced { all_fit: false } => gettext(
            "The move is replaced. The later moves that no longer fit are kept as a comment. Undo brings them back.",
        ),
        Notice::DeletionsNotKept(cause) => format!(
            "{} {}",
            gettext("Dáma could not note which games are to be deleted."),
            errors::save(cause)
        ),
        Notice::NothingToSave => gettext("There are no changes to save."),
        Notice::NotInCollection { is_filtered: true } => {
            gettext("None of the filtered games reaches this position.")
        }
        Notice::NotInCollection { is_filtered: false } => {
            gettext("No game of the collection reaches this position.")
        }
        Notice::ReviewWritten => gettext("The review is written into the game."),
        Notice::Crashed(JobKind::Analysis) => {
            gettext("The analysis failed through a fault in Dáma. The game goes on.")
        }
        Notice::GameCopied => gettext("The game is copied as PDN."),
        Notice::PositionCopied => gettext("The position is copied as a FEN."),
        Notice::Warning(warning) => errors::warning(warning, set).unwrap_or_default(),
        Notice::NotUnicode(encoding) => tr!(
            "This file is read as {encoding}. If its letters look wrong, choose another encoding.",
            encoding = encoding.name()
        ),
        Notice::SetAside {
            why,
            kept_as,
            shows_backup,
        } => set_aside(*why, kept_as, *shows_backup),
        Notice::Reviewed(summary) => review::summary(*summary),
        Notice::TablesReady => gettext("The endings are solved."),
        Notice::GameWentOn => {
            gettext("The other player has played. Go back to the game to see it.")
        }
        Notice::Declined(proposition) => super::remote::declined(*proposition),
        Notice::ComputerPlayed => {
            gettext("The computer has played. Go back to the game to see it.")
        }
        Notice::TablesNotKept(cause) => {
            let failure = gettext("The solved endgames could not be kept for next time.");
            format!("{failure} {}", errors::io(cause))
        }
        Notice::ScoreNotKept(cause) => format!(
            "{} {}",
            gettext("The score could not be stored."),
            errors::save(cause)
        ),
        Notice::PuzzleKept(solver) => by_color(
            *solver,
            gettext("It is kept as a puzzle for White to solve. You will find it in Learn."),
            gettext("It is kept as a puzzle for Black to solve. You will find it in Learn."),
        ),
        Notice::AddedToWorksheet(tasks) => {
            tr!("Added. The worksheet has {n} task."
                | "Added. The worksheet has {n} tasks." % *tasks)
        }
        Notice::WorksheetNotKept(cause) => format!(
            "{} {}",
            gettext("The worksheet could not be stored."),
            errors::save(cause)
        ),
        Notice::WorksheetSetAside(path) => tr!(
            "The stored worksheet could not be read, and is kept as {file}.",
            file = file_name(path)
        ),
        Notice::NoClearAnswer => {
            gettext("Several moves are good here, so this would not be a fair puzzle.")
        }
        Notice::ProgressNotKept(cause) => format!(
            "{} {}",
            gettext("What you have learnt could not be stored."),
            errors::save(cause)
        ),
        Notice::ProgressSetAside(path) => super::learn::progress_set_aside(path),
        Notice::Crashed(JobKind::JudgingAttempt | JobKind::FindingPuzzle) => {
            gettext("Judging the move failed through a fault in Dáma.")
        }
        Notice::ScoresSetAside(path) => tr!(
            "The list of scores could not be read, and is kept as {file}.",
            file = file_name(path)
        ),
        Notice::ScoreReset => gettext("The score is reset."),
        Notice::Crashed(JobKind::Computer) => {
            gettext("The computer ran into a fault, and played without thinking. The game goes on.")
        }
        Notice::Crashed(JobKind::Hint) => {
            gettext("The hint failed through a fault in Dáma. The game goes on.")
        }
        Notice::Crashed(JobKind::Review) => {
            gettext("The review failed through a fault in Dáma. The game goes on.")
        }
        Notice::Crashed(JobKind::LoadingTables) => {
            gettext("Solving endgames failed through a fault in Dáma. The game goes on.")
        }
        Notice::Crashed(_) => gettext("That failed through a fault in Dáma. The game goes on."),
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
    fill!(template, file = file_name(kept_as))
}
