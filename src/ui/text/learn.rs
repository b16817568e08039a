//! Text for lessons and puzzles.

use std::path::Path;

use dama::{
    engine::Turn,
    learn::{Goal, LESSONS, Puzzle, Slip, Theme},
    play::{Exercise, Name, PuzzleSource},
    rules::{Blocked, RuleSet, Rules},
};
use gettextrs::{gettext, pgettext};

use super::{about, file_name, fill, rule_set, shown, tr};

/// For the header bar.
pub fn place(exercise: &Exercise, practised_lesson: Option<usize>) -> String {
    if let (Exercise::Puzzle(_), Some(lesson)) = (exercise, practised_lesson) {
        return tr!("Now you: {title}", title = gettext(LESSONS[lesson].title));
    }
    match *exercise {
        Exercise::Lesson { lesson, step } => tr!(
            "Lesson {lesson}, {step}/{steps}",
            lesson = lesson + 1,
            step = step + 1,
            steps = LESSONS[lesson].steps.len()
        ),
        Exercise::Puzzle(ref puzzle) => match (&puzzle.title, puzzle.grade()) {
            (Some((number, title)), _) => problem(*number, title),
            (None, Some(grade)) => tr!("Puzzle, grade {grade}", grade),
            (None, None) => gettext("Puzzle"),
        },
    }
}

pub fn problem(number: usize, title: &str) -> String {
    if title.is_empty() {
        tr!("Problem {number}", number)
    } else {
        shown(title)
    }
}

pub fn source(source: PuzzleSource) -> String {
    match source {
        PuzzleSource::BuiltIn(set) => rule_set(set),
        PuzzleSource::Kept => gettext("From your games"),
        PuzzleSource::Book => gettext("The open book"),
    }
}

pub fn progress_set_aside(path: &Path) -> String {
    tr!(
        "The list of what you have learnt could not be read, and is kept as {file}.",
        file = file_name(path)
    )
}

pub fn task_of(puzzle: &Puzzle) -> String {
    task(puzzle.goal, puzzle.grade().map(|_| puzzle.turns()))
}

pub fn task(goal: Goal, turns: Option<usize>) -> String {
    match (goal, turns) {
        (Goal::Gain, Some(1)) => gettext("Win a piece now, and keep yours safe."),
        (Goal::Gain, Some(n)) => tr!("Win a piece in {n} move." | "Win a piece in {n} moves." % n),
        (Goal::Win, Some(n)) => tr!("Win the game in {n} move." | "Win the game in {n} moves." % n),
        (Goal::Win, None) => gettext("Win the game."),
        (Goal::Draw, _) => gettext("Rescue the game: reach a draw."),
        (Goal::Best | Goal::Gain, _) => gettext("Find the best move."),
    }
}

/// `other` is the side that answers.
pub fn slip(slip: &Slip, other: &Name, set: &RuleSet) -> String {
    let reply = match slip {
        Slip::Told(words) => return gettext(*words),
        Slip::NotTheLine => {
            return gettext("That may be good too, but the solution is another move.");
        }
        Slip::TooSlow => return gettext("That lets the game end in a draw."),
        Slip::Blocks => gettext("Now {name} cannot move, and that is only a draw."),
        Slip::MissedCapture(_) => {
            gettext("Oh, you could jump, so {name} takes that piece away. That is a huff.")
        }
        Slip::StoppedShort(_) => gettext("Oh, that piece could jump again, so {name} huffs it."),
        Slip::Answered(turn) if turn.taken().any() => {
            gettext("That does not work: {name} takes with {move}.")
        }
        Slip::Answered(_) => gettext("That does not work: {name} answers {move}."),
    };
    let mv = match slip {
        Slip::Answered(turn) => turn.mv.as_ref().map(|mv| set.write(mv)),
        _ => None,
    };
    about(other, fill!(reply, move = mv.unwrap_or_default()))
}

pub fn idea(theme: Option<Theme>, turn: &Turn, rules: &Rules) -> String {
    match theme {
        Some(Theme::Huff) => gettext("Hint: huff, and then look carefully for your move."),
        Some(Theme::AvoidHuff) => gettext("Hint: land where your king can jump again."),
        Some(Theme::Sacrifice) => gettext("Hint: give a piece away to win more."),
        Some(Theme::Chain) => gettext("Hint: one piece can jump more than once."),
        Some(Theme::Breakthrough) => gettext("Hint: one of your men can get to the far row."),
        Some(Theme::TrapKing) => gettext("Hint: a king can be caught."),
        Some(Theme::SaveDraw) if rules.blocked == Blocked::Draw => {
            gettext("Hint: a careful king gets away from one piece. Having no move is a draw too.")
        }
        Some(Theme::SaveDraw) => gettext("Hint: a careful king gets away from one piece."),
        Some(Theme::Threat) => gettext("Hint: attack a piece that cannot get away."),
        None if turn.huff.is_some() => gettext("Hint: there is a piece to huff."),
        None if turn.taken().any() => gettext("Hint: look for a jump."),
        None => gettext("Hint: the right move takes nothing yet."),
    }
}

pub fn piece_hint(turn: &Turn, set: &RuleSet) -> String {
    let (template, square) = match (turn.huff, &turn.mv) {
        (Some(square), _) => (gettext("Hint: huff the piece on {square}."), square),
        (None, Some(mv)) => (gettext("Hint: move the piece on {square}."), mv.effect.from),
        (None, None) => return String::new(),
    };
    fill!(template, square = set.name_of(square))
}

pub fn solved(goal: Goal, theme: Option<Theme>) -> String {
    let result = match goal {
        Goal::Gain => gettext("You have come out ahead."),
        Goal::Win => gettext("That wins."),
        Goal::Draw => gettext("You saved the game. It is a draw."),
        Goal::Best => gettext("That is the solution."),
    };
    match theme.filter(|&theme| theme != Theme::SaveDraw) {
        Some(theme) => tr!(
            "{result} The idea: {theme}.",
            result,
            theme = self::theme(theme)
        ),
        None => result,
    }
}

fn theme(theme: Theme) -> String {
    match theme {
        Theme::Huff => pgettext("theme", "a huff"),
        Theme::AvoidHuff => pgettext("theme", "choosing where to land"),
        Theme::Sacrifice => pgettext("theme", "a sacrifice"),
        Theme::Chain => pgettext("theme", "a chain of jumps"),
        Theme::Breakthrough => pgettext("theme", "a breakthrough"),
        Theme::TrapKing => pgettext("theme", "trapping a king"),
        Theme::SaveDraw => pgettext("theme", "saving a draw"),
        Theme::Threat => pgettext("theme", "a quiet threat"),
    }
}
