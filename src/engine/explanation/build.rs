//! Finds the point of a line, and cuts the line there.

use super::{
    Explanation, Fact,
    replay::Replay,
    trap::{attacked, trap},
};
use crate::{
    engine::{Line, MAN, Score, analysis::ENOUGH_TURNS},
    game::Situation,
};

/// More turns than this teach nothing, and are not to be trusted at the end of a line.
const LONGEST: usize = 16;
/// So many are shown after a mistake that loses nothing outright, and of a quiet good turn.
const AFTER_MISTAKE: usize = 6;
const OF_QUIET_TURN: usize = 3;
/// A new king and a gain within so many turns of each other belong together.
const TO_CROWN: usize = 2;
/// A loss is plain if it is over within so many.
const PLAIN: usize = 4;
/// A smaller lead leaves the game level.
const LEAD: Score = MAN / 3;

impl Explanation {
    /// Why the first turn of a line is good.
    pub fn of_good_turn(before: &Situation, line: &Line) -> Self {
        reason(&replay(before, line, 0), line, None)
    }

    /// How the first turn of `played` is punished, and why that of `better` is better.
    pub fn of_mistake(before: &Situation, played: &Line, better: &Line) -> (Self, Self) {
        let (mistake, instead) = rivals(before, played, better);
        let is_claim_due = before.after(&played.turns[0]).is_claim_due();
        let punishment = punishment(&mistake, played, is_claim_due);
        let danger = punishment.shows_gain().then(|| Danger {
            length: punishment.turns.len() + 1,
            loss: mistake.gain(punishment.turns.len() + 1),
            is_breakthrough: punishment.breaks_through(),
        });
        (punishment, reason(&instead, better, danger))
    }
}

/// What a good turn avoids.
#[derive(Clone, Copy)]
struct Danger {
    length: usize,
    loss: Score,
    is_breakthrough: bool,
}

fn punishment(replay: &Replay, line: &Line, is_claim_due: bool) -> Explanation {
    let score = -line.score;
    if replay.turns.len() == 1 || is_claim_due && score == 0 {
        let fact = (replay.ending(1)).or(is_claim_due.then_some(Fact::ClaimsDraw));
        return explanation(replay, 1, vec![fact.unwrap_or(prospect(score))]);
    }
    if let Some((length, facts)) = point(replay, line, score, LONGEST) {
        return explanation(replay, length, facts);
    }
    let length = settled_from(replay, AFTER_MISTAKE);
    // An even trade explains nothing, but a huff is what a missed capture risks.
    let facts = match line.turns[1].huff {
        Some(_) => replay.captures(length),
        None => vec![proved(line, score).unwrap_or(prospect(score))],
    };
    explanation(replay, length, facts)
}

fn reason(replay: &Replay, line: &Line, danger: Option<Danger>) -> Explanation {
    let score = line.score;
    if let Some((length, mut facts)) = point(replay, line, score, ENOUGH_TURNS) {
        let is_unsaid =
            facts.len() == 1 && replay.ending(length).is_none() && facts != [Fact::Wins];
        facts.extend(proved(line, score).filter(|&fact| fact == Fact::Wins && is_unsaid));
        return explanation(replay, length, facts);
    }
    let needed = danger.map_or(0, |danger| danger.length);
    let length = settled_from(replay, needed.clamp(OF_QUIET_TURN, ENOUGH_TURNS));
    let (captures, gain) = (replay.captures(length), replay.gain(length));
    let is_attacked = attacked(&replay.rules, &replay.states[0]).any();
    let defence = match danger {
        _ if !replay.rules.set.values_pieces() => None,
        Some(danger) if danger.is_breakthrough => {
            let has_king = replay.has_new_king(replay.side.other(), length);
            (length >= needed && !has_king && gain >= 0).then_some(Fact::StopsBreakthrough)
        }
        _ if captures.is_empty() && is_attacked => Some(Fact::MeetsThreat),
        Some(_) if captures.is_empty() => Some(Fact::LosesNothing),
        Some(_) if gain >= 0 => Some(Fact::KeepsMaterial),
        Some(danger) if -gain < danger.loss => Some(Fact::LosesLess),
        _ => None,
    };
    let standing = proved(line, score).unwrap_or(match score {
        _ if score > LEAD => Fact::KeepsUpperHand,
        _ if score >= -LEAD => Fact::KeepsLevel,
        _ => Fact::FightsOn,
    });
    // An exchange is worth telling only if this very turn begins it.
    let begins_it = replay.turns.iter().take(2).any(|turn| turn.taken().any());
    let is_even = matches!(captures[..], [Fact::Takes { given, taken }] if given == taken);
    let facts = match defence {
        Some(defence) => vec![defence],
        None if begins_it && standing != Fact::FightsOn => [captures, vec![standing]].concat(),
        None if begins_it && !is_even => captures,
        None => vec![standing],
    };
    explanation(replay, length, facts)
}

/// If the reply to a line's first turn wins a piece at once, which the better line keeps: the length
/// that shows it. A side that is far ahead wins pieces back in the end, so the rest does not count.
pub fn piece_given_away(before: &Situation, line: &Line, better: &Line) -> Option<usize> {
    let (played, better) = rivals(before, line, better);
    let (soon, later) = (
        settled_from(&played, 2),
        settled_from(&played, AFTER_MISTAKE),
    );
    let is_taken = line.turns.get(1)?.taken().any() && soon <= PLAIN;
    let mut lengths = played.settled(soon).take_while(|&length| length <= later);
    let is_for_good = lengths.all(|length| played.gain(length) >= MAN);
    let is_avoidable = better.gain(settled_from(&better, 2)) + played.gain(soon) >= MAN;
    (is_taken && is_for_good && is_avoidable).then_some(later)
}

fn replay<'a>(before: &Situation, line: &'a Line, first: usize) -> Replay<'a> {
    Replay::new(before, &line.turns[..line.turns.len().min(LONGEST)], first)
}

/// What both first turns take is the point of neither.
fn rivals<'a>(before: &Situation, played: &'a Line, better: &'a Line) -> (Replay<'a>, Replay<'a>) {
    let (mut played, mut better) = (replay(before, played, 1), replay(before, better, 0));
    let common = better.gain(1).min(-played.gain(1));
    (played.head_start, better.head_start) = (common, -common);
    (played, better)
}

fn explanation(replay: &Replay, length: usize, facts: Vec<Fact>) -> Explanation {
    Explanation {
        side: replay.side,
        is_punishment: replay.first == 1,
        turns: replay.turns[replay.first..length].to_vec(),
        facts,
    }
}

fn settled_from(replay: &Replay, least: usize) -> usize {
    replay.settled(least).next().unwrap_or(replay.turns.len())
}

fn proved(line: &Line, score: Score) -> Option<Fact> {
    match score {
        1.. if line.is_proved => Some(Fact::Wins),
        0 if line.is_proved => Some(Fact::Draws),
        _ => None,
    }
}

fn prospect(score: Score) -> Fact {
    if score > LEAD {
        Fact::GetsUpperHand
    } else {
        Fact::Escapes
    }
}

/// What the side wins outright within `most` turns, and the length that shows it.
fn point(replay: &Replay, line: &Line, score: Score, most: usize) -> Option<(usize, Vec<Fact>)> {
    if !replay.rules.set.values_pieces() {
        return point_of_giveaway(replay, line, score, most);
    }
    let (side, end) = (replay.side, replay.turns.len());
    let has_king = |&length: &usize| replay.has_new_king(side, length);
    let is_first = |&length: &usize| !replay.has_new_king(side.other(), length);
    let breakthrough = replay.settled(0).find(has_king).filter(is_first);
    // After a mistake a king is the point even for a side that was behind.
    let matters = score > LEAD || replay.first == 1 && score > -MAN;
    let breakthrough = breakthrough.filter(|&length| matters && length <= most);
    let latest = breakthrough.map_or(most, |length| most.min(length + TO_CROWN));
    if let Some(gained) = kept_gain(replay).filter(|&length| length <= latest) {
        let crowned = replay.settled(gained).find(has_king);
        let crowned = crowned.filter(|&length| length <= gained + TO_CROWN);
        let length = crowned.unwrap_or(gained);
        let mut facts = replay.captures(length);
        facts.extend(trap(replay, length));
        facts.extend(replay.ending(length).or(crowned.map(|_| Fact::Crowns)));
        return Some((length, facts));
    }
    let verdict = proved(line, score);
    let is_told = |&ending: &Fact| ending != Fact::TakesLastPiece || breakthrough.is_none();
    if let Some(ending) = replay
        .ending(end)
        .filter(|_| verdict.is_some())
        .filter(is_told)
    {
        let captures = replay.captures(end).into_iter();
        return Some((end, captures.chain([ending]).collect()));
    }
    let wins = verdict.filter(|&fact| fact == Fact::Wins);
    if let Some(length) = breakthrough {
        let (given, mut facts) = match replay.captures(length)[..] {
            [Fact::Takes { given, taken }] if taken.is_empty() => (given, Vec::new()),
            ref captures => (Default::default(), captures.to_vec()),
        };
        facts.push(Fact::BreaksThrough { given });
        facts.extend(wins.filter(|_| facts.len() == 1));
        return Some((length, facts));
    }
    wins.map(|wins| (end, vec![wins]))
}

/// The same where pieces are to be lost. Giving some away is good only if it leads somewhere.
fn point_of_giveaway(
    replay: &Replay,
    line: &Line,
    score: Score,
    most: usize,
) -> Option<(usize, Vec<Fact>)> {
    let (end, verdict) = (replay.turns.len(), proved(line, score));
    if let Some(ending) = replay.ending(end).filter(|_| verdict.is_some()) {
        return Some((end, [replay.captures(end), vec![ending]].concat()));
    }
    let wins = verdict.filter(|&fact| fact == Fact::Wins);
    let outlook = wins.or((score > LEAD).then_some(match replay.first {
        0 => Fact::KeepsUpperHand,
        _ => Fact::GetsUpperHand,
    }))?;
    let sheds = |&length: &usize| {
        let (given, taken) = replay.given_and_taken(length);
        length <= most && given.men + given.kings > taken.men + taken.kings
    };
    match replay.settled(0).find(sheds) {
        Some(length) => Some((length, [replay.captures(length), vec![outlook]].concat())),
        None => wins.map(|wins| (end, vec![wins])),
    }
}

/// The length of the first gain that is kept. What comes after follows from it.
fn kept_gain(replay: &Replay) -> Option<usize> {
    let is_kept = |&length: &usize| {
        let gain = replay.gain(length);
        gain > 0 && (replay.settled(length)).all(|later| replay.gain(later) >= gain)
    };
    // It may take one more turn to pick up a piece that has been left stranded.
    replay.settled(0).filter(is_kept).reduce(|point, next| {
        let adds_to_it = next <= point + 2 && replay.gain(next) > replay.gain(point);
        if adds_to_it { next } else { point }
    })
}
