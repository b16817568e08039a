//! An estimate of a quiet position, in hundredths of a man, for the side to move.

use super::score::{MAN, Score};
use crate::rules::{Color, Direction, Position, RuleSet, Square, SquareSet};

/// What a square means to a man of one colour.
#[derive(Clone, Copy, Default)]
struct Post {
    rank: Score,
    /// Worth while the board is full.
    early: Score,
    /// Negative on the player's left wing, positive on the right.
    wing: Score,
    /// The squares from which an enemy man could still stop it.
    ahead: SquareSet,
}

pub struct Evaluator {
    set: &'static RuleSet,
    posts: [[Post; 64]; 2],
    king_posts: [Score; 64],
    full_board: Score,
}

impl Evaluator {
    pub fn new(set: &'static RuleSet) -> Self {
        let mut evaluator = Self {
            set,
            posts: [[Post::default(); 64]; 2],
            king_posts: [0; 64],
            full_board: 2 * set.most_pieces() as Score,
        };
        let last = Score::from(set.board.size) - 1;
        for square in set.board.squares {
            for color in Color::BOTH {
                evaluator.posts[color.index()][square.index()] = post(set, color, square);
            }
            let (row, column) = (Score::from(square.row()), Score::from(square.column()));
            evaluator.king_posts[square.index()] = if set.kings_fly {
                12 * Score::from(row == column) + 3 * Score::from((row + column - last).abs() == 1)
            } else {
                2 * (row.min(last - row) + column.min(last - column))
            };
        }
        evaluator
    }

    #[inline]
    pub fn evaluate(&self, position: &Position) -> Score {
        let (us, them) = (position.turn(), position.turn().other());
        let (ours, theirs) = (self.side(position, us), self.side(position, them));
        let pieces = ours.pieces + theirs.pieces;
        let fullness = pieces.min(self.full_board);
        let emptiness = self.full_board - fullness;
        let material = ours.material - theirs.material;
        // A lead counts for more as the board empties, so the leader trades.
        let phased = (ours.early - theirs.early) * fullness
            + (ours.late - theirs.late + material / 3) * emptiness;
        let mut score = material + ours.always - theirs.always + phased / self.full_board;
        if position.kings().any() {
            let (leader, strong, weak) = if score > 0 {
                (us, ours, theirs)
            } else {
                (them, theirs, ours)
            };
            if !self.set.kings_fly {
                score -= score.signum() * self.distance(position, leader).min(score.abs() / 4);
            } else if position.kings_of(leader.other()).any() {
                // A flying king is very hard to catch with few pieces.
                let too_few = Score::from(self.set.board.size) / 2 - 2;
                score /= match strong.pieces {
                    few if few <= too_few => 8,
                    more if more <= weak.pieces + 1 && pieces <= 8 => 2,
                    _ => 1,
                };
            }
        }
        score
    }

    #[inline]
    fn side(&self, position: &Position, color: Color) -> Side {
        let (men, kings) = (position.men_of(color), position.kings_of(color));
        let enemy = position.side(color.other());
        let unguarded = position.kings_of(color.other()).is_empty() || !self.set.kings_fly;
        let (mut side, mut wings, mut runner) = (Side::default(), 0, 0);
        for square in men {
            let post = &self.posts[color.index()][square.index()];
            side.pieces += 1;
            side.early += post.early;
            side.late += 3 * post.rank;
            wings += post.wing;
            if (post.ahead & enemy).is_empty() {
                runner = runner.max(post.rank);
            }
        }
        side.material = MAN * side.pieces;
        let king = if self.set.kings_fly { 250 } else { 135 };
        for square in kings {
            side.pieces += 1;
            side.material += king;
            side.always += self.king_posts[square.index()];
        }
        if kings.any() && self.set.kings_fly {
            side.always += 50;
        }
        let steps_to_go = Score::from(self.set.board.size) - 1 - runner;
        if unguarded && steps_to_go <= 4 {
            side.always += (king - MAN) * (6 - steps_to_go) / 8;
        }
        side.early -= 3 * wings.abs();
        side.always += self.structure(position, color, men);
        side
    }

    /// Men that cover each other, and men that have a safe step.
    #[inline]
    fn structure(&self, position: &Position, color: Color, men: SquareSet) -> Score {
        let empty = self.set.board.squares - position.occupied();
        let enemy = position.side(color.other());
        let [left, right] = color.forward();
        let (by_left, by_right) = (men & men.step(left), men & men.step(right));
        let columns = (by_left & by_left.step(left)) | (by_right & by_right.step(right));
        let neighbours = Direction::ALL
            .into_iter()
            .fold(SquareSet::EMPTY, |all, way| all | men.step(way));
        let safe_steps = |way: Direction, across: Direction| {
            let mut exposed =
                enemy.step(way.reversed()) | (enemy.step(across.reversed()) & empty.step(across));
            if self.set.men_take_backward {
                exposed |= enemy.step(across) & empty.step(across.reversed());
            }
            (men.step(way) & empty) - exposed
        };
        let mobility = (safe_steps(left, right) | safe_steps(right, left))
            .len()
            .min(8) as Score;
        let cramp = [-72, -40, -22, -12, -6, -2, 0, 2, 4][mobility as usize];
        let cramp = if men.is_empty() || position.kings_of(color).any() {
            0
        } else {
            cramp
        };
        cramp + columns.len() as Score - 2 * (men - neighbours).len() as Score
    }

    /// How far the leader's short kings are from their prey.
    fn distance(&self, position: &Position, leader: Color) -> Score {
        let steps = |a: Square, b: Square| {
            a.row()
                .abs_diff(b.row())
                .max(a.column().abs_diff(b.column()))
        };
        let nearest = |king| {
            position
                .side(leader.other())
                .into_iter()
                .map(|prey| steps(king, prey))
                .min()
        };
        position
            .kings_of(leader)
            .into_iter()
            .filter_map(nearest)
            .map(|steps| 3 * Score::from(steps))
            .sum()
    }
}

#[derive(Clone, Copy, Default)]
struct Side {
    pieces: Score,
    material: Score,
    early: Score,
    late: Score,
    always: Score,
}

fn post(set: &RuleSet, color: Color, square: Square) -> Post {
    let last = Score::from(set.board.size) - 1;
    let seen = |square: Square| {
        let (row, column) = (Score::from(square.row()), Score::from(square.column()));
        if color == Color::White {
            (row, column)
        } else {
            (last - row, last - column)
        }
    };
    let (rank, file) = seen(square);
    let from_edge = file.min(last - file);
    let centre = [-4, 0, 2, 4, 5][from_edge as usize];
    // The back row stops the enemy's crowning; its corner man guards nothing.
    let home = match (rank, file) {
        (0, 0) => -8,
        (0, _) => 16 + 4 * from_edge,
        _ => 0,
    };
    let in_cone = |other: &Square| {
        let (other_rank, other_file) = seen(*other);
        other_rank > rank && (other_file - file).abs() <= other_rank - rank + 2
    };
    Post {
        rank,
        // Men cannot go back, so moves in hand are worth keeping while the board is full.
        early: centre + home - 2 * rank,
        wing: (2 * file - last).clamp(-5, 5) / 2,
        ahead: set.board.squares.into_iter().filter(in_cone).collect(),
    }
}
