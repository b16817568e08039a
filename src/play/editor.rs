//! Setting up a position. The game stays as it is until the new position is played.

use super::{Input, Mode, Remark, Session};
use crate::{
    game::Game,
    rules::{Color, Illegal, Piece, Position, Rules, Square},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Editor {
    pub rules: Rules,
    pub position: Position,
    /// The piece that a click places; `None` removes.
    pub brush: Option<Piece>,
}

/// Why a position cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    ManOnFarRow,
    TooMany { most: u32 },
    SideEmpty,
    CannotMove,
}

impl Editor {
    /// Places the brush's piece, or removes it if it is there already.
    fn paint(&mut self, square: Square, brush: Option<Piece>) -> Result<(), Problem> {
        let mut position = self.position.without(square.set());
        if let Some(piece) = brush.filter(|&piece| Some(piece) != self.position.piece_at(square)) {
            position
                .place(self.rules.set, square, piece)
                .map_err(|_| Problem::ManOnFarRow)?;
            self.check_count(&position, piece.color)?;
        }
        self.position = position;
        Ok(())
    }

    fn check_count(&self, position: &Position, color: Color) -> Result<(), Problem> {
        let most = self.rules.set.most_pieces();
        if position.side(color).len() > most {
            Err(Problem::TooMany { most })
        } else {
            Ok(())
        }
    }

    pub fn game(&self) -> Result<Game, Problem> {
        for color in Color::BOTH {
            self.check_count(&self.position, color)?;
            if self.position.side(color).is_empty() {
                return Err(Problem::SideEmpty);
            }
        }
        if !self.rules.set.can_move(&self.position) {
            return Err(Problem::CannotMove);
        }
        Ok(Game::from_position(self.rules, self.position))
    }
}

impl Session {
    pub fn editor(&self) -> Option<&Editor> {
        if let Mode::SettingUp(editor) = &self.mode {
            Some(editor)
        } else {
            None
        }
    }

    pub(super) fn begin_set_up(&mut self) {
        let brush = Some(Piece {
            color: Color::White,
            king: false,
        });
        let editor = Editor {
            rules: self.game().rules(),
            position: self.shown_position(),
            brush,
        };
        self.enter(Mode::SettingUp(editor), Remark::None);
    }

    pub fn change_editor(&mut self, change: impl FnOnce(&mut Editor)) {
        if let Mode::SettingUp(editor) = &mut self.mode {
            change(editor);
            self.remark = Remark::None;
        }
    }

    /// The game that was set up. If it cannot be played, the referee says why.
    pub fn finish_set_up(&mut self) -> Option<Game> {
        self.editor()?
            .game()
            .map_err(|problem| self.remark = Remark::Impossible(problem))
            .ok()
    }

    pub(super) fn edit(&mut self, input: Input) {
        let Mode::SettingUp(editor) = &mut self.mode else {
            return;
        };
        let (square, brush) = match input {
            Input::Click(Some(square)) | Input::Key(square) => (square, editor.brush),
            Input::Erase(Some(square)) => (square, None),
            Input::Click(None) => return self.refuse(Illegal::LightSquare),
            Input::TakeBack => return self.enter(Mode::default(), Remark::None),
            _ => return,
        };
        self.remark = editor
            .paint(square, brush)
            .map_or_else(Remark::Impossible, |()| Remark::Placed(square));
    }
}
