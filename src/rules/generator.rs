//! The one move generator. It feeds a [`Sink`], which keeps moves, routes or only a count.

use smallvec::SmallVec;

use super::{
    Candidates, Direction, Duty, Move, Position, Priority, RULE_SETS, RoutedMove, RuleSet, Rules,
    Square, SquareSet, distinct_moves,
    jumps::Jumps,
    sink::{Counter, Routes, Sink},
};

impl Rules {
    #[inline]
    pub fn duty(&self) -> Duty {
        if self.huffing() {
            Duty::Ignored
        } else {
            self.whole_duty()
        }
    }

    /// For the moves that leave nobody open to a huff.
    #[inline]
    pub fn whole_duty(&self) -> Duty {
        match self.priority {
            Priority::None => Duty::Enforced,
            Priority::King => Duty::KingsFirst,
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
        let mut moves = self.set.routes(position, self.duty()).into();
        distinct_moves(&mut moves);
        moves.into_vec()
    }

    /// Every route of every legal move from one square to another.
    pub fn routes_between(&self, position: &Position, from: Square, to: Square) -> Candidates {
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

    #[inline(always)]
    pub fn can_move(&self, position: &Position) -> bool {
        let empty = self.board.squares - position.occupied();
        let kings = position.ours() & position.kings();
        let can_slide = position.turn().forward().into_iter().any(|forward| {
            ((position.ours().step(forward) | kings.step(forward.reversed())) & empty).any()
        });
        can_slide || self.can_capture(position)
    }

    #[cold]
    fn can_capture(&self, position: &Position) -> bool {
        self.capturers(position).any()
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
        // The places past the last rule set cost nothing, because they share its copy.
        macro_rules! by_index {
            ($($place:literal)+) => {{
                const LAST: usize = RULE_SETS.len() - 1;
                const { assert!(LAST <= [$($place),+].len()) };
                match self.index {
                    $($place => Self::generate_for::<{ if $place < LAST { $place } else { LAST } }>(position, duty, sink),)+
                    _ => Self::generate_for::<LAST>(position, duty, sink),
                }
            }};
        }
        by_index!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23)
    }

    #[inline(never)]
    fn generate_for<const SET: usize>(position: &Position, duty: Duty, sink: &mut impl Sink) {
        let set = const { RULE_SETS[SET] };
        let mut capturers = set.capturers(position);
        if capturers.any() {
            if set.offers_options
                && duty == Duty::KingsFirst
                && (capturers & position.kings()).any()
            {
                capturers = capturers & position.kings();
            }
            Jumps::<_, SET>::search(position, capturers, duty, sink);
            if duty != Duty::Ignored {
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
