//! The one move generator. It feeds a [`Sink`], which keeps moves, routes or only a count.

use smallvec::SmallVec;

use super::{Direction, Position, RULE_SETS, RuleSet, Rules, Square, SquareSet, jumps::Jumps};

/// The effect of a move. Routes with the same effect are the same move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub taken: SquareSet,
    pub ends_as_king: bool,
    /// A capture whose piece could have taken more.
    pub stopped_short: bool,
}

/// The starting square and every landing square of a move.
pub type Route = SmallVec<[Square; 16]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoutedMove {
    pub effect: Move,
    pub route: Route,
}

/// Whether to generate only the moves that do the duty to capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    Enforced,
    Ignored,
}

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
struct Counter<'a> {
    captures: &'a mut Vec<Move>,
    unique: u32,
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
struct Routes {
    from: SquareSet,
    to: SquareSet,
    found: SmallVec<[RoutedMove; 2]>,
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

impl Rules {
    #[inline]
    pub fn duty(&self) -> Duty {
        if self.huffing() {
            Duty::Ignored
        } else {
            Duty::Enforced
        }
    }

    /// Replaces `moves` with the legal moves, captures first.
    #[inline]
    pub fn moves(&self, position: &Position, moves: &mut Vec<Move>) {
        self.set.moves(position, self.duty(), moves);
    }

    /// The number of legal moves. `scratch` is overwritten.
    #[inline(always)]
    pub fn count_moves(&self, position: &Position, scratch: &mut Vec<Move>) -> u64 {
        scratch.clear();
        let mut counter = Counter {
            captures: scratch,
            unique: 0,
        };
        self.set.generate(position, self.duty(), &mut counter);
        u64::from(counter.unique) + scratch.len() as u64
    }

    /// One route for each legal move.
    pub fn routed_moves(&self, position: &Position) -> Vec<RoutedMove> {
        let mut moves = self.set.routes(position, self.duty());
        moves.sort_by_key(|mv| mv.effect);
        moves.dedup_by_key(|mv| mv.effect);
        moves
    }

    /// Every route of every legal move from one square to another.
    pub fn routes_between(
        &self,
        position: &Position,
        from: Square,
        to: Square,
    ) -> SmallVec<[RoutedMove; 2]> {
        let mut routes = Routes {
            from: from.set(),
            to: to.set(),
            found: SmallVec::new(),
        };
        self.set.generate(position, self.duty(), &mut routes);
        routes.found
    }
}

impl RuleSet {
    #[inline]
    pub fn moves(&self, position: &Position, duty: Duty, moves: &mut Vec<Move>) {
        moves.clear();
        self.generate(position, duty, moves);
    }

    /// Every route of every move. Among routes with one effect, nearer landings come first.
    pub fn routes(&self, position: &Position, duty: Duty) -> Vec<RoutedMove> {
        let all = self.board.squares;
        let mut routes = Routes {
            from: all,
            to: all,
            found: SmallVec::new(),
        };
        self.generate(position, duty, &mut routes);
        routes.found.into_vec()
    }

    /// The pieces of the side to move that could take something.
    #[inline(always)]
    pub fn capturers(&self, position: &Position) -> SquareSet {
        let empty = self.board.squares - position.occupied();
        let men = position.ours() - position.kings();
        let kings = position.ours() & position.kings();
        let jumpers = |direction: Direction, prey: SquareSet| {
            let back = direction.reversed();
            (empty.step(back) & prey).step(back)
        };
        let prey = self.prey(position, false);
        let [left, right] = position.turn().forward();
        let mut found = jumpers(left, prey) | jumpers(right, prey);
        if self.men_take_backward {
            found |= jumpers(left.reversed(), prey) | jumpers(right.reversed(), prey);
        }
        found = found & men;
        if kings.any() {
            for direction in Direction::ALL {
                let mut reach = jumpers(direction, position.theirs());
                found |= reach & kings;
                while self.kings_fly && reach.any() {
                    reach = (reach & empty).step(direction.reversed());
                    found |= reach & kings;
                }
            }
        }
        found
    }

    #[inline]
    pub fn can_move(&self, position: &Position) -> bool {
        let empty = self.board.squares - position.occupied();
        let kings = position.ours() & position.kings();
        let can_slide = position.turn().forward().into_iter().any(|forward| {
            ((position.ours().step(forward) | kings.step(forward.reversed())) & empty).any()
        });
        can_slide || self.capturers(position).any()
    }

    #[inline]
    pub(super) fn prey(&self, position: &Position, king: bool) -> SquareSet {
        if king || self.men_take_kings {
            position.theirs()
        } else {
            position.theirs() - position.kings()
        }
    }

    /// The free squares that a king reaches in one direction from `from`.
    #[inline]
    fn reach(&self, empty: SquareSet, from: Square, direction: Direction) -> SquareSet {
        if self.kings_fly {
            empty.run(from, direction)
        } else {
            from.set().step(direction) & empty
        }
    }

    /// Runs the copy of the generator that was compiled with this rule set's data folded in.
    #[inline(always)]
    fn generate(&self, position: &Position, duty: Duty, sink: &mut impl Sink) {
        const _: () = assert!(RULE_SETS.len() == 9);
        match self.index {
            0 => Self::generate_for::<0>(position, duty, sink),
            1 => Self::generate_for::<1>(position, duty, sink),
            2 => Self::generate_for::<2>(position, duty, sink),
            3 => Self::generate_for::<3>(position, duty, sink),
            4 => Self::generate_for::<4>(position, duty, sink),
            5 => Self::generate_for::<5>(position, duty, sink),
            6 => Self::generate_for::<6>(position, duty, sink),
            7 => Self::generate_for::<7>(position, duty, sink),
            _ => Self::generate_for::<8>(position, duty, sink),
        }
    }

    #[inline(never)]
    fn generate_for<const SET: usize>(position: &Position, duty: Duty, sink: &mut impl Sink) {
        let set = const { RULE_SETS[SET] };
        let capturers = set.capturers(position);
        if capturers.any() {
            Jumps::<_, SET>::search(position, capturers, duty, sink);
            if duty == Duty::Enforced {
                return;
            }
        }
        let empty = set.board.squares - position.occupied();
        let far_row = set.far_row(position.turn());
        let men = position.ours() - position.kings();
        for direction in position.turn().forward() {
            sink.slides(men.step(direction) & empty, |to| Move {
                from: to.step(direction.reversed()),
                to,
                ends_as_king: far_row.contains(to),
                ..Move::default()
            });
        }
        for from in position.ours() & position.kings() {
            let mut targets = SquareSet::EMPTY;
            for direction in Direction::ALL {
                targets |= set.reach(empty, from, direction);
            }
            sink.slides(targets, |to| Move {
                from,
                to,
                ends_as_king: true,
                ..Move::default()
            });
        }
    }
}
