//! Setting up a position. The game stays as it is until the new position is played.

use crate::{
    formats::SetUpHistory,
    game::Game,
    play::{
        modes::{Context, Transition},
        protocol::{Action, Availability, Gesture, Input, Remark, SetUpError, only_if},
        session::Session,
    },
    rules::{Color, Illegal, Piece, Position, RuleSet, Rules, Square},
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

    pub fn check(&self, action: Action) -> Availability {
        match action {
            Action::TakeBack | Action::ClearBoard | Action::ResetBoard | Action::PlayPosition => {
                Ok(())
            }
            Action::Undo => {
                only_if(!self.history.earlier.is_empty()).or(Err(Remark::NothingToUndo))
            }
            Action::Redo => only_if(!self.history.undone.is_empty()).or(Err(Remark::NothingToRedo)),
            _ => Err(Remark::None),
        }
    }

    pub fn handle(&mut self, input: Input, context: &mut Context) -> Option<Transition> {
        let session = &mut context.session;
        let (rules, position) = (session.game().rules(), self.history.position);
        session.remark = Remark::None;
        match input {
            Input::Board(Gesture::Click(Some(square)) | Gesture::Key(square)) => {
                self.paint(square, self.history.brush, session)
            }
            Input::Board(Gesture::Erase(Some(square))) => self.paint(square, None, session),
            Input::Board(Gesture::Click(None)) => session.remark = Illegal::LightSquare.into(),
            Input::Brush(brush) => {
                self.history.brush = brush;
                session.document.touch();
            }
            Input::SideToMove(turn) => self.change(position.with_turn(turn), session),
            Input::Act(Action::ClearBoard) => {
                self.change(Position::empty(position.turn()), session)
            }
            Input::Act(Action::ResetBoard) => self.change(rules.start(), session),
            Input::Act(action @ (Action::Undo | Action::Redo)) => self.step(action, session),
            Input::Act(Action::TakeBack) => {
                session.left_set_up = Some(self.history.clone());
                return Some(Transition::Match);
            }
            Input::Act(Action::PlayPosition) => match playable(rules, position) {
                Ok(game) => return Some(Transition::Begin(game)),
                Err(problem) => session.remark = Remark::Impossible(problem),
            },
            _ => {}
        }
        None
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
        session.document.touch();
    }

    fn step(&mut self, action: Action, session: &mut Session) {
        let SetUpHistory {
            earlier,
            position,
            undone,
            ..
        } = &mut self.history;
        let (from, to) = if action == Action::Undo {
            (earlier, undone)
        } else {
            (undone, earlier)
        };
        if let Some(next) = from.pop() {
            to.push(std::mem::replace(position, next));
            session.document.touch();
        }
    }

    fn paint(&mut self, square: Square, brush: Option<Piece>, session: &mut Session) {
        let set = session.game().rules().set;
        session.remark = match painted(set, self.history.position, square, brush) {
            Ok(position) => {
                self.change(position, session);
                Remark::Placed(square)
            }
            Err(problem) => Remark::Impossible(problem),
        };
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
        if position.side(color).is_empty() {
            return Err(SetUpError::SideEmpty);
        }
    }
    if !rules.set.can_move(&position) {
        return Err(SetUpError::CannotMove);
    }
    Ok(Game::from_position(rules, position))
}
