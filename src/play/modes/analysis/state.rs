//! The analysis board: a move in any position goes into the tree, and no clock or partner runs.

use super::{LiveAnalysis, Pen, pen};
use crate::{
    engine::Analysis,
    formats::pdn::Details,
    game::{Annotation, Event, NodeId, Record, Situation},
    play::{
        modes::{Context, Transition, common},
        protocol::{
            Action, Availability, Commands, Effect, Gesture, Helps, Input, Remark, Request, Sound,
            only_if,
        },
        session::{MoveInput, Reaction, Session, TypedItem, UndoDirection, annotate, typing},
    },
    rules::Illegal,
};

/// In an opened or finished game, each of these leads here from a match.
pub const TOOLS: [Action; 6] = [
    Action::LiveAnalysis,
    Action::CollectionMoves,
    Action::Pen,
    Action::EditNotes,
    Action::PromoteVariation,
    Action::DeleteVariation,
];

#[derive(Debug)]
pub struct AnalysisMode {
    /// A match waits, and returning to the present returns to that.
    is_detour: bool,
    /// The game is being entered, so a move at the end is the game's next one.
    writes_game_down: bool,
    input: MoveInput,
    /// The node that the input and the pen belong to.
    node: NodeId,
    pen: Option<Pen>,
    live: LiveAnalysis,
}

impl AnalysisMode {
    /// Unless it is chosen, it has been begun by a move in an earlier position.
    pub fn new(session: &Session, is_asked_for: bool) -> Self {
        let game = session.game();
        let has_result = game.is_over() || game.stated_result().is_some();
        let is_open_ended = game.tree().events() == 0
            || game.is_record() && session.document.origin().file.is_none();
        let writes_game_down =
            is_asked_for && is_open_ended && !has_result && !session.hides_solution;
        Self {
            is_detour: !(is_asked_for && game.is_record()
                || writes_game_down
                || session.hides_solution),
            writes_game_down,
            input: MoveInput::Idle,
            node: session.shown_node(),
            pen: None,
            live: LiveAnalysis::default(),
        }
    }

    pub fn is_detour(&self) -> bool {
        self.is_detour
    }

    pub fn writes_game_down(&self) -> bool {
        self.writes_game_down
    }

    pub fn input(&self) -> &MoveInput {
        &self.input
    }

    pub fn pen(&self) -> Option<Pen> {
        self.pen
    }

    pub fn analysis(&self) -> Option<&Analysis> {
        self.live.found()
    }

    /// Nobody waits for this player, so a move ends by itself where it can.
    pub fn helps(session: &Session) -> Helps {
        Helps {
            auto_finish: true,
            ..session.options.helps
        }
    }

    pub fn check(&self, action: Action, context: &Context) -> Availability {
        let session = &context.session;
        let has_edit = |way| session.document.has_edit(way);
        match action {
            Action::TellMoves => Ok(()),
            Action::FinishMove => self.input.may_finish(),
            Action::Huff => self
                .input
                .may_huff(session.shown_standing().huffable().any()),
            Action::TakeBack => {
                only_if(self.input != MoveInput::Idle || self.pen.is_some() || self.is_detour)
            }
            Action::Undo => only_if(self.input.is_mid_move() || has_edit(UndoDirection::Back))
                .or(Err(Remark::NothingToUndo)),
            Action::Redo => {
                only_if(has_edit(UndoDirection::Forward)).or(Err(Remark::NothingToRedo))
            }
            Action::ShowSolution => only_if(session.hides_solution),
            _ if session.hides_solution && gives_solution_away(action) => {
                Err(Remark::SolutionIsHidden)
            }
            Action::PresentPosition if self.is_detour => Ok(()),
            Action::LiveAnalysis => only_if(may_use_engine(session)).or(Err(Remark::HelpIsOff)),
            Action::Analyse | Action::CollectionMoves | Action::Pen => Ok(()),
            // A debrief moves the cursor while this waits, and the analysis stays behind.
            Action::PlayBest | Action::Hint if self.node != session.shown_node() => {
                Err(Remark::None)
            }
            Action::PlayBest | Action::Hint => {
                only_if(self.analysis().is_some_and(|found| !found.lines.is_empty()))
            }
            _ => common::check(action, context),
        }
    }

    pub fn handle(&mut self, input: Input, context: &mut Context) -> Option<Transition> {
        let Context {
            session, commands, ..
        } = context;
        session.remark = Remark::None;
        match input {
            Input::Act(action) => return self.act(action, context),
            Input::Board(gesture) => self.gesture(gesture, context),
            Input::Show(id) => session.show(id, commands),
            Input::ShowAfter(events) => session.show(session.game().id_after(events), commands),
            Input::Resign(_) | Input::ConfirmDraw | Input::Brush(_) | Input::SideToMove(_) => {}
        }
        None
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Option<Transition> {
        let Context {
            session, commands, ..
        } = context;
        let shown = session.shown_node();
        match action {
            Action::Analyse => return Some(Transition::Match),
            Action::PresentPosition if self.is_detour => return Some(Transition::Match),
            Action::TakeBack if self.input != MoveInput::Idle => self.input.put_back(commands),
            Action::TakeBack => return self.pen.take().is_none().then_some(Transition::Match),
            Action::FinishMove => self.react(self.input.finish(session.shown_standing()), context),
            Action::Huff => self.input.toggle_huffing(),
            Action::Undo if self.input.is_mid_move() => self.input.put_back(commands),
            Action::Undo | Action::Redo => {
                self.input.put_back(commands);
                session.retrace_edit(
                    if action == Action::Undo {
                        UndoDirection::Back
                    } else {
                        UndoDirection::Forward
                    },
                    commands,
                );
            }
            Action::Hint => session.remark = Remark::Hint,
            Action::ShowSolution => session.hides_solution = false,
            Action::LiveAnalysis => session.analyses_live = !session.analyses_live,
            Action::CollectionMoves => {
                session.shows_collection_moves = !session.shows_collection_moves
            }
            Action::Pen => {
                self.input.put_back(commands);
                self.pen = self.pen.is_none().then(Pen::default);
            }
            Action::PlayBest => {
                let best = self.analysis()?.lines.first()?.turns.first()?;
                self.play_line(shown, best.events().collect(), context);
            }
            Action::PromoteVariation => {
                session.edit(|record| record.game.promote_variation(shown));
                session.remark = Remark::Promoted;
            }
            Action::DeleteVariation => {
                let fork = session.edit(|record| record.game.delete_variation(shown))?;
                session.put_cursor(fork);
                session.remark = Remark::Deleted;
                commands.animate([Effect::Cut]);
            }
            _ => return common::act(action, context),
        }
        None
    }

    fn gesture(&mut self, gesture: Gesture, context: &mut Context) {
        let Context {
            session, commands, ..
        } = context;
        let standing = *session.shown_standing();
        match (gesture, &mut self.pen) {
            (Gesture::Arrow(..), _) if session.hides_solution => {
                session.remark = Remark::SolutionIsHidden
            }
            (Gesture::Arrow(from, to), _) => pen::draw(from, to, session),
            (_, Some(pen)) => pen.gesture(gesture, session),
            (Gesture::Erase(_), None) => self.input.put_back(commands),
            _ if standing.is_over() => session.remark = Illegal::GameOver.into(),
            _ => {
                let reaction = self.input.gesture(gesture, &standing, Self::helps(session));
                self.react(reaction, context);
            }
        }
    }

    /// Takes a stretch of a score sheet, up to the first thing that is refused.
    pub fn typed(&mut self, text: &str, context: &mut Context) {
        context.session.remark = Remark::None;
        for (item, rest) in typing::items(text, context.session.game().rules().set) {
            let session = &mut context.session;
            let (shown, standing) = (
                session.cursor.node(session.game()),
                *session.shown_standing(),
            );
            match item {
                TypedItem::Move(text) => {
                    let reaction = self.input.typed(&text, &standing);
                    self.react(reaction, context);
                }
                TypedItem::Forced => {
                    match typing::forced(&standing).filter(|_| !self.input.is_mid_move()) {
                        Some(mv) => self.typed(&standing.rules.set.write(&mv), context),
                        None if self.input.is_mid_move() => {
                            self.react(self.input.finish(&standing), context)
                        }
                        None => session.remark = Remark::NotForced,
                    }
                }
                TypedItem::Strength(sign) if shown != NodeId::ROOT => session.edit(|record| {
                    let node = record.game.annotate(shown);
                    node.set_annotation(&Annotation {
                        strength: sign.into(),
                        ..node.annotation()
                    });
                }),
                TypedItem::Strength(_) => session.remark = Remark::NotAMove,
                TypedItem::Result(result) => session.edit(|record| {
                    Details {
                        result: Some(result),
                        ..Details::of(record)
                    }
                    .write_into(record)
                }),
            }
            if context.session.remark != Remark::None {
                if !rest.is_empty() {
                    context.commands.request(Request::Retype(rest.into()));
                }
                return;
            }
        }
    }

    fn react(&mut self, reaction: Reaction, context: &mut Context) {
        let Context {
            session, commands, ..
        } = context;
        reaction.show(commands);
        session.remark = reaction.remark;
        let Some(event) = reaction.event else { return };
        if let Some(&[id]) = self.add(vec![event], session).as_deref() {
            self.arrive(id, session, commands);
            commands.animate(Effect::aftermath(session.game().tree(), id));
        }
    }

    /// Puts events into the tree at the shown node, and returns their nodes.
    fn add(&self, events: Vec<Event>, session: &mut Session) -> Option<Vec<NodeId>> {
        let (from, game) = (session.shown_node(), session.game());
        let moves = events
            .iter()
            .filter(|event| matches!(event, Event::Move(_)));
        let is_next_turn = self.writes_game_down
            && moves.count() <= 1
            && from == game.present()
            && game.lines_from(from).is_empty();
        let change = |record: &mut Record| {
            if !is_next_turn {
                return annotate::add_line(&mut record.game, from, events);
            }
            // Nobody is playing this game here.
            (record.partner, record.helped) = (None, None);
            events
                .into_iter()
                .map(|event| record.game.write_down(event))
                .collect()
        };
        let added = match session.hides_solution {
            true => session.document.scribble(from, change),
            false => session.edit(change),
        };
        added
            .inspect_err(|&cause| session.remark = cause.into())
            .ok()
    }

    /// Adds a line that was offered at a node, and shows its first turn.
    pub fn play_line(&mut self, from: NodeId, events: Vec<Event>, context: &mut Context) {
        let Context {
            session, commands, ..
        } = context;
        if from != session.shown_node() {
            return;
        }
        let huffs = events
            .iter()
            .take_while(|event| matches!(event, Event::Huff(_)))
            .count();
        session.remark = Remark::None;
        let line = self.add(events, session).unwrap_or_default();
        if let Some(&id) = line.get(huffs).or(line.last()) {
            commands.sound(Sound::Step);
            self.arrive(id, session, commands);
            commands.animate([Effect::Cut]);
            session.replay(id, commands);
        }
    }

    fn arrive(&mut self, id: NodeId, session: &mut Session, commands: &mut Commands) {
        self.input = MoveInput::Idle;
        session.put_cursor(id);
        session.replayed = Some(id);
        // Whoever gets to the end has found the solution.
        session.hides_solution &= id != session.game().present();
        Sound::of(session.game().tree(), id).for_each(|sound| commands.sound(sound));
    }

    pub fn receive(&mut self, context: &mut Context) {
        self.live.receive(context);
    }

    pub fn suspend(&mut self) {
        self.live.pause();
    }

    pub fn advance(&mut self, context: &mut Context) {
        let (session, shown) = (&context.session, context.session.shown_node());
        if std::mem::replace(&mut self.node, shown) != shown {
            (self.input, self.pen) = (MoveInput::Idle, self.pen.map(|_| Pen::default()));
        }
        let is_wanted = Self::analyses(session) && !session.shown_standing().is_over();
        let wanted = is_wanted.then(|| Situation::at(session.game(), shown));
        self.live.advance(wanted, context);
    }

    pub fn analyses(session: &Session) -> bool {
        session.analyses_live && !session.hides_solution && may_use_engine(session)
    }
}

/// A player who gets no hints in a game that is still going on gets none here either.
fn may_use_engine(session: &Session) -> bool {
    let (game, record) = (session.game(), session.document.record());
    game.is_record() || !record.withholds_help(game.turn())
}

fn gives_solution_away(action: Action) -> bool {
    TOOLS.contains(&action)
        || matches!(
            action,
            Action::Analyse
                | Action::NextPosition
                | Action::PresentPosition
                | Action::Review
                | Action::EnterVariation
                | Action::PreviousVariation
                | Action::NextVariation
        )
}
