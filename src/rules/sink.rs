//! What the generator hands its moves to: a list of moves, a list of routes, or only a count.

use super::{Candidates, Move, Route, RoutedMove, Square, SquareSet};

pub(super) trait Sink {
    /// Forgets the captures so far, because a better one outranks them.
    fn clear(&mut self);
    fn capture(&mut self, effect: Move, route: &[Square]);
    fn captures_done(&mut self) {}
    /// One plain move to each of `targets`.
    fn slides(&mut self, targets: SquareSet, effect: impl Fn(Square) -> Move);
}

impl Sink for Vec<Move> {
    fn clear(&mut self) {
        Vec::clear(self);
    }

    #[inline]
    fn capture(&mut self, effect: Move, _route: &[Square]) {
        self.push(effect);
    }

    #[inline]
    fn captures_done(&mut self) {
        // Repeats are rare, and a short list is searched faster than it is sorted.
        let repeats = |index: usize| self[..index].iter().any(|mv| mv.taken == self[index].taken);
        if self.len() > 8 || (1..self.len()).any(repeats) {
            self.sort_unstable();
            self.dedup();
        }
    }

    #[inline]
    fn slides(&mut self, targets: SquareSet, effect: impl Fn(Square) -> Move) {
        for to in targets {
            self.push(effect(to));
        }
    }
}

/// Counts moves without making them. Only captures that may have a second route are listed.
pub(super) struct Counter<'a> {
    pub captures: &'a mut Vec<Move>,
    pub unique: u32,
}

impl Sink for Counter<'_> {
    fn clear(&mut self) {
        self.captures.clear();
        self.unique = 0;
    }

    #[inline]
    fn capture(&mut self, effect: Move, route: &[Square]) {
        // A man needs a ring of four victims to have two routes with one effect.
        if route.len() <= if effect.ends_as_king { 2 } else { 4 } {
            self.unique += 1;
        } else {
            self.captures.push(effect);
        }
    }

    #[inline]
    fn captures_done(&mut self) {
        self.captures.captures_done();
    }

    #[inline]
    fn slides(&mut self, targets: SquareSet, _effect: impl Fn(Square) -> Move) {
        self.unique += targets.len();
    }
}

/// Keeps every route that starts in `from` and ends in `to`.
pub(super) struct Routes {
    pub from: SquareSet,
    pub to: SquareSet,
    pub found: Candidates,
}

impl Sink for Routes {
    fn clear(&mut self) {
        self.found.clear();
    }

    fn capture(&mut self, effect: Move, route: &[Square]) {
        if self.from.contains(effect.from) && self.to.contains(effect.to) {
            self.found.push(RoutedMove {
                effect,
                route: Route::from_slice(route),
            });
        }
    }

    #[inline]
    fn slides(&mut self, targets: SquareSet, effect: impl Fn(Square) -> Move) {
        for effect in (targets & self.to).into_iter().map(effect) {
            self.capture(effect, &[effect.from, effect.to]);
        }
    }
}
