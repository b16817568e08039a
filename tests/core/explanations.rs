//! Reads each sentence of an explanation as a person would, and holds it against the replayed line.

use std::collections::BTreeSet;

use dama::{
    engine::{
        Aim, Engine, Limits, Line, MAN, Turn,
        explanation::{English, Explanation},
    },
    game::{Game, Reason, Situation},
    progress::Progress,
    rules::{Color, Position, RULE_SETS, RUSSIAN, Rules, SLOVAK, Square},
};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use rayon::prelude::*;
use regex::Regex;

use crate::{
    endgame::tables_of,
    support::{game, random_game},
};

const COUNTS: [&str; 10] = [
    "a", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
];

/// Men and kings, from "two men and a king". A bare number counts men.
fn counted(words: &str) -> [usize; 2] {
    let mut counts = [0; 2];
    for part in words.split(" and ") {
        let number = part.split(' ').next().unwrap();
        let word = COUNTS.iter().position(|&word| word == number);
        counts[usize::from(part.contains("king"))] =
            word.map_or_else(|| number.parse().unwrap(), |count| count.max(1));
    }
    counts
}

/// An explanation's line, put to the referee turn by turn.
struct Replayed<'a> {
    side: Color,
    turns: &'a [Turn],
    /// Before each turn, and after the last.
    games: Vec<Game>,
    /// The engine's, for the side.
    score: i32,
    is_proved: bool,
}

impl<'a> Replayed<'a> {
    fn new(start: Game, explanation: &'a Explanation, line: &Line) -> Self {
        assert_eq!(start.turn(), explanation.side);
        let mut games = vec![start];
        for turn in &explanation.turns {
            games.push(after(games.last().unwrap(), turn));
        }
        Self {
            side: explanation.side,
            turns: &explanation.turns,
            games,
            score: if explanation.is_punishment {
                -line.score
            } else {
                line.score
            },
            is_proved: line.is_proved,
        }
    }

    fn end(&self) -> &Game {
        self.games.last().unwrap()
    }

    /// Each turn of a side, with the position before it.
    fn turns_of(&self, side: Color) -> impl Iterator<Item = (&Position, &Turn)> {
        let all = self.games.iter().map(Game::position).zip(self.turns);
        all.filter(move |(position, _)| position.turn() == side)
    }

    fn count(&self, side: Color, squares: fn(&Turn) -> Vec<Square>) -> [usize; 2] {
        let mut counts = [0; 2];
        for (position, turn) in self.turns_of(side) {
            for square in squares(turn) {
                counts[usize::from(position.piece_at(square).unwrap().king)] += 1;
            }
        }
        counts
    }

    fn given(&self) -> [usize; 2] {
        self.count(self.side.other(), |turn| turn.taken().into_iter().collect())
    }

    fn jumped(&self) -> [usize; 2] {
        self.count(self.side, |turn| turn.jumped().into_iter().collect())
    }

    /// How many more pieces the side has than the other, beside the start.
    fn won(&self) -> i64 {
        let lead = |game: &Game| {
            let count = |side| i64::from(game.position().side(side).len());
            count(self.side) - count(self.side.other())
        };
        lead(self.end()) - lead(&self.games[0])
    }

    /// Whether a king that the side has made in the line is still there.
    fn has_new_king(&self, side: Color) -> bool {
        let mut new = Vec::new();
        for (game, turn) in self.games.iter().zip(self.turns) {
            new.retain(|&square| !turn.taken().contains(square));
            let Some(mv) = turn.mv.as_ref().filter(|_| game.turn() == side) else {
                continue;
            };
            let is_man = !game.position().piece_at(mv.effect.from).unwrap().king;
            let is_king = after(game, turn)
                .position()
                .piece_at(mv.effect.to)
                .unwrap()
                .king;
            if is_man && is_king || new.contains(&mv.effect.from) {
                new.retain(|&square| square != mv.effect.from);
                new.push(mv.effect.to);
            }
        }
        !new.is_empty()
    }

    /// The other side's turns after which the side takes something, each with the game before it.
    fn fatal_turns(&self) -> impl Iterator<Item = (&Game, &Turn, &Turn)> {
        let turns = (1..self.turns.len().saturating_sub(1)).step_by(2);
        let all = turns.map(|turn| (&self.games[turn], &self.turns[turn], &self.turns[turn + 1]));
        all.filter(|(.., next)| next.taken().any())
    }

    fn traps(&self, is_king: bool) -> bool {
        let moved = |square, turn: &Turn| match &turn.mv {
            Some(mv) if mv.effect.from == square => mv.effect.to,
            _ => square,
        };
        self.fatal_turns().any(|(game, reply, next)| {
            let mut pieces = game.position().pieces();
            pieces.any(|(square, piece)| {
                let falls = |reply: &Turn| {
                    let answers = turns(&after(game, reply));
                    (answers.iter()).any(|answer| answer.taken().contains(moved(square, reply)))
                };
                (piece.color, piece.king) == (game.turn(), is_king)
                    && next.taken().contains(moved(square, reply))
                    && turns(game).iter().all(falls)
            })
        })
    }

    fn ends(&self, reason: Reason, winner: Option<Color>, to_move: Color) -> bool {
        let outcome = self.end().outcome();
        outcome.is_some_and(|outcome| (outcome.reason, outcome.winner) == (reason, winner))
            && self.end().turn() == to_move
    }

    /// Returns the kind of the sentence, and whether it is true. `worse` is the line that is avoided.
    fn check(&self, sentence: &str, worse: Option<&(Game, Self)>) -> (String, bool) {
        let (side, other) = (self.side, self.side.other());
        let name = if side == Color::White {
            "White"
        } else {
            "Black"
        };
        let frames = [
            format!("After this {name} "),
            format!("With it {name} "),
            format!("{name} also "),
        ];
        let deed = frames.iter().find_map(|frame| sentence.strip_prefix(frame));
        let deed = deed.unwrap_or(sentence).strip_suffix('.').unwrap();
        thread_local! {
            static VALUES: Regex = Regex::new(
                r"(?x) on\ (\w+)$ | (?:gives|takes|trades)\ ((?:a\ king|(?:one|two|three|four|five|six|seven|eight|nine|\d+)(?:\ (?:man|men|kings))?)
                (?:\ and\ (?:a\ king|\w+\ kings))?)").unwrap();
        }
        let (mut kind, mut values) = (deed.to_owned(), Vec::new());
        for found in VALUES.with(|values| values.captures_iter(deed).collect::<Vec<_>>()) {
            let value = found.get(1).or(found.get(2)).unwrap().as_str();
            kind = kind.replacen(&format!(" {value}"), " _", 1);
            values.push(value);
        }
        let has_huffed = |is_king| {
            let square = self.games[0].rules().set.parse_square(values[0]);
            self.turns_of(side).any(|(position, turn)| {
                turn.huff == square && position.piece_at(square.unwrap()).unwrap().king == is_king
            })
        };
        let exchange = |given, taken| (self.given(), self.jumped()) == (given, taken);
        let is_true = match &*kind {
            "huffs the piece on _" => has_huffed(false),
            "huffs the king on _" => has_huffed(true),
            "takes _" => exchange([0; 2], counted(values[0])),
            "gives _" => exchange(counted(values[0]), [0; 2]),
            "trades _" => exchange(counted(values[0]), counted(values[0])),
            "gives _ and takes _" => exchange(counted(values[0]), counted(values[1])),
            "crowns a man" | "breaks through to a king" => self.has_new_king(side),
            "gives _ and breaks through to a king" => {
                exchange(counted(values[0]), [0; 2]) && self.has_new_king(side)
            }
            "The king is trapped: no move saves it" => self.traps(true),
            "The man is trapped: no move saves it" => self.traps(false),
            "It is a blockade: every move gives a piece away" => {
                self.fatal_turns().any(|(game, ..)| {
                    let gives = |reply: &Turn| can_take(&after(game, reply));
                    !is_attacked(game) && turns(game).iter().all(gives)
                })
            }
            "wins the game" => {
                self.ends(Reason::NoPieces, Some(side), self.end().turn())
                    && self.end().position().side(other).is_empty()
            }
            "gets rid of the last piece, and wins" => {
                self.ends(Reason::NoPieces, Some(side), side)
                    && self.end().position().side(side).is_empty()
            }
            "is left with no move, and so wins" => self.ends(Reason::Blocked, Some(side), side),
            "gets the first king, and wins" => {
                self.ends(Reason::FirstKing, Some(side), other) && self.has_new_king(side)
            }
            "blocks the other side, and wins" => self.ends(Reason::Blocked, Some(side), other),
            "blocks the other side, and the game is drawn" => {
                self.ends(Reason::Blocked, None, other)
            }
            "cannot move, and the game is drawn" => self.ends(Reason::Blocked, None, side),
            "can claim a draw" => self.end().claim().is_some(),
            "loses no piece" => self.given() == [0; 2],
            "meets the threat, and loses no piece" => {
                self.given() == [0; 2] && is_attacked(&self.games[0])
            }
            "loses no material" => self.won() >= 0 || self.jumped()[1] > self.given()[1],
            "loses less material" => {
                let (before, worse) = worse.unwrap();
                let first = worse.games[0].position().side(other).len();
                let taken_first = i64::from(before.position().side(other).len() - first);
                self.won() > taken_first - worse.won()
                    || worse.jumped()[1] > self.given()[1]
                    || self.jumped()[1] > 0
                    || worse.count(other, |turn| Vec::from_iter(turn.huff))[1] > 0
            }
            "stops the breakthrough" => {
                let worse = &worse.unwrap().1;
                worse.has_new_king(other)
                    && !self.has_new_king(other)
                    && self.turns.len() > worse.turns.len()
            }
            "wins against any defence" => self.is_proved && self.score > 0,
            "holds a draw" => self.is_proved && self.score == 0,
            "gets the upper hand" | "keeps the upper hand" => self.score > MAN / 3,
            "is back in the game" => self.score <= MAN / 3,
            "keeps the game level" => self.score.abs() <= MAN / 3,
            "stays behind, but fights on" => self.score < -MAN / 3,
            _ => panic!("no check for “{kind}”"),
        };
        (kind, is_true)
    }
}

fn after(game: &Game, turn: &Turn) -> Game {
    let mut next = game.clone();
    turn.play(&mut next).unwrap();
    next
}

fn turns(game: &Game) -> Vec<Turn> {
    Situation::of(game).turns()
}

fn can_take(game: &Game) -> bool {
    turns(game).iter().any(|turn| turn.taken().any())
}

fn is_attacked(game: &Game) -> bool {
    let passed = game.position().with_turn(game.turn().other());
    can_take(&Game::from_position(game.rules(), passed))
}

/// Checks the hint in a position, and all that is said of a turn there. Returns the kinds of sentence.
fn check_position(game: &Game, played: Turn) -> Vec<String> {
    let (situation, set) = (Situation::of(game), game.rules().set);
    let (limits, progress) = (Limits::nodes(3000), Progress::default());
    let tables = [&SLOVAK, &RUSSIAN].contains(&set).then(|| tables_of(set));
    let engine = Engine::suited_to(limits);
    let [best, line] = [situation.turns(), vec![played.clone()]].map(|turns| {
        let mut found = engine.analyse(&situation, turns, Aim::best(limits), tables, &progress);
        engine.extended(&situation, found.lines.remove(0), tables, &progress)
    });
    let mut kinds = Vec::new();
    let mut check = |explanation: &Explanation, replayed: &Replayed, worse| {
        let text = explanation.text(set, &English);
        let sentences: Vec<_> = text.split_inclusive('.').map(str::trim).collect();
        assert!(!sentences.is_empty() && sentences.len() == explanation.facts.len());
        for sentence in sentences {
            let (kind, is_true) = replayed.check(sentence, worse);
            let line: Vec<_> = explanation
                .turns
                .iter()
                .map(|turn| turn.actions(set))
                .collect();
            assert!(
                is_true,
                "“{sentence}” of {line:?} in {} {situation:?}",
                set.name
            );
            kinds.push(kind);
        }
    };
    let hint = Explanation::of_good_turn(&situation, &best);
    check(&hint, &Replayed::new(game.clone(), &hint, &best), None);
    if best.score - line.score >= MAN / 2 {
        let (punishment, reason) = Explanation::of_mistake(&situation, &line, &best);
        let worse = (
            game.clone(),
            Replayed::new(after(game, &played), &punishment, &line),
        );
        check(&punishment, &worse.1, None);
        check(
            &reason,
            &Replayed::new(game.clone(), &reason, &best),
            Some(&worse),
        );
        for explanation in [&punishment, &reason] {
            let text = explanation.text(set, &English);
            assert!(
                explanation.facts.len() > 1 || !text.contains("trades"),
                "{text}"
            );
        }
    }
    kinds
}

/// Every third position of a careless game, each with a careless turn.
fn check_game(rules: Rules, seed: u64) -> Vec<String> {
    let (mut game, mut random) = (random_game(rules, seed), Pcg64::seed_from_u64(seed));
    let mut kinds = Vec::new();
    for events in (0..game.events().min(90)).rev().step_by(3) {
        game.undo_to(events, None);
        game.choose_blocked(game.standing().rules.blocked);
        if let Some(turn) = turns(&game).choose(&mut random) {
            kinds.extend(check_position(&game, turn.clone()));
        }
    }
    kinds
}

#[test]
fn every_kind_of_sentence_is_true_of_its_line_in_every_rule_set() {
    let _ = [&SLOVAK, &RUSSIAN].map(tables_of);
    let mut seen = BTreeSet::new();
    for set in RULE_SETS {
        let games = (0..12).into_par_iter();
        let kinds: BTreeSet<_> = games
            .flat_map_iter(|seed| check_game(Rules::new(set), seed))
            .collect();
        let least = if set.is_won_as_usual() { 15 } else { 10 };
        assert!(kinds.len() >= least, "{}: {kinds:?}", set.name);
        if !set.values_pieces() {
            let praises_material = |kind: &&String| {
                ["loses", "trapped", "blockade", "king"]
                    .iter()
                    .any(|word| kind.contains(word))
            };
            assert_eq!(kinds.iter().find(praises_material), None, "{}", set.name);
        }
        seen.extend(kinds);
    }
    // Careless games seldom come to these.
    let shuffle = "a1-b2 b8-a7 b2-a1 a7-b8 a1-b2 b8-a7 b2-a1 a7-b8 a1-b2 b8-a7";
    for (set, position, before, mistake) in [
        (&SLOVAK, "W:WKc1,Kd2,Kh8:Ba3", "", "h8-b2"),
        (&SLOVAK, "W:Wa1:BKc1,Kd4,Kh4,a3", "", "a1-b2"),
        (&RUSSIAN, "W:WKa1,Kc1,Ke1,Kh4:BKb8", shuffle, "b2-a1"),
    ] {
        let game = game(set, position, before);
        let mut all = turns(&game).into_iter();
        let turn = all.find(|turn| turn.actions(set) == [mistake]).unwrap();
        seen.extend(check_position(&game, turn));
    }
    assert_eq!(seen.len(), 32, "{seen:#?}");
}
