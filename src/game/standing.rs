//! The referee: how a game stands, and how it stands after an event.

use super::{Event, Outcome, Reason};
use crate::rules::{
    Cause, Color, GameEnd, Illegal, Position, RoutedMove, Rules, Square, SquareSet, State, Verdict,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// The rules in force, of which only `blocked` ever changes.
    pub rules: Rules,
    pub state: State,
    pub outcome: Option<Outcome>,
}

impl Standing {
    pub fn judge(rules: Rules, state: State) -> Self {
        let is_final =
            |end: &GameEnd| end.cause != Cause::Blocked || rules.huffable(&state).is_empty();
        let turn = state.position.turn();
        let outcome = rules
            .end_in(&state.position)
            .filter(is_final)
            .map(|end| Outcome {
                winner: match end.verdict {
                    Verdict::Won => Some(turn),
                    Verdict::Drawn => None,
                    Verdict::Lost => Some(turn.other()),
                },
                reason: match end.cause {
                    Cause::NoPieces => Reason::NoPieces,
                    Cause::Blocked => Reason::Blocked,
                    Cause::FirstKing => Reason::FirstKing,
                },
            });
        Self {
            rules,
            state,
            outcome,
        }
    }

    pub fn position(&self) -> &Position {
        &self.state.position
    }

    pub fn turn(&self) -> Color {
        self.position().turn()
    }

    pub fn is_over(&self) -> bool {
        self.outcome.is_some()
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
            self.rules.huffable(&self.state)
        }
    }

    pub fn must_huff(&self) -> bool {
        !self.is_over() && !self.rules.set.can_move(self.position())
    }

    pub fn draw_available(&self) -> bool {
        let kings_alone = self.position().occupied() == self.position().kings();
        !self.is_over() && (kings_alone || !self.rules.set.draw_needs_kings)
    }

    /// Whether a move would let the opponent huff.
    pub fn is_punishable(&self, mv: &RoutedMove) -> bool {
        self.after_generated(mv).huffable().any()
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

    /// The legal move with exactly this route.
    pub fn move_along(&self, route: &[Square]) -> Result<RoutedMove, Illegal> {
        self.ready_to_move()?;
        let (&from, &to) = route.first().zip(route.last()).ok_or(Illegal::NoPiece)?;
        let routes = self.rules.routes_between(self.position(), from, to);
        let found = routes.into_iter().find(|mv| mv.route[..] == *route);
        found.ok_or_else(|| self.rules.explain(self.position(), route))
    }

    /// The standing after a move that the generator gave for this position.
    pub(super) fn after_generated(&self, mv: &RoutedMove) -> Self {
        Self::judge(self.rules, self.rules.after(&self.state, &mv.effect))
    }

    /// The standing after an event, if the rules allow it. Whether a claim has fallen due depends
    /// on earlier positions, so that is for the tree to say.
    pub(crate) fn after(&self, event: &Event) -> Result<Self, Illegal> {
        // A set-up in a record may follow a position with no way on.
        if self.is_over() && !matches!(event, Event::SetUp(_)) {
            return Err(Illegal::GameOver);
        }
        let ended = |winner, reason| Self {
            outcome: Some(Outcome { winner, reason }),
            ..*self
        };
        Ok(match *event {
            Event::Move(ref mv) => self.after_generated(&self.move_along(&mv.route)?),
            Event::Huff(square) => {
                self.check_huff(square)?;
                Self::judge(self.rules, self.state.after_huff(square))
            }
            Event::SetUp(position) => Self::judge(self.rules, position.into()),
            Event::Agreement if self.draw_available() => ended(None, Reason::Agreement),
            Event::Agreement => return Err(Illegal::DrawUnavailable),
            Event::Claim(claim) if self.rules.set.has_claims() => ended(None, claim.into()),
            Event::Claim(_) => return Err(Illegal::NoClaim),
            Event::Resignation(loser) => ended(Some(loser.other()), Reason::Resignation),
            Event::OutOfTime => ended(Some(self.turn().other()), Reason::Time),
            Event::Blocked(blocked) if self.rules.set.offers_options => {
                let mut changed = *self;
                changed.rules.blocked = blocked;
                changed
            }
            Event::Blocked(_) => return Err(Illegal::NoOptions),
        })
    }

    fn check_huff(&self, square: Square) -> Result<(), Illegal> {
        let offenders = self.state.offenders;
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
}
