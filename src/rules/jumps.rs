//! The generator's walk over capture routes, depth first.

use super::{
    Crowning, Direction, Duty, Move, Position, Precedence, RULE_SETS, RuleSet, Square, SquareSet,
    sink::Sink,
};

/// More than the squares off the edge of the largest board, where every victim stands.
const LONGEST_ROUTE: usize = 34;

pub struct Jumps<'a, S, const SET: usize> {
    position: &'a Position,
    duty: Duty,
    sink: &'a mut S,
    /// Includes the square that the moving piece has left, and none that it has jumped.
    empty: SquareSet,
    /// For each direction, the pieces that the moving piece may jump that way.
    jumpable: [SquareSet; 4],
    route: [Square; LONGEST_ROUTE],
    best_rank: u64,
}

impl<'a, S: Sink, const SET: usize> Jumps<'a, S, SET> {
    const SET: &'static RuleSet = RULE_SETS[SET];

    #[inline(never)]
    pub fn search(position: &'a Position, capturers: SquareSet, duty: Duty, sink: &'a mut S) {
        let empty = Self::SET.board.squares - position.occupied();
        let (route, jumpable) = ([Square::default(); LONGEST_ROUTE], [SquareSet::EMPTY; 4]);
        let mut jumps = Self {
            position,
            duty,
            sink,
            empty,
            jumpable,
            route,
            best_rank: 0,
        };
        for from in capturers {
            let king = position.kings().contains(from);
            jumps.empty = empty | from.set();
            jumps.route[0] = from;
            jumps.look_as(king);
            if king && Self::SET.kings_fly {
                jumps.fly(1, jumps.in_sight(from), SquareSet::EMPTY);
            } else {
                jumps.hop(1, jumps.adjacent(from), king, SquareSet::EMPTY);
            }
        }
        jumps.sink.captures_done();
    }

    #[inline(always)]
    fn look_as(&mut self, king: bool) {
        let prey = Self::SET.prey(self.position, king);
        let backward = if king || Self::SET.men_take_backward {
            prey
        } else {
            SquareSet::EMPTY
        };
        let (up, down) = if self.position.turn().index() == 0 {
            (prey, backward)
        } else {
            (backward, prey)
        };
        for (index, prey) in [up, up, down, down].into_iter().enumerate() {
            self.jumpable[index] = prey & self.empty.step(Direction::ALL[index].reversed());
        }
    }

    /// The pieces next to `at` that can be jumped, whether or not they are taken already.
    #[inline]
    fn adjacent(&self, at: Square) -> SquareSet {
        let victim = |index: usize| at.set().step(Direction::ALL[index]) & self.jumpable[index];
        victim(0) | victim(1) | victim(2) | victim(3)
    }

    /// The same, at any distance.
    #[inline]
    fn in_sight(&self, at: Square) -> SquareSet {
        let victim = |index: usize| {
            let direction = Direction::ALL[index];
            (self.empty.run(at, direction) | at.set()).step(direction) & self.jumpable[index]
        };
        victim(0) | victim(1) | victim(2) | victim(3)
    }

    /// Continues the first `length` squares of the route over each victim, as a short-range piece.
    #[inline(always)]
    fn hop(&mut self, length: usize, victims: SquareSet, king: bool, taken: SquareSet) {
        let at = self.route[length - 1];
        for victim in victims {
            let (landing, taken) = (victim.opposite(at), taken | victim.set());
            self.route[length] = landing;
            let crowned = Self::SET.crowning == Crowning::InPassing
                && Self::SET.far_row(self.position.turn()).contains(landing);
            if crowned {
                self.look_as(true);
            }
            let next = if crowned {
                self.in_sight(landing)
            } else {
                self.adjacent(landing)
            } - taken;
            if next.is_empty() || self.duty == Duty::Ignored {
                self.finish(length + 1, king, taken, next.any());
            }
            if crowned {
                self.fly(length + 1, next, taken);
                self.look_as(king);
            } else if next.any() {
                self.hop_again(length + 1, next, king, taken);
            }
        }
    }

    /// Recursing through this lets the first jump, by far the commonest, be inlined.
    #[inline(never)]
    fn hop_again(&mut self, length: usize, victims: SquareSet, king: bool, taken: SquareSet) {
        self.hop(length, victims, king, taken);
    }

    /// Continues the route as a flying king, which has a choice of landings.
    fn fly(&mut self, length: usize, victims: SquareSet, taken: SquareSet) {
        let at = self.route[length - 1];
        for victim in victims {
            let Some((direction, _)) = at.line_to(victim) else {
                continue;
            };
            let (landings, taken) = (self.empty.run(victim, direction), taken | victim.set());
            let could_go_on = landings
                .into_iter()
                .any(|landing| (self.in_sight(landing) - taken).any());
            let mut landing = victim.step(direction);
            while landings.contains(landing) {
                self.route[length] = landing;
                if !could_go_on || self.duty == Duty::Ignored {
                    self.finish(length + 1, true, taken, could_go_on);
                }
                if could_go_on {
                    self.fly(length + 1, self.in_sight(landing) - taken, taken);
                }
                landing = landing.step(direction);
            }
        }
    }

    #[inline(always)]
    fn finish(&mut self, length: usize, king: bool, taken: SquareSet, stopped_short: bool) {
        let route = &self.route[..length];
        let to = route[length - 1];
        let ends_as_king = king || Self::SET.far_row(self.position.turn()).contains(to);
        let effect = Move {
            from: route[0],
            to,
            taken,
            ends_as_king,
            stopped_short,
        };
        if self.duty != Duty::Ignored {
            let rank = Self::SET.precedence.iter().fold(0, |rank, test| {
                rank << 16 | test.score(self.position, route, &effect)
            });
            if rank < self.best_rank {
                return;
            }
            if rank > self.best_rank {
                self.best_rank = rank;
                self.sink.clear();
            }
        }
        self.sink.capture(effect, route);
    }
}

impl RuleSet {
    /// The pieces that a man or a king of the side to move may take.
    #[inline]
    pub(super) fn prey(&self, position: &Position, king: bool) -> SquareSet {
        if king || self.men_take_kings {
            position.theirs()
        } else {
            position.theirs() - position.kings()
        }
    }
}

impl Precedence {
    /// How a capture does on this test; more is better.
    #[inline(always)]
    pub(super) fn score(self, position: &Position, route: &[Square], mv: &Move) -> u64 {
        match self {
            Self::MostPieces => route.len() as u64 - 1,
            Self::ByKing => position.kings().contains(mv.from).into(),
            Self::MostKings => (mv.taken & position.kings()).len().into(),
            Self::EarliestKing => order_of_kings(route, mv.taken & position.kings()),
        }
    }
}

/// One bit for each jump, the first jump highest, set where it takes a king.
#[cold]
fn order_of_kings(route: &[Square], kings: SquareSet) -> u64 {
    route.windows(2).fold(0, |order, jump| {
        order << 1 | u64::from((jump[0].between(jump[1]) & kings).any())
    })
}
