//! What is shown on the analysis board.

use super::{AnalysisMode, StudyView, suggestions};
use crate::{
    formats::pdn,
    game::{Annotation, NodeId},
    play::{
        modes::Context,
        protocol::{Action, Remark, Topic},
        session::{MoveInput, Session},
        view::{
            ArrowKind, BottomBar, Heading, Mark, Panel, Scene, Sentence, Sources, View, board,
            history, status,
        },
    },
};

pub fn add_analysis(view: &mut View, mode: &AnalysisMode, sources: &Sources) {
    let Context { session, jobs, .. } = sources.context;
    let (id, input) = (session.shown_node(), mode.input());
    let node = &session.game().tree()[id];
    add_scene(&mut view.scene, mode, session);
    if !session.hides_solution {
        view.diagram.draw(&node.drawings());
    }
    view.heading = heading(session);
    view.message = message(mode, session);
    view.narration = narration(session);
    view.graph = history::graph(session);
    view.strip = if input.is_mid_move() {
        Some(BottomBar::TakeBack)
    } else {
        history::strip(session, jobs)
    };
    let has_collection =
        sources.mode.explores(session) && sources.collections.open_collection.listing().is_some();
    view.study = Some(StudyView {
        node: id,
        result: pdn::result_of(session.game()),
        has_pen: mode.pen().is_some(),
        analysis: AnalysisMode::analyses(session)
            .then(|| suggestions::lines(mode.analysis(), node)),
        collection: has_collection.then(|| {
            suggestions::offered(
                sources
                    .collections
                    .position_search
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
        all_mistakes: view.is_on(Action::ShowAllMistakes) && session.shown_finding().is_none(),
        show_why: view.is_on(Action::ShowWhy),
        try_again: view.is_on(Action::TryAgain),
        next_mistake: view.is_on(Action::NextMistake),
        show_solution: session.hides_solution,
        solve_problem: view.is_on(Action::SolveProblem)
            && (session.hides_solution || !session.game().has_begun()),
        back_to_game: mode.is_detour(),
        turn_buttons: input.is_mid_move() || node.standing().huffable().any(),
        is_huffing: *input == MoveInput::Huffing,
        ..view.panel
    };
}

fn add_scene(scene: &mut Scene, study: &AnalysisMode, session: &Session) {
    let (tree, id) = (session.game().tree(), session.shown_node());
    match session.shown_finding() {
        Some(finding) => board::add_finding(scene, finding, !status::is_secret(finding, session)),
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
    if !session.hides_solution {
        scene.draw(&tree[id].drawings());
    }
    scene.mark(study.pen().and_then(|pen| pen.from), Mark::Target);
    scene.mark(study.pen().and_then(|pen| pen.from), Mark::Movable);
    board::add_input(
        scene,
        study.input(),
        tree[id].standing(),
        session.remark,
        AnalysisMode::helps(session),
    );
}

/// While a solution is hidden, it must not tell the main line from the others.
fn heading(session: &Session) -> Heading {
    let standing = session.shown_standing();
    match standing.outcome {
        Some(outcome) if session.shown_finding().is_none() => Heading::Result(outcome.winner),
        _ if session.hides_solution => Heading::ToMove(standing.turn()),
        _ => match status::place_heading(session) {
            Heading::Start => Heading::ToMove(standing.turn()),
            heading => heading,
        },
    }
}

/// Mostly nothing, which leaves the room to the moves.
fn message(study: &AnalysisMode, session: &Session) -> Vec<Sentence> {
    let (game, standing) = (session.game(), session.shown_standing());
    let sentence = match session.remark {
        Remark::Tell(Topic::LastMove) => return status::told_last_turn(session),
        Remark::Hint => {
            let mut lines =
                suggestions::lines(study.analysis(), &game.tree()[session.shown_node()])
                    .into_iter();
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
            is_marked: session.options.helps.mark_huffable,
        }),
        _ if session.shown_finding().is_some() => {
            return status::other_position(session, session.cursor.node(game));
        }
        _ if session.review.exists()
            && (session.is_at_present() || session.shown_node() == NodeId::ROOT) =>
        {
            session.review.summary().map(Sentence::ReviewSummary)
        }
        _ if standing.is_over() => standing.outcome.map(|outcome| Sentence::Ended {
            outcome,
            to_move: standing.turn(),
        }),
        _ if standing.huffable().any() => Some(Sentence::CanHuff),
        _ if session.hides_solution => Some(Sentence::FindSolution),
        _ if session.is_at_present() && game.stated_result().is_some() => {
            pdn::result_of(game).map(Sentence::ByRecord)
        }
        _ if study.writes_game_down() && !game.has_begun() => Some(Sentence::HowToWriteDown),
        _ if study.is_detour() && session.is_at_present() => Some(Sentence::HowToStudy),
        _ => None,
    };
    sentence.into_iter().collect()
}

/// What the board and the move list show of this node, for those who cannot see it.
fn narration(session: &Session) -> Vec<Sentence> {
    let (tree, id) = (session.game().tree(), session.shown_node());
    let mut sentences = status::last_event(tree, id);
    sentences.extend((id == NodeId::ROOT).then_some(Sentence::WhichGame));
    if !session.hides_solution {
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
        let variations = session
            .game()
            .lines_from(id)
            .len()
            .saturating_sub(usize::from(id != session.game().present()));
        sentences.extend((variations > 0).then_some(Sentence::Variations(variations)));
    }
    sentences
}
