//! A game between two seats: a finished move is played, and the clocks run.

use std::time::Duration;

use super::{
    Choice, ClockTimer, ComputerPlayer, Decision, DrawOffer, Proposal, Proposals, RefereeStatus,
    undo_redo,
};
use crate::{
    engine::{Turn, Wish},
    game::Event,
    play::{
        jobs::{Answer, Crash, JobKind, Outbox},
        modes::{
            Context, Transition,
            analysis::{AnalysisMode, TOOLS},
            common,
        },
        protocol::{
            Action, Availability, Effect, Gesture, Helps, Input, Notice, Question, Remark, Request,
            Sound, only_if,
        },
        review::advice,
        session::{MoveInput, Name, Reaction, Seat, Session},
    },
    rules::{Color, Illegal, Route, Square},
};

#[derive(Debug, Default)]
pub struct GameMode {
    offer: Option<DrawOffer>,
    proposals: Proposals,
    computer: ComputerPlayer,
    clock_timer: ClockTimer,
    /// An answer from a dialog is for this match only if it has asked.
    has_asked: bool,
    /// The move that its player has been warned of, and may now make all the same.
    warned_of: Option<Route>,
}

impl GameMode {
    pub fn offer(&self) -> Option<DrawOffer> {
        self.offer
    }

    pub fn proposal(&self, session: &Session) -> Option<Proposal> {
        self.proposals.standing(session)
    }

    /// The helps of the person who is to play, or what stands in that person's way.
    pub fn player(&self, session: &Session) -> Result<Helps, Remark> {
        match session.seat(session.game().turn()) {
            _ if session.document.is_paused() => Err(Remark::ResumeFirst),
            _ if !session.is_at_present() => Err(Remark::ReturnFirst),
            _ if session.game().is_over() => Err(Illegal::GameOver.into()),
            _ if self.offer.is_some() => Err(Remark::AnswerFirst),
            Seat::Computer { .. } => Err(Remark::WaitForPartner),
            Seat::Person(helps) => Ok(helps),
        }
    }

    /// A person is to play, and has not made a step yet.
    fn before_moving(&self, session: &Session) -> Availability {
        self.player(session)?;
        if session.input.is_mid_move() {
            Err(Remark::FinishFirst)
        } else {
            Ok(())
        }
    }

    pub fn check(&self, action: Action, session: &Session, outbox: &Outbox) -> Availability {
        let game = session.game();
        match action {
            Action::Pause if game.is_over() => Err(Illegal::GameOver.into()),
            Action::Pause => only_if(session.document.live_clock().is_some()),
            Action::Resign => only_if(!game.is_over()),
            Action::TellClocks => Ok(()),
            Action::TakeBack if session.document.is_paused() => Err(Remark::None),
            _ if session.document.is_paused() => Err(Remark::ResumeFirst),
            Action::TellMoves => {
                self.player(session)?;
                only_if(!session.document.record().withholds_help(game.turn()))
                    .or(Err(Remark::HelpIsOff))
            }
            Action::FinishMove => {
                self.player(session)?;
                only_if(session.is_mid_move()).or(Err(Remark::NothingToFinish))
            }
            Action::TakeBack => only_if(
                !session.is_at_present()
                    || session.input != MoveInput::Idle
                    || self.offer.is_some(),
            ),
            Action::Huff => {
                self.before_moving(session)?;
                only_if(game.huffable().any()).or(Err(Illegal::NothingToHuff.into()))
            }
            Action::Draw => {
                self.before_moving(session)?;
                only_if(game.standing().draw_available()).or(Err(Illegal::DrawUnavailable.into()))
            }
            Action::AcceptDraw | Action::DeclineDraw | Action::AskReferee => {
                only_if(session.is_at_present() && self.offer.is_some_and(|offer| offer.to_person))
            }
            Action::AcceptProposal | Action::PlayOn => only_if(self.proposal(session).is_some()),
            Action::Undo => undo_redo::can_undo(session),
            Action::Redo => undo_redo::can_redo(session),
            Action::Hint => {
                self.before_moving(session)?;
                only_if(session.seat(game.turn()).helps().hints).or(Err(Remark::HelpIsOff))?;
                only_if(!outbox.is_running(JobKind::Hint))
            }
            Action::Analyse => common::may_study(session),
            _ if TOOLS.contains(&action) => {
                common::may_study(session)?;
                only_if(game.is_record()).or(Err(Remark::AnalyseFirst))?;
                AnalysisMode::new(session, true).check(action, session, outbox)
            }
            _ => common::check(action, session, outbox),
        }
    }

    pub fn handle(&mut self, input: Input, context: &mut Context) -> Option<Transition> {
        let Context {
            session, outbox, ..
        } = context;
        match input {
            Input::Act(Action::Analyse) => return Some(Transition::Study(None)),
            Input::Act(action) if TOOLS.contains(&action) => {
                return Some(Transition::Study(Some(action)));
            }
            Input::Act(action) => return self.act(action, context),
            Input::Resign(loser) if self.has_asked && !session.game().is_over() => {
                self.end(Event::Resignation(loser), context)
            }
            _ if session.document.is_paused() => {}
            Input::ConfirmDraw
                if self.has_asked && self.check(Action::Draw, session, outbox).is_ok() =>
            {
                self.offer_or_claim(context)
            }
            Input::Board(gesture) => self.gesture(gesture, context),
            Input::Show(id) => session.show(id, outbox),
            Input::ShowAfter(events) => session.show(session.game().id_after(events), outbox),
            Input::Resign(_) | Input::ConfirmDraw | Input::Brush(_) | Input::SideToMove(_) => {}
        }
        None
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Option<Transition> {
        let Context {
            session,
            endgames,
            outbox,
            ..
        } = context;
        match action {
            Action::FinishMove => {
                let reaction = session.input.finish(session.game().standing());
                self.react(reaction, context);
            }
            Action::TakeBack => self.take_back(context),
            Action::Huff => {
                session.input.toggle_huffing();
                session.remark = Remark::None;
            }
            Action::Draw if session.seat(session.game().turn().other()).is_computer() => {
                self.has_asked = true;
                outbox.ask(Question::DrawWithComputer {
                    is_claim: session.game().claim().is_some(),
                });
            }
            Action::Draw => self.offer_or_claim(context),
            Action::AcceptDraw => self.answer_offer(true, context),
            Action::DeclineDraw => self.answer_offer(false, context),
            Action::AskReferee => {
                session.remark = Remark::None;
                self.offer.iter_mut().for_each(|offer| offer.refer(context));
            }
            Action::AcceptProposal => {
                if let Some(event) = self
                    .proposal(session)
                    .map(|proposal| proposal.event(session.game()))
                {
                    self.end(event, context);
                }
            }
            Action::PlayOn => self.proposals.withdraw(),

            Action::Resign => {
                let people = Color::BOTH
                    .into_iter()
                    .filter(|&color| !session.seat(color).is_computer());
                self.has_asked = true;
                let named = people.map(|color| (color, Name::of(color, session.document.record())));
                outbox.ask(Question::WhoResigns(named.collect()));
            }
            Action::Pause => {
                session.document.toggle_pause();
                session.remark = Remark::None;
            }
            Action::Undo => {
                self.offer = None;
                undo_redo::undo(session, outbox);
            }
            Action::Redo => {
                self.offer = None;
                undo_redo::redo(session, outbox);
            }
            Action::Hint => advice::ask_for_hint(session, endgames, outbox),
            _ => return common::act(action, context),
        }
        None
    }

    fn gesture(&mut self, gesture: Gesture, context: &mut Context) {
        let player = self.player(context.session);
        let standing = *context.session.game().standing();
        if let Gesture::Click(square) = gesture
            && is_other_sides_click(square, context.session)
        {
            context.session.remark = Remark::FinishFirst;
            return;
        }
        // A hint to huff marks the piece, and a click on that is plain enough.
        if let Gesture::Click(Some(square)) | Gesture::Key(square) = gesture
            && context.session.input == MoveInput::Idle
            && context
                .session
                .hint
                .as_ref()
                .is_some_and(|hint| hint.huff == Some(square))
            && player.is_ok()
        {
            context.session.input = MoveInput::Huffing;
        }
        let reaction = match (gesture, player) {
            (Gesture::Erase(_), _) => return self.take_back(context),
            (Gesture::Arrow(..), _) => return,
            (_, Err(obstacle)) => obstacle.into(),
            (_, Ok(helps)) => context.session.input.gesture(gesture, &standing, helps),
        };
        self.react(reaction, context);
    }

    pub fn typed(&mut self, text: &str, context: &mut Context) {
        let standing = *context.session.game().standing();
        let reaction = match self.player(context.session) {
            Ok(_) => context.session.input.typed(text, &standing),
            Err(obstacle) => obstacle.into(),
        };
        self.react(reaction, context);
    }

    fn react(&mut self, reaction: Reaction, context: &mut Context) {
        let Context {
            session, outbox, ..
        } = context;
        reaction.show(outbox);
        session.remark = reaction.remark;
        match reaction.event {
            Some(event) if self.warns_of(&event, session) => session.remark = Remark::CaptureMissed,
            Some(event) if self.play(event.clone(), session, outbox) => {
                // The piece stands where its steps took it, so only what follows is left to show.
                outbox.animate(Effect::aftermath(
                    session.game().tree(),
                    session.game().present(),
                ));
            }
            _ => {}
        }
    }

    /// A player who has that help is stopped once before a move that could be huffed.
    fn warns_of(&mut self, event: &Event, session: &Session) -> bool {
        let (Event::Move(mv), standing) = (event, session.game().standing()) else {
            return false;
        };
        session.seat(standing.turn()).helps().warn_of_capture
            && standing.is_punishable(mv)
            && self.warned_of.replace(mv.route.clone()).as_ref() != Some(&mv.route)
    }

    /// Puts an event to the referee, and returns whether it stands.
    fn play(&mut self, event: Event, session: &mut Session, outbox: &mut Outbox) -> bool {
        if let Err(cause) = session.document.play(event) {
            session.remark = cause.into();
            return false;
        }
        (self.offer, self.warned_of) = (None, None);
        self.proposals.withdraw();
        session.begin_turn();
        Sound::of(session.game().tree(), session.game().present())
            .for_each(|sound| outbox.sound(sound));
        true
    }

    /// Ends the game and shows that, whatever was being looked at.
    fn end(&mut self, event: Event, context: &mut Context) {
        let Context {
            session, outbox, ..
        } = context;
        session.return_to_present(outbox);
        if self.play(event, session, outbox) {
            outbox.animate(Effect::aftermath(
                session.game().tree(),
                session.game().present(),
            ));
        }
    }

    /// Leaves one thing at a time: another position, then the offer or the move in hand.
    fn take_back(&mut self, context: &mut Context) {
        let Context {
            session, outbox, ..
        } = context;
        if !session.is_at_present() {
            return session.navigate(Action::PresentPosition, outbox);
        }
        if self.offer.take().is_some() || session.input != MoveInput::Idle {
            session.remark = if session.input.is_mid_move() {
                Remark::TakenBack
            } else {
                Remark::None
            };
            session.return_to_present(outbox);
        }
    }

    fn offer_or_claim(&mut self, context: &mut Context) {
        let Context {
            session, outbox, ..
        } = context;
        if let Some(claim) = session.game().claim() {
            return self.end(Event::Claim(claim), context);
        }
        let to_person = !session.seat(session.game().turn().other()).is_computer();
        self.offer = Some(DrawOffer {
            to_person,
            referral: RefereeStatus::NotAsked,
        });
        session.input = MoveInput::Idle;
        session.remark = Remark::None;
        outbox.stop(JobKind::Hint);
        if to_person {
            outbox.request(Request::FocusAnswers);
        }
    }

    fn answer_offer(&mut self, is_accepted: bool, context: &mut Context) {
        self.offer = None;
        if is_accepted {
            self.end(Event::Agreement, context);
        } else {
            context.session.remark = Remark::DrawDeclined;
        }
    }

    pub fn clock_runs(&self) -> bool {
        self.clock_timer.is_running()
    }

    pub fn charge_clock(&mut self, context: &mut Context) {
        if self.clock_timer.charge(context) {
            self.end(Event::OutOfTime, context);
        }
    }

    pub fn suspend(&mut self) {
        self.clock_timer = ClockTimer::default();
        self.computer = ComputerPlayer::default();
    }

    pub fn receive(&mut self, task: JobKind, result: Result<Answer, Crash>) {
        match (task, &mut self.offer) {
            (JobKind::Partner, _) => self.computer.receive(result),
            (JobKind::Verdict, Some(offer)) => offer.receive(result),
            _ => {}
        }
    }

    pub fn settle(&mut self, context: &mut Context) {
        self.warned_of
            .take_if(|_| !context.session.input.is_mid_move());
        while let Some(decision) = self.computer.poll(self.matter(context.session), context) {
            self.carry_out(decision, context);
        }
        self.offer
            .iter_mut()
            .for_each(|offer| offer.settle(context));
        self.clock_timer.settle(context.session, context.now);
    }

    /// What the computer has to decide now. Which position is shown makes no difference.
    fn matter(&self, session: &Session) -> Option<Choice> {
        let (game, side) = (session.game(), session.game().turn());
        if game.is_over() || session.document.is_paused() || game.tree().check_room(2).is_err() {
            return None;
        }
        match (session.seat(side), self.offer) {
            (Seat::Computer { level }, _) => Some(Choice::Turn { side, level }),
            (_, Some(offer)) if !offer.to_person => Some(Choice::Draw { side: side.other() }),
            _ => None,
        }
    }

    fn carry_out(&mut self, decision: Decision, context: &mut Context) {
        let has_failed = matches!(decision, Decision::Failed(_));
        match decision {
            Decision::Play(_, Some(Wish::ClaimDraw))
                if context.session.game().claim().is_some() =>
            {
                self.offer_or_claim(context)
            }
            // A huff is played alone, so that it can be seen; the move is then thought out afresh.
            Decision::Play(turn, wish) => {
                self.play_for_partner(turn.events().take(1), context);
                self.proposals.propose(wish, context.session);
            }
            Decision::AnswerDraw(accepts) => self.answer_offer(accepts, context),
            Decision::Failed(Choice::Draw { .. }) => self.answer_offer(false, context),
            // Any legal turn lets the game go on. The most that it can take is a fair choice.
            Decision::Failed(Choice::Turn { .. }) => {
                let game = context.session.game();
                let turn = Turn::all(&game.rules(), game.state())
                    .into_iter()
                    .max_by_key(|turn| turn.taken().len());
                self.play_for_partner(turn.iter().flat_map(Turn::events), context);
            }
        }
        if has_failed {
            context.session.notice = Some(Notice::Crashed(JobKind::Partner));
        }
    }

    fn play_for_partner(&mut self, events: impl Iterator<Item = Event>, context: &mut Context) {
        let Context {
            session, outbox, ..
        } = context;
        for event in events {
            if matches!(event, Event::Move(_)) {
                outbox.sound(Sound::Step);
            }
            if !self.play(event, session, outbox) {
                return;
            }
            if session.is_at_present() {
                session.replay(session.game().present(), outbox);
            } else {
                session.notice = Some(Notice::PartnerPlayed);
            }
        }
    }

    pub fn next_wake(&self, session: &Session) -> Option<Duration> {
        let next_second = self.clock_timer.next_wake(&session.document);
        next_second
            .into_iter()
            .chain(self.computer.next_wake())
            .min()
    }
}

/// Whether a click carries on a move that the other player has begun too early.
fn is_other_sides_click(square: Option<Square>, session: &Session) -> bool {
    let (input, standing) = (&session.input, session.game().standing());
    let is_free = |square: &Square| {
        !input.route().contains(square)
            && !standing.position().theirs().contains(*square)
            && !input.jumps_to(*square, standing)
    };
    let Some(square) = square.filter(is_free).filter(|_| session.is_mid_move()) else {
        return false;
    };
    match session.remark {
        Remark::OtherSideWaits => true,
        Remark::FinishFirst => !input.targets(standing).contains(square),
        _ => false,
    }
}
