//! What the board shows, with no word on how it is drawn.

use super::{Mode, Remark, Session};
use crate::{
    engine::Turn,
    game::Event,
    rules::{Duty, Illegal, Piece, Position, Route, RuleSet, SLOVAK, Square, SquareSet},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    LastMove,
    /// The chosen piece, which can move.
    Movable,
    /// The chosen piece, which cannot.
    Blocked,
    Huffable,
    MustCapture,
    Target,
    /// A square that the unfinished move has left.
    Trail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrowKind {
    /// The capture for which a piece was huffed.
    Missed,
    Advised,
    Mistaken,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrow {
    pub kind: ArrowKind,
    pub route: Route,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    pub set: &'static RuleSet,
    pub pieces: Vec<(Square, Piece)>,
    /// Jumped pieces, which stay until the move is finished.
    pub jumped: SquareSet,
    /// Where a huffed piece stood when it missed its capture.
    pub ghost: Option<(Square, Piece)>,
    pub marks: Vec<(Square, Mark)>,
    pub arrows: Vec<Arrow>,
    /// The game is paused.
    pub hidden: bool,
}

impl Default for Scene {
    fn default() -> Self {
        Self::of(&SLOVAK, &Position::empty(SLOVAK.first))
    }
}

impl Scene {
    pub fn of(set: &'static RuleSet, position: &Position) -> Self {
        Self {
            set,
            pieces: position.pieces().collect(),
            jumped: SquareSet::EMPTY,
            ghost: None,
            marks: Vec::new(),
            arrows: Vec::new(),
            hidden: false,
        }
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.pieces
            .iter()
            .find(|&&(at, _)| at == square)
            .map(|&(_, piece)| piece)
    }

    pub fn mark(&mut self, squares: impl IntoIterator<Item = Square>, mark: Mark) {
        self.marks
            .extend(squares.into_iter().map(|square| (square, mark)));
    }

    fn show_turn(&mut self, turn: &Turn, kind: ArrowKind) {
        self.mark(
            turn.huff.filter(|_| kind == ArrowKind::Advised),
            Mark::Huffable,
        );
        self.arrows.extend(turn.mv.as_ref().map(|mv| Arrow {
            kind,
            route: mv.route.clone(),
        }));
    }
}

impl Session {
    /// A mistake is shown on the position before it, where the better turn could be played.
    fn shown_events(&self) -> usize {
        self.viewed_findings()
            .next()
            .map_or(self.viewed(), |finding| finding.begins)
    }

    /// The position on the board, without any unfinished move.
    pub fn shown_position(&self) -> Position {
        let in_game = self
            .game()
            .standing_after(self.shown_events())
            .state
            .position;
        self.editor().map_or(in_game, |editor| editor.position)
    }

    pub fn scene(&self) -> Scene {
        let (game, set) = (self.game(), self.game().rules().set);
        let mut scene = Scene::of(set, &self.shown_position());
        if self.is_paused() {
            return Scene {
                hidden: true,
                pieces: Vec::new(),
                ..scene
            };
        }
        if self.editor().is_some() {
            return scene;
        }
        if let Some(finding) = self.viewed_findings().next() {
            if finding.played.mv != finding.better.mv {
                scene.show_turn(&finding.played, ArrowKind::Mistaken);
            }
            scene.show_turn(&finding.better, ArrowKind::Advised);
            return scene;
        }
        if let Some((_, last)) = game.last_move_before(self.viewed()) {
            scene.mark(
                last.route.iter().copied().collect::<SquareSet>(),
                Mark::LastMove,
            );
        }
        if !self.is_mid_move() {
            self.add_missed_capture(&mut scene);
        }
        match &self.mode {
            Mode::Huffing if self.assists.mark_huffable => {
                scene.mark(game.huffable(), Mark::Huffable)
            }
            Mode::Moving(route) => self.add_draft(&mut scene, route),
            _ => {}
        }
        scene
    }

    fn add_missed_capture(&self, scene: &mut Scene) {
        let Some(index) = self.viewed().checked_sub(1) else {
            return;
        };
        if let (Event::Huff(square), Some(missed)) = (
            &self.game().log()[index].event,
            self.game().missed_capture(index),
        ) {
            let piece = self
                .game()
                .standing_after(index)
                .state
                .position
                .piece_at(*square);
            scene.ghost = piece.map(|piece| (missed.effect.from, piece));
            scene.arrows.push(Arrow {
                kind: ArrowKind::Missed,
                route: missed.route,
            });
        }
    }

    fn add_draft(&self, scene: &mut Scene, route: &Route) {
        if let Some(hint) = &self.hint {
            scene.show_turn(hint, ArrowKind::Advised);
        }
        let Some(partial) = self.partial() else {
            return;
        };
        for (square, piece) in scene
            .pieces
            .iter_mut()
            .filter(|(square, _)| *square == route[0])
        {
            (*square, piece.king) = (partial.at, partial.king);
        }
        scene.jumped = partial.taken;
        scene.mark(
            route.iter().copied().filter(|&square| square != partial.at),
            Mark::Trail,
        );
        let targets = self.targets();
        let stuck = route.len() == 1 && targets.is_empty();
        scene.mark(
            [partial.at],
            if stuck { Mark::Blocked } else { Mark::Movable },
        );
        if self.assists.show_targets {
            scene.mark(targets, Mark::Target);
        }
        if route.len() == 1 && self.broke_the_duty() {
            let captures = scene.set.routes(self.game().position(), Duty::Enforced);
            let obliged: SquareSet = captures.iter().map(|mv| mv.effect.from).collect();
            scene
                .marks
                .retain(|&(square, mark)| mark != Mark::Movable || !obliged.contains(square));
            scene.mark(obliged, Mark::MustCapture);
        }
    }

    fn broke_the_duty(&self) -> bool {
        use Illegal::*;
        matches!(
            self.remark,
            Remark::Refused(
                MustCapture | TakesFewer { .. } | KingTakesFirst | TakesFewerKings | TakesKingLater
            )
        )
    }
}
