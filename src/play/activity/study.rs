//! The analysis board: a move in any position goes into the tree, and no clock or partner runs.

use super::{
    Context, Transition, common,
    live_analysis::LiveAnalysis,
    pen::{self, Pen},
};
use crate::{
    engine::Analysis,
    formats::pdn::Details,
    game::{Annotation, Event, NodeId, Record, Situation},
    play::{
        Action, Answer, Crash, Effect, Gesture, Helps, Input, Remark, Request, Sound, author,
        desk::Desk,
        edits::Way,
        move_input::{MoveInput, Reaction},
        outbox::Outbox,
        remark::{Availability, only_if},
        typing::{self, Item},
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
pub struct Study {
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

impl Study {
    /// Unless it is chosen, it has been begun by a move in an earlier position.
    pub fn new(desk: &Desk, is_asked_for: bool) -> Self {
        let game = desk.game();
        let has_result = game.is_over() || game.stated_result().is_some();
        let is_open_ended =
            game.tree().events() == 0 || game.is_record() && desk.document.origin().file.is_none();
        let writes_game_down = is_asked_for && is_open_ended && !has_result && !desk.hides_solution;
        Self {
            is_detour: !(is_asked_for && game.is_record()
                || writes_game_down
                || desk.hides_solution),
            writes_game_down,
            input: MoveInput::Idle,
            node: desk.shown_node(),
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
    pub fn helps(desk: &Desk) -> Helps {
        Helps {
            auto_finish: true,
            ..desk.options.helps
        }
    }

    pub fn check(&self, action: Action, desk: &Desk, outbox: &Outbox) -> Availability {
        let has_edit = |way| desk.document.has_edit(way);
        match action {
            Action::TellMoves => Ok(()),
            Action::FinishMove => self.input.may_finish(),
            Action::Huff => self.input.may_huff(desk.shown_standing().huffable().any()),
            Action::TakeBack => {
                only_if(self.input != MoveInput::Idle || self.pen.is_some() || self.is_detour)
            }
            Action::Undo => only_if(self.input.is_mid_move() || has_edit(Way::Back))
                .or(Err(Remark::NothingToUndo)),
            Action::Redo => only_if(has_edit(Way::Forward)).or(Err(Remark::NothingToRedo)),
            Action::ShowSolution => only_if(desk.hides_solution),
            _ if desk.hides_solution && gives_solution_away(action) => {
                Err(Remark::SolutionIsHidden)
            }
            Action::PresentPosition if self.is_detour => Ok(()),
            Action::LiveAnalysis => only_if(may_use_engine(desk)).or(Err(Remark::HelpIsOff)),
            Action::Analyse | Action::CollectionMoves | Action::Pen => Ok(()),
            // A debrief moves the cursor while this waits, and the analysis stays behind.
            Action::PlayBest | Action::Hint if self.node != desk.shown_node() => Err(Remark::None),
            Action::PlayBest | Action::Hint => {
                only_if(self.analysis().is_some_and(|found| !found.lines.is_empty()))
            }
            _ => common::check(action, desk, outbox),
        }
    }

    pub fn handle(&mut self, input: Input, context: &mut Context) -> Option<Transition> {
        let Context { desk, outbox, .. } = context;
        desk.remark = Remark::None;
        match input {
            Input::Act(action) => return self.act(action, context),
            Input::Board(gesture) => self.gesture(gesture, context),
            Input::Show(id) => desk.show(id, outbox),
            Input::ShowAfter(events) => desk.show(desk.game().id_after(events), outbox),
            Input::Resign(_) | Input::ConfirmDraw | Input::Brush(_) | Input::SideToMove(_) => {}
        }
        None
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Option<Transition> {
        let Context { desk, outbox, .. } = context;
        let shown = desk.shown_node();
        match action {
            Action::Analyse => return Some(Transition::Match),
            Action::PresentPosition if self.is_detour => return Some(Transition::Match),
            Action::TakeBack if self.input != MoveInput::Idle => self.input.put_back(outbox),
            Action::TakeBack => return self.pen.take().is_none().then_some(Transition::Match),
            Action::FinishMove => self.react(self.input.finish(desk.shown_standing()), context),
            Action::Huff => self.input.toggle_huffing(),
            Action::Undo if self.input.is_mid_move() => self.input.put_back(outbox),
            Action::Undo | Action::Redo => {
                self.input.put_back(outbox);
                desk.retrace_edit(
                    if action == Action::Undo {
                        Way::Back
                    } else {
                        Way::Forward
                    },
                    outbox,
                );
            }
            Action::Hint => desk.remark = Remark::Hint,
            Action::ShowSolution => desk.hides_solution = false,
            Action::LiveAnalysis => desk.analyses_live = !desk.analyses_live,
            Action::CollectionMoves => desk.shows_collection_moves = !desk.shows_collection_moves,
            Action::Pen => {
                self.input.put_back(outbox);
                self.pen = self.pen.is_none().then(Pen::default);
            }
            Action::PlayBest => {
                let best = self.analysis()?.lines.first()?.turns.first()?;
                self.play_line(shown, best.events().collect(), context);
            }
            Action::PromoteVariation => {
                desk.edit(|record| record.game.promote_variation(shown));
                desk.remark = Remark::Promoted;
            }
            Action::DeleteVariation => {
                let fork = desk.edit(|record| record.game.delete_variation(shown))?;
                desk.put_cursor(fork);
                desk.remark = Remark::Deleted;
                outbox.animate([Effect::Cut]);
            }
            _ => return common::act(action, context),
        }
        None
    }

    fn gesture(&mut self, gesture: Gesture, context: &mut Context) {
        let Context { desk, outbox, .. } = context;
        let standing = *desk.shown_standing();
        match (gesture, &mut self.pen) {
            (Gesture::Arrow(..), _) if desk.hides_solution => {
                desk.remark = Remark::SolutionIsHidden
            }
            (Gesture::Arrow(from, to), _) => pen::draw(from, to, desk),
            (_, Some(pen)) => pen.gesture(gesture, desk),
            (Gesture::Erase(_), None) => self.input.put_back(outbox),
            _ if standing.is_over() => desk.remark = Illegal::GameOver.into(),
            _ => {
                let reaction = self.input.gesture(gesture, &standing, Self::helps(desk));
                self.react(reaction, context);
            }
        }
    }

    /// Takes a stretch of a score sheet, up to the first thing that is refused.
    pub fn typed(&mut self, text: &str, context: &mut Context) {
        context.desk.remark = Remark::None;
        for (item, rest) in typing::items(text, context.desk.game().rules().set) {
            let desk = &mut *context.desk;
            let (shown, standing) = (desk.cursor.node(desk.game()), *desk.shown_standing());
            match item {
                Item::Move(text) => {
                    let reaction = self.input.typed(&text, &standing);
                    self.react(reaction, context);
                }
                Item::Forced => {
                    match typing::forced(&standing).filter(|_| !self.input.is_mid_move()) {
                        Some(mv) => self.typed(&standing.rules.set.write(&mv), context),
                        None if self.input.is_mid_move() => {
                            self.react(self.input.finish(&standing), context)
                        }
                        None => desk.remark = Remark::NotForced,
                    }
                }
                Item::Strength(sign) if shown != NodeId::ROOT => desk.edit(|record| {
                    let node = record.game.annotate(shown);
                    node.set_annotation(&Annotation {
                        strength: sign.into(),
                        ..node.annotation()
                    });
                }),
                Item::Strength(_) => desk.remark = Remark::NotAMove,
                Item::Result(result) => desk.edit(|record| {
                    Details {
                        result: Some(result),
                        ..Details::of(record)
                    }
                    .write_into(record)
                }),
            }
            if context.desk.remark != Remark::None {
                if !rest.is_empty() {
                    context.outbox.request(Request::Retype(rest.into()));
                }
                return;
            }
        }
    }

    fn react(&mut self, reaction: Reaction, context: &mut Context) {
        let Context { desk, outbox, .. } = context;
        reaction.show(outbox);
        desk.remark = reaction.remark;
        let Some(event) = reaction.event else { return };
        if let Some(&[id]) = self.add(vec![event], desk).as_deref() {
            self.arrive(id, desk, outbox);
            outbox.animate(Effect::aftermath(desk.game().tree(), id));
        }
    }

    /// Puts events into the tree at the shown node, and returns their nodes.
    fn add(&self, events: Vec<Event>, desk: &mut Desk) -> Option<Vec<NodeId>> {
        let (from, game) = (desk.shown_node(), desk.game());
        let moves = events
            .iter()
            .filter(|event| matches!(event, Event::Move(_)));
        let is_next_turn = self.writes_game_down
            && moves.count() <= 1
            && from == game.present()
            && game.lines_from(from).is_empty();
        let change = |record: &mut Record| {
            if !is_next_turn {
                return author::add_line(&mut record.game, from, events);
            }
            // Nobody is playing this game here.
            (record.partner, record.helped) = (None, None);
            events
                .into_iter()
                .map(|event| record.game.write_down(event))
                .collect()
        };
        let added = match desk.hides_solution {
            true => desk.document.scribble(from, change),
            false => desk.edit(change),
        };
        added.inspect_err(|&cause| desk.remark = cause.into()).ok()
    }

    /// Adds a line that was offered at a node, and shows its first turn.
    pub fn play_line(&mut self, from: NodeId, events: Vec<Event>, context: &mut Context) {
        let Context { desk, outbox, .. } = context;
        if from != desk.shown_node() {
            return;
        }
        let huffs = events
            .iter()
            .take_while(|event| matches!(event, Event::Huff(_)))
            .count();
        desk.remark = Remark::None;
        let line = self.add(events, desk).unwrap_or_default();
        if let Some(&id) = line.get(huffs).or(line.last()) {
            outbox.sound(Sound::Step);
            self.arrive(id, desk, outbox);
            outbox.animate([Effect::Cut]);
            desk.replay(id, outbox);
        }
    }

    fn arrive(&mut self, id: NodeId, desk: &mut Desk, outbox: &mut Outbox) {
        self.input = MoveInput::Idle;
        desk.put_cursor(id);
        desk.replayed = Some(id);
        // Whoever gets to the end has found the solution.
        desk.hides_solution &= id != desk.game().present();
        Sound::of(desk.game().tree(), id).for_each(|sound| outbox.sound(sound));
    }

    pub fn receive(&mut self, result: Result<Answer, Crash>, context: &mut Context) {
        self.live.receive(result, context.desk);
    }

    pub fn settle(&mut self, context: &mut Context) {
        let (desk, shown) = (&*context.desk, context.desk.shown_node());
        if std::mem::replace(&mut self.node, shown) != shown {
            (self.input, self.pen) = (MoveInput::Idle, self.pen.map(|_| Pen::default()));
        }
        let is_wanted = Self::analyses(desk) && !desk.shown_standing().is_over();
        let wanted = is_wanted.then(|| Situation::at(desk.game(), shown));
        self.live.settle(wanted, context);
    }

    pub fn analyses(desk: &Desk) -> bool {
        desk.analyses_live && !desk.hides_solution && may_use_engine(desk)
    }
}

/// A player who gets no hints in a game that is still going on gets none here either.
fn may_use_engine(desk: &Desk) -> bool {
    let (game, record) = (desk.game(), desk.document.record());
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
