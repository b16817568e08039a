//! What a solution is about, how hard it is to find, and whether another is the same.

use crate::{
    engine::Turn,
    formats::store::{Goal, Theme},
    rules::{RoutedMove, Rules, Square, State},
};

pub const GRADES: std::ops::RangeInclusive<u8> = 1..=5;
/// With more first turns than this, the right one is hard to come upon.
const FEW_CHOICES: usize = 9;
/// With more on the board, two men that face each other are an accident.
const FEW_MEN: u32 = 4;
/// Turns that lie further apart have nothing to do with each other's squares.
const NEAR: i8 = 3;

/// Each turn of a line, with the state before it.
pub(super) fn walk<'a>(
    rules: &'a Rules,
    start: &State,
    line: &'a [Turn],
) -> impl Iterator<Item = (State, &'a Turn)> + Clone + use<'a> {
    line.iter().scan(*start, |state, turn| {
        let before = *state;
        *state = turn.after(rules, &before);
        Some((before, turn))
    })
}

fn offers_a_piece(rules: &Rules, before: &State, turn: &Turn) -> bool {
    let after = turn.after(rules, before).position;
    turn.taken().is_empty() && rules.set.capturers(&after).any()
}

/// Whether the mover could capture next, if the other side did nothing.
fn threatens(rules: &Rules, before: &State, turn: &Turn) -> bool {
    let after = turn.after(rules, before).position;
    let again = after.with_turn(before.position.turn());
    rules.set.capturers(&again).any()
}

/// The solver's turns that neither take, nor offer, nor threaten anything.
pub(super) fn waiting_turns(rules: &Rules, start: &State, line: &[Turn]) -> usize {
    let waits = |(before, turn): &(State, &Turn)| {
        turn.taken().is_empty()
            && !offers_a_piece(rules, before, turn)
            && !threatens(rules, before, turn)
    };
    walk(rules, start, line).step_by(2).filter(waits).count()
}

/// `None` for a solution with no idea in it, such as taking a piece that stands there to be taken.
pub(super) fn theme(rules: &Rules, start: &State, goal: Goal, line: &[Turn]) -> Option<Theme> {
    let first = line.first()?;
    let own = || walk(rules, start, line).step_by(2);
    let crowning = own().position(|(before, turn)| turn.crowns(&before.position));
    let offer = own().position(|(before, turn)| offers_a_piece(rules, &before, turn));
    let takes_king = own().any(|(before, turn)| (turn.taken() & before.position.kings()).any());
    let is_quiet = first.taken().is_empty();
    let ends_with_landing = own()
        .last()
        .is_some_and(|(before, turn)| has_false_landing(rules, &before, turn));
    let has_later_chain = own().any(|(_, turn)| turn.jumped().len() > 1);
    let is_threat = is_quiet && crowning != Some(0) && threatens(rules, start, first);
    let themes = [
        (Theme::SaveDraw, goal == Goal::Draw),
        (Theme::Huff, first.huff.is_some()),
        (Theme::AvoidHuff, has_false_landing(rules, start, first)),
        (Theme::TrapKing, takes_king && is_quiet),
        (Theme::Breakthrough, offer.is_some() && crowning > offer),
        (Theme::Sacrifice, offer.is_some()),
        (Theme::Chain, first.jumped().len() > 1),
        (Theme::Threat, is_threat),
        (Theme::Threat, takes_opposition(rules, start, first)),
        (Theme::AvoidHuff, ends_with_landing),
        (Theme::Chain, has_later_chain),
    ];
    let fitting = themes.into_iter().find(|&(_, fits)| fits);
    fitting.map(|(theme, _)| theme)
}

/// Whether landing straight behind the first piece, as anyone would, is huffed. A king that jumps
/// on from there has nothing to avoid, whatever other landings it has.
fn has_false_landing(rules: &Rules, state: &State, turn: &Turn) -> bool {
    let Some(right) = turn.mv.as_ref().filter(|_| turn.jumped().len() > 1) else {
        return false;
    };
    let way = |mv: &RoutedMove| mv.route[0].line_to(mv.route[1]).map(|(way, _)| way);
    let moves = rules.routed_moves(&state.position);
    let same_jumps = (moves.iter()).filter(|mv| {
        mv.effect.taken.any() && mv.route[0] == right.route[0] && way(mv) == way(right)
    });
    let length = |mv: &&RoutedMove| mv.route[0].row().abs_diff(mv.route[1].row());
    let nearest = same_jumps.clone().map(|mv| length(&mv)).min();
    (same_jumps.filter(|mv| Some(length(mv)) == nearest))
        .all(|mv| mv.effect.stopped_short && mv.route.len() == 2)
}

/// In an ending of men, a waiting step to face an enemy man, which then has to give way.
pub(super) fn takes_opposition(rules: &Rules, before: &State, turn: &Turn) -> bool {
    let (position, Some(mv)) = (&before.position, &turn.mv) else {
        return false;
    };
    let (to, forward) = (mv.effect.to, position.turn().for_white(1) as i8);
    let is_faced = |other: Square| {
        other.column() == to.column() && forward * (other.row() as i8 - to.row() as i8) > 0
    };
    position.kings().is_empty()
        && position.occupied().len() <= FEW_MEN
        && waiting_turns(rules, before, std::slice::from_ref(turn)) == 1
        && position.theirs().into_iter().any(is_faced)
}

/// The length decides. Two or three turns are a grade harder if the first is one of many, or quiet.
pub(super) fn grade(rules: &Rules, start: &State, line: &[Turn]) -> u8 {
    let is_quiet = |first: &Turn| first.taken().is_empty() && !offers_a_piece(rules, start, first);
    let has_many_choices = Turn::all(rules, start).len() > FEW_CHOICES;
    match line.len().div_ceil(2) {
        ..=1 => 1,
        2 => 2 + u8::from(has_many_choices),
        3 => 4 - u8::from(!has_many_choices && !line.first().is_some_and(is_quiet)),
        _ => 5,
    }
}

/// A solution with all that is accidental left out: its place on the board, left and right, the
/// colour, how far a king flies, and the defender's idle moves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Idea(Vec<Stroke>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stroke {
    /// Where the next piece stands, seen from the last square, if that is near.
    Piece {
        king: bool,
        from: Option<(i8, i8)>,
    },
    Huff,
    Way {
        across: i8,
        up: i8,
        takes: bool,
    },
}

impl Idea {
    pub fn of(rules: &Rules, start: &State, line: &[Turn]) -> Self {
        let forward = start.position.turn().for_white(1) as i8;
        let seen = |right: i8, forward: i8| {
            let offset = |from: Square, to: Square| {
                let across = to.column() as i8 - from.column() as i8;
                let up = to.row() as i8 - from.row() as i8;
                (right * across, forward * up)
            };
            Self::strokes(rules, start, line, offset)
        };
        let either_hand = |forward| seen(1, forward).min(seen(-1, forward));
        let idea = either_hand(forward);
        // To kings, forward and back are the same.
        let has_man = |stroke: &Stroke| matches!(stroke, Stroke::Piece { king: false, .. });
        if idea.0.iter().any(has_man) {
            idea
        } else {
            idea.min(either_hand(-forward))
        }
    }

    fn strokes(
        rules: &Rules,
        start: &State,
        line: &[Turn],
        offset: impl Fn(Square, Square) -> (i8, i8),
    ) -> Self {
        let (mut strokes, mut last) = (Vec::new(), None);
        for (index, (before, turn)) in walk(rules, start, line).enumerate() {
            let piece = |last: Option<Square>, square: Square| Stroke::Piece {
                king: before.position.kings().contains(square),
                from: (last.map(|last| offset(last, square)))
                    .filter(|(across, up)| across.abs().max(up.abs()) <= NEAR),
            };
            if let Some(square) = turn.huff {
                strokes.extend([piece(last, square), Stroke::Huff]);
                last = Some(square);
            }
            let is_idle =
                turn.jumped().is_empty() && (index % 2 == 1 || index > 0 && turn.huff.is_some());
            let Some(mv) = turn.mv.as_ref().filter(|_| !is_idle) else {
                continue;
            };
            strokes.push(piece(last, mv.effect.from));
            for leg in mv.route.windows(2) {
                let (across, up) = offset(leg[0], leg[1]);
                strokes.push(Stroke::Way {
                    across: across.signum(),
                    up: up.signum(),
                    takes: mv.effect.taken.any(),
                });
            }
            last = Some(mv.effect.to);
        }
        Self(strokes)
    }
}
