//! What is shown on the analysis board.

use super::{AnalysisAction, AnalysisMode};
use crate::{
    engine::explanation::Explanation,
    formats::pdn,
    game::{Annotation, Event, NodeId, Situation},
    play::{
        collection::PositionSearch,
        learn::LearnAction,
        modes::{BoardAction, Context},
        protocol::{Remark, Topic},
        review::ReviewAction,
        session::{Draft, MoveInput, NavigationAction, Session},
        view::{
            ArrowKind, BottomBar, Heading, Mark, Notes, Scene, Sentence, Step, StudyView, View,
            board, history, status, suggestions,
        },
    },
};

impl AnalysisMode {
    pub fn show(&self, view: &mut View, search: &PositionSearch, context: &Context) {
        let session = &context.session;
        let id = session.shown_node();
        let node = &session.game().tree()[id];
        add_scene(&mut view.scene, self, session);
        if !self.hides_solution {
            view.diagram.draw(&node.drawings());
        }
        view.heading = heading(self, session);
        view.message = message(self, session);
        view.narration = narration(self, session);
        view.graph = history::graph(session);
        view.has_tools = true;
        view.names_squares = true;
        view.bottom_bar = match self.input.is_mid_move() {
            true => Some(BottomBar::TakeBack),
            false if self.replacing.is_some() => Some(BottomBar::Cancel),
            false => history::bottom_bar(session, &context.jobs),
        };
        let is_live = self.analyses_live(context);
        let has_collection =
            context.switches.collection_moves && !self.hides_solution && view.collection.is_some();
        let found = search.found(node.standing()).map(|found| &**found);
        view.study = Some(StudyView {
            node: id,
            result: pdn::result_of(session.game()),
            notes: (!self.hides_solution).then(|| notes(session)),
            depth: self.analysis().map(|analysis| analysis.depth),
            analysis: is_live.then(|| suggestions::lines(self.analysis(), node)),
            collection: has_collection
                .then(|| suggestions::offered(found, search.is_filtered(), node)),
        });
        let actions = &mut view.actions;
        actions.put_on_card(ReviewAction::NextMistake, true);
        let is_at_mistake = session.shown_finding().is_some();
        actions.put_on_card(ReviewAction::ShowAllMistakes, !is_at_mistake);
        actions.put_on_card(ReviewAction::ShowWhy, true);
        actions.put_on_card(ReviewAction::TryAgain, true);
        actions.put_on_card(LearnAction::KeepPuzzle, true);
        actions.put_on_card(AnalysisAction::ShowSolution, true);
        let is_unsolved = self.hides_solution || !session.game().has_begun();
        actions.put_on_card(LearnAction::SolveProblem, is_unsolved);
        actions.hide(BoardAction::Hint, true);
        actions
            .hide_turn_buttons(!self.input.is_mid_move() && node.standing().huffable().is_empty());
        actions.press(AnalysisAction::Analyse, true);
        actions.press(AnalysisAction::LiveAnalysis, is_live);
        actions.press(AnalysisAction::CollectionMoves, has_collection);
        actions.press(AnalysisAction::Pen, self.pen.is_some());
        actions.press(
            AnalysisAction::Diagram,
            !self.hides_solution && node.has_diagram(),
        );
        actions.press(BoardAction::Huff, self.input == MoveInput::Huffing);
        actions.highlight(NavigationAction::PresentPosition, self.is_detour);
    }
}

fn notes(session: &Session) -> Draft<Notes> {
    let (game, node) = (session.game(), session.cursor().node(session.game()));
    let notes = Notes {
        node,
        step: Step::alone(game, node),
        annotation: game.tree()[node].annotation(),
    };
    Draft::new(notes, session.document())
}

fn add_scene(scene: &mut Scene, mode: &AnalysisMode, session: &Session) {
    let (tree, id) = (session.game().tree(), session.shown_node());
    match session.shown_finding() {
        Some(finding) => board::add_finding(scene, finding, !status::is_secret(finding, session)),
        None => {
            board::add_last_move(scene, tree, id);
            board::add_missed_capture(scene, tree, id);
        }
    }
    let best = mode
        .analysis()
        .and_then(|analysis| analysis.lines.first()?.turns.first());
    if let Some(best) = best.filter(|_| mode.input == MoveInput::Idle) {
        board::add_turn(scene, best, ArrowKind::Best);
    }
    if !mode.hides_solution {
        scene.draw(&tree[id].drawings());
    }
    scene.mark(mode.pen.and_then(|pen| pen.from), Mark::Target);
    scene.mark(mode.pen.and_then(|pen| pen.from), Mark::Movable);
    let (standing, helps) = (tree[id].standing(), AnalysisMode::helps(session));
    board::add_input(scene, &mode.input, standing, session.remark(), helps);
}

/// While a solution is hidden, it must not tell the main line from the others.
fn heading(mode: &AnalysisMode, session: &Session) -> Heading {
    let standing = session.shown_standing();
    match standing.outcome {
        _ if mode.replacing.is_some() => {
            Heading::Move(session.game().tree()[session.shown_node()].move_number())
        }
        Some(outcome) if session.shown_finding().is_none() => Heading::Result(outcome.winner),
        _ if mode.hides_solution => Heading::ToMove(standing.turn()),
        _ => match status::place_heading(session) {
            Heading::Start => Heading::ToMove(standing.turn()),
            heading => heading,
        },
    }
}

/// Mostly nothing, which leaves the room to the moves.
fn message(mode: &AnalysisMode, session: &Session) -> Vec<Sentence> {
    let (game, standing) = (session.game(), session.shown_standing());
    let sentence = match session.remark() {
        Remark::Tell(Topic::LastMove) => return status::told_last_turn(session),
        Remark::Hint => return best_line(mode, session),
        Remark::Tell(Topic::Moves) => Some(status::possible_moves(standing, &mode.input)),
        remark if !matches!(remark, Remark::None | Remark::Chosen(_)) => {
            Some(Sentence::Remark(remark))
        }
        _ if mode.replacing.is_some() => match mode
            .replaced_move(session)
            .and_then(|id| game.tree()[id].event())
        {
            Some(Event::Move(old)) => Some(Sentence::HowToReplace(old.clone())),
            _ => None,
        },
        _ if mode.pen.is_some() => Some(Sentence::HowToDraw),
        _ if mode.input == MoveInput::Huffing => Some(Sentence::HowToHuff {
            is_marked: session.options().helps.mark_huffable,
        }),
        _ if session.shown_finding().is_some() => {
            return status::other_position(session, session.cursor().node(game));
        }
        _ if session.review().exists()
            && (session.is_at_present() || session.shown_node() == NodeId::ROOT) =>
        {
            session.review().summary().map(Sentence::ReviewSummary)
        }
        _ if standing.is_over() => standing.outcome.map(|outcome| Sentence::Ended {
            outcome,
            to_move: standing.turn(),
        }),
        _ if standing.huffable().any() => Some(Sentence::CanHuff),
        _ if mode.hides_solution => Some(Sentence::FindSolution),
        _ if session.is_at_present() && game.stated_result().is_some() => {
            pdn::result_of(game).map(Sentence::ByRecord)
        }
        _ if mode.writes_game_down && !game.has_begun() => Some(Sentence::HowToWriteDown),
        _ if mode.is_detour && session.is_at_present() => Some(Sentence::HowToStudy),
        _ => None,
    };
    sentence.into_iter().collect()
}

/// The engine's best line in words, and what it comes to.
fn best_line(mode: &AnalysisMode, session: &Session) -> Vec<Sentence> {
    let (game, id) = (session.game(), session.shown_node());
    let best = suggestions::lines(mode.analysis(), &game.tree()[id]).into_iter();
    let told = best
        .take(1)
        .map(|best| Sentence::Best(best.steps, best.merit));
    let line = mode.analysis().and_then(|analysis| analysis.lines.first());
    let reason = line.map(|line| Explanation::of_good_turn(&Situation::at(game, id), line));
    told.chain(reason.map(Sentence::Explained)).collect()
}

/// What the board and the move list show of this node, for those who cannot see it.
fn narration(mode: &AnalysisMode, session: &Session) -> Vec<Sentence> {
    let (tree, id) = (session.game().tree(), session.shown_node());
    let mut sentences = status::last_event(tree, id);
    sentences.extend((id == NodeId::ROOT).then_some(Sentence::WhichGame));
    if !mode.hides_solution {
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
        let main_lines = usize::from(id != session.game().present());
        let lines = session.game().lines_from(id).len();
        let variations = lines.saturating_sub(main_lines);
        sentences.extend((variations > 0).then_some(Sentence::Variations(variations)));
    }
    sentences
}
