//! What a search carries along, and when it has to stop.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use itertools::chain;

use super::{Tuning, estimates::Estimates, ordering::Ordering, transpositions::Transpositions};
use crate::{
    endgame::Tables,
    engine::{
        evaluation::{Evaluator, Model},
        turn::Step,
    },
    game::Countdown,
    progress::Progress,
    rules::{Color, Move, Position, Rules},
};

pub const DEEPEST: i32 = 90;
pub(super) const DEEPEST_PLY: usize = 120;
/// The first iteration may take so many nodes whatever the limits, so that even no time at all
/// gives a sane answer. Only a board full of kings needs more.
const GRACE: u64 = 2_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
}

impl Limits {
    pub fn time(time: Duration) -> Self {
        Self {
            time: Some(time),
            nodes: None,
        }
    }

    pub fn nodes(nodes: u64) -> Self {
        Self {
            time: None,
            nodes: Some(nodes),
        }
    }

    /// Roughly how many nodes they allow.
    pub fn expected_nodes(&self) -> u64 {
        let by_time = self.time.map(|time| (time.as_secs_f64() * 8e6) as u64);
        chain(by_time, self.nodes).min().unwrap_or(u64::MAX)
    }
}

/// One turn of the line that is being searched.
#[derive(Clone)]
pub(super) struct Frame {
    pub position: Position,
    pub countdown: Countdown,
    /// The move that led here.
    pub last: Move,
    /// Room for the moves and their order, kept so that a node allocates nothing.
    pub moves: Vec<Move>,
    pub ranks: Vec<i32>,
    /// The best play from here, while this is a principal node.
    pub line: Vec<Step>,
}

pub struct Search<'a> {
    pub(super) rules: Rules,
    pub(super) tuning: Tuning,
    pub(super) estimates: Estimates,
    pub(super) tables: Option<&'a Tables>,
    pub(super) transpositions: &'a Transpositions,
    pub(super) ordering: Ordering,
    /// For each depth and place in the order.
    pub(super) reductions: [[u8; 32]; 32],
    pub(super) frames: Vec<Frame>,
    /// The game's earlier positions that score as draws: those that would allow a claim, and those
    /// that are only to be avoided.
    pub(super) spent: Vec<Position>,
    pub(super) shunned: Vec<Position>,
    /// Keeps apart what was learnt under other rules or with other spent positions.
    pub(super) salt: u64,
    pub(super) nodes: u64,
    pub(super) stopped: bool,
    /// The limits are next looked at with this node.
    next_check: u64,
    node_limit: u64,
    deadline: Option<Instant>,
    progress: &'a Progress,
}

impl<'a> Search<'a> {
    pub fn new(
        rules: Rules,
        model: Arc<Model>,
        tuning: Tuning,
        transpositions: &'a Transpositions,
        tables: Option<&'a Tables>,
        progress: &'a Progress,
    ) -> Self {
        let frame = Frame {
            position: Position::empty(Color::White),
            countdown: Countdown::default(),
            last: Move::default(),
            moves: Vec::new(),
            ranks: Vec::new(),
            line: Vec::new(),
        };
        // Sixteen times a logarithm to base two, in whole numbers so that every machine agrees.
        let log = |number: usize| (number.max(1) as u128).pow(16).ilog2() as i32;
        let reduction = |depth, place| {
            let growth = tuning.reduction_growth * log(depth) * log(place) / 512;
            ((tuning.reduction_base + growth) / 100) as u8
        };
        Self {
            rules,
            tuning,
            estimates: Estimates::new(Evaluator::new(rules, model)),
            tables: tables.filter(|tables| tables.suit(&rules)),
            transpositions,
            ordering: Ordering::new(),
            reductions: std::array::from_fn(|depth| {
                std::array::from_fn(|place| reduction(depth, place + 1))
            }),
            frames: vec![frame; DEEPEST_PLY + 2],
            spent: Vec::new(),
            shunned: Vec::new(),
            salt: 0,
            nodes: 0,
            stopped: false,
            next_check: 0,
            node_limit: 0,
            deadline: None,
            progress,
        }
    }

    pub(super) fn start_counting(&mut self, limits: Limits) {
        self.deadline = limits
            .time
            .and_then(|time| Instant::now().checked_add(time));
        self.node_limit = limits.nodes.unwrap_or(u64::MAX);
        (self.nodes, self.next_check, self.stopped) = (0, GRACE, false);
    }

    pub(super) fn end_grace(&mut self) {
        self.next_check = 0;
    }

    /// Returns whether the search has to stop.
    #[inline]
    pub(super) fn count_node(&mut self) -> bool {
        if self.nodes >= self.next_check && self.must_stop() {
            return true;
        }
        self.nodes += 1;
        false
    }

    #[cold]
    fn must_stop(&mut self) -> bool {
        self.stopped = self.stopped
            || self.nodes >= self.node_limit
            || self.progress.is_cancelled()
            || self.deadline.is_some_and(|end| Instant::now() >= end);
        if !self.stopped {
            self.next_check = self.node_limit.min(self.nodes + 512);
        }
        self.stopped
    }
}
