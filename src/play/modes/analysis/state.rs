//! The analysis board: a move in any position goes into the tree, and no clock or computer runs.

use super::{LiveAnalysis, Pen, pen};
use crate::{
    engine::Analysis,
    formats::pdn::Details,
    game::{Annotation, Event, NodeId, Record},
    play::{
        modes::Context,
        protocol::{Gesture, Helps, Remark, Request, Sound},
        session::{Draft, MoveInput, Reaction, Session, TypedItem, correct, typing},
    },
    rules::Illegal,
};

/// How the analysis board was entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnalysisStart {
    Chosen,
    /// By a move in an earlier position, or by a drawing.
    ByMove,
    /// With a problem from a collection, whose solution is hidden.
    Problem,
}

#[derive(Debug)]
pub struct AnalysisMode {
    /// The game is a problem, whose moves nobody has asked to see yet.
    pub(super) hides_solution: bool,
    /// That problem, without the moves that have been tried here since.
    problem: Option<Record>,
    /// A game is in play, and returning to the present returns to that.
    pub(super) is_detour: bool,
    /// The game is being entered, so a move at the end is the game's next one.
    pub(super) writes_game_down: bool,
    pub(super) input: MoveInput,
    /// The node that the input and the pen belong to.
    pub(super) node: NodeId,
    pub(super) pen: Option<Pen>,
    /// The move that the next one replaces. The position before it is shown.
    pub(super) replacing: Option<Draft<NodeId>>,
    pub(super) live: LiveAnalysis,
}

impl AnalysisMode {
    pub fn new(start: AnalysisStart, session: &Session) -> Self {
        let is_asked_for = start != AnalysisStart::ByMove;
        let hides_solution = start == AnalysisStart::Problem;
        let game = session.game();
        let has_result = game.is_over() || game.stated_result().is_some();
        let is_open_ended = game.tree().events() == 0
            || game.is_record() && session.document().origin().file.is_none();
        let writes_game_down = is_asked_for
            && is_open_ended
            && !has_result
            && !hides_solution
            && session.meeting().is_none();
        Self {
            hides_solution,
            problem: hides_solution.then(|| session.record().clone()),
            is_detour: !(is_asked_for && game.is_record() || writes_game_down || hides_solution),
            writes_game_down,
            input: MoveInput::Idle,
            node: session.shown_node(),
            pen: None,
            replacing: None,
            live: LiveAnalysis::default(),
        }
    }

    pub fn hides_solution(&self) -> bool {
        self.hides_solution
    }

    pub fn hidden_problem(&self) -> Option<&Record> {
        self.problem.as_ref().filter(|_| self.hides_solution)
    }

    pub fn analysis(&self) -> Option<&Analysis> {
        self.live.found()
    }

    /// Going elsewhere, or any edit, calls the replacing off.
    pub(super) fn replaced_move(&self, session: &Session) -> Option<NodeId> {
        let old = self.replacing.as_ref()?;
        let is_meant = old.content_version == session.document().content_version()
            && session.game().tree()[old.content].parent() == Some(session.shown_node());
        is_meant.then_some(old.content)
    }

    /// Nobody waits for this player, so a move ends by itself where it can.
    pub fn helps(session: &Session) -> Helps {
        Helps {
            auto_finish: true,
            ..session.options().helps
        }
    }

    pub(super) fn gesture(&mut self, gesture: Gesture, session: &mut Session) {
        let standing = *session.shown_standing();
        match (gesture, &mut self.pen) {
            (Gesture::Arrow(..), _) if self.hides_solution => session.say(Remark::SolutionIsHidden),
            (Gesture::Arrow(from, to), _) => pen::draw(from, to, session),
            (_, Some(pen)) => pen.gesture(gesture, session),
            (Gesture::Erase(_), None) => session.put_back(&mut self.input),
            _ if standing.is_over() => session.say(Illegal::GameOver),
            _ => {
                let reaction = self.input.gesture(gesture, &standing, Self::helps(session));
                self.react(reaction, session);
            }
        }
    }

    /// Takes a stretch of a score sheet, up to the first thing that is refused.
    pub(super) fn type_moves(&mut self, text: &str, context: &mut Context) {
        context.session.say(Remark::None);
        let was_replacing = self.replacing.is_some();
        for (item, rest) in typing::items(text, context.session.game().rules().set) {
            // What follows a correction is the rest of the sheet, which belongs at the game's end.
            if was_replacing && self.replacing.is_none() && matches!(item, TypedItem::Move(_)) {
                return context.requests.push(Request::Retype(rest.into()));
            }
            let session = &mut context.session;
            let shown = session.cursor().node(session.game());
            let standing = *session.shown_standing();
            match item {
                TypedItem::Move(text) => {
                    let reaction = self.input.typed(&text, &standing);
                    self.react(reaction, &mut context.session);
                }
                TypedItem::Forced => {
                    match typing::forced(&standing).filter(|_| !self.input.is_mid_move()) {
                        Some(mv) => self.type_moves(&standing.rules.set.write(&mv), context),
                        None if self.input.is_mid_move() => {
                            self.react(self.input.finish(&standing), &mut context.session)
                        }
                        None => session.say(Remark::NotForced),
                    }
                }
                TypedItem::Strength(sign) if shown != NodeId::ROOT => session.edit(|record| {
                    let node = record.game.annotate(shown);
                    node.set_annotation(&Annotation {
                        strength: sign.into(),
                        ..node.annotation()
                    });
                }),
                TypedItem::Strength(_) => session.say(Remark::NotAMove),
                TypedItem::Result(_) if session.may_correct().is_err() => {
                    session.say(Remark::GameIsShared)
                }
                TypedItem::Result(result) => session.edit(|record| {
                    Details {
                        result: Some(result),
                        ..Details::of(record)
                    }
                    .write_into(record)
                }),
            }
            if context.session.remark() != Remark::None {
                if !rest.is_empty() {
                    context.requests.push(Request::Retype(rest.into()));
                }
                return;
            }
        }
    }

    pub(super) fn react(&mut self, reaction: Reaction, session: &mut Session) {
        let Some(event) = session.show_reaction(reaction) else {
            return;
        };
        if let Some(&[id]) = self.add(vec![event], session).as_deref() {
            self.arrive(id, session);
            session.animate_result(id);
        }
    }

    /// Puts events into the tree at the shown node, and returns their nodes.
    fn add(&mut self, events: Vec<Event>, session: &mut Session) -> Option<Vec<NodeId>> {
        if let Some(old) = self.replaced_move(session) {
            self.replacing = None;
            let new = correct::replace_move(old, events.into_iter().next()?, session);
            return new
                .map(|id| vec![id])
                .inspect_err(|&cause| session.say(cause))
                .ok();
        }
        let (from, game) = (session.shown_node(), session.game());
        let moves = events
            .iter()
            .filter(|event| matches!(event, Event::Move(_)));
        let is_next_turn = self.writes_game_down
            && moves.count() <= 1
            && from == game.present()
            && game.lines_from(from).is_empty();
        let begin_score_sheet = session.document().begin_score_sheet();
        let change = |record: &mut Record| {
            if !is_next_turn {
                return record.game.add_line(from, events);
            }
            begin_score_sheet(record);
            events
                .into_iter()
                .map(|event| record.game.write_down(event))
                .collect()
        };
        let added = match self.hides_solution {
            true => session.document_mut().edit_unsaved(from, change),
            false => session.edit(change),
        };
        added.inspect_err(|&cause| session.say(cause)).ok()
    }

    /// Adds a line that was offered at a node, and shows its first turn.
    pub fn play_line(&mut self, from: NodeId, events: Vec<Event>, session: &mut Session) {
        if from != session.shown_node() {
            return;
        }
        let huffs = events
            .iter()
            .take_while(|event| matches!(event, Event::Huff(_)))
            .count();
        session.say(Remark::None);
        let line = self.add(events, session).unwrap_or_default();
        if let Some(&id) = line.get(huffs).or(line.last()) {
            session.sound([Sound::Step]);
            self.arrive(id, session);
            session.cut();
            session.replay(id);
        }
    }

    fn arrive(&mut self, id: NodeId, session: &mut Session) {
        self.input = MoveInput::Idle;
        session.show_after(id);
        // Whoever gets to the end has found the solution.
        self.hides_solution &= id != session.game().present();
        session.sound(Sound::of(session.game().tree(), id));
    }

    pub fn analyses_live(&self, context: &Context) -> bool {
        context.switches.live_analysis && !self.hides_solution && may_use_engine(&context.session)
    }
}

/// A player who gets no hints in a game that is still going on gets none here either.
pub fn may_use_engine(session: &Session) -> bool {
    let (game, record) = (session.game(), session.record());
    session.may_be_helped().is_ok() && (game.is_record() || !record.withholds_help(game.turn()))
}
