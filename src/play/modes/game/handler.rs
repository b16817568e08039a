//! What each action and input means in a game.

use std::time::Duration;

use super::{ClockTimer, DrawOffer, GameAction, GameMode, undo_redo};
use crate::{
    game::Event,
    play::{
        modes::{
            BoardAction, Context, Mode, ModeAction, TellAction, Transition,
            analysis::{AnalysisAction, AnalysisMode},
        },
        protocol::{Availability, Input, Question, Remark, only_if, require},
        session::{MoveInput, Name, Seat, Session},
    },
    rules::{Color, Illegal, Position},
};

impl Mode for GameMode {
    fn check(&self, action: ModeAction, context: &Context) -> Option<Availability> {
        let session = &context.session;
        let is_paused = session.document().is_paused();
        Some(match action {
            ModeAction::Game(action @ (GameAction::Pause | GameAction::Resign)) => {
                self.check_game(action, session)
            }
            ModeAction::Tell(TellAction::TellClocks) => Ok(()),
            ModeAction::Board(BoardAction::TakeBack) if is_paused => Err(Remark::None),
            _ if is_paused => Err(Remark::ResumeFirst),
            ModeAction::Board(action) => self.check_board(action, context),
            ModeAction::Navigation(action) => session.can_navigate(action),
            ModeAction::Tell(TellAction::TellMoves) => self.player(session).and_then(|_| {
                let is_withheld = session.record().withholds_help(session.game().turn());
                require(!is_withheld, Remark::HelpIsOff)
            }),
            ModeAction::Tell(_) => Ok(()),
            ModeAction::Common(action) => action.check(session),
            ModeAction::Game(action) => self.check_game(action, session),
            ModeAction::Analysis(action) => AnalysisMode::check_from_game(action, context),
            ModeAction::Review(action) => action.check(context),
            ModeAction::SetUp(_) => return None,
        })
    }

    fn act(&mut self, action: ModeAction, context: &mut Context) -> Option<Transition> {
        let session = &mut context.session;
        match action {
            ModeAction::Board(action) => self.act_on_board(action, context),
            ModeAction::Navigation(action) => session.navigate(action),
            ModeAction::Tell(action) => action.act(session.own_side(), session),
            ModeAction::Common(action) => return action.act(context),
            ModeAction::Game(action) => self.act_on_game(action, context),
            ModeAction::Analysis(AnalysisAction::Analyse) => {
                return Some(Transition::Analysis(None));
            }
            ModeAction::Analysis(tool) => return Some(Transition::Analysis(Some(tool))),
            ModeAction::Review(action) => return action.act(context),
            ModeAction::SetUp(_) => {}
        }
        None
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Option<Transition> {
        let may_draw = self.check_board(BoardAction::Draw, context).is_ok();
        let session = &mut context.session;
        match input {
            Input::Resign(loser) if self.has_asked && !session.game().is_over() => {
                match session.seat(session.game().turn()) {
                    Seat::Remote => session.change_meeting(crate::formats::Meeting::resign),
                    _ => self.end(Event::Resignation(loser), session),
                }
            }
            _ if session.document().is_paused() => {}
            Input::ConfirmDraw if self.has_asked && may_draw => self.offer_or_claim(context),
            Input::Board(gesture) => self.gesture(gesture, session),
            Input::Show(id) => session.show(id),
            Input::ShowAfter(events) => session.show(session.game().id_after(events)),
            Input::Resign(_) | Input::ConfirmDraw | Input::Brush(_) | Input::SideToMove(_) => {}
        }
        None
    }

    fn typed(&mut self, text: &str, context: &mut Context) {
        let standing = *context.session.game().standing();
        let reaction = match self.player(&context.session) {
            Ok(_) => context.session.input_mut().typed(text, &standing),
            Err(obstacle) => obstacle.into(),
        };
        self.react(reaction, &mut context.session);
    }

    fn position(&self, session: &Session) -> Option<Position> {
        (!session.document().is_paused()).then(|| session.shown_position())
    }

    fn receive(&mut self, _: &mut Context) {
        self.computer.receive();
        self.offer.iter_mut().for_each(DrawOffer::receive);
    }

    fn advance(&mut self, context: &mut Context) {
        self.warned_of
            .take_if(|_| !context.session.input().is_mid_move());
        while let Some(task) = self.computer_task(&context.session)
            && let Some(decision) = self.computer.work_on(task, context)
        {
            self.carry_out(decision, context);
        }
        if self.computer_task(&context.session).is_none() {
            self.computer.stop();
        }
        if let Some(offer) = &mut self.offer {
            offer.advance(context);
        }
        self.clock_timer.advance(context);
    }

    fn suspend(&mut self) {
        self.clock_timer = ClockTimer::default();
        self.computer.stop();
        self.offer.iter_mut().for_each(DrawOffer::suspend);
    }

    fn next_wake(&self, session: &Session) -> Option<Duration> {
        let next_second = self.clock_timer.next_wake(session.document());
        next_second
            .into_iter()
            .chain(self.computer.next_wake())
            .min()
    }
}

impl GameMode {
    fn check_board(&self, action: BoardAction, context: &Context) -> Availability {
        let (session, game) = (&context.session, context.session.game());
        match action {
            BoardAction::FinishMove => self.player(session).and(session.input().may_finish()),
            BoardAction::TakeBack => only_if(
                !session.is_at_present()
                    || *session.input() != MoveInput::Idle
                    || self.offer.is_some(),
            ),
            BoardAction::Huff => self
                .player(session)
                .and(session.input().may_huff(game.huffable().any())),
            BoardAction::Draw => {
                self.before_moving(session)?;
                require(game.standing().draw_available(), Illegal::DrawUnavailable)?;
                game.claim().map_or(session.may_ask(), |_| Ok(()))
            }
            BoardAction::Undo => undo_redo::can_undo(session),
            BoardAction::Redo => undo_redo::can_redo(session),
            BoardAction::Hint => {
                self.before_moving(session)?;
                session.may_be_helped()?;
                require(session.seat(game.turn()).helps().hints, Remark::HelpIsOff)?;
                only_if(!context.advice.is_finding_hint())
            }
        }
    }

    fn act_on_board(&mut self, action: BoardAction, context: &mut Context) {
        let session = &mut context.session;
        match action {
            BoardAction::FinishMove => {
                let reaction = session.input().finish(session.game().standing());
                self.react(reaction, session);
            }
            BoardAction::TakeBack => self.take_back(session),
            BoardAction::Huff => {
                session.input_mut().toggle_huffing();
                session.say(Remark::None);
            }
            BoardAction::Draw if matches!(session.opponent(), Seat::Computer { .. }) => {
                self.has_asked = true;
                let is_claim = session.game().claim().is_some();
                context
                    .requests
                    .ask(Question::DrawWithComputer { is_claim });
            }
            BoardAction::Draw => self.offer_or_claim(context),
            BoardAction::Undo => {
                self.offer = None;
                undo_redo::undo(session);
            }
            BoardAction::Redo => {
                self.offer = None;
                undo_redo::redo(session);
            }
            BoardAction::Hint => context.find_hint(),
        }
    }

    fn check_game(&self, action: GameAction, session: &Session) -> Availability {
        let is_over = session.game().is_over();
        only_if(match action {
            GameAction::AcceptDraw | GameAction::DeclineDraw | GameAction::AskReferee => {
                session.is_at_present() && self.offer.is_some() && session.opponent().is_local()
            }
            GameAction::AcceptProposal | GameAction::PlayOn => self.proposal(session).is_some(),
            GameAction::Resign => !is_over && session.meeting().is_none_or(|own| !own.resigns),
            GameAction::Pause if is_over => return Err(Illegal::GameOver.into()),
            GameAction::Pause if session.document().live_clock().is_none() => false,
            GameAction::Pause => return require(session.meeting().is_none(), Remark::NoPauseApart),
        })
    }

    fn act_on_game(&mut self, action: GameAction, context: &mut Context) {
        let session = &mut context.session;
        match action {
            GameAction::AcceptDraw => self.answer_offer(true, session),
            GameAction::DeclineDraw => self.answer_offer(false, session),
            GameAction::AskReferee => {
                session.say(Remark::None);
                if let Some(offer) = &mut self.offer {
                    offer.ask_referee(context);
                }
            }
            GameAction::AcceptProposal => {
                if let Some(proposal) = self.proposal(session) {
                    self.end(proposal.event(session.game()), session);
                }
            }
            GameAction::PlayOn => self.proposals.withdraw(),
            GameAction::Resign => {
                self.has_asked = true;
                let here =
                    (Color::BOTH.into_iter()).filter(|&color| session.seat(color).is_local());
                let named = here.map(|color| (color, Name::of(color, session.record())));
                context.requests.ask(Question::WhoResigns(named.collect()));
            }
            GameAction::Pause => {
                session.document_mut().toggle_pause();
                session.say(Remark::None);
            }
        }
    }
}
