//! Choosing a piece, stepping it, finishing the move, and huffing.

use super::{Effect, Mode, Remark, Session};
use crate::{
    game::Event,
    rules::{Illegal, Partial, Piece, Route, RoutedMove, Square, SquareSet},
};

impl Session {
    pub(super) fn click(&mut self, square: Option<Square>, animate: bool) {
        match (&self.mode, square) {
            (Mode::Viewing(_), _) => self.remark = Remark::ReturnFirst,
            _ if self.game().is_over() => self.refuse(Illegal::GameOver),
            (Mode::DrawOffered(_), _) => self.remark = Remark::AnswerFirst,
            _ if self.is_partners_turn() => self.remark = Remark::WaitForPartner,
            (Mode::Huffing, Some(square)) => self.commit(Event::Huff(square)),
            (_, Some(square)) => self.choose_or_step(square, animate),
            (_, None) if self.draft().is_empty() => self.refuse(Illegal::LightSquare),
            (_, None) => self.refuse(Illegal::NotDiagonal),
        }
    }

    fn choose_or_step(&mut self, square: Square, animate: bool) {
        let position = *self.game().position();
        if let Some(route) = self.step_to(square) {
            self.step(route, animate);
        } else if self.is_mid_move() && self.draft().last() == Some(&square) {
            self.remark = Remark::Stepped(square);
        } else if !self.is_mid_move() && position.ours().contains(square) {
            self.choose(square);
        } else if self.is_mid_move()
            && square != self.draft()[0]
            && position.occupied().contains(square)
        {
            self.remark = Remark::FinishFirst;
        } else if self.game().must_huff() {
            self.refuse(Illegal::MustHuff);
        } else if self.draft().is_empty() && position.theirs().contains(square) && self.can_huff() {
            self.remark = Remark::PressHuffFirst;
        } else if self.draft().is_empty() && position.theirs().contains(square) {
            self.refuse(Illegal::NotYours);
        } else if self.draft().is_empty() {
            self.remark = Remark::ChooseFirst;
        } else {
            let route = [self.stem(), &[square]].concat();
            self.refuse(self.game().rules().explain(&position, &route));
        }
    }

    fn choose(&mut self, square: Square) {
        self.enter(
            Mode::Moving(Route::from_slice(&[square])),
            Remark::Chosen(square),
        );
        if self.game().must_huff() {
            self.refuse(Illegal::MustHuff);
        } else if self.targets().is_empty() {
            self.refuse(
                self.game()
                    .rules()
                    .explain(self.game().position(), &[square]),
            );
        }
    }

    /// The unfinished move as it stands on the board.
    pub(super) fn partial(&self) -> Option<Partial> {
        Partial::follow(
            self.game().rules().set,
            self.game().position(),
            self.draft(),
        )
        .ok()
    }

    /// The part of the move that the next step adds to. A king's plain slide is aimed anew.
    fn stem(&self) -> &[Square] {
        match self.partial() {
            Some(partial) if partial.king && partial.taken.is_empty() => &self.draft()[..1],
            _ => self.draft(),
        }
    }

    fn routes_from(&self, start: &[Square]) -> impl Iterator<Item = RoutedMove> {
        let rules = self.game().rules();
        let routes = rules.set.routes(self.game().position(), rules.duty());
        routes
            .into_iter()
            .filter(move |mv| !start.is_empty() && mv.route.starts_with(start))
    }

    /// Where the chosen piece can go next.
    pub(super) fn targets(&self) -> SquareSet {
        let stem = self.stem();
        let next = self
            .routes_from(stem)
            .filter_map(|mv| mv.route.get(stem.len()).copied());
        next.filter(|square| Some(square) != self.draft().last())
            .collect()
    }

    pub(super) fn step_to(&self, square: Square) -> Option<Route> {
        self.targets()
            .contains(square)
            .then(|| self.stem().iter().copied().chain([square]).collect())
    }

    fn step(&mut self, route: Route, animate: bool) {
        let (to, color) = (route[route.len() - 1], self.game().turn());
        let leg = Route::from_slice(&route[route.len() - 2..]);
        let piece = Piece {
            color,
            king: self.partial().is_some_and(|partial| partial.king),
        };
        self.effects.push(if animate {
            Effect::Travel(piece, leg)
        } else {
            Effect::Cut
        });
        let goes_on = self
            .routes_from(&route)
            .any(|mv| mv.route.len() > route.len());
        (self.mode, self.remark) = (Mode::Moving(route), Remark::Stepped(to));
        if self.assists.auto_finish && !goes_on {
            self.finish();
        }
    }

    pub(super) fn finish(&mut self) {
        let draft = self.draft();
        let found = self.routes_from(draft).find(|mv| mv.route[..] == *draft);
        match found {
            Some(mv) => self.commit(Event::Move(mv)),
            None => self.refuse(Illegal::MustGoOn),
        }
    }

    pub(super) fn take_back(&mut self) {
        match self.mode {
            Mode::Moving(ref route) if route.is_empty() => {}
            Mode::Moving(ref route) if route.len() > 1 => {
                self.enter(Mode::default(), Remark::TakenBack)
            }
            _ => self.enter(Mode::default(), Remark::None),
        }
    }

    /// Whether dragging from this square would move the chosen piece.
    pub fn can_drag(&self, square: Square) -> bool {
        self.awaits_player() && self.draft().last() == Some(&square)
    }

    /// Whether Escape has anything to put back or leave.
    pub fn can_take_back(&self) -> bool {
        self.mode != Mode::default() && !self.is_paused()
    }
}
