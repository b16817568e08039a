//! Moves that are written shorter than their squares: `cd4`, `d:f6`, `cd`, `3228` and `328`.

use smallvec::SmallVec;

use super::{
    Chart, LONGEST_ROUTE, MoveError, SquareName,
    moves::{CAPTURE_SIGNS, DASHES},
    squares::file_of,
};
use crate::rules::{
    Candidates, Duty, Position, RoutedMove, RuleSet, Rules, SquareSet, distinct_moves,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ShortMove {
    Letters {
        spots: SmallVec<[Spot; 4]>,
        capture_sign: bool,
    },
    /// Both numbers with no sign, or the first and the last digit of the second.
    Digits(SmallVec<[u8; 4]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    file: u8,
    rank: Option<u8>,
}

impl ShortMove {
    pub fn parse(word: &str) -> Option<Self> {
        if word.bytes().all(|byte| byte.is_ascii_digit()) {
            let digits = word.bytes().map(|byte| byte - b'0');
            return (2..=4)
                .contains(&word.len())
                .then(|| Self::Digits(digits.collect()));
        }
        let (mut spots, mut capture_sign) = (SmallVec::new(), false);
        let mut signs = 0;
        let mut letters = word.chars().peekable();
        loop {
            let file = file_of(letters.next()?).filter(|&file| file < 8)?;
            let rank = letters.next_if(|digit| ('1'..='8').contains(digit));
            spots.push(Spot {
                file,
                rank: rank.map(|digit| digit as u8 - b'1'),
            });
            if letters.peek().is_none() || spots.len() == LONGEST_ROUTE {
                break;
            }
            if let Some(sign) =
                letters.next_if(|sign| CAPTURE_SIGNS.contains(sign) || DASHES.contains(sign))
            {
                capture_sign |= CAPTURE_SIGNS.contains(&sign);
                signs += 1;
            }
        }
        // Without signs, a longer row of these letters is a word such as "faded".
        let is_move = spots.len() == 2 || spots.len() > 2 && signs + 1 == spots.len();
        (is_move && letters.peek().is_none()).then_some(Self::Letters {
            spots,
            capture_sign,
        })
    }

    /// Whether it could as well be a word or a year.
    pub fn is_doubtful(&self) -> bool {
        match self {
            Self::Letters {
                spots,
                capture_sign,
            } => !capture_sign && spots[spots.len() - 1].rank.is_none(),
            Self::Digits(_) => true,
        }
    }

    pub fn is_in_letters(&self) -> bool {
        matches!(self, Self::Letters { .. })
    }

    /// The legal moves that it may mean: at least one.
    pub fn fitting(
        &self,
        rules: &Rules,
        position: &Position,
        chart: Chart,
    ) -> Result<Candidates, MoveError> {
        let patterns = self.patterns(rules.set, chart);
        let fitting = |duty| {
            let mut moves = Candidates::from(rules.set.routes(position, duty));
            moves.retain(|mv| patterns.iter().any(|pattern| follows(mv, pattern)));
            moves
        };
        let mut moves = fitting(rules.duty());
        if moves.is_empty() {
            let forbidden = fitting(Duty::Ignored).pop();
            return Err(forbidden.map_or(MoveError::FitsNothing, |mv| {
                rules.explain(position, &mv.route).into()
            }));
        }
        let has_sign = matches!(*self, Self::Letters { capture_sign, .. } if capture_sign);
        if has_sign && moves.iter().any(|mv| mv.effect.taken.any()) {
            moves.retain(|mv| mv.effect.taken.any());
        }
        distinct_moves(&mut moves);
        Ok(moves)
    }

    /// Each way to read it, as the squares that each of its parts may be.
    fn patterns(&self, set: &RuleSet, chart: Chart) -> Vec<Vec<SquareSet>> {
        match self {
            Self::Letters { spots, .. } => {
                let squares = |&Spot { file, rank }: &Spot| {
                    let ranks = rank.map_or(0..set.board.size, |rank| rank..rank + 1);
                    ranks
                        .filter_map(|rank| chart.square(set, SquareName::Place { rank, file }))
                        .collect()
                };
                vec![spots.iter().map(squares).collect()]
            }
            Self::Digits(digits) => {
                let number = |digits: &[u8]| digits.iter().fold(0, |sum, digit| 10 * sum + digit);
                let square = |number| chart.square(set, SquareName::Number(number));
                let splits = (1..digits.len()).map(|place| digits.split_at(place));
                let pattern = |(from, to): (&[u8], &[u8])| {
                    let tens = if to.len() == 1 { 0..6 } else { 0..1 };
                    let ends = tens.filter_map(|tens| square(10 * tens + number(to)));
                    vec![square(number(from)).into_iter().collect(), ends.collect()]
                };
                splits
                    .filter(|(from, to)| from.len() <= 2 && to.len() <= 2)
                    .map(pattern)
                    .collect()
            }
        }
    }
}

/// Whether a move starts and ends as the pattern does, and passes its other parts in order.
fn follows(mv: &RoutedMove, pattern: &[SquareSet]) -> bool {
    let [first, between @ .., last] = pattern else {
        return false;
    };
    let mut landings = mv.route[1..mv.route.len() - 1].iter();
    first.contains(mv.effect.from)
        && last.contains(mv.effect.to)
        && between
            .iter()
            .all(|part| landings.any(|&landing| part.contains(landing)))
}
