//! A game between two seats: a finished move is played, and the clocks run.

use std::time::Duration;

use super::{
    Context, Transition,
    thinker::{Decision, Matter, Thinker},
    timekeeper::Timekeeper,
};
use crate::{
    endgame::Stage,
    engine::Turn,
    game::{Event, Node},
    play::{
        Action, Answer, Crash, Effect, Gesture, Helps, Input, Notice, Question, Remark, Request,
        Task, adviser,
        cursor::Cursor,
        desk::Desk,
        move_input::{MoveInput, Reaction},
        outbox::Outbox,
        remark::{Availability, only_if},
        seat::Seat,
    },
    rules::{Color, Illegal},
};

#[derive(Debug, Default)]
pub struct Match {
    offer: Option<Offer>,
    thinker: Thinker,
    timekeeper: Timekeeper,
    /// An answer to the question who resigns is for this match only if it has asked.
    has_asked_who_resigns: bool,
}

/// A draw that the side to move has offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    /// A person is to answer it, not the computer.
    pub to_person: bool,
    /// A player has asked the referee how the position stands.
    pub is_referred: bool,
}

impl Match {
    pub fn offer(&self) -> Option<Offer> {
        self.offer
    }

    /// The helps of the person who is to play, or what stands in that person's way.
    pub fn player(&self, desk: &Desk) -> Result<Helps, Remark> {
        only_if(!desk.document.is_paused())?;
        match desk.seat(desk.game().turn()) {
            _ if !desk.is_at_present() => Err(Remark::ReturnFirst),
            _ if desk.game().is_over() => Err(Illegal::GameOver.into()),
            _ if self.offer.is_some() => Err(Remark::AnswerFirst),
            Seat::Computer { .. } => Err(Remark::WaitForPartner),
            Seat::Person(helps) => Ok(helps),
        }
    }

    /// A person is to play, and has not made a step yet.
    fn before_moving(&self, desk: &Desk) -> Availability {
        self.player(desk)?;
        if desk.input.is_mid_move() {
            Err(Remark::FinishFirst)
        } else {
            Ok(())
        }
    }

    pub fn check(&self, action: Action, desk: &Desk, outbox: &Outbox) -> Availability {
        let game = desk.game();
        match action {
            Action::Pause => only_if(desk.document.live_clock().is_some()),
            Action::Resign => only_if(!game.is_over()),
            _ if desk.document.is_paused() => Err(Remark::None),
            Action::FinishMove => only_if(desk.is_mid_move()),
            Action::TakeBack => only_if(
                !desk.is_at_present() || desk.input != MoveInput::Idle || self.offer.is_some(),
            ),
            Action::Huff => {
                self.before_moving(desk)?;
                only_if(game.huffable().any()).or(Err(Illegal::NothingToHuff.into()))
            }
            Action::Draw => {
                self.before_moving(desk)?;
                only_if(game.standing().draw_available()).or(Err(Illegal::DrawUnavailable.into()))
            }
            Action::AcceptDraw | Action::DeclineDraw | Action::AskReferee => {
                only_if(desk.is_at_present() && self.offer.is_some_and(|offer| offer.to_person))
            }
            Action::Undo => only_if(desk.input.is_mid_move() || undo_target(desk).is_some()),
            Action::Redo => only_if(game.undone().is_some()),
            Action::Hint => {
                self.before_moving(desk)?;
                only_if(!outbox.is_running(Task::Hint))
            }
            Action::Review => only_if(game.has_begun() && !outbox.is_running(Task::Review)),
            Action::SetUp => Ok(()),
            _ => desk.can_navigate(action),
        }
    }

    pub fn handle(&mut self, input: Input, context: &mut Context) -> Option<Transition> {
        let Context { desk, outbox, .. } = context;
        match input {
            Input::Act(Action::SetUp) => return Some(Transition::SetUp(desk.shown_position())),
            Input::Act(action) => self.act(action, context),
            Input::Resign(loser) if self.has_asked_who_resigns && !desk.game().is_over() => {
                self.end(Event::Resignation(loser), context)
            }
            _ if desk.document.is_paused() => {}
            Input::Board(gesture) => self.gesture(gesture, context),
            Input::Show(id) => desk.show(id, outbox),
            Input::ShowAfter(events) => desk.show(desk.game().id_after(events), outbox),
            Input::Resign(_) | Input::Brush(_) | Input::SideToMove(_) => {}
        }
        None
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let Context {
            desk,
            endgames,
            outbox,
            ..
        } = context;
        match action {
            Action::FinishMove => {
                let reaction = desk.input.finish(desk.game().standing());
                self.react(reaction, context);
            }
            Action::TakeBack => self.take_back(context),
            Action::Huff => {
                let was_huffing = desk.input == MoveInput::Huffing;
                desk.input = if was_huffing {
                    MoveInput::Idle
                } else {
                    MoveInput::Huffing
                };
                desk.remark = Remark::None;
            }
            Action::Draw => self.offer_or_claim(context),
            Action::AcceptDraw => self.answer_offer(true, context),
            Action::DeclineDraw => self.answer_offer(false, context),
            Action::AskReferee => {
                self.offer = self.offer.map(|offer| Offer {
                    is_referred: true,
                    ..offer
                });
                desk.remark = Remark::None;
                let rules = desk.game().rules();
                if let Some(stage) = Stage::of(&rules, desk.game().position()) {
                    endgames.need(rules, stage, outbox);
                }
            }
            Action::Resign => {
                let people = Color::BOTH
                    .into_iter()
                    .filter(|&color| !desk.seat(color).is_computer());
                self.has_asked_who_resigns = true;
                outbox.ask(Question::WhoResigns(people.collect()));
            }
            Action::Pause => desk.document.toggle_pause(),
            Action::Undo => self.undo(context),
            Action::Redo => self.redo(context),
            Action::Hint => adviser::ask_for_hint(desk, endgames, outbox),
            Action::Review => adviser::ask_for_review(desk, endgames, outbox),
            _ => desk.navigate(action, outbox),
        }
    }

    fn gesture(&mut self, gesture: Gesture, context: &mut Context) {
        let player = self.player(context.desk);
        let standing = *context.desk.game().standing();
        let input = &mut context.desk.input;
        let reaction = match (gesture, player) {
            (Gesture::Erase(_), _) => return self.take_back(context),
            (_, Err(obstacle)) => obstacle.into(),
            (Gesture::Click(square), Ok(helps)) => input.click(square, &standing, helps),
            (Gesture::Key(square), Ok(helps)) => input.key(square, &standing, helps),
            (Gesture::Drop(square), Ok(helps)) => {
                let reaction = input.click(square, &standing, helps);
                Reaction {
                    effect: reaction.effect.map(|_| Effect::Cut),
                    ..reaction
                }
            }
        };
        self.react(reaction, context);
    }

    fn react(&mut self, reaction: Reaction, context: &mut Context) {
        let Context { desk, outbox, .. } = context;
        outbox.animate(reaction.effect);
        desk.remark = reaction.remark;
        if let Some(event) = reaction.event
            && self.play(event, desk)
        {
            // The piece stands where its steps took it, so only what follows is left to show.
            outbox.animate(Effect::aftermath(desk.game().tree(), desk.game().present()));
        }
    }

    /// Puts an event to the referee, and returns whether it stands.
    fn play(&mut self, event: Event, desk: &mut Desk) -> bool {
        if let Err(cause) = desk.document.play(event) {
            desk.remark = cause.into();
            return false;
        }
        self.offer = None;
        desk.begin_turn();
        true
    }

    /// Ends the game and shows that, whatever was being looked at.
    fn end(&mut self, event: Event, context: &mut Context) {
        context.desk.return_to_present(context.outbox);
        self.play(event, context.desk);
    }

    /// Leaves one thing at a time: another position, then the offer or the move in hand.
    fn take_back(&mut self, context: &mut Context) {
        let Context { desk, outbox, .. } = context;
        if !desk.is_at_present() {
            return desk.navigate(Action::PresentPosition, outbox);
        }
        if self.offer.take().is_some() || desk.input != MoveInput::Idle {
            desk.remark = if desk.input.is_mid_move() {
                Remark::TakenBack
            } else {
                Remark::None
            };
            desk.return_to_present(outbox);
        }
    }

    fn offer_or_claim(&mut self, context: &mut Context) {
        let Context { desk, outbox, .. } = context;
        if let Some(claim) = desk.game().claim() {
            return self.end(Event::Claim(claim), context);
        }
        let to_person = !desk.seat(desk.game().turn().other()).is_computer();
        self.offer = Some(Offer {
            to_person,
            is_referred: false,
        });
        desk.input = MoveInput::Idle;
        desk.remark = Remark::None;
        outbox.stop(Task::Hint);
        if to_person {
            outbox.request(Request::FocusAnswers);
        }
    }

    fn answer_offer(&mut self, is_accepted: bool, context: &mut Context) {
        self.offer = None;
        if is_accepted {
            self.end(Event::Agreement, context);
        } else {
            context.desk.remark = Remark::DrawDeclined;
        }
    }

    fn undo(&mut self, context: &mut Context) {
        let Context { desk, outbox, .. } = context;
        if desk.input.is_mid_move() {
            desk.return_to_present(outbox);
            desk.remark = Remark::TakenBack;
        } else if let Some(events) = undo_target(desk) {
            desk.document.undo_to(events);
            self.jumped(desk, outbox);
            desk.remark = Remark::Undone;
        }
    }

    fn redo(&mut self, context: &mut Context) {
        let Context { desk, outbox, .. } = context;
        // With no Undo to return from, it goes on to the person's turn, as Undo goes back to it.
        let is_exact = !desk.game().redo_stops().is_empty();
        desk.document.redo();
        while !is_exact && desk.game().undone().is_some() && is_computers_turn(desk) {
            desk.document.redo();
        }
        self.jumped(desk, outbox);
        desk.replay(desk.game().present(), outbox);
    }

    /// Starts afresh after Undo or Redo has moved the present.
    fn jumped(&mut self, desk: &mut Desk, outbox: &mut Outbox) {
        self.offer = None;
        desk.begin_turn();
        desk.cursor = Cursor::Present;
        outbox.animate([Effect::Cut]);
    }

    pub fn clock_runs(&self) -> bool {
        self.timekeeper.is_running()
    }

    pub fn charge_clock(&mut self, context: &mut Context) {
        if self
            .timekeeper
            .charge(&mut context.desk.document, context.now)
        {
            self.end(Event::OutOfTime, context);
        }
    }

    pub fn suspend(&mut self) {
        self.timekeeper = Timekeeper::default();
        self.thinker = Thinker::default();
    }

    pub fn receive(&mut self, result: Result<Answer, Crash>) {
        self.thinker.receive(result);
    }

    pub fn settle(&mut self, context: &mut Context) {
        while let Some(decision) = self.thinker.poll(self.matter(context.desk), context) {
            self.carry_out(decision, context);
        }
        self.timekeeper.settle(&context.desk.document, context.now);
    }

    /// What the computer has to decide now. Which position is shown makes no difference.
    fn matter(&self, desk: &Desk) -> Option<Matter> {
        let (game, side) = (desk.game(), desk.game().turn());
        if game.is_over() || desk.document.is_paused() || game.tree().check_room(2).is_err() {
            return None;
        }
        match (desk.seat(side), self.offer) {
            (Seat::Computer { level }, _) => Some(Matter::Turn { side, level }),
            (_, Some(offer)) if !offer.to_person => Some(Matter::Draw { side: side.other() }),
            _ => None,
        }
    }

    fn carry_out(&mut self, decision: Decision, context: &mut Context) {
        let has_failed = matches!(decision, Decision::Failed(_));
        match decision {
            // A huff is played alone, so that it can be seen; the move is then thought out afresh.
            Decision::Play(turn) => self.play_for_partner(turn.events().take(1), context),
            Decision::AnswerDraw(accepts) => self.answer_offer(accepts, context),
            Decision::Failed(Matter::Draw { .. }) => self.answer_offer(false, context),
            // Any legal turn lets the game go on. The most that it can take is a fair choice.
            Decision::Failed(Matter::Turn { .. }) => {
                let game = context.desk.game();
                let taken = |turn: &Turn| {
                    let captured = turn.mv.as_ref().map_or(0, |mv| mv.effect.taken.len());
                    captured + u32::from(turn.huff.is_some())
                };
                let turn = Turn::all(&game.rules(), game.state())
                    .into_iter()
                    .max_by_key(taken);
                self.play_for_partner(turn.iter().flat_map(Turn::events), context);
            }
        }
        if has_failed {
            context.desk.notice = Some(Notice::Crashed(Task::Partner));
        }
    }

    fn play_for_partner(&mut self, events: impl Iterator<Item = Event>, context: &mut Context) {
        let Context { desk, outbox, .. } = context;
        for event in events {
            if !self.play(event, desk) {
                return;
            }
            if desk.is_at_present() {
                desk.replay(desk.game().present(), outbox);
            } else {
                desk.notice = Some(Notice::PartnerPlayed);
            }
        }
    }

    pub fn next_wake(&self, desk: &Desk) -> Option<Duration> {
        let next_second = self.timekeeper.next_wake(&desk.document);
        next_second
            .into_iter()
            .chain(self.thinker.next_wake())
            .min()
    }
}

fn is_computers_turn(desk: &Desk) -> bool {
    !desk.game().is_over() && desk.seat(desk.game().turn()).is_computer()
}

/// The length of the log after Undo. Against the computer it goes back to the person's turn:
/// undoing only the computer's move would just make it play again.
fn undo_target(desk: &Desk) -> Option<usize> {
    let game = desk.game();
    let is_persons_turn = |node: &&Node| !desk.seat(node.standing().turn()).is_computer();
    let before_the_end = || game.undo_points().next().filter(|_| game.is_over());
    game.undo_points()
        .find(is_persons_turn)
        .or_else(before_the_end)
        .map(Node::depth)
}
