//! The problems of a PDN file, as puzzles.

use std::path::PathBuf;

use super::puzzle::{Basis, Puzzle};
use crate::{
    engine::Turn,
    formats::{Contents, pdn, store::Goal},
    game::{Event, Game, GameResult, Handicap, NodeId, Record},
    progress::Progress,
};

/// Of a longer line only the beginning is asked for.
const LONGEST_LINE: usize = 200;

#[derive(Clone, Debug)]
pub struct Book {
    pub file: PathBuf,
    pub problems: Vec<Puzzle>,
    /// The games that are no problem, or have an error.
    pub left_out: usize,
}

impl Book {
    pub fn new(file: PathBuf, contents: &Contents, progress: &Progress) -> Self {
        let problem = |reading: &pdn::Reading, index| {
            Puzzle::from_record(&reading.record, index + 1).filter(|_| reading.error.is_none())
        };
        let all: Vec<_> = match contents {
            Contents::Game(reading) => vec![problem(reading, 0)],
            Contents::Collection(games) => {
                progress.begin(games.count());
                let indices = (0..games.count()).take_while(|_| !progress.is_cancelled());
                (indices.inspect(|_| progress.advance(1)))
                    .map(|index| problem(&games.read(index, None), index))
                    .collect()
            }
        };
        Self {
            file,
            left_out: all.iter().filter(|problem| problem.is_none()).count(),
            problems: all.into_iter().flatten().collect(),
        }
    }
}

impl Puzzle {
    /// Whether a game begins in a position that was set up, and can be played on from there.
    pub fn is_problem(game: &Game) -> bool {
        Handicap::of(&game.first_rules(), game.start()).is_none()
            && !game.tree().root().standing().is_over()
    }

    /// The result says what the task is, and whose. The main line is the solution.
    pub fn from_record(record: &Record, number: usize) -> Option<Self> {
        let game = &record.game;
        let (winner, goal) = match pdn::result_of(game) {
            _ if !Self::is_problem(game) => return None,
            Some(GameResult::Drawn) => (None, Goal::Draw),
            Some(GameResult::Won(winner)) => (Some(winner), Goal::Win),
            None => (None, Goal::Best),
        };
        let title = record.tag("Event").filter(|event| event.len() > 1);
        let mut puzzle = Self::at(game, NodeId::ROOT, goal);
        puzzle.title = Some((number, title.unwrap_or_default().into()));
        puzzle.solver = winner.unwrap_or(puzzle.solver);
        Some(puzzle.with_line_of(game, NodeId::ROOT, LONGEST_LINE))
    }

    /// A position of a game for a worksheet, with what was played next as its solution.
    pub fn from_position(game: &Game, id: NodeId) -> Option<Self> {
        const SHOWN_TURNS: usize = 7;
        let puzzle = Self::at(game, id, Goal::Best).with_line_of(game, id, SHOWN_TURNS);
        (!game.tree()[id].standing().is_over()).then_some(puzzle)
    }

    fn with_line_of(mut self, game: &Game, from: NodeId, most: usize) -> Self {
        let nodes = game.tree().line_from(from).skip(1);
        let events = nodes.filter_map(|id| game.tree()[id].event());
        let on_board = events.take_while(|event| matches!(event, Event::Move(_) | Event::Huff(_)));
        self.solution = Turn::gather(on_board.take(2 * most));
        self.solution.truncate(most);
        // A huff alone is a whole turn only if it wins.
        if !game.is_over() {
            self.solution.pop_if(|turn| turn.mv.is_none());
        }
        let solver_begins = self.state().position.turn() == self.solver;
        if self.solution.len().is_multiple_of(2) == solver_begins {
            self.solution.pop();
        }
        if !self.solution.is_empty() {
            self.basis = Basis::Line;
        }
        self
    }
}
