//! A game is a start position and a log of events. Everything else follows from those.

mod action;
mod claims;
mod clock;
mod event;
mod record;

pub use action::Action;
pub use clock::{Clock, Times};
pub use event::{Claim, Entry, Event, Note, Outcome, Reason};
pub use record::{Partner, Record, today};

use crate::rules::{
    Blocked, Color, Duty, Illegal, Position, RoutedMove, Rules, Square, SquareSet, State,
};

/// How a game stands after some part of its log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub state: State,
    pub blocked: Blocked,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    /// Notes that stand before the first event.
    pub preface: Vec<Note>,
    log: Vec<Entry>,
    /// One more than the log: the start comes first.
    standings: Vec<Standing>,
    undone: Vec<Entry>,
    /// The latest choice for `blocked`, which outlives Undo and the end of the game.
    chosen_blocked: Blocked,
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (self.rules, &self.preface, &self.log, &self.standings)
            == (other.rules, &other.preface, &other.log, &other.standings)
    }
}

impl Game {
    pub fn new(rules: Rules) -> Self {
        Self::from_position(rules, rules.start())
    }

    pub fn from_position(rules: Rules, start: Position) -> Self {
        Self {
            rules,
            preface: Vec::new(),
            log: Vec::new(),
            standings: vec![judge(&rules, start.into())],
            undone: Vec::new(),
            chosen_blocked: rules.blocked,
        }
    }

    pub fn reserve(&mut self, events: usize) {
        self.log.reserve(events);
        self.standings.reserve(events);
    }

    /// The rules that the game began with.
    pub fn first_rules(&self) -> Rules {
        self.rules
    }

    /// The rules in force now.
    pub fn rules(&self) -> Rules {
        self.rules_after(self.log.len())
    }

    pub fn rules_after(&self, events: usize) -> Rules {
        Rules {
            blocked: self.standing_after(events).blocked,
            ..self.rules
        }
    }

    pub fn start(&self) -> &Position {
        &self.standings[0].state.position
    }

    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    /// The standing after so many events, or after all if there are fewer.
    pub fn standing_after(&self, events: usize) -> &Standing {
        &self.standings[events.min(self.log.len())]
    }

    pub fn state(&self) -> &State {
        &self.standing_after(usize::MAX).state
    }

    pub fn position(&self) -> &Position {
        &self.state().position
    }

    pub fn turn(&self) -> Color {
        self.position().turn()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.standing_after(usize::MAX).outcome
    }

    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// Both sides' turns so far. A huff that wins is a whole turn.
    pub fn turns(&self) -> usize {
        let moves = self
            .log
            .iter()
            .filter(|entry| matches!(entry.event, Event::Move(_)))
            .count();
        let last_is_huff = matches!(
            self.log.last(),
            Some(Entry {
                event: Event::Huff(_),
                ..
            })
        );
        moves + usize::from(last_is_huff && self.is_over())
    }

    /// The number of the move that each event belongs to, and then of the move to come.
    pub fn move_numbers(&self) -> impl Iterator<Item = usize> {
        let second = self.rules.set.first.other();
        let ends_move = self
            .log
            .iter()
            .zip(&self.standings)
            .map(move |(entry, before)| {
                matches!(entry.event, Event::Move(_)) && before.state.position.turn() == second
            });
        ends_move.chain([false]).scan(1, |number, ends_move| {
            Some(std::mem::replace(number, *number + usize::from(ends_move)))
        })
    }

    pub fn move_number(&self) -> usize {
        self.move_numbers().last().unwrap_or(1)
    }

    pub fn moves(&self) -> Vec<RoutedMove> {
        if self.is_over() {
            Vec::new()
        } else {
            self.rules.routed_moves(self.position())
        }
    }

    pub fn huffable(&self) -> SquareSet {
        if self.is_over() {
            SquareSet::EMPTY
        } else {
            self.rules.huffable(self.state())
        }
    }

    pub fn must_huff(&self) -> bool {
        !self.is_over() && !self.rules.set.can_move(self.position())
    }

    pub fn draw_available(&self) -> bool {
        let kings_alone = self.position().occupied() == self.position().kings();
        !self.is_over() && (kings_alone || !self.rules.set.draw_needs_kings)
    }

    /// Fails unless the side to move may now make a move.
    pub fn ready_to_move(&self) -> Result<(), Illegal> {
        if self.is_over() {
            Err(Illegal::GameOver)
        } else if self.must_huff() {
            Err(Illegal::MustHuff)
        } else {
            Ok(())
        }
    }

    /// Plays the move with exactly this route.
    pub fn play(&mut self, route: &[Square]) -> Result<(), Illegal> {
        self.ready_to_move()?;
        let (&from, &to) = route.first().zip(route.last()).ok_or(Illegal::NoPiece)?;
        let routes = self.rules.routes_between(self.position(), from, to);
        let found = routes.into_iter().find(|mv| mv.route[..] == *route);
        self.play_generated(found.ok_or_else(|| self.rules.explain(self.position(), route))?);
        Ok(())
    }

    /// Plays a move that the generator gave for the present position of an unfinished game.
    pub(crate) fn play_generated(&mut self, mut mv: RoutedMove) {
        land_behind_victims(&mut mv);
        let standing = judge(&self.rules(), self.rules.after(self.state(), &mv.effect));
        self.push(Event::Move(mv), standing);
    }

    /// Adds an event to the log, if the rules allow it.
    pub fn apply(&mut self, event: Event) -> Result<(), Illegal> {
        let now = *self.standing_after(usize::MAX);
        // A set-up in a record may follow a position with no way on.
        if now.outcome.is_some() && !matches!(event, Event::SetUp(_)) {
            return Err(Illegal::GameOver);
        }
        let ended = |winner, reason| Standing {
            outcome: Some(Outcome { winner, reason }),
            ..now
        };
        let standing = match event {
            Event::Move(mv) => return self.play(&mv.route),
            Event::Huff(square) => {
                self.check_huff(square)?;
                judge(&self.rules(), now.state.after_huff(square))
            }
            Event::SetUp(position) => judge(&self.rules(), position.into()),
            Event::Agreement if self.draw_available() => ended(None, Reason::Agreement),
            Event::Agreement => return Err(Illegal::DrawUnavailable),
            Event::Claim(claim) if self.is_due(claim) => ended(None, claim.into()),
            Event::Claim(_) => return Err(Illegal::NoClaim),
            Event::Resignation(loser) => ended(Some(loser.other()), Reason::Resignation),
            Event::OutOfTime => ended(Some(self.turn().other()), Reason::Time),
            Event::Blocked(blocked) if self.rules.set.offers_options => {
                self.chosen_blocked = blocked;
                Standing { blocked, ..now }
            }
            Event::Blocked(_) => return Err(Illegal::NoOptions),
        };
        self.push(event, standing);
        Ok(())
    }

    fn check_huff(&self, square: Square) -> Result<(), Illegal> {
        let offenders = self.state().offenders;
        if self.huffable().contains(square) {
            Ok(())
        } else if offenders.is_empty() {
            Err(Illegal::NothingToHuff)
        } else if offenders.contains(square) {
            Err(Illegal::HuffMustFree)
        } else {
            Err(Illegal::Innocent)
        }
    }

    fn push(&mut self, event: Event, standing: Standing) {
        if !matches!(event, Event::Blocked(_)) {
            self.undone.clear();
        }
        self.log.push(Entry {
            event,
            times: None,
            notes: Vec::new(),
        });
        self.standings.push(standing);
    }

    /// Changes `blocked` from now on. A result that already stands is not touched.
    pub fn choose_blocked(&mut self, blocked: Blocked) {
        if !self.rules.set.offers_options {
            return;
        }
        self.chosen_blocked = blocked;
        let now = *self.standing_after(usize::MAX);
        if now.outcome.is_some() || now.blocked == blocked {
            return;
        }
        if self.log.is_empty() {
            self.rules.blocked = blocked;
            self.standings[0].blocked = blocked;
        } else {
            self.push(Event::Blocked(blocked), Standing { blocked, ..now });
        }
    }

    /// The notes after the last event, or the preface before the first.
    pub fn last_notes(&mut self) -> &mut Vec<Note> {
        self.log
            .last_mut()
            .map_or(&mut self.preface, |entry| &mut entry.notes)
    }

    /// Stamps the last event with the clocks' readings.
    pub fn stamp(&mut self, times: Option<Times>) {
        if let Some(entry) = self.log.last_mut() {
            entry.times = times;
        }
    }

    pub fn can_undo(&self) -> bool {
        self.log
            .iter()
            .any(|entry| !matches!(entry.event, Event::Blocked(_)))
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Takes back the last thing that a player did. A change of option stays in force.
    pub fn undo(&mut self) -> bool {
        if !self.can_undo() {
            return false;
        }
        while let Some(entry) = self.log.pop() {
            self.standings.pop();
            if !matches!(entry.event, Event::Blocked(_)) {
                self.undone.push(entry);
                break;
            }
        }
        while matches!(
            self.log.last(),
            Some(Entry {
                event: Event::Blocked(_),
                ..
            })
        ) {
            self.log.pop();
            self.standings.pop();
        }
        self.choose_blocked(self.chosen_blocked);
        true
    }

    pub fn redo(&mut self) -> bool {
        let Some(entry) = self.undone.pop() else {
            return false;
        };
        let later = std::mem::take(&mut self.undone);
        if self.apply(entry.event).is_err() {
            return false;
        }
        self.undone = later;
        self.stamp(entry.times);
        *self.last_notes() = entry.notes;
        true
    }

    /// Cuts the log to its first `events`.
    pub(crate) fn truncate(&mut self, events: usize) {
        self.log.truncate(events);
        self.standings.truncate(events + 1);
        self.chosen_blocked = self.rules().blocked;
    }

    /// The capture that the piece huffed by event number `index` should have made.
    pub fn missed_capture(&self, index: usize) -> Option<RoutedMove> {
        let Event::Huff(offender) = self.log.get(index)?.event else {
            return None;
        };
        let (moved_at, played) = self.last_move_before(index)?;
        let from = if played.effect.to == offender {
            played.effect.from
        } else {
            offender
        };
        let position = &self.standings[moved_at].state.position;
        let captures = self
            .rules
            .set
            .routes(position, Duty::Enforced)
            .into_iter()
            .rev();
        // The one that goes on from what was played shows best where it stopped short.
        captures
            .filter(|mv| mv.effect.from == from)
            .max_by_key(|mv| {
                (
                    (mv.effect.taken & played.effect.taken).len(),
                    mv.effect.taken.len(),
                )
            })
    }

    /// The last move among the first `events`, with its place in the log.
    pub fn last_move_before(&self, events: usize) -> Option<(usize, &RoutedMove)> {
        self.log
            .iter()
            .enumerate()
            .take(events)
            .rev()
            .find_map(|(index, entry)| match &entry.event {
                Event::Move(mv) => Some((index, mv)),
                _ => None,
            })
    }
}

fn judge(rules: &Rules, state: State) -> Standing {
    let position = &state.position;
    let outcome = if position.ours().is_empty() || position.theirs().is_empty() {
        let winner = Color::BOTH
            .into_iter()
            .find(|&color| position.side(color).any());
        Some(Outcome {
            winner,
            reason: Reason::NoPieces,
        })
    } else if !rules.set.can_move(position) && rules.huffable(&state).is_empty() {
        let winner = (rules.blocked == Blocked::Loss).then(|| position.turn().other());
        Some(Outcome {
            winner,
            reason: Reason::Blocked,
        })
    } else {
        None
    };
    Standing {
        state,
        blocked: rules.blocked,
        outcome,
    }
}

/// Where a king goes straight on, PDN names the square just behind the victim. So does the log.
fn land_behind_victims(mv: &mut RoutedMove) {
    for index in 1..mv.route.len() - 1 {
        let [before, landing, after] = [index - 1, index, index + 1].map(|i| mv.route[i]);
        let victim = (before.between(landing) & mv.effect.taken).first();
        if let (Some(victim), Some((arriving, _)), Some((leaving, _))) =
            (victim, before.line_to(landing), landing.line_to(after))
            && arriving == leaving
        {
            mv.route[index] = victim.step(arriving);
        }
    }
}
