//! Finds the puzzle in a position of a game.

use super::{
    prover::{lead, prove},
    puzzle::{Basis, Puzzle},
};
use crate::{
    endgame::{Tables, Value},
    engine::{Aim, Engine, Limits, Line, MAN, Score, Turn, review::Finding},
    formats::store::Goal,
    game::{Game, NodeId, Situation},
    progress::Progress,
};

/// By so much the answer must be better than every other turn.
const CLEAR: Score = 7 * MAN / 10;
/// A gain must leave the solver so far ahead, and no other turn further than `WINS_ANYWAY`.
const AHEAD: Score = MAN / 2;
const WINS_ANYWAY: Score = 3 * MAN / 2;
const NODES: u64 = 200_000;
/// Against more pieces, the game is not about to end.
const LAST_PIECES: u32 = 3;

/// The best lines among some turns, which are the same on every machine.
pub(super) fn best_lines(
    situation: &Situation,
    turns: Vec<Turn>,
    (lines, nodes): (usize, u64),
    tables: Option<&Tables>,
    progress: &Progress,
) -> Vec<Line> {
    let limits = Limits::nodes(nodes);
    let aim = Aim {
        lines,
        ..Aim::best(limits)
    };
    let analysis = Engine::suited_to(limits).analyse(situation, turns, aim, tables, progress);
    analysis.lines
}

/// The proved puzzle at a node, if there is one.
pub(super) fn proved_at(game: &Game, id: NodeId, tables: Option<&Tables>) -> Option<Puzzle> {
    let standing = game.tree()[id].standing();
    let (state, position) = (&standing.state, standing.position());
    let value = tables.and_then(|tables| tables.probe(state));
    let goals = match value {
        // The themes and the other goals are about winning pieces.
        _ if !standing.rules.set.is_won_as_usual() => &[][..],
        Some(Value::Draw) if lead(position, position.turn()) <= 0 => &[Goal::Draw],
        Some(Value::Draw | Value::Loss(_)) => &[],
        _ if position.theirs().len() <= LAST_PIECES => &[Goal::Win, Goal::Gain],
        _ => &[Goal::Gain],
    };
    goals.iter().find_map(|&goal| {
        let solution = prove(standing.rules, state, goal)?;
        Some(Puzzle::at(game, id, goal).with_proof(solution))
    })
}

/// Whether the solution is also the best play, by a margin. A proof alone would allow a gain that
/// loses the game, or a win where everything wins.
pub fn is_fair(puzzle: &Puzzle, tables: Option<&Tables>) -> bool {
    let situation = Situation::new(puzzle.rules, puzzle.state());
    let idle = Progress::default();
    let is_answer = |turn: &Turn| puzzle.solution.first().map(Turn::steps) == Some(turn.steps());
    let (answer, others) = situation.turns().into_iter().partition(is_answer);
    let [answer, other] = [answer, others]
        .map(|turns| best_lines(&situation, turns, (1, NODES), tables, &idle).pop());
    let Some((answer, other)) = answer.zip(other) else {
        return false;
    };
    match puzzle.goal {
        Goal::Draw => other.is_proved && other.score < 0,
        Goal::Best => answer.score > -WINS_ANYWAY && is_clear(answer.score, other.score),
        Goal::Gain | Goal::Win => answer.score >= AHEAD && is_clear(answer.score, other.score),
    }
}

fn is_clear(answer: Score, other: Score) -> bool {
    other < WINS_ANYWAY && answer - other >= CLEAR
}

/// What should have been played, or else how the mistake is punished, if that has one clear answer.
pub fn from_mistake(game: &Game, finding: &Finding, tables: Option<&Tables>) -> Option<Puzzle> {
    let chances = [
        (finding.begins, Some(&finding.reason)),
        (finding.ends + 1, finding.punishment.as_ref()),
    ];
    chances.into_iter().find_map(|(events, line)| {
        let (id, line) = (game.id_after(events), line?);
        // A solution runs until its gain is seen, and ends with the solver's turn.
        let last = line.turns.len().checked_sub(1)? / 2 * 2;
        let unproved = Puzzle {
            solution: line.turns[..=if line.shows_gain() { last } else { 0 }].to_vec(),
            basis: Basis::Line,
            ..Puzzle::at(game, id, Goal::Best)
        };
        let mut candidates = proved_at(game, id, tables).into_iter().chain([unproved]);
        candidates.find(|puzzle| is_fair(puzzle, tables))
    })
}
