//! The lines that the analysis board offers: the engine's, and the collection's.

use crate::{
    engine::{Analysis, Line, Turn, is_decided, turns_to_end},
    formats::pdn::{Occurrences, Tally},
    game::{Annotation, Event, GameResult, Node, NodeId},
    play::{
        session::Draft,
        view::{Evaluation, Step},
    },
};

/// So many turns of a line are shown, and played by a click. The later ones are little more than guesses.
const LONGEST_LINE: usize = 8;

#[derive(Clone, Debug)]
pub struct StudyView {
    /// The node that the suggestions start from.
    pub node: NodeId,
    /// The game's result. `Some(None)` for a draw.
    pub result: Option<GameResult>,
    /// `None` while a solution is hidden.
    pub notes: Option<Draft<Notes>>,
    /// `None` while it is switched off, and empty until the first search ends.
    pub analysis: Option<Vec<Suggestion<Evaluation>>>,
    /// How many turns ahead those lines have been searched.
    pub depth: Option<i32>,
    pub collection: Option<CollectionMoves>,
}

/// Those of the move that is chosen, for the comment editor.
#[derive(Clone, Debug)]
pub struct Notes {
    pub node: NodeId,
    /// `None` for the start.
    pub step: Option<Step>,
    pub annotation: Annotation,
}

/// What the collection has of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CollectionMoves {
    /// `None` while they are being counted.
    pub games: Option<usize>,
    /// Only the games that the list's filter lets through are counted.
    pub is_filtered: bool,
    pub moves: Vec<Suggestion<Tally>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion<Merit> {
    pub steps: Vec<Step>,
    pub merit: Merit,
}

fn steps(from: &Node, events: impl Iterator<Item = Event>) -> Vec<Step> {
    let (mut side, mut number) = (from.standing().turn(), from.move_number());
    let mut shown_number = 0;
    let step = |event: Event| {
        let is_new = std::mem::replace(&mut shown_number, number) != number;
        let step = Step {
            number: is_new.then_some(number),
            side: Some(side),
            event,
            marks: String::new(),
        };
        if matches!(step.event, Event::Move(_)) {
            side = side.other();
            number += usize::from(side == from.standing().rules.set.first);
        }
        step
    };
    events.map(step).collect()
}

pub fn lines(analysis: Option<&Analysis>, from: &Node) -> Vec<Suggestion<Evaluation>> {
    let suggestion = |line: &Line| Suggestion {
        steps: steps(
            from,
            line.turns.iter().take(LONGEST_LINE).flat_map(Turn::events),
        ),
        merit: Evaluation {
            score: from.standing().turn().for_white(line.score),
            is_proved: line.is_proved,
            moves: (line.is_proved && is_decided(line.score))
                .then(|| turns_to_end(line.score).div_ceil(2)),
        },
    };
    let lines = analysis.iter().flat_map(|analysis| &analysis.lines);
    lines.map(suggestion).collect()
}

pub fn offered(found: Option<&Occurrences>, is_filtered: bool, from: &Node) -> CollectionMoves {
    let suggestion = |(event, tally): &(Event, Tally)| Suggestion {
        steps: steps(from, [event.clone()].into_iter()),
        merit: *tally,
    };
    let played = found.iter().flat_map(|found| &found.played);
    CollectionMoves {
        games: found.map(|found| found.hits.len()),
        is_filtered,
        moves: played.map(suggestion).collect(),
    }
}
