//! A game between two seats: a finished move is played, and the clocks run.

use super::{ClockTimer, ComputerPlayer, ComputerTask, Decision, DrawOffer, Proposal, Proposals};
use crate::{
    engine::{Turn, Wish},
    formats::Proposition,
    game::Event,
    play::{
        jobs::JobKind,
        modes::Context,
        protocol::{Availability, Gesture, Helps, Notice, Remark, Request, Sound, require},
        session::{MoveInput, NavigationAction, Reaction, Seat, Session},
    },
    rules::{Illegal, Route, Square},
};

#[derive(Debug, Default)]
pub struct GameMode {
    pub(super) offer: Option<DrawOffer>,
    pub(super) proposals: Proposals,
    pub(super) computer: ComputerPlayer,
    pub(super) clock_timer: ClockTimer,
    /// An answer from a dialog is for this game only if it has asked.
    pub(super) has_asked: bool,
    /// The move that its player has been warned of, and may now make all the same.
    pub(super) warned_of: Option<Route>,
}

impl GameMode {
    pub fn offer(&self) -> Option<&DrawOffer> {
        self.offer.as_ref()
    }

    pub fn proposal(&self, session: &Session) -> Option<Proposal> {
        self.proposals.standing(session)
    }

    /// The helps of the person who is to play, or what stands in that person's way.
    pub fn player(&self, session: &Session) -> Result<Helps, Remark> {
        match session.seat(session.game().turn()) {
            _ if session.document().is_paused() => Err(Remark::ResumeFirst),
            _ if !session.is_at_present() => Err(Remark::ReturnFirst),
            _ if session.game().is_over() => Err(Illegal::GameOver.into()),
            _ if self.offer.is_some() => Err(Remark::AnswerFirst),
            Seat::Computer { .. } | Seat::Remote => Err(Remark::WaitForOpponent),
            Seat::Local(helps) => Ok(helps),
        }
    }

    /// A person is to play, and has not made a step yet.
    pub(super) fn before_moving(&self, session: &Session) -> Availability {
        self.player(session)?;
        require(!session.input().is_mid_move(), Remark::FinishFirst)
    }

    pub(super) fn gesture(&mut self, gesture: Gesture, session: &mut Session) {
        let player = self.player(session);
        let standing = *session.game().standing();
        if let Gesture::Click(square) = gesture
            && is_other_sides_click(square, session)
        {
            session.say(Remark::FinishFirst);
            return;
        }
        // A hint to huff marks the piece, and a click on that is plain enough.
        if let Gesture::Click(Some(square)) | Gesture::Key(square) = gesture
            && *session.input() == MoveInput::Idle
            && session.hint().is_some_and(|hint| hint.huff == Some(square))
            && player.is_ok()
        {
            *session.input_mut() = MoveInput::Huffing;
        }
        let reaction = match (gesture, player) {
            (Gesture::Erase(_), _) => return self.take_back(session),
            (Gesture::Arrow(..), _) => return,
            (_, Err(obstacle)) => obstacle.into(),
            (_, Ok(helps)) => session.input_mut().gesture(gesture, &standing, helps),
        };
        self.react(reaction, session);
    }

    pub(super) fn react(&mut self, reaction: Reaction, session: &mut Session) {
        match session.show_reaction(reaction) {
            Some(event) if self.warns_of(&event, session) => session.say(Remark::CaptureMissed),
            Some(event) if self.play(event.clone(), session) => {
                session.animate_result(session.game().present())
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
    fn play(&mut self, event: Event, session: &mut Session) -> bool {
        if let Err(cause) = session.play(event) {
            session.say(cause);
            return false;
        }
        self.forget_turn();
        session.sound(Sound::of(session.game().tree(), session.game().present()));
        true
    }

    fn forget_turn(&mut self) {
        (self.offer, self.warned_of) = (None, None);
        self.proposals.withdraw();
    }

    /// Ends the game and shows that, whatever was being looked at.
    pub(super) fn end(&mut self, event: Event, session: &mut Session) {
        session.return_to_present();
        if self.play(event, session) {
            session.animate_result(session.game().present());
        }
    }

    /// Leaves one thing at a time: another position, then the offer or the move in hand.
    pub(super) fn take_back(&mut self, session: &mut Session) {
        if !session.is_at_present() {
            return session.navigate(NavigationAction::PresentPosition);
        }
        if self.offer.take().is_some() || *session.input() != MoveInput::Idle {
            session.say(if session.input().is_mid_move() {
                Remark::TakenBack
            } else {
                Remark::None
            });
            session.return_to_present();
        }
    }

    pub(super) fn offer_or_claim(&mut self, context: &mut Context) {
        let session = &mut context.session;
        if let Some(claim) = session.game().claim() {
            return self.end(Event::Claim(claim), session);
        }
        if session.meeting().is_some() {
            return session.ask(Proposition::Draw);
        }
        self.offer = Some(DrawOffer::default());
        *session.input_mut() = MoveInput::Idle;
        session.say(Remark::None);
        context.advice.cancel_hint();
        if session.opponent().is_local() {
            context.requests.push(Request::FocusAnswers);
        }
    }

    pub(super) fn answer_offer(&mut self, is_accepted: bool, session: &mut Session) {
        self.offer = None;
        if is_accepted {
            self.end(Event::Agreement, session);
        } else {
            session.say(Remark::DrawDeclined);
        }
    }

    pub fn clock_runs(&self) -> bool {
        self.clock_timer.is_running()
    }

    pub fn charge_clock(&mut self, context: &mut Context) {
        // Another computer watches its own player's flag.
        let session = &context.session;
        let is_own = session.seat(session.game().turn()) != Seat::Remote;
        if self.clock_timer.charge(context) && is_own {
            self.end(Event::OutOfTime, &mut context.session);
        }
    }

    /// What the computer has to decide now. Which position is shown makes no difference.
    pub(super) fn computer_task(&self, session: &Session) -> Option<ComputerTask> {
        let (game, side) = (session.game(), session.game().turn());
        if game.is_over() || session.document().is_paused() || game.tree().check_room(2).is_err() {
            return None;
        }
        match (session.seat(side), session.opponent()) {
            (Seat::Computer { level }, _) => Some(ComputerTask::Turn { side, level }),
            (_, Seat::Computer { .. }) if self.offer.is_some() => {
                Some(ComputerTask::Draw { side: side.other() })
            }
            _ => None,
        }
    }

    pub(super) fn carry_out(
        &mut self,
        decision: Result<Decision, ComputerTask>,
        context: &mut Context,
    ) {
        let has_crashed = decision.is_err();
        match decision {
            Ok(Decision::Play(_, Some(Wish::ClaimDraw)))
                if context.session.game().claim().is_some() =>
            {
                self.offer_or_claim(context)
            }
            // A huff is played alone, so that it can be seen; the move is then thought out afresh.
            Ok(Decision::Play(turn, wish)) => {
                self.play_for_computer(turn.events().take(1), &mut context.session);
                self.proposals.propose(wish, &context.session);
            }
            Ok(Decision::AnswerDraw { accepts }) => {
                self.answer_offer(accepts, &mut context.session)
            }
            Err(ComputerTask::Draw { .. }) => self.answer_offer(false, &mut context.session),
            // Asking again would crash again. Any legal turn lets the game go on.
            Err(ComputerTask::Turn { .. }) => {
                let game = context.session.game();
                let turns = Turn::all(&game.rules(), game.state()).into_iter();
                let turn = turns.max_by_key(|turn| turn.taken().len());
                self.play_for_computer(turn.iter().flat_map(Turn::events), &mut context.session);
            }
        }
        if has_crashed {
            context.session.notify(Notice::Crashed(JobKind::Computer));
        }
    }

    fn play_for_computer(&mut self, events: impl Iterator<Item = Event>, session: &mut Session) {
        for event in events {
            if let Err(cause) = session.play_for_opponent(event, true) {
                return session.say(cause);
            }
            self.forget_turn();
        }
    }
}

/// Whether a click carries on a move that the other player has begun too early.
fn is_other_sides_click(square: Option<Square>, session: &Session) -> bool {
    let (input, standing) = (session.input(), session.game().standing());
    let is_free = |square: &Square| {
        !input.route().contains(square)
            && !standing.position().theirs().contains(*square)
            && !input.jumps_to(*square, standing)
    };
    let Some(square) = square.filter(is_free).filter(|_| session.is_mid_move()) else {
        return false;
    };
    match session.remark() {
        Remark::OtherSideWaits => true,
        Remark::FinishFirst => !input.targets(standing).contains(square),
        _ => false,
    }
}
