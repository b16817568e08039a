//! Cuts the line after a mistake down to what punishes it, and says what that comes to.

use crate::{
    engine::{Line, MAN, Score, Turn, evaluation::inputs::king_value},
    game::Situation,
    rules::Square,
};

/// More turns than this teach nothing, and are not to be trusted at the end of a line.
const LONGEST: usize = 15;
/// So many are shown where nothing is won outright.
const SHORT: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Punishment {
    /// What follows the mistake. It is empty only if the mistake itself ends the game or allows a claim.
    pub turns: Vec<Turn>,
    pub upshot: Upshot,
}

/// What the opponent gets out of a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upshot {
    Huffs(Square),
    Takes {
        given: u32,
        taken: u32,
        with_kings: bool,
    },
    Crowns,
    Wins,
    UpperHand,
    /// They were in trouble, and have got out of the worst of it.
    Escapes,
    /// They have no move, which draws.
    IsBlocked,
    ClaimsDraw,
}

/// How things stand for the opponent after some turns of the line.
#[derive(Clone, Copy, Default)]
struct Tally {
    given: u32,
    taken: u32,
    with_kings: bool,
    /// Counted from before the mistake, which may itself have taken something.
    gain: Score,
    is_crowned_first: Option<bool>,
    /// Nothing is left hanging, so the count can be believed.
    is_settled: bool,
}

impl Tally {
    /// The gain as an upshot. `reply` is the opponent's first turn.
    fn upshot(&self, reply: &Turn) -> Upshot {
        match reply.huff {
            Some(square) if (self.given, self.taken) == (0, 1) => Upshot::Huffs(square),
            _ => Upshot::Takes {
                given: self.given,
                taken: self.taken,
                with_kings: self.with_kings,
            },
        }
    }
}

impl Punishment {
    /// `line` begins with the mistake.
    pub(super) fn of(before: &Situation, line: &Line) -> Self {
        let after = before.after(&line.turns[0]);
        if after.standing().is_over() || after.is_claim_due() && line.score == 0 {
            let upshot = if after.is_claim_due() {
                Upshot::ClaimsDraw
            } else {
                Upshot::IsBlocked
            };
            return Self {
                turns: Vec::new(),
                upshot,
            };
        }
        let tallies = tally(before, &line.turns);
        let after_mistake = || tallies.iter().enumerate().skip(1);
        let settled = || after_mistake().filter(|(_, tally)| tally.is_settled);
        // The first gain that is kept is the point; what comes after follows from it.
        let is_kept = |&(length, tally): &(usize, &Tally)| {
            tally.gain > 0
                && tally.taken > 0
                && settled().all(|(later, other)| later < length || other.gain >= tally.gain)
        };
        // It may take one more turn to pick up a piece that has been left stranded.
        let gain = settled().filter(is_kept).reduce(|point, next| {
            let adds_to_it = next.0 <= point.0 + 2 && next.1.gain > point.1.gain;
            if adds_to_it { next } else { point }
        });
        let crowning = tallies
            .iter()
            .position(|tally| tally.is_crowned_first == Some(true));
        let calm = settled()
            .find(|&(length, _)| length >= SHORT)
            .map(|(length, _)| length);
        let (length, upshot) = match (gain, crowning) {
            (Some((length, tally)), _) => (Some(length), tally.upshot(&line.turns[1])),
            _ if line.is_proved && line.score < 0 => (None, Upshot::Wins),
            (_, Some(length)) if line.score < 0 => (Some(length), Upshot::Crowns),
            _ if line.score < -MAN / 3 => (calm, Upshot::UpperHand),
            _ => (calm, Upshot::Escapes),
        };
        let shown = line.turns[1..].iter().take(length.unwrap_or(LONGEST));
        let turns = shown.cloned().collect();
        Self { turns, upshot }
    }
}

/// One for each turn, of which the first is the mistake.
fn tally(before: &Situation, turns: &[Turn]) -> Vec<Tally> {
    let (rules, mut state) = (before.rules, before.state);
    let mut tally = Tally::default();
    let mut tallies = Vec::new();
    for (index, turn) in turns.iter().enumerate().take(LONGEST + 1) {
        let is_opponents = index % 2 == 1;
        let pieces = turn.taken().len();
        let kings = (turn.taken() & state.position.kings()).len();
        let worth = MAN * (pieces - kings) as Score + king_value(rules.set) * kings as Score;
        tally.gain += if is_opponents { worth } else { -worth };
        if index > 0 {
            if is_opponents {
                tally.taken += pieces;
            } else {
                tally.given += pieces;
            }
            tally.with_kings |= kings > 0;
        }
        if turn.crowns(&state.position) {
            tally.is_crowned_first.get_or_insert(is_opponents);
        }
        state = turn.after(&rules, &state);
        let is_calm = rules.set.capturers(&state.position).is_empty() && state.offenders.is_empty();
        tally.is_settled = is_calm || index + 1 == turns.len();
        tallies.push(tally);
    }
    tallies
}
