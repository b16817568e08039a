//! Setting up a position. The game stays as it is until the new position is played.

use super::SetUpAction;
use crate::{
    formats::SetUpHistory,
    game::Game,
    play::{
        modes::{BoardAction, Context, Handover, Mode, ModeAction, Transition},
        protocol::{Availability, Gesture, Input, Remark, SetUpError, require},
        session::{Session, UndoDirection},
    },
    rules::{Cause, Color, Illegal, Piece, Position, RuleSet, Rules, Square},
};

#[derive(Debug)]
pub struct SetUpMode {
    history: SetUpHistory,
}

impl SetUpMode {
    pub fn new(position: Position, left: Option<SetUpHistory>) -> Self {
        let left = left.filter(|left| !left.earlier.is_empty() && left.position != position);
        Self::resume(SetUpHistory {
            earlier: left.map(|left| left.position).into_iter().collect(),
            position,
            undone: Vec::new(),
            brush: Some(Piece {
                color: Color::White,
                king: false,
            }),
        })
    }

    pub fn resume(history: SetUpHistory) -> Self {
        Self { history }
    }

    pub fn history(&self) -> &SetUpHistory {
        &self.history
    }

    /// Makes a change that Undo can take back.
    pub fn change(&mut self, position: Position, session: &mut Session) {
        let history = &mut self.history;
        if position == history.position {
            return;
        }
        if history.earlier.len() + 1 > SetUpHistory::MOST_STEPS {
            history.earlier.remove(0);
        }
        history
            .earlier
            .push(std::mem::replace(&mut history.position, position));
        history.undone.clear();
        session.document_mut().touch();
    }

    fn step(&mut self, direction: UndoDirection, session: &mut Session) {
        let SetUpHistory {
            earlier,
            position,
            undone,
            ..
        } = &mut self.history;
        let (from, to) = if direction == UndoDirection::Back {
            (earlier, undone)
        } else {
            (undone, earlier)
        };
        if let Some(next) = from.pop() {
            to.push(std::mem::replace(position, next));
            session.document_mut().touch();
        }
    }

    fn paint(&mut self, square: Square, brush: Option<Piece>, session: &mut Session) {
        let set = session.game().rules().set;
        match painted(set, self.history.position, square, brush) {
            Ok(position) => {
                self.change(position, session);
                session.say(Remark::Placed(square));
            }
            Err(error) => session.say(Remark::Impossible(error)),
        }
    }
}

impl Mode for SetUpMode {
    fn check(&self, action: ModeAction, _: &Context) -> Option<Availability> {
        let SetUpHistory {
            earlier, undone, ..
        } = &self.history;
        Some(match action {
            ModeAction::SetUp(_) | ModeAction::Board(BoardAction::TakeBack) => Ok(()),
            ModeAction::Board(BoardAction::Undo) => {
                require(!earlier.is_empty(), Remark::NothingToUndo)
            }
            ModeAction::Board(BoardAction::Redo) => {
                require(!undone.is_empty(), Remark::NothingToRedo)
            }
            _ => return None,
        })
    }

    fn act(&mut self, action: ModeAction, context: &mut Context) -> Option<Transition> {
        let session = &mut context.session;
        session.say(Remark::None);
        let (rules, position) = (session.game().rules(), self.history.position);
        match action {
            ModeAction::SetUp(action) => match action {
                SetUpAction::ClearBoard => self.change(Position::empty(position.turn()), session),
                SetUpAction::ResetBoard => self.change(rules.start(), session),
                SetUpAction::PlayPosition => match playable(rules, position) {
                    Ok(game) => return Some(Transition::Handover(Handover::StartGame(game))),
                    Err(error) => session.say(Remark::Impossible(error)),
                },
            },
            ModeAction::Board(BoardAction::TakeBack) => {
                return Some(Transition::CancelSetUp(self.history.clone()));
            }
            ModeAction::Board(BoardAction::Undo) => self.step(UndoDirection::Back, session),
            ModeAction::Board(BoardAction::Redo) => self.step(UndoDirection::Forward, session),
            _ => {}
        }
        None
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Option<Transition> {
        let session = &mut context.session;
        session.say(Remark::None);
        match input {
            Input::Board(Gesture::Click(Some(square)) | Gesture::Key(square)) => {
                self.paint(square, self.history.brush, session)
            }
            Input::Board(Gesture::Erase(Some(square))) => self.paint(square, None, session),
            Input::Board(Gesture::Click(None)) => session.say(Illegal::LightSquare),
            Input::Brush(brush) => {
                self.history.brush = brush;
                session.document_mut().touch();
            }
            Input::SideToMove(turn) => self.change(self.history.position.with_turn(turn), session),
            _ => {}
        }
        None
    }

    fn position(&self, _: &Session) -> Option<Position> {
        Some(self.history.position)
    }
}

/// Places the brush's piece, or removes it if it is there already.
fn painted(
    set: &RuleSet,
    before: Position,
    square: Square,
    brush: Option<Piece>,
) -> Result<Position, SetUpError> {
    let mut position = before.without(square.set());
    if let Some(piece) = brush.filter(|&piece| Some(piece) != before.piece_at(square)) {
        position
            .place(set, square, piece)
            .map_err(|_| SetUpError::ManOnFarRow)?;
        check_count(set, &position, piece.color)?;
    }
    Ok(position)
}

fn check_count(set: &RuleSet, position: &Position, color: Color) -> Result<(), SetUpError> {
    let most = set.most_pieces();
    if position.side(color).len() > most {
        Err(SetUpError::TooMany { most })
    } else {
        Ok(())
    }
}

fn playable(rules: Rules, position: Position) -> Result<Game, SetUpError> {
    for color in Color::BOTH {
        check_count(rules.set, &position, color)?;
    }
    match rules.end_in(&position).map(|end| end.cause) {
        Some(Cause::NoPieces) => Err(SetUpError::SideEmpty),
        Some(Cause::Blocked) => Err(SetUpError::CannotMove),
        Some(Cause::FirstKing) => Err(SetUpError::HasKing),
        None => Ok(Game::from_position(rules, position)),
    }
}
