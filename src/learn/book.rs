//! The problems of a PDN file, as puzzles.

use std::path::PathBuf;

use super::puzzle::{Basis, Puzzle};
use crate::{
    engine::Turn,
    formats::{Contents, pdn, store::Goal},
    game::{Event, Game, GameResult, NodeId, Record},
    progress::Progress,
    rules::{RuleSet, Rules},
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
    /// `chosen` decides where several rule sets fit. Without it they are the error, because every
    /// try at a problem is judged by its rules.
    pub fn read(
        file: PathBuf,
        contents: &Contents,
        chosen: Option<&'static RuleSet>,
        progress: &Progress,
    ) -> Result<Self, Vec<&'static RuleSet>> {
        let all: Vec<_> = match contents {
            Contents::Game(reading) => vec![problem(reading, 0)],
            Contents::Collection(games) => {
                progress.begin(games.count());
                let indices = (0..games.count()).take_while(|_| !progress.is_cancelled());
                (indices.inspect(|_| progress.advance(1)))
                    .map(|index| problem_among(games, index, chosen))
                    .collect::<Result<_, _>>()?
            }
        };
        Ok(Self {
            file,
            left_out: all.iter().filter(|problem| problem.is_none()).count(),
            problems: all.into_iter().flatten().collect(),
        })
    }
}

fn problem(reading: &pdn::Reading, index: usize) -> Option<Puzzle> {
    Puzzle::from_record(&reading.record, index + 1).filter(|_| reading.error.is_none())
}

fn problem_among(
    games: &pdn::Collection,
    index: usize,
    chosen: Option<&'static RuleSet>,
) -> Result<Option<Puzzle>, Vec<&'static RuleSet>> {
    let reading = games.read(index, None);
    match (reading.doubt(), chosen) {
        (Some((fitting, _)), None) if problem(&reading, index).is_some() => Err(fitting.to_vec()),
        (Some((fitting, _)), Some(set)) if fitting.contains(&set) => {
            Ok(problem(&games.read(index, Some(Rules::new(set))), index))
        }
        _ => Ok(problem(&reading, index)),
    }
}

/// The game up to where its record ends, whatever has been undone or tried on the board since.
fn as_recorded(game: &Game) -> Game {
    let tree = game.tree();
    let mut recorded = tree.line_from(NodeId::ROOT).take(game.recorded());
    let end = recorded.position(|id| tree[id].stated_result.is_some());
    Game::from_record(tree.clone(), end.unwrap_or(game.recorded()))
}

impl Puzzle {
    /// Whether a game begins in a position that was set up, and can be played on from there.
    pub fn is_problem(game: &Game) -> bool {
        game.begins_from_set_up() && !game.tree().root().standing().is_over()
    }

    /// The result says what the task is, and whose. The main line is the solution.
    pub fn from_record(record: &Record, number: usize) -> Option<Self> {
        if !Self::is_problem(&record.game) {
            return None;
        }
        let game = &as_recorded(&record.game);
        let (winner, goal) = match pdn::result_of(game) {
            Some(GameResult::Drawn) => (None, Goal::Draw),
            Some(GameResult::Won(winner)) => (Some(winner), Goal::Win),
            None => (None, Goal::Best),
        };
        let mut puzzle = Self::at(game, NodeId::ROOT, goal);
        puzzle.title = Some((number, record.event().unwrap_or_default().into()));
        puzzle.solver = winner.unwrap_or(puzzle.solver);
        Some(puzzle.with_line(game.log(), game.is_over(), LONGEST_LINE))
    }

    /// A position of a game for a worksheet, with what was played next as its solution.
    pub fn from_position(game: &Game, id: NodeId) -> Option<Self> {
        const SHOWN_TURNS: usize = 7;
        let nodes = game.tree().line_from(id).skip(1);
        let events = nodes.filter_map(|id| game.tree()[id].event());
        let puzzle = Self::at(game, id, Goal::Best).with_line(events, game.is_over(), SHOWN_TURNS);
        (!game.tree()[id].standing().is_over()).then_some(puzzle)
    }

    fn with_line<'a>(
        mut self,
        events: impl Iterator<Item = &'a Event>,
        ends_game: bool,
        most: usize,
    ) -> Self {
        let on_board = events.take_while(|event| matches!(event, Event::Move(_) | Event::Huff(_)));
        self.solution = Turn::gather(on_board.take(2 * most));
        self.solution.truncate(most);
        // A huff alone is a whole turn only if it wins.
        if !ends_game {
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
