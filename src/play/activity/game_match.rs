//! A game between two seats: a finished move is played, and the clocks run.

use std::time::Duration;

use super::{
    Context, Transition, common, history,
    offers::{Offer, Proposal, Proposer, Referral},
    study,
    thinker::{Decision, Matter, Thinker},
    timekeeper::Timekeeper,
};
use crate::{
    engine::{Turn, Wish},
    game::Event,
    play::{
        Action, Answer, Crash, Effect, Gesture, Helps, Input, Name, Notice, Question, Remark,
        Request, Sound, Task, adviser,
        desk::Desk,
        move_input::{MoveInput, Reaction},
        outbox::Outbox,
        remark::{Availability, only_if},
        seat::Seat,
    },
    rules::{Color, Illegal, Route, Square},
};

#[derive(Debug, Default)]
pub struct Match {
    offer: Option<Offer>,
    proposer: Proposer,
    thinker: Thinker,
    timekeeper: Timekeeper,
    /// An answer from a dialog is for this match only if it has asked.
    has_asked: bool,
    /// The move that its player has been warned of, and may now make all the same.
    warned_of: Option<Route>,
}

impl Match {
    pub fn offer(&self) -> Option<Offer> {
        self.offer
    }

    pub fn proposal(&self, desk: &Desk) -> Option<Proposal> {
        self.proposer.standing(desk)
    }

    /// The helps of the person who is to play, or what stands in that person's way.
    pub fn player(&self, desk: &Desk) -> Result<Helps, Remark> {
        match desk.seat(desk.game().turn()) {
            _ if desk.document.is_paused() => Err(Remark::ResumeFirst),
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
            Action::Pause if game.is_over() => Err(Illegal::GameOver.into()),
            Action::Pause => only_if(desk.document.live_clock().is_some()),
            Action::Resign => only_if(!game.is_over()),
            Action::TellClocks => Ok(()),
            Action::TakeBack if desk.document.is_paused() => Err(Remark::None),
            _ if desk.document.is_paused() => Err(Remark::ResumeFirst),
            Action::TellMoves => {
                self.player(desk)?;
                only_if(!desk.document.record().withholds_help(game.turn()))
                    .or(Err(Remark::HelpIsOff))
            }
            Action::FinishMove => {
                self.player(desk)?;
                only_if(desk.is_mid_move()).or(Err(Remark::NothingToFinish))
            }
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
            Action::AcceptProposal | Action::PlayOn => only_if(self.proposal(desk).is_some()),
            Action::Undo => history::can_undo(desk),
            Action::Redo => history::can_redo(desk),
            Action::Hint => {
                self.before_moving(desk)?;
                only_if(desk.seat(game.turn()).helps().hints).or(Err(Remark::HelpIsOff))?;
                only_if(!outbox.is_running(Task::Hint))
            }
            Action::Analyse => common::may_study(desk),
            _ if study::TOOLS.contains(&action) => {
                common::may_study(desk)?;
                only_if(game.is_record()).or(Err(Remark::AnalyseFirst))?;
                study::Study::new(desk, true).check(action, desk, outbox)
            }
            _ => common::check(action, desk, outbox),
        }
    }

    pub fn handle(&mut self, input: Input, context: &mut Context) -> Option<Transition> {
        let Context { desk, outbox, .. } = context;
        match input {
            Input::Act(Action::Analyse) => return Some(Transition::Study(None)),
            Input::Act(action) if study::TOOLS.contains(&action) => {
                return Some(Transition::Study(Some(action)));
            }
            Input::Act(action) => return self.act(action, context),
            Input::Resign(loser) if self.has_asked && !desk.game().is_over() => {
                self.end(Event::Resignation(loser), context)
            }
            _ if desk.document.is_paused() => {}
            Input::ConfirmDraw
                if self.has_asked && self.check(Action::Draw, desk, outbox).is_ok() =>
            {
                self.offer_or_claim(context)
            }
            Input::Board(gesture) => self.gesture(gesture, context),
            Input::Show(id) => desk.show(id, outbox),
            Input::ShowAfter(events) => desk.show(desk.game().id_after(events), outbox),
            Input::Resign(_) | Input::ConfirmDraw | Input::Brush(_) | Input::SideToMove(_) => {}
        }
        None
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Option<Transition> {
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
                desk.input.toggle_huffing();
                desk.remark = Remark::None;
            }
            Action::Draw if desk.seat(desk.game().turn().other()).is_computer() => {
                self.has_asked = true;
                outbox.ask(Question::DrawWithComputer {
                    is_claim: desk.game().claim().is_some(),
                });
            }
            Action::Draw => self.offer_or_claim(context),
            Action::AcceptDraw => self.answer_offer(true, context),
            Action::DeclineDraw => self.answer_offer(false, context),
            Action::AskReferee => {
                desk.remark = Remark::None;
                self.offer.iter_mut().for_each(|offer| offer.refer(context));
            }
            Action::AcceptProposal => {
                if let Some(event) = self
                    .proposal(desk)
                    .map(|proposal| proposal.event(desk.game()))
                {
                    self.end(event, context);
                }
            }
            Action::PlayOn => self.proposer.withdraw(),

            Action::Resign => {
                let people = Color::BOTH
                    .into_iter()
                    .filter(|&color| !desk.seat(color).is_computer());
                self.has_asked = true;
                let named = people.map(|color| (color, Name::of(color, desk.document.record())));
                outbox.ask(Question::WhoResigns(named.collect()));
            }
            Action::Pause => {
                desk.document.toggle_pause();
                desk.remark = Remark::None;
            }
            Action::Undo => {
                self.offer = None;
                history::undo(desk, outbox);
            }
            Action::Redo => {
                self.offer = None;
                history::redo(desk, outbox);
            }
            Action::Hint => adviser::ask_for_hint(desk, endgames, outbox),
            _ => return common::act(action, context),
        }
        None
    }

    fn gesture(&mut self, gesture: Gesture, context: &mut Context) {
        let player = self.player(context.desk);
        let standing = *context.desk.game().standing();
        if let Gesture::Click(square) = gesture
            && is_other_sides_click(square, context.desk)
        {
            context.desk.remark = Remark::FinishFirst;
            return;
        }
        // A hint to huff marks the piece, and a click on that is plain enough.
        if let Gesture::Click(Some(square)) | Gesture::Key(square) = gesture
            && context.desk.input == MoveInput::Idle
            && context
                .desk
                .hint
                .as_ref()
                .is_some_and(|hint| hint.huff == Some(square))
            && player.is_ok()
        {
            context.desk.input = MoveInput::Huffing;
        }
        let reaction = match (gesture, player) {
            (Gesture::Erase(_), _) => return self.take_back(context),
            (Gesture::Arrow(..), _) => return,
            (_, Err(obstacle)) => obstacle.into(),
            (_, Ok(helps)) => context.desk.input.gesture(gesture, &standing, helps),
        };
        self.react(reaction, context);
    }

    pub fn typed(&mut self, text: &str, context: &mut Context) {
        let standing = *context.desk.game().standing();
        let reaction = match self.player(context.desk) {
            Ok(_) => context.desk.input.typed(text, &standing),
            Err(obstacle) => obstacle.into(),
        };
        self.react(reaction, context);
    }

    fn react(&mut self, reaction: Reaction, context: &mut Context) {
        let Context { desk, outbox, .. } = context;
        reaction.show(outbox);
        desk.remark = reaction.remark;
        match reaction.event {
            Some(event) if self.warns_of(&event, desk) => desk.remark = Remark::CaptureMissed,
            Some(event) if self.play(event.clone(), desk, outbox) => {
                // The piece stands where its steps took it, so only what follows is left to show.
                outbox.animate(Effect::aftermath(desk.game().tree(), desk.game().present()));
            }
            _ => {}
        }
    }

    /// A player who has that help is stopped once before a move that could be huffed.
    fn warns_of(&mut self, event: &Event, desk: &Desk) -> bool {
        let (Event::Move(mv), standing) = (event, desk.game().standing()) else {
            return false;
        };
        desk.seat(standing.turn()).helps().warn_of_capture
            && standing.is_punishable(mv)
            && self.warned_of.replace(mv.route.clone()).as_ref() != Some(&mv.route)
    }

    /// Puts an event to the referee, and returns whether it stands.
    fn play(&mut self, event: Event, desk: &mut Desk, outbox: &mut Outbox) -> bool {
        if let Err(cause) = desk.document.play(event) {
            desk.remark = cause.into();
            return false;
        }
        (self.offer, self.warned_of) = (None, None);
        self.proposer.withdraw();
        desk.begin_turn();
        Sound::of(desk.game().tree(), desk.game().present()).for_each(|sound| outbox.sound(sound));
        true
    }

    /// Ends the game and shows that, whatever was being looked at.
    fn end(&mut self, event: Event, context: &mut Context) {
        let Context { desk, outbox, .. } = context;
        desk.return_to_present(outbox);
        if self.play(event, desk, outbox) {
            outbox.animate(Effect::aftermath(desk.game().tree(), desk.game().present()));
        }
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
            referral: Referral::NotAsked,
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

    pub fn clock_runs(&self) -> bool {
        self.timekeeper.is_running()
    }

    pub fn charge_clock(&mut self, context: &mut Context) {
        if self.timekeeper.charge(context) {
            self.end(Event::OutOfTime, context);
        }
    }

    pub fn suspend(&mut self) {
        self.timekeeper = Timekeeper::default();
        self.thinker = Thinker::default();
    }

    pub fn receive(&mut self, task: Task, result: Result<Answer, Crash>) {
        match (task, &mut self.offer) {
            (Task::Partner, _) => self.thinker.receive(result),
            (Task::Verdict, Some(offer)) => offer.receive(result),
            _ => {}
        }
    }

    pub fn settle(&mut self, context: &mut Context) {
        self.warned_of
            .take_if(|_| !context.desk.input.is_mid_move());
        while let Some(decision) = self.thinker.poll(self.matter(context.desk), context) {
            self.carry_out(decision, context);
        }
        self.offer
            .iter_mut()
            .for_each(|offer| offer.settle(context));
        self.timekeeper.settle(context.desk, context.now);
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
            Decision::Play(_, Some(Wish::ClaimDraw)) if context.desk.game().claim().is_some() => {
                self.offer_or_claim(context)
            }
            // A huff is played alone, so that it can be seen; the move is then thought out afresh.
            Decision::Play(turn, wish) => {
                self.play_for_partner(turn.events().take(1), context);
                self.proposer.propose(wish, context.desk);
            }
            Decision::AnswerDraw(accepts) => self.answer_offer(accepts, context),
            Decision::Failed(Matter::Draw { .. }) => self.answer_offer(false, context),
            // Any legal turn lets the game go on. The most that it can take is a fair choice.
            Decision::Failed(Matter::Turn { .. }) => {
                let game = context.desk.game();
                let turn = Turn::all(&game.rules(), game.state())
                    .into_iter()
                    .max_by_key(|turn| turn.taken().len());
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
            if matches!(event, Event::Move(_)) {
                outbox.sound(Sound::Step);
            }
            if !self.play(event, desk, outbox) {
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

/// Whether a click carries on a move that the other player has begun too early.
fn is_other_sides_click(square: Option<Square>, desk: &Desk) -> bool {
    let (input, standing) = (&desk.input, desk.game().standing());
    let is_free = |square: &Square| {
        !input.route().contains(square)
            && !standing.position().theirs().contains(*square)
            && !input.jumps_to(*square, standing)
    };
    let Some(square) = square.filter(is_free).filter(|_| desk.is_mid_move()) else {
        return false;
    };
    match desk.remark {
        Remark::OtherSideWaits => true,
        Remark::FinishFirst => !input.targets(standing).contains(square),
        _ => false,
    }
}
