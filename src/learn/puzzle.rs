//! A position with a task, and its stored form.

use serde_json::json;

use super::{character, prover::MOST_TURNS};
use crate::{
    engine::Turn,
    formats::{
        store::{Goal, PuzzleEntry, SlovakOptions, Theme},
        worksheet::Task,
    },
    game::{Event, Game, NodeId, Record},
    notation::{Strictness, fen},
    rules::{Color, Position, Priority, RoutedMove, RuleOptions, RuleSet, Rules, State},
};

/// It goes into the name of the rules, because an older Dáma would overlook one more option.
const KING_FIRST: &str = "+king-first";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub id: String,
    /// What a book calls it, and its place there.
    pub title: Option<(usize, String)>,
    pub rules: Rules,
    pub start: Position,
    /// The move that leads from `start` to the task. A pending huff needs one.
    pub before: Option<RoutedMove>,
    pub solver: Color,
    pub goal: Goal,
    /// Both sides' turns, ending with the solver's. A book may give none.
    pub solution: Vec<Turn>,
    /// A book's variations that may solve it too.
    pub alternatives: Vec<Alternative>,
    pub basis: Basis,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alternative {
    /// From the start, like a solution.
    pub turns: Vec<Turn>,
    /// How many of them reach up to the solver's other turn, unless the book praises that. A
    /// variation with no mark may as well show a try that fails.
    pub doubted: Option<usize>,
}

/// What a try is judged by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Proof {
        theme: Option<Theme>,
        grade: u8,
    },
    /// The solution alone.
    Line,
    /// There is no solution, so the engine defends and judges.
    Engine,
}

impl Puzzle {
    /// The position at a node, with the side to move as the solver and no solution yet.
    pub fn at(game: &Game, id: NodeId, goal: Goal) -> Self {
        let (tree, standing) = (game.tree(), game.tree()[id].standing());
        let before = match tree[id].event() {
            Some(Event::Move(mv)) => Some(mv.clone()),
            _ => None,
        };
        let start = match before {
            Some(_) => *tree.before(id).position(),
            None => *standing.position(),
        };
        let mut puzzle = Self {
            id: String::new(),
            title: None,
            rules: standing.rules,
            start,
            before,
            solver: standing.turn(),
            goal,
            solution: Vec::new(),
            alternatives: Vec::new(),
            basis: Basis::Engine,
        };
        puzzle.id = puzzle.name_itself();
        puzzle
    }

    /// Made from the task alone, so that it can never pass to another puzzle. The hash is FNV-1a.
    fn name_itself(&self) -> String {
        let entry = self.entry();
        let task = json!([
            entry.rules,
            entry.options,
            entry.fen,
            entry.before,
            entry.goal
        ])
        .to_string();
        let hash = task.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        });
        format!("{hash:016x}")
    }

    /// With a proved solution, and the theme and grade that follow from it.
    pub fn with_proof(self, solution: Vec<Turn>) -> Self {
        let state = self.state();
        Self {
            basis: Basis::Proof {
                theme: character::theme(&self.rules, &state, self.goal, &solution),
                grade: character::grade(&self.rules, &state, &solution),
            },
            solution,
            ..self
        }
    }

    /// Where the task begins.
    pub fn state(&self) -> State {
        let start = self.start.into();
        let after = |mv: &RoutedMove| self.rules.after(&start, &mv.effect);
        self.before.as_ref().map_or(start, after)
    }

    /// For a worksheet, with this text.
    pub fn task(&self, text: &str) -> Task {
        let mut game = Game::from_position(self.rules, self.start);
        if let Some(mv) = &self.before {
            // The referee has accepted all these moves before.
            let _ = game.apply(Event::Move(mv.clone()));
        }
        let mut game = game.starting_at(game.present());
        let events_before = game.events();
        let mut solution = self.solution.iter().flat_map(Turn::events);
        let _ = solution.try_for_each(|event| game.write_down(event).map(drop));
        let mut task = Task::new(Record::new(game), events_before);
        task.set_text(text);
        task
    }

    pub fn theme(&self) -> Option<Theme> {
        match self.basis {
            Basis::Proof { theme, .. } => theme,
            Basis::Line | Basis::Engine => None,
        }
    }

    pub fn grade(&self) -> Option<u8> {
        match self.basis {
            Basis::Proof { grade, .. } => Some(grade),
            Basis::Line | Basis::Engine => None,
        }
    }

    /// How many turns the solver has in the solution.
    pub fn turns(&self) -> usize {
        self.solution.len().div_ceil(2)
    }

    pub fn entry(&self) -> PuzzleEntry {
        let (set, blocked, captures) = (self.rules.set, self.rules.blocked, self.rules.captures);
        let is_usual = (blocked, captures) == (set.blocked, set.captures);
        PuzzleEntry {
            id: self.id.clone(),
            rules: match self.rules.priority {
                Priority::None => set.name.into(),
                Priority::King => format!("{}{KING_FIRST}", set.name),
            },
            options: (!is_usual).then_some(SlovakOptions { blocked, captures }),
            fen: fen::write(set, &self.start),
            before: self.before.iter().map(|mv| set.write(mv)).collect(),
            solution: (self.solution.iter())
                .flat_map(|turn| turn.actions(set))
                .collect(),
            goal: self.goal,
            theme: self.theme(),
            grade: self.grade(),
        }
    }

    /// `None` unless the referee accepts all of it.
    pub fn from_entry(entry: &PuzzleEntry) -> Option<Self> {
        let plain_name = entry.rules.strip_suffix(KING_FIRST);
        let set = RuleSet::named(plain_name.unwrap_or(&entry.rules)).ok()?;
        let options = entry.options.map(|given| (given.blocked, given.captures));
        let (blocked, captures) = options.unzip();
        let rules = Rules::new(set).with_options(RuleOptions {
            blocked,
            captures,
            priority: plain_name.map(|_| Priority::King),
            ..RuleOptions::default()
        });
        let start = fen::parse(set, &entry.fen, Strictness::OwnNames).ok()?;
        let mut game = Game::from_position(rules, start);
        for action in entry.before.iter().chain(&entry.solution) {
            game.act(action.as_str()).ok()?;
        }
        let solution = Turn::gather(game.log().skip(entry.before.len()));
        let can_be_proved = solution.len() < 2 * MOST_TURNS;
        let is_whole = solution.len() % 2 == 1 && (can_be_proved || entry.grade.is_none());
        is_whole.then(|| Self {
            id: entry.id.clone(),
            solution,
            basis: entry.grade.map_or(Basis::Line, |grade| Basis::Proof {
                theme: entry.theme,
                grade,
            }),
            ..Self::at(&game, game.id_after(entry.before.len()), entry.goal)
        })
    }
}
