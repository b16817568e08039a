//! What is shown on the analysis board.

use super::{Evaluation, Heading, Sentence, Step, board, status};
use crate::{
    engine::{Analysis, Line, Turn, is_decided, turns_to_end},
    formats::pdn::{self, Occurrences, Tally},
    game::{Annotation, Event, Node, NodeId},
    play::{
        ArrowKind, Mark, Remark, Scene, Topic, activity::Study, desk::Desk, move_input::MoveInput,
    },
    rules::Color,
};

/// So many turns of a line are shown, and played by a click. The later ones are little more than guesses.
const LONGEST_LINE: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StudyView {
    /// The node that the suggestions start from.
    pub node: NodeId,
    /// The game's result. `Some(None)` for a draw.
    pub winner: Option<Option<Color>>,
    pub has_pen: bool,
    /// `None` while it is switched off, and empty until the first search ends.
    pub analysis: Option<Vec<Suggestion<Evaluation>>>,
    pub collection: Option<Offered>,
}

/// What the collection has of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offered {
    /// `None` while they are being counted.
    pub games: Option<usize>,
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
    let sign = if from.standing().turn() == Color::White {
        1
    } else {
        -1
    };
    let suggestion = |line: &Line| Suggestion {
        steps: steps(
            from,
            line.turns.iter().take(LONGEST_LINE).flat_map(Turn::events),
        ),
        merit: Evaluation {
            score: sign * line.score,
            is_proved: line.is_proved,
            moves: (line.is_proved && is_decided(line.score))
                .then(|| turns_to_end(line.score).div_ceil(2)),
        },
    };
    analysis
        .iter()
        .flat_map(|analysis| &analysis.lines)
        .map(suggestion)
        .collect()
}

pub fn offered(found: Option<&Occurrences>, from: &Node) -> Offered {
    let suggestion = |(event, tally): &(Event, Tally)| Suggestion {
        steps: steps(from, [event.clone()].into_iter()),
        merit: *tally,
    };
    Offered {
        games: found.map(|found| found.hits.len()),
        moves: found
            .iter()
            .flat_map(|found| &found.played)
            .map(suggestion)
            .collect(),
    }
}

pub fn add_scene(scene: &mut Scene, study: &Study, desk: &Desk) {
    let (tree, id) = (desk.game().tree(), desk.shown_node());
    match desk.shown_finding() {
        Some(finding) => board::add_finding(scene, finding, !status::is_secret(finding, desk)),
        None => {
            board::add_last_move(scene, tree, id);
            board::add_missed_capture(scene, tree, id);
        }
    }
    let best = study
        .analysis()
        .and_then(|analysis| analysis.lines.first()?.turns.first());
    if let Some(best) = best.filter(|_| *study.input() == MoveInput::Idle) {
        board::add_turn(scene, best, ArrowKind::Best);
    }
    if !desk.hides_solution {
        scene.draw(&tree[id].drawings());
    }
    scene.mark(study.pen().and_then(|pen| pen.from), Mark::Target);
    scene.mark(study.pen().and_then(|pen| pen.from), Mark::Movable);
    board::add_input(
        scene,
        study.input(),
        tree[id].standing(),
        desk.remark,
        Study::helps(desk),
    );
}

/// While a solution is hidden, it must not tell the main line from the others.
pub fn heading(desk: &Desk) -> Heading {
    let standing = desk.shown_standing();
    match standing.outcome {
        Some(outcome) if desk.shown_finding().is_none() => Heading::Result(outcome.winner),
        _ if desk.hides_solution => Heading::ToMove(standing.turn()),
        _ => match status::place_heading(desk) {
            Heading::Start => Heading::ToMove(standing.turn()),
            heading => heading,
        },
    }
}

/// Mostly nothing, which leaves the room to the moves.
pub fn message(study: &Study, desk: &Desk) -> Vec<Sentence> {
    let (game, standing) = (desk.game(), desk.shown_standing());
    let sentence = match desk.remark {
        Remark::Tell(Topic::LastMove) => return status::told_last_turn(desk),
        Remark::Hint => {
            let mut lines = lines(study.analysis(), &game.tree()[desk.shown_node()]).into_iter();
            lines
                .next()
                .map(|best| Sentence::Best(best.steps, best.merit))
        }
        Remark::Tell(Topic::Moves) => Some(status::possible_moves(standing, study.input())),
        remark if !matches!(remark, Remark::None | Remark::Chosen(_)) => {
            Some(Sentence::Remark(remark))
        }
        _ if study.pen().is_some() => Some(Sentence::HowToDraw),
        _ if *study.input() == MoveInput::Huffing => Some(Sentence::HowToHuff {
            is_marked: desk.options.helps.mark_huffable,
        }),
        _ if desk.shown_finding().is_some() => {
            return status::other_position(desk, desk.cursor.node(game));
        }
        _ if desk.review.is_some()
            && (desk.is_at_present() || desk.shown_node() == NodeId::ROOT) =>
        {
            desk.review_summary().map(Sentence::ReviewSummary)
        }
        _ if standing.is_over() => standing.outcome.map(|outcome| Sentence::Ended {
            outcome,
            to_move: standing.turn(),
        }),
        _ if standing.huffable().any() => Some(Sentence::CanHuff),
        _ if desk.hides_solution => Some(Sentence::FindSolution),
        _ if desk.is_at_present() && game.stated_result().is_some() => {
            pdn::winner_of(game).map(Sentence::ByRecord)
        }
        _ if study.writes_game_down() && !game.has_begun() => Some(Sentence::HowToWriteDown),
        _ if study.is_detour() && desk.is_at_present() => Some(Sentence::HowToStudy),
        _ => None,
    };
    sentence.into_iter().collect()
}

/// What the board and the move list show of this node, for those who cannot see it.
pub fn narration(desk: &Desk) -> Vec<Sentence> {
    let (tree, id) = (desk.game().tree(), desk.shown_node());
    let mut sentences = status::last_event(tree, id);
    sentences.extend((id == NodeId::ROOT).then_some(Sentence::WhichGame));
    if !desk.hides_solution {
        let Annotation {
            intro,
            comment,
            strength,
            verdict,
        } = tree[id].annotation();
        let written = |texts: [String; 2]| texts.into_iter().filter(|text| !text.is_empty());
        sentences.extend(written([strength, verdict]).map(Sentence::Marked));
        sentences.extend(written([intro, comment]).map(Sentence::Comment));
        sentences.extend(tree[id].drawings().into_iter().map(Sentence::Drawn));
        let variations = desk
            .game()
            .lines_from(id)
            .len()
            .saturating_sub(usize::from(id != desk.game().present()));
        sentences.extend((variations > 0).then_some(Sentence::Variations(variations)));
    }
    sentences
}
