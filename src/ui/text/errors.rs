//! What went wrong with a file, in the player's language.

use std::io::{self, ErrorKind};

use dama::{
    formats::{
        FileError, SaveError,
        limits::DEEPEST,
        pdn::{Fault, GameError, Warning},
    },
    notation::{MoveError, excerpt, fen::FenError},
    play::MOST_PRINTED,
    rules::RuleSet,
};
use gettextrs::gettext;

use super::{file_name, rulings, shown, tr};

pub fn io(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => gettext("The file or its folder does not exist."),
        ErrorKind::PermissionDenied => {
            gettext("You do not have permission to use this file or folder.")
        }
        ErrorKind::ReadOnlyFilesystem => gettext("The disk is read-only."),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            gettext("There is not enough room on the disk.")
        }
        ErrorKind::IsADirectory => gettext("That is a folder, not a file."),
        _ => tr!(
            "The system reports: {cause}",
            cause = shown(&error.to_string())
        ),
    }
}

pub fn too_many_to_print() -> String {
    tr!(
        "At most {most} games can be printed at once.",
        most = MOST_PRINTED
    )
}

/// Empty while the autosave works.
pub fn autosave(fault: Option<&SaveError>) -> String {
    let failure = gettext("The game cannot be stored automatically.");
    fault
        .map(|cause| format!("{failure} {}", save(cause)))
        .unwrap_or_default()
}

pub fn save(error: &SaveError) -> String {
    match error {
        SaveError::Io(error) => io(error),
        SaveError::Changed => gettext("Another program has changed the file."),
        SaveError::Unreadable(cause) => file(cause),
        SaveError::GamesGone(games) => tr!(
            "Another program has changed or removed {n} game that you have edited."
                | "Another program has changed or removed {n} games that you have edited." % *games
        ),
        SaveError::Source(path, cause) => format!("{}: {}", file_name(path), file(cause)),
        SaveError::DoesNotFit => gettext(
            "The text around the game is damaged, so the file was left as it is. Save the game under another name.",
        ),
        SaveError::NeedsUtf8(encoding) => tr!(
            "The collection is in the encoding {encoding}, which cannot hold these letters safely.",
            encoding = encoding.name()
        ),
        SaveError::OverLimit(limit) => rulings::limit(*limit),
        SaveError::Crashed(cause) => tr!(
            "Dáma has run into a fault of its own: {cause}",
            cause = shown(cause)
        ),
        SaveError::Collection => gettext(
            "That file holds a collection of games, which would be lost. Choose another name.",
        ),
    }
}

pub fn file(error: &FileError) -> String {
    match error {
        FileError::Io(error) => io(error),
        FileError::Empty => gettext("The file is empty."),
        FileError::TooLarge { limit_mib } => tr!(
            "The file is larger than the limit of {limit} MiB.",
            limit = limit_mib
        ),
        FileError::TooDeep => tr!(
            "The file is nested deeper than the limit of {limit} levels.",
            limit = DEEPEST
        ),
        FileError::OverLimit(limit) => rulings::limit(*limit),
        FileError::NoCollection => {
            gettext("This is a single Dáma game. Only a PDN file can hold several.")
        }
        FileError::NotText => gettext(
            "This is not text, or it is UTF-16 without a byte-order mark. Save it as UTF-8 first.",
        ),
        FileError::Foreign => gettext("This is not a Dáma game or a PDN file."),
        FileError::CutShort => gettext("The file is cut short."),
        FileError::Damaged { line, .. } => tr!("The file is damaged at line {line}.", line),
        FileError::Newer(version) => tr!(
            "The file has format version {version}, which needs a newer Dáma.",
            version
        ),
        FileError::UnknownRules(name) => unknown_rules(name),
        FileError::BadValue(field) => tr!(
            "The field “{field}” has a value that is not allowed.",
            field
        ),
        FileError::Position(cause) => fen(cause),
        FileError::Event {
            number,
            text,
            cause,
            ..
        } => refused_move(*number, text, cause),
        FileError::UnknownEvent(entry) => tr!(
            "Entry {number} of the game’s log cannot be understood.",
            number = entry
        ),
    }
}

fn unknown_rules(name: &str) -> String {
    tr!("Dáma does not know the rules “{name}”.", name)
}

pub fn game(error: &GameError) -> String {
    let place = tr!(
        "Game {game}, line {line}.",
        game = error.game,
        line = error.line
    );
    format!("{place} {}", fault(&error.fault))
}

fn fault(fault: &Fault) -> String {
    match fault {
        Fault::OverLimit(limit) => rulings::limit(*limit),
        Fault::Move {
            number,
            text,
            cause,
            ..
        } => refused_move(*number, text, cause),
        Fault::Position(cause) => fen(cause),
        Fault::GameType(name) => unknown_rules(name),
        Fault::Option(option) => tr!(
            "“{value}” is not a value of any rule option.",
            value = excerpt(&option.value)
        ),
        Fault::Unclosed => gettext("A comment or a variation is never closed."),
    }
}

/// A problem in a game that was opened anyway.
pub fn warning(warning: &Warning, set: &RuleSet) -> Option<String> {
    match warning {
        Warning::SeveralRules { .. } | Warning::OtherRules(_) => Some(tr!(
            "The file does not name its rules. These fit: {rules}.",
            rules = super::rule_set(set)
        )),
        Warning::WrongRules { .. } => Some(tr!(
            "The rules that the file names do not fit its moves. These do: {rules}.",
            rules = super::rule_set(set)
        )),
        Warning::Variation { fault: cause, .. } => Some(format!(
            "{} {}",
            gettext("A variation is kept as text."),
            fault(cause)
        )),
        Warning::Crowned => Some(gettext(
            "A man stood on the far row, and is shown as a king.",
        )),
        Warning::ResultDiffers(_) => Some(gettext(
            "The file’s result differs from the one on the board.",
        )),
        Warning::Stray { text, .. } => Some(tr!(
            "“{text}” is not played, and is kept as a comment.",
            text
        )),
        Warning::EmptyBoard => None,
    }
}

fn refused_move(number: usize, text: &str, cause: &MoveError) -> String {
    let refused = tr!("Move {number}, “{move}”, cannot be played.", number, move = text);
    let cause = match cause {
        MoveError::Unreadable => gettext("It is not written as a move."),
        MoveError::NoSuchSquare(name) => no_such_square(name),
        MoveError::TakesNothing => gettext("It is written as a capture, but takes nothing."),
        MoveError::FitsNothing => gettext("No piece can make such a move."),
        MoveError::Ambiguous(moves) => {
            tr!("It fits several moves: {moves}.", moves = moves.join(", "))
        }
        MoveError::Illegal(cause) => rulings::illegal(*cause),
    };
    format!("{refused} {cause}")
}

fn no_such_square(name: &str) -> String {
    tr!(
        "“{square}” is not a playing square under these rules.",
        square = name
    )
}

pub fn fen(error: &FenError) -> String {
    match error {
        FenError::Shape | FenError::Turn(_) => {
            gettext("A position is written like this: W:Wa1,c3:Bd4.")
        }
        FenError::Square(name) => no_such_square(name),
        FenError::Twice(name) => tr!("The position lists {square} twice.", square = name),
        FenError::ManOnFarRow(name) => tr!(
            "A man cannot stand on {square}, where it would be a king.",
            square = name
        ),
    }
}
