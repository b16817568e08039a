//! The referee's rulings: why something is refused, and why a game ended.

use dama::{
    formats::limits::Limit,
    game::{Outcome, Reason},
    play::{Name, SetUpError},
    rules::{Illegal, RuleSet},
};
use gettextrs::gettext;

use super::{about, fill, tr};

pub fn illegal(cause: Illegal) -> String {
    match cause {
        Illegal::GameOver => gettext("The game is over (rules 8 and 9)."),
        Illegal::LightSquare => gettext("Play is on the dark squares (rule 1)."),
        Illegal::NoPiece => gettext("There is no piece on that square (rule 3)."),
        Illegal::NotYours => gettext("That piece belongs to the other side (rule 2)."),
        Illegal::PieceBlocked => gettext("This piece is blocked (rule 3)."),
        Illegal::Occupied => gettext("A piece lands only on a free square (rule 3)."),
        Illegal::NotDiagonal => gettext("Pieces move along diagonals (rule 3)."),
        Illegal::JumpsOwnPiece => gettext("A piece never jumps its own colour (rule 3)."),
        Illegal::ManMovesBackward => gettext("A man moves only forward (rule 4)."),
        Illegal::ManTakesBackward => gettext("A man captures only forward (rule 4)."),
        Illegal::ManTooFar => {
            gettext("A man steps one square, or jumps a piece next to it (rule 4).")
        }
        Illegal::ManTakesKing => gettext("A man cannot capture a king (rule 4)."),
        Illegal::CrowningEndsMove => gettext("Reaching the far row ends the move (rule 5)."),
        Illegal::KingTooFar => {
            gettext("A king steps one square, or jumps a piece next to it (rule 6).")
        }
        Illegal::JumpsSeveral => gettext("A king jumps one piece at a time (rule 6)."),
        Illegal::JumpsTwice => gettext("No piece is jumped twice (rule 6)."),
        Illegal::StepEndsMove { king: false } => {
            gettext("A man makes only one plain step (rule 4).")
        }
        Illegal::StepEndsMove { king: true } => {
            gettext("A king makes only one plain step (rule 6).")
        }
        Illegal::OnlyJumpsFollow { king: false } => {
            gettext("After a jump a man can only jump again (rule 4).")
        }
        Illegal::OnlyJumpsFollow { king: true } => {
            gettext("After a jump a king can only jump again (rule 6).")
        }
        Illegal::MustCapture => gettext("A capture is possible, so it must be made (rule 7)."),
        Illegal::MustGoOn => gettext("This piece must go on capturing (rule 7)."),
        Illegal::MustLandToGoOn => {
            gettext("The king must land where it can go on capturing (rule 7).")
        }
        Illegal::TakesFewer { taken, most } => tr!(
            "This capture takes {taken}; another takes {most} (rule 7).",
            taken,
            most
        ),
        Illegal::KingTakesFirst => gettext("A king’s capture comes before a man’s (rule 7)."),
        Illegal::TakesFewerKings => gettext("Another capture takes more kings (rule 7)."),
        Illegal::TakesKingLater => gettext("Another capture takes a king sooner (rule 7)."),
        Illegal::MustHuff => gettext("No piece can move, so the only way on is to huff (rule 7)."),
        Illegal::NothingToHuff => gettext("No piece can be huffed now (rule 7)."),
        Illegal::Innocent => gettext("Only a piece that missed a capture can be huffed (rule 7)."),
        Illegal::HuffMustFree => gettext("A blocked side may huff only to free itself (rule 7)."),
        Illegal::DrawUnavailable => {
            gettext("A draw can be agreed only when just kings are left (rule 9).")
        }
        Illegal::NoClaim => gettext("No draw can be claimed now (rule 9)."),
        Illegal::TooManyEvents => limit(Limit::Events),
        Illegal::NoOptions => gettext("This rule set has no options."),
    }
}

pub fn problem(problem: SetUpError) -> String {
    match problem {
        SetUpError::ManOnFarRow => {
            gettext("A man on the far row would already be a king (rule 5).")
        }
        SetUpError::TooMany { most } => {
            tr!("A side never has more than {most} pieces (rule 2).", most)
        }
        SetUpError::SideEmpty => {
            gettext("Each side needs a piece, or the game is already over (rule 8).")
        }
        SetUpError::HasKing => {
            gettext("The first king wins, so the game is already over (rule 8).")
        }
        SetUpError::CannotMove => {
            gettext("The side to move is blocked, so the game is already over.")
        }
    }
}

pub fn result(winner: Option<&Name>) -> String {
    winner.map_or_else(
        || gettext("The game is drawn"),
        |name| about(name, gettext("{name} wins")),
    )
}

/// `loser` is in a draw the player to move.
pub fn reason(outcome: Outcome, [loser, winner]: [&Name; 2], set: &RuleSet) -> String {
    let is_reversed =
        !set.values_pieces() && matches!(outcome.reason, Reason::NoPieces | Reason::Blocked);
    let name = if is_reversed || outcome.reason == Reason::FirstKing {
        winner
    } else {
        loser
    };
    let template = match (outcome.reason, outcome.winner) {
        (Reason::FirstKing, _) => gettext("{name} has the first king."),
        (Reason::Blocked, _) if is_reversed => {
            gettext("{name} has no move left, and in this game that wins.")
        }
        (Reason::NoPieces, Some(_)) if is_reversed => {
            gettext("{name} has no pieces left, and in this game that wins.")
        }
        (Reason::Blocked, _) => gettext("{name} cannot move."),
        (Reason::NoPieces, None) => gettext("The board is empty."),
        (Reason::NoPieces, _) => gettext("{name} has no pieces left."),
        (Reason::Repetition, _) => gettext("The same position has come up too often."),
        (Reason::MoveLimit, _) => gettext("The limit of moves without progress is reached."),
        (Reason::Agreement, _) => gettext("The players agreed to a draw."),
        (Reason::Resignation, _) => gettext("{name} resigned."),
        (Reason::Time, _) => gettext("{name} ran out of time."),
    };
    about(name, template)
}

pub fn limit(limit: Limit) -> String {
    let template = match limit {
        Limit::GameSize => gettext("A game may take up at most {limit} MiB."),
        Limit::Events => gettext("A game may have at most {limit} moves."),
        Limit::Parts => gettext("A game may have at most {limit} moves, notes and tags in all."),
        Limit::Games => gettext("A file may have at most {limit} games."),
    };
    fill!(template, limit = limit.figure())
}
