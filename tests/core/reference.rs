//! A plain, slow move generator on rows and columns, which shares no code with the real one.

use std::collections::BTreeSet;

use dama::rules::{Color, Crowning, Move, Piece, Position, Precedence, Rules, Square};
use proptest::prelude::*;
use rand::SeedableRng;

use crate::support::{any_rules, random_game, scattered, seeded};

type Place = (i8, i8);
const WAYS: [Place; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

struct Mover<'a> {
    rules: &'a Rules,
    position: &'a Position,
    from: Place,
}

#[derive(Clone)]
struct Capture {
    at: Place,
    king: bool,
    taken: Vec<Place>,
    short: bool,
}

fn square((row, column): Place) -> Square {
    Square::at(row as u8, column as u8).unwrap()
}

impl Mover<'_> {
    fn piece(&self, place: Place) -> Option<Piece> {
        self.position
            .piece_at(square(place))
            .filter(|_| place != self.from)
    }

    fn line(&self, (row, column): Place, way: Place) -> Vec<Place> {
        let on_board = |n: i8| (0..self.rules.set.board.size as i8).contains(&n);
        (1..)
            .map(|n| (row + n * way.0, column + n * way.1))
            .take_while(|&(r, c)| on_board(r) && on_board(c))
            .collect()
    }

    fn free_run(&self, line: &[Place], king: bool) -> Vec<Place> {
        let reach = if king && self.rules.set.kings_fly {
            10
        } else {
            1
        };
        line.iter()
            .copied()
            .take_while(|&place| self.piece(place).is_none())
            .take(reach)
            .collect()
    }

    fn is_forward(&self, way: Place) -> bool {
        (way.0 > 0) == (self.position.turn() == Color::White)
    }

    fn crowns(&self, (row, _): Place) -> bool {
        row == if self.position.turn() == Color::White {
            self.rules.set.board.size as i8 - 1
        } else {
            0
        }
    }

    /// For each piece that can be jumped next, the captures that land behind it.
    fn jumps(&self, so_far: &Capture) -> Vec<Vec<Capture>> {
        let set = self.rules.set;
        let mut jumps = Vec::new();
        for way in WAYS
            .into_iter()
            .filter(|&way| so_far.king || set.men_take_backward || self.is_forward(way))
        {
            let line = self.line(so_far.at, way);
            let gap = if so_far.king && set.kings_fly {
                self.free_run(&line, true).len()
            } else {
                0
            };
            let Some((victim, piece)) = line
                .get(gap)
                .and_then(|&place| Some((place, self.piece(place)?)))
            else {
                continue;
            };
            let immune = piece.king && !so_far.king && !set.men_take_kings;
            if piece.color == self.position.turn() || immune || so_far.taken.contains(&victim) {
                continue;
            }
            let land = |at| {
                let king = so_far.king || set.crowning == Crowning::InPassing && self.crowns(at);
                Capture {
                    at,
                    king,
                    taken: [&so_far.taken[..], &[victim]].concat(),
                    short: false,
                }
            };
            jumps.push(
                self.free_run(&line[gap + 1..], so_far.king)
                    .into_iter()
                    .map(land)
                    .collect::<Vec<_>>(),
            );
        }
        jumps.retain(|landings| !landings.is_empty());
        jumps
    }

    fn captures(&self, so_far: &Capture) -> Vec<Capture> {
        let mut all = Vec::new();
        for landings in self.jumps(so_far) {
            let short = landings
                .iter()
                .any(|landing| !self.jumps(landing).is_empty());
            for landing in landings {
                all.extend(self.captures(&landing));
                all.push(Capture { short, ..landing });
            }
        }
        all
    }
}

fn plain_moves(rules: &Rules, position: &Position) -> BTreeSet<Move> {
    let (mut slides, mut captures) = (BTreeSet::new(), Vec::new());
    for (from, piece) in position
        .pieces()
        .filter(|(_, piece)| piece.color == position.turn())
    {
        let mover = Mover {
            rules,
            position,
            from: (from.row() as i8, from.column() as i8),
        };
        let effect = |capture: &Capture| Move {
            from,
            to: square(capture.at),
            taken: capture.taken.iter().copied().map(square).collect(),
            ends_as_king: capture.king || mover.crowns(capture.at),
            stopped_short: capture.short,
        };
        let start = Capture {
            at: mover.from,
            king: piece.king,
            taken: Vec::new(),
            short: false,
        };
        for way in WAYS
            .into_iter()
            .filter(|&way| piece.king || mover.is_forward(way))
        {
            let targets = mover.free_run(&mover.line(mover.from, way), piece.king);
            slides.extend(targets.into_iter().map(|at| {
                effect(&Capture {
                    at,
                    ..start.clone()
                })
            }));
        }
        for capture in mover.captures(&start) {
            let kings: Vec<_> = capture
                .taken
                .iter()
                .map(|&place| usize::from(mover.piece(place).unwrap().king))
                .collect();
            let merit = |test: &Precedence| match test {
                Precedence::MostPieces => vec![kings.len()],
                Precedence::ByKing => vec![piece.king.into()],
                Precedence::MostKings => vec![kings.iter().sum()],
                Precedence::EarliestKing => kings.clone(),
            };
            captures.push((
                rules.precedence().iter().map(merit).collect::<Vec<_>>(),
                effect(&capture),
            ));
        }
    }
    if rules.huffing() || captures.is_empty() {
        return captures
            .into_iter()
            .map(|(_, mv)| mv)
            .chain(slides)
            .collect();
    }
    captures.retain(|(_, mv)| !mv.stopped_short);
    let best = captures
        .iter()
        .map(|(merit, _)| merit.clone())
        .max()
        .unwrap();
    captures
        .into_iter()
        .filter(|(merit, _)| *merit == best)
        .map(|(_, mv)| mv)
        .collect()
}

fn assert_agreement(rules: &Rules, position: &Position) {
    let (plain, mut fast) = (plain_moves(rules, position), Vec::new());
    rules.moves(position, &mut fast);
    fast.sort();
    assert_eq!(fast, Vec::from_iter(plain.clone()), "{position:?}");
    assert_eq!(
        rules.count_moves(position, &mut Vec::new()),
        plain.len() as u64
    );
    assert_eq!(rules.set.can_move(position), !plain.is_empty());
    if rules.huffing() {
        assert_eq!(
            rules.obliged(position).all,
            plain
                .iter()
                .filter(|mv| mv.taken.any())
                .map(|mv| mv.from)
                .collect()
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_generators_agree_throughout_random_games(rules in any_rules(), seed: u64) {
        let game = random_game(rules, seed);
        for events in 0..=game.events() {
            assert_agreement(&rules, game.node_after(events).position());
        }
    }

    #[test]
    fn the_generators_agree_on_scattered_pieces(rules in any_rules(), seed: u64, counts in [1..13_usize, 1..13_usize]) {
        let mut random = rand_pcg::Pcg64::seed_from_u64(seed);
        for _ in 0..40 {
            assert_agreement(&rules, &scattered(rules.set, counts, 0.4, &mut random));
        }
    }
}
