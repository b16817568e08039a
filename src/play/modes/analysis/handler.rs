//! What each action and input means on the analysis board.

use super::{AnalysisAction, AnalysisMode, AnalysisStart, Pen, may_use_engine};
use crate::{
    game::{Event, NodeId, Situation},
    play::{
        modes::{BoardAction, Context, Mode, ModeAction, Transition},
        protocol::{Availability, Input, Remark, Request, only_if, require},
        review::ReviewAction,
        session::{Draft, MoveInput, NavigationAction, Session, UndoDirection, correct},
    },
    rules::Position,
};

impl Mode for AnalysisMode {
    fn check(&self, action: ModeAction, context: &Context) -> Option<Availability> {
        let session = &context.session;
        Some(match action {
            _ if self.hides_solution && gives_solution_away(action) => {
                Err(Remark::SolutionIsHidden)
            }
            ModeAction::Board(action) => self.check_board(action, session),
            ModeAction::Navigation(NavigationAction::PresentPosition) if self.is_detour => Ok(()),
            ModeAction::Navigation(action) => session.can_navigate(action),
            ModeAction::Tell(_) => Ok(()),
            ModeAction::Common(action) => action.check(session),
            ModeAction::Analysis(action) => self.check_tool(action, session),
            ModeAction::Review(action) => action.check(context),
            ModeAction::Game(_) | ModeAction::SetUp(_) => return None,
        })
    }

    fn act(&mut self, action: ModeAction, context: &mut Context) -> Option<Transition> {
        let session = &mut context.session;
        session.say(Remark::None);
        match action {
            ModeAction::Board(action) => return self.act_on_board(action, context),
            ModeAction::Navigation(NavigationAction::PresentPosition) if self.is_detour => {
                return Some(Transition::Game);
            }
            ModeAction::Navigation(action) => session.navigate(action),
            ModeAction::Tell(action) => action.act(session.own_side(), session),
            ModeAction::Common(action) => return action.act(context),
            ModeAction::Analysis(action) => return self.use_tool(action, context),
            ModeAction::Review(action) => return action.act(context),
            ModeAction::Game(_) | ModeAction::SetUp(_) => {}
        }
        None
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Option<Transition> {
        let session = &mut context.session;
        session.say(Remark::None);
        match input {
            Input::Board(gesture) => self.gesture(gesture, session),
            Input::Show(id) => session.show(id),
            Input::ShowAfter(events) => session.show(session.game().id_after(events)),
            Input::Resign(_) | Input::ConfirmDraw | Input::Brush(_) | Input::SideToMove(_) => {}
        }
        None
    }

    fn typed(&mut self, text: &str, context: &mut Context) {
        self.type_moves(text, context);
    }

    fn position(&self, session: &Session) -> Option<Position> {
        Some(session.shown_position())
    }

    fn receive(&mut self, context: &mut Context) {
        self.live.receive(context);
    }

    fn advance(&mut self, context: &mut Context) {
        let (session, shown) = (&context.session, context.session.shown_node());
        if std::mem::replace(&mut self.node, shown) != shown {
            (self.input, self.pen) = (MoveInput::Idle, self.pen.map(|_| Pen::default()));
        }
        if self.replaced_move(session).is_none() {
            self.replacing = None;
        }
        let is_wanted = self.analyses_live(context) && !session.shown_standing().is_over();
        let wanted = is_wanted.then(|| Situation::at(session.game(), shown));
        self.live.advance(wanted, context);
    }

    fn suspend(&mut self) {
        self.live.pause();
    }
}

impl AnalysisMode {
    /// In an opened or finished game, using a tool leads to the analysis board.
    pub fn check_from_game(action: AnalysisAction, context: &Context) -> Availability {
        let session = &context.session;
        match action {
            AnalysisAction::Analyse => session.may_study(),
            AnalysisAction::PlayBest | AnalysisAction::ShowSolution => Err(Remark::None),
            tool => {
                session.may_study()?;
                require(session.game().is_record(), Remark::AnalyseFirst)?;
                Self::new(AnalysisStart::Chosen, session).check_tool(tool, session)
            }
        }
    }

    fn check_board(&self, action: BoardAction, session: &Session) -> Availability {
        let has_edit = |direction| session.document().has_edit(direction);
        match action {
            BoardAction::FinishMove => self.input.may_finish(),
            BoardAction::TakeBack => {
                let holds_tool = self.pen.is_some() || self.replacing.is_some();
                only_if(self.input != MoveInput::Idle || holds_tool || self.is_detour)
            }
            BoardAction::Huff => self
                .input
                .may_huff(session.shown_standing().huffable().any()),
            BoardAction::Draw => Err(Remark::None),
            BoardAction::Undo => require(
                self.input.is_mid_move() || has_edit(UndoDirection::Back),
                Remark::NothingToUndo,
            ),
            BoardAction::Redo => require(has_edit(UndoDirection::Forward), Remark::NothingToRedo),
            BoardAction::Hint => self.check_tool(AnalysisAction::PlayBest, session),
        }
    }

    fn act_on_board(&mut self, action: BoardAction, context: &mut Context) -> Option<Transition> {
        let session = &mut context.session;
        match action {
            BoardAction::FinishMove => {
                self.react(self.input.finish(session.shown_standing()), session)
            }
            BoardAction::TakeBack if self.input != MoveInput::Idle => {
                session.put_back(&mut self.input)
            }
            BoardAction::TakeBack if self.replacing.is_some() => {
                session.show(self.replacing.take()?.content)
            }
            BoardAction::TakeBack => return self.pen.take().is_none().then_some(Transition::Game),
            BoardAction::Huff => self.input.toggle_huffing(),
            BoardAction::Draw => {}
            BoardAction::Undo if self.input.is_mid_move() => session.put_back(&mut self.input),
            BoardAction::Undo => {
                session.put_back(&mut self.input);
                session.undo_or_redo_edit(UndoDirection::Back);
            }
            BoardAction::Redo => {
                session.put_back(&mut self.input);
                session.undo_or_redo_edit(UndoDirection::Forward);
            }
            BoardAction::Hint => session.say(Remark::Hint),
        }
        None
    }

    fn check_tool(&self, action: AnalysisAction, session: &Session) -> Availability {
        let (shown, chosen) = (session.shown_node(), session.cursor().node(session.game()));
        match action {
            AnalysisAction::PromoteVariation
            | AnalysisAction::ReplaceMove
            | AnalysisAction::DeleteFromHere
                if session.may_correct().is_err() =>
            {
                session.may_correct()
            }
            AnalysisAction::Analyse
            | AnalysisAction::CollectionMoves
            | AnalysisAction::Pen
            | AnalysisAction::Diagram
            | AnalysisAction::EditNotes => Ok(()),
            AnalysisAction::LiveAnalysis => require(may_use_engine(session), Remark::HelpIsOff),
            AnalysisAction::PromoteVariation | AnalysisAction::DeleteVariation => require(
                !session.game().is_on_main_line(shown),
                Remark::NotInVariation,
            ),
            AnalysisAction::ReplaceMove => require(
                matches!(session.game().tree()[chosen].event(), Some(Event::Move(_))),
                Remark::ChooseMoveFirst,
            ),
            AnalysisAction::DeleteFromHere => {
                require(chosen != NodeId::ROOT, Remark::ChooseMoveFirst)
            }
            // Going into a mistake moves the cursor while this waits, and the analysis stays behind.
            AnalysisAction::PlayBest => only_if(
                self.node == shown && self.analysis().is_some_and(|found| !found.lines.is_empty()),
            ),
            AnalysisAction::ShowSolution => only_if(self.hides_solution),
        }
    }

    fn use_tool(&mut self, action: AnalysisAction, context: &mut Context) -> Option<Transition> {
        let session = &mut context.session;
        let (shown, chosen) = (session.shown_node(), session.cursor().node(session.game()));
        match action {
            AnalysisAction::Analyse => return Some(Transition::Game),
            AnalysisAction::LiveAnalysis => context.switches.live_analysis ^= true,
            AnalysisAction::CollectionMoves => context.switches.collection_moves ^= true,
            AnalysisAction::Pen => {
                session.put_back(&mut self.input);
                self.pen = self.pen.is_none().then(Pen::default);
            }
            AnalysisAction::EditNotes => context.requests.push(Request::EditNotes),
            AnalysisAction::Diagram => {
                let is_wanted = !session.game().tree()[shown].has_diagram();
                session.edit(|record| record.game.annotate(shown).set_diagram(is_wanted));
                session.say(Remark::Diagram(is_wanted));
            }
            AnalysisAction::PromoteVariation => {
                session.edit(|record| record.game.promote_variation(shown));
                session.say(Remark::Promoted);
            }
            AnalysisAction::DeleteVariation => {
                let fork = session.edit(|record| record.game.delete_variation(shown))?;
                session.put_cursor(fork);
                session.say(Remark::Deleted);
                session.cut();
            }
            AnalysisAction::ReplaceMove => {
                session.put_back(&mut self.input);
                session.show_after(session.game().tree()[chosen].parent()?);
                session.cut();
                (self.pen, self.replacing) = (None, Some(Draft::new(chosen, session.document())));
                context.requests.push(Request::FocusBoard);
            }
            AnalysisAction::DeleteFromHere => {
                correct::delete_from(chosen, session);
                session.say(Remark::DeletedFromHere);
            }
            AnalysisAction::PlayBest => {
                let best = self.analysis()?.lines.first()?.turns.first()?;
                self.play_line(shown, best.events().collect(), session);
            }
            AnalysisAction::ShowSolution => self.hides_solution = false,
        }
        None
    }
}

fn gives_solution_away(action: ModeAction) -> bool {
    match action {
        ModeAction::Analysis(AnalysisAction::PlayBest | AnalysisAction::ShowSolution) => false,
        ModeAction::Navigation(
            NavigationAction::FirstPosition
            | NavigationAction::PreviousPosition
            | NavigationAction::LeaveVariation,
        ) => false,
        ModeAction::Analysis(_) | ModeAction::Navigation(_) => true,
        other => other == ReviewAction::Review.into(),
    }
}
