//! The problems of a PDN file, as puzzles.

use std::{collections::VecDeque, path::PathBuf};

use super::puzzle::{Alternative, Basis, Puzzle};
use crate::{
    engine::Turn,
    formats::{Contents, pdn, store::Goal, worksheet},
    game::{Event, Game, GameResult, NodeId, Record, Standing, Tree},
    notation::marks,
    progress::Progress,
    rules::{Color, RuleSet},
};

/// Of a longer line only the beginning is asked for.
const LONGEST_LINE: usize = 200;
const MOST_ALTERNATIVES: usize = 64;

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
        progress.begin(contents.count());
        let indices = (0..contents.count()).take_while(|_| !progress.is_cancelled());
        let all: Vec<_> = (indices.inspect(|_| progress.advance(1)))
            .map(|index| problem(contents, index, chosen))
            .collect::<Result<_, _>>()?;
        Ok(Self {
            file,
            left_out: all.iter().filter(|problem| problem.is_none()).count(),
            problems: all.into_iter().flatten().collect(),
        })
    }
}

fn problem(
    contents: &Contents,
    index: usize,
    chosen: Option<&'static RuleSet>,
) -> Result<Option<Puzzle>, Vec<&'static RuleSet>> {
    let reading = contents.read_as(index, chosen);
    let problem =
        Puzzle::from_record(&reading.record, index + 1).filter(|_| reading.error.is_none());
    match reading.doubt() {
        Some((fitting, _)) if chosen.is_none() && problem.is_some() => Err(fitting.to_vec()),
        _ => Ok(problem),
    }
}

/// The game up to where its record ends, whatever has been undone or tried on the board since.
fn as_recorded(game: &Game) -> Game {
    let tree = game.tree();
    let mut recorded = tree.line_from(NodeId::ROOT).take(game.recorded());
    let end = recorded.position(|id| tree[id].stated_result.is_some());
    Game::from_record(tree.clone(), end.unwrap_or(game.recorded()))
}

/// The side that the result names, or else the one that is to move.
fn solver(game: &Game, start: NodeId) -> Color {
    let winner = pdn::result_of(game).and_then(GameResult::winner);
    winner.unwrap_or(game.tree()[start].standing().turn())
}

impl Puzzle {
    /// Whether a game begins in a position that was set up, in which the solver gets a turn.
    pub fn is_problem(game: &Game) -> bool {
        let start = worksheet::task_node(game);
        let is_task = start.is_some() || game.begins_from_set_up();
        let start = start.unwrap_or(NodeId::ROOT);
        let standing = game.tree()[start].standing();
        let ends_game = |turn: &Turn| {
            Standing::judge(standing.rules, turn.after(&standing.rules, &standing.state)).is_over()
        };
        is_task
            && !standing.is_over()
            && (standing.turn() == solver(game, start)
                || !(Turn::all(&standing.rules, &standing.state).iter()).any(ends_game))
    }

    /// The same, and it gives moves or a result, so that there is something to find.
    pub fn sets_task(game: &Game) -> bool {
        (game.recorded() > 0 || game.stated_result().is_some()) && Self::is_problem(game)
    }

    /// The result says what the task is, and whose. The main line is the solution.
    pub fn from_record(record: &Record, number: usize) -> Option<Self> {
        let game = &as_recorded(&record.game);
        if !Self::is_problem(game) {
            return None;
        }
        let goal = match pdn::result_of(game) {
            Some(GameResult::Drawn) => Goal::Draw,
            Some(GameResult::Won(_)) => Goal::Win,
            None => Goal::Best,
        };
        let start = worksheet::task_node(game).unwrap_or(NodeId::ROOT);
        let mut puzzle = Self::at(game, start, goal);
        puzzle.title = Some((number, record.event().unwrap_or_default().into()));
        puzzle.solver = solver(game, start);
        let line = &game.main_line()[game.tree()[start].depth() + 1..];
        puzzle.solution = puzzle.turns_along(game.tree(), line);
        if !puzzle.solution.is_empty() {
            puzzle.basis = Basis::Line;
            puzzle.alternatives = puzzle.alternatives_to(game.tree(), line);
        }
        Some(puzzle)
    }

    /// The turns of a line, up to the solver's last.
    fn turns_along(&self, tree: &Tree, line: &[NodeId]) -> Vec<Turn> {
        let events = line.iter().filter_map(|&id| tree[id].event());
        let on_board = events.take_while(|event| matches!(event, Event::Move(_) | Event::Huff(_)));
        let mut turns = Turn::gather(on_board.take(2 * LONGEST_LINE));
        turns.truncate(LONGEST_LINE);
        // A huff alone is a whole turn only if it wins.
        if !line.last().is_some_and(|&id| tree[id].standing().is_over()) {
            turns.pop_if(|turn| turn.mv.is_none());
        }
        let solver_begins = self.state().position.turn() == self.solver;
        if turns.len().is_multiple_of(2) == solver_begins {
            turns.pop();
        }
        turns
    }

    /// The variations at the solver's turns, and those within them, unless they are marked as bad.
    fn alternatives_to(&self, tree: &Tree, main_line: &[NodeId]) -> Vec<Alternative> {
        let is_solvers = |id: NodeId| tree.before(id).standing().turn() == self.solver;
        let strength = |id: NodeId| tree[id].annotation().strength;
        let mut alternatives = Vec::new();
        // Each line, with the place from which its own variations branch off.
        let mut lines = VecDeque::from([(main_line.to_vec(), 0)]);
        while let Some((line, own)) = lines.pop_front() {
            let forks = (own..line.len().min(LONGEST_LINE)).filter(|&at| is_solvers(line[at]));
            let rivals = forks.flat_map(|at| {
                let others = tree.before(line[at]).children().iter();
                others.map(move |&first| (at, first))
            });
            let rivals = rivals.filter(|&(at, first)| first != line[at]);
            for (at, first) in rivals.take(MOST_ALTERNATIVES - alternatives.len()) {
                let rest = tree.line_from(first).take(2 * LONGEST_LINE);
                let other: Vec<_> = line[..at].iter().copied().chain(rest).collect();
                let is_bad = |&id: &NodeId| is_solvers(id) && marks::is_bad(&strength(id));
                if other[at..].iter().any(is_bad) {
                    continue;
                }
                let up_to_it = other[..=at].iter().filter_map(|&id| tree[id].event());
                alternatives.push(Alternative {
                    turns: self.turns_along(tree, &other),
                    doubted: (!marks::is_good(&strength(first)))
                        .then(|| Turn::gather(up_to_it).len()),
                });
                lines.push_back((other, at + 1));
            }
        }
        alternatives
    }
}
