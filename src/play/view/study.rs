//! What is shown on the analysis board.

use super::{
    Heading, Panel, Sentence, Sources, Strip, View, board, history, status,
    suggestions::{self, StudyView},
};
use crate::{
    formats::pdn,
    game::{Annotation, NodeId},
    play::{
        Action, ArrowKind, Mark, Remark, Scene, Topic, activity::Study, desk::Desk,
        move_input::MoveInput,
    },
};

pub fn add(view: &mut View, activity: &Study, sources: &Sources) {
    let Sources { desk, outbox, .. } = *sources;
    let (id, input) = (desk.shown_node(), activity.input());
    let node = &desk.game().tree()[id];
    add_scene(&mut view.scene, activity, desk);
    if !desk.hides_solution {
        view.diagram.draw(&node.drawings());
    }
    view.heading = heading(desk);
    view.message = message(activity, desk);
    view.narration = narration(desk);
    view.graph = history::graph(desk);
    view.strip = if input.is_mid_move() {
        Some(Strip::TakeBack)
    } else {
        history::strip(desk, outbox)
    };
    let has_collection =
        sources.activity.explores(desk) && sources.library.shelf.listing().is_some();
    view.study = Some(StudyView {
        node: id,
        result: pdn::result_of(desk.game()),
        has_pen: activity.pen().is_some(),
        analysis: Study::analyses(desk).then(|| suggestions::lines(activity.analysis(), node)),
        collection: has_collection.then(|| {
            suggestions::offered(
                sources
                    .library
                    .explorer
                    .found(node.standing())
                    .map(|found| &**found),
                node,
            )
        }),
    });
    view.panel = Panel {
        game: true,
        tools: true,
        hint: false,
        all_mistakes: view.is_on(Action::ShowAllMistakes) && desk.shown_finding().is_none(),
        show_why: view.is_on(Action::ShowWhy),
        try_again: view.is_on(Action::TryAgain),
        next_mistake: view.is_on(Action::NextMistake),
        show_solution: desk.hides_solution,
        solve_problem: view.is_on(Action::SolveProblem)
            && (desk.hides_solution || !desk.game().has_begun()),
        back_to_game: activity.is_detour(),
        turn_buttons: input.is_mid_move() || node.standing().huffable().any(),
        is_huffing: *input == MoveInput::Huffing,
        ..view.panel
    };
}

fn add_scene(scene: &mut Scene, study: &Study, desk: &Desk) {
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
fn heading(desk: &Desk) -> Heading {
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
fn message(study: &Study, desk: &Desk) -> Vec<Sentence> {
    let (game, standing) = (desk.game(), desk.shown_standing());
    let sentence = match desk.remark {
        Remark::Tell(Topic::LastMove) => return status::told_last_turn(desk),
        Remark::Hint => {
            let mut lines =
                suggestions::lines(study.analysis(), &game.tree()[desk.shown_node()]).into_iter();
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
        _ if desk.review.exists()
            && (desk.is_at_present() || desk.shown_node() == NodeId::ROOT) =>
        {
            desk.review.summary().map(Sentence::ReviewSummary)
        }
        _ if standing.is_over() => standing.outcome.map(|outcome| Sentence::Ended {
            outcome,
            to_move: standing.turn(),
        }),
        _ if standing.huffable().any() => Some(Sentence::CanHuff),
        _ if desk.hides_solution => Some(Sentence::FindSolution),
        _ if desk.is_at_present() && game.stated_result().is_some() => {
            pdn::result_of(game).map(Sentence::ByRecord)
        }
        _ if study.writes_game_down() && !game.has_begun() => Some(Sentence::HowToWriteDown),
        _ if study.is_detour() && desk.is_at_present() => Some(Sentence::HowToStudy),
        _ => None,
    };
    sentence.into_iter().collect()
}

/// What the board and the move list show of this node, for those who cannot see it.
fn narration(desk: &Desk) -> Vec<Sentence> {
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
