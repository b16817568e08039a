//! The search below the root.

use super::{Search, ordering::Occasion, state::DEEPEST_PLY, transpositions::Known};
use crate::{
    engine::{
        score::{INFINITY, MAN, Score, WIN, counts_turns, is_decided, shifted},
        turn::Step,
    },
    rules::{Move, Position, State},
};

/// Scores up to `alpha` are too low to matter, and those from `beta` on too high.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// Asks only whether the score is above `alpha`.
    #[inline]
    pub fn above(alpha: Score) -> Self {
        Self {
            alpha,
            beta: alpha + 1,
        }
    }

    #[inline]
    fn for_opponent(self) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }

    /// An exact score is wanted, and the line that leads to it.
    #[inline]
    fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }
}

impl Search<'_> {
    /// The score of the turn at `ply` that has led to `next`, for the side that played it.
    #[inline]
    pub(super) fn score_of(
        &mut self,
        next: &State,
        depth: i32,
        window: Window,
        ply: usize,
    ) -> Score {
        if next.offenders.is_empty() {
            -self.node(&next.position, depth, window.for_opponent(), ply + 1)
        } else {
            -self.before_huff(next, depth, window.for_opponent(), ply + 1)
        }
    }

    /// A node before the choice of whether to huff.
    fn before_huff(&mut self, state: &State, depth: i32, mut window: Window, ply: usize) -> Score {
        let huffable = self.rules.huffable(state);
        if let Some(last) = huffable
            .first()
            .filter(|_| state.position.theirs().len() == 1)
        {
            self.frames[ply].line = vec![Step::Huff(last)];
            return WIN - ply as Score - 1;
        }
        let kings = huffable & state.position.kings();
        let huffs = kings.into_iter().chain(huffable - kings).map(Some);
        let may_decline = huffable.is_empty() || self.rules.set.can_move(&state.position);
        let (mut best, mut line) = (-INFINITY, Vec::new());
        for huff in huffs.chain(may_decline.then_some(None)) {
            let score = match huff {
                Some(square) => self.node(&state.after_huff(square).position, depth, window, ply),
                None => self.node(&state.position, depth - 2, window, ply),
            };
            if score > window.alpha && window.is_principal() {
                line = huff.map(Step::Huff).into_iter().collect();
                line.append(&mut self.frames[ply].line);
            }
            best = best.max(score);
            window.alpha = window.alpha.max(score);
            if best >= window.beta {
                break;
            }
        }
        self.frames[ply].line.clear();
        self.frames[ply].line.append(&mut line);
        best
    }

    /// A node with no huff pending.
    fn node(&mut self, position: &Position, depth: i32, window: Window, ply: usize) -> Score {
        self.frames[ply].line.clear();
        if self.count_node() {
            return 0;
        }
        if let Some(score) = self.enter(position, ply) {
            return score;
        }
        if ply >= DEEPEST_PLY {
            return self.estimates.of(position);
        }
        if depth <= 0 {
            return self.quiesce(position, depth, window, ply);
        }
        self.full_node(position, depth, window, ply)
    }

    fn full_node(&mut self, position: &Position, depth: i32, window: Window, ply: usize) -> Score {
        let (key, turns_left) = self.key_and_turns_left(position, ply);
        let mut known = self.transpositions.get(key);
        if !window.is_principal() {
            if let Some(known) = known {
                let stored = Score::from(known.score);
                let score = shifted(stored, -(ply as Score));
                // The win may have been found with more time to spare before a claim.
                let is_in_time = !is_decided(stored) || WIN - stored.abs() <= turns_left;
                if i32::from(known.depth) >= depth
                    && known.settles(score, window.beta)
                    && is_in_time
                {
                    return score;
                }
            }
            if let Some(score) = self.take_on_trust(position, depth, window.beta, ply) {
                return score;
            }
            if known.is_none() && depth >= self.tuning.trust_from {
                known = self.transpositions.get(key);
            }
        }
        let first = known.and_then(|known| known.best);
        let (score, best) = self.try_moves(position, first, depth, window, ply);
        if !self.stopped {
            let is_at_least = score > window.alpha;
            let known = Known {
                score: shifted(score, ply as Score) as i16,
                best: if is_at_least { Some(best) } else { first },
                depth: depth as u8,
                is_at_least,
                is_at_most: score < window.beta,
            };
            self.transpositions.put(key, known);
        }
        score
    }

    /// A score that clears beta so widely at a glance that a full search is not worth it.
    #[inline]
    fn take_on_trust(
        &mut self,
        position: &Position,
        depth: i32,
        beta: Score,
        ply: usize,
    ) -> Option<Score> {
        let tuning = &self.tuning;
        if counts_turns(beta) {
            return None;
        }
        let (margin, score);
        if depth >= tuning.trust_from {
            margin = tuning.trust_base + tuning.trust_per_ply * depth;
            let shallow = depth * tuning.trust_depth / 16;
            score = self.node(position, shallow, Window::above(beta + margin - 1), ply);
        } else if depth <= tuning.standing_depth && self.is_calm(position) {
            margin = tuning.standing_margin * depth;
            score = self.estimates.of(position);
        } else {
            return None;
        }
        (score >= beta + margin).then(|| {
            if counts_turns(score) {
                score
            } else {
                score - margin
            }
        })
    }

    #[inline]
    fn is_calm(&self, position: &Position) -> bool {
        self.rules.set.capturers(position).is_empty() && !self.is_threatened(position)
    }

    #[inline(always)]
    fn is_threatened(&self, position: &Position) -> bool {
        self.rules
            .set
            .capturers(&position.with_turn(position.turn().other()))
            .any()
    }

    /// Plays out the captures, and the huffs that follow from them.
    #[inline]
    fn quiesce(
        &mut self,
        position: &Position,
        depth: i32,
        mut window: Window,
        ply: usize,
    ) -> Score {
        let set = self.rules.set;
        let obliged = set.capturers(position);
        if obliged.is_empty() {
            // One more move shows whether a threat can be met.
            if depth == 0 && self.is_threatened(position) {
                if let Some(margin) = self.tuning.threat_margin {
                    let estimate = self.estimates.of(position);
                    if estimate >= window.beta + margin || estimate + margin <= window.alpha {
                        return estimate;
                    }
                }
                return self.try_moves(position, None, 0, window, ply).0;
            }
            return self.estimates.of(position);
        }
        let mut best = -INFINITY;
        if self.rules.huffing() {
            // Declining is allowed, at the price of a huff.
            let dearest = (obliged & position.kings()).first().or(obliged.first());
            let huffed = position.without(dearest.map(|square| square.set()).unwrap_or_default());
            best = if huffed.ours().any() {
                self.estimates.of(&huffed) - MAN / 2
            } else {
                -20 * MAN
            };
        }
        let is_principal = window.is_principal();
        let mut moves = std::mem::take(&mut self.frames[ply].moves);
        set.moves(position, self.rules.whole_duty(), &mut moves);
        for mv in &moves {
            window.alpha = window.alpha.max(best);
            if best >= window.beta {
                break;
            }
            self.frames[ply + 1].last = *mv;
            let score = self.score_of(&position.after(mv).into(), depth, window, ply);
            if is_principal && score > window.alpha {
                self.keep_line(mv, ply);
            }
            best = best.max(score);
        }
        self.frames[ply].moves = moves;
        best
    }

    /// Returns the best score and that move's place in the list.
    fn try_moves(
        &mut self,
        position: &Position,
        first: Option<u16>,
        depth: i32,
        mut window: Window,
        ply: usize,
    ) -> (Score, u16) {
        let mut moves = std::mem::take(&mut self.frames[ply].moves);
        self.rules.moves(position, &mut moves);
        if depth > 1 {
            (moves.iter()).for_each(|mv| self.prefetch(&position.after(mv)));
        }
        let (state, obliged) = (State::from(*position), self.rules.obliged(position));
        let occasion = Occasion {
            color: position.turn(),
            last: self.frames[ply].last,
        };
        let mut ranks = std::mem::take(&mut self.frames[ply].ranks);
        // The promise in the upper half, and the place in the lower.
        let rank = |(mv, place): (&Move, u16)| {
            let promise = if Some(place) == first {
                i16::MAX.into()
            } else {
                self.ordering.promise(occasion, mv)
            };
            promise << 16 | i32::from(place)
        };
        ranks.clear();
        ranks.extend(moves.iter().zip(0..u16::MAX).map(rank));
        let order = &mut ranks[..];
        let is_principal = window.is_principal();
        let next_depth = depth - i32::from(moves.len() > 1 || depth == 0);
        let mut best = (-INFINITY, 0);
        for tried in 0..order.len() {
            bring_forward(&mut order[tried..]);
            let place = order[tried] as u16;
            let mv = &moves[usize::from(place)];
            let next = state.after(mv, obliged);
            self.frames[ply + 1].last = *mv;
            let score = if tried == 0 {
                self.score_of(&next, next_depth, window, ply)
            } else {
                let reduction = self.reduction(mv, &next, depth, tried, is_principal);
                self.score_of_late(&next, next_depth, reduction, window, ply)
            };
            if score > best.0 {
                best = (score, place);
            }
            if is_principal && score > window.alpha {
                self.keep_line(mv, ply);
            }
            window.alpha = window.alpha.max(score);
            if self.stopped {
                break;
            }
            if score >= window.beta {
                if mv.taken.is_empty() {
                    for &earlier in &order[..tried] {
                        self.ordering
                            .note(occasion, &moves[usize::from(earlier as u16)], false);
                    }
                    self.ordering.note(occasion, mv, true);
                }
                break;
            }
        }
        (self.frames[ply].moves, self.frames[ply].ranks) = (moves, ranks);
        best
    }

    /// How many plies less a move is searched that comes so late in the order.
    #[inline]
    fn reduction(
        &self,
        mv: &Move,
        next: &State,
        depth: i32,
        tried: usize,
        is_principal: bool,
    ) -> i32 {
        let mut plies = i32::from(next.offenders.any() && depth >= 3);
        if mv.taken.is_empty() && depth >= 2 {
            let usual = i32::from(self.reductions[depth.min(31) as usize][tried.min(31)]);
            plies += (usual - i32::from(is_principal)).max(0);
            if plies > 0 && self.rules.set.capturers(&next.position).any() {
                plies -= self.tuning.sacrifice_relief;
            }
        }
        plies.min(depth - 1).max(0)
    }

    /// The score of a turn that is expected to be no better than an earlier one.
    #[inline]
    pub(super) fn score_of_late(
        &mut self,
        next: &State,
        depth: i32,
        reduction: i32,
        window: Window,
        ply: usize,
    ) -> Score {
        let test = Window::above(window.alpha);
        let mut score = self.score_of(next, depth - reduction, test, ply);
        if score > window.alpha && reduction > 0 {
            score = self.score_of(next, depth, test, ply);
        }
        if score > window.alpha && window.is_principal() {
            score = self.score_of(next, depth, window, ply);
        }
        score
    }

    fn keep_line(&mut self, mv: &Move, ply: usize) {
        if let [here, next, ..] = &mut self.frames[ply..] {
            here.line.clear();
            here.line.push(Step::Move(*mv));
            here.line.append(&mut next.line);
        }
    }
}

/// Puts the largest first, with no branch that the processor could guess wrongly.
#[inline]
fn bring_forward(order: &mut [i32]) {
    if let [largest, rest @ ..] = order {
        for other in rest {
            (*largest, *other) = ((*largest).max(*other), (*largest).min(*other));
        }
    }
}
