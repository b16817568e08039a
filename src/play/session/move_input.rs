//! The piece in hand and its steps so far, or the huff being chosen. It does not know who plays.

use super::typing;
use crate::{
    game::{Event, Standing},
    play::protocol::{Availability, Effect, Gesture, Helps, Remark, require},
    rules::{
        Candidates, Illegal, Partial, Piece, Route, RoutedMove, Square, SquareSet, distinct_moves,
    },
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum MoveInput {
    #[default]
    Idle,
    /// The chosen piece's square, and each square that it has stepped to.
    Moving(Route),
    Huffing,
}

/// What a click has come to.
#[derive(Debug, Default)]
pub struct Reaction {
    pub remark: Remark,
    pub effect: Option<Effect>,
    /// A finished move or a huff, for the mode to deal with.
    pub event: Option<Event>,
}

impl<T: Into<Remark>> From<T> for Reaction {
    fn from(remark: T) -> Self {
        Self {
            remark: remark.into(),
            ..Self::default()
        }
    }
}

impl Reaction {
    fn completing(event: Event) -> Self {
        Self {
            event: Some(event),
            ..Self::default()
        }
    }
}

impl MoveInput {
    pub fn may_finish(&self) -> Availability {
        require(self.is_mid_move(), Remark::NothingToFinish)
    }

    pub fn may_huff(&self, has_offenders: bool) -> Availability {
        require(!self.is_mid_move(), Remark::FinishFirst)?;
        require(has_offenders, Illegal::NothingToHuff)
    }

    pub fn route(&self) -> &[Square] {
        match self {
            Self::Moving(route) => route,
            Self::Idle | Self::Huffing => &[],
        }
    }

    /// A step has been made and the move is not finished.
    pub fn is_mid_move(&self) -> bool {
        self.route().len() > 1
    }

    /// Erasing and drawing are for the mode to deal with.
    pub fn gesture(&mut self, gesture: Gesture, standing: &Standing, helps: Helps) -> Reaction {
        match gesture {
            Gesture::Click(square) => self.click(square, standing, helps),
            Gesture::Key(square) => self.key(square, standing, helps),
            Gesture::Toward(square) => self.toward(square, standing, helps),
            Gesture::Drop(square) => {
                let reaction = self.click(square, standing, helps);
                Reaction {
                    effect: reaction.effect.map(|_| Effect::Cut),
                    ..reaction
                }
            }
            Gesture::Erase(_) | Gesture::Arrow(..) => Reaction::default(),
        }
    }

    /// Chooses a huff, or stops choosing one.
    pub fn toggle_huffing(&mut self) {
        *self = if *self == Self::Huffing {
            Self::Idle
        } else {
            Self::Huffing
        };
    }

    /// `None` is a light square.
    fn click(&mut self, square: Option<Square>, standing: &Standing, helps: Helps) -> Reaction {
        match (&*self, square) {
            (Self::Huffing, Some(square)) => Reaction::completing(Event::Huff(square)),
            (Self::Moving(_), None) => Illegal::NotDiagonal.into(),
            (_, None) => Illegal::LightSquare.into(),
            (_, Some(square)) if self.targets(standing).contains(square) => {
                self.step(square, standing, helps)
            }
            (_, Some(square))
                if !self.is_mid_move() && standing.position().ours().contains(square) =>
            {
                self.choose(square, standing).into()
            }
            (Self::Moving(route), Some(square)) if route[..route.len() - 1].contains(&square) => {
                self.step_back(square)
            }
            (_, Some(square)) => match &self.chains_to(square, standing)[..] {
                [] => self.why_not(square, standing).into(),
                [chain] => self.advance(chain.route.clone(), standing, helps),
                _ => Remark::SeveralRoutes.into(),
            },
        }
    }

    /// Space or Enter steps where it can, and otherwise finishes the move.
    fn key(&mut self, square: Square, standing: &Standing, helps: Helps) -> Reaction {
        let is_left_behind = self
            .route()
            .split_last()
            .is_some_and(|(_, left)| left.contains(&square));
        let leads_on =
            self.targets(standing).contains(square) || !self.chains_to(square, standing).is_empty();
        if self.is_mid_move() && !leads_on && !is_left_behind {
            self.finish(standing)
        } else {
            self.click(Some(square), standing, helps)
        }
    }

    /// Goes to the nearest square in that direction that the piece in hand can reach.
    fn toward(&mut self, neighbour: Square, standing: &Standing, helps: Helps) -> Reaction {
        let way = |to: Square| self.route().last()?.line_to(to);
        let direction = way(neighbour).map(|(direction, _)| direction);
        let ahead = self
            .targets(standing)
            .into_iter()
            .filter(|&target| way(target).is_some_and(|(way, _)| Some(way) == direction));
        let nearest = ahead.min_by_key(|&target| way(target).map(|(_, distance)| distance));
        let is_back = self.route().contains(&neighbour);
        let square = nearest.filter(|_| !is_back).unwrap_or(neighbour);
        self.click(Some(square), standing, helps)
    }

    /// Takes a typed move or huff in hand, and finishes it.
    pub fn typed(&mut self, text: &str, standing: &Standing) -> Reaction {
        if text.trim().is_empty() && self.is_mid_move() {
            return self.finish(standing);
        }
        match typing::event(text, standing) {
            Ok(Event::Move(mv)) => {
                let king = standing.position().kings().contains(mv.effect.from);
                let travel = Effect::Travel(
                    Piece {
                        color: standing.turn(),
                        king,
                    },
                    mv.route.clone(),
                );
                *self = Self::Moving(mv.route);
                Reaction {
                    effect: Some(travel),
                    ..self.finish(standing)
                }
            }
            Ok(event) => Reaction::completing(event),
            Err(remark) => remark.into(),
        }
    }

    /// Whether a click on this square would make a jump.
    pub fn jumps_to(&self, square: Square, standing: &Standing) -> bool {
        let mut routes = routes_beginning(self.stem(standing), standing);
        routes.any(|mv| {
            mv.effect.taken.any() && mv.route[self.stem(standing).len()..].contains(&square)
        })
    }

    /// The moves that would end on a square after more jumps.
    fn chains_to(&self, square: Square, standing: &Standing) -> Candidates {
        let stem = self.stem(standing);
        let chains = routes_beginning(stem, standing)
            .filter(|mv| mv.effect.to == square && mv.route.len() > stem.len() + 1);
        let mut chains = chains
            .filter(|_| self.route().last() != Some(&square))
            .collect();
        distinct_moves(&mut chains);
        chains
    }

    fn step_back(&mut self, to: Square) -> Reaction {
        let kept = self.route().iter().position(|&square| square == to);
        *self = Self::Moving(Route::from_slice(&self.route()[..=kept.unwrap_or(0)]));
        let remark = if self.is_mid_move() {
            Remark::Stepped(to)
        } else {
            Remark::TakenBack
        };
        Reaction {
            effect: Some(Effect::Cut),
            ..remark.into()
        }
    }

    pub fn finish(&self, standing: &Standing) -> Reaction {
        let mut routes = routes_beginning(self.route(), standing);
        match routes.find(|mv| mv.route[..] == *self.route()) {
            Some(mv) => Reaction::completing(Event::Move(mv)),
            None => Illegal::MustGoOn.into(),
        }
    }

    fn choose(&mut self, square: Square, standing: &Standing) -> Remark {
        *self = Self::Moving(Route::from_slice(&[square]));
        if standing.must_huff() {
            Illegal::MustHuff.into()
        } else if self.targets(standing).is_empty() {
            Remark::Refused(standing.rules.explain(standing.position(), &[square]))
        } else {
            Remark::Chosen(square)
        }
    }

    fn step(&mut self, to: Square, standing: &Standing, helps: Helps) -> Reaction {
        let mut route = Route::from_slice(self.stem(standing));
        route.push(to);
        self.advance(route, standing, helps)
    }

    /// `route` is the stem with at least one more square.
    fn advance(&mut self, route: Route, standing: &Standing, helps: Helps) -> Reaction {
        let to = route[route.len() - 1];
        let leg = Route::from_slice(&route[self.stem(standing).len() - 1..]);
        let king = self.partial(standing).is_some_and(|partial| partial.king);
        let travel = Effect::Travel(
            Piece {
                color: standing.turn(),
                king,
            },
            leg,
        );
        let goes_on = routes_beginning(&route, standing).any(|mv| mv.route.len() > route.len());
        *self = Self::Moving(route);
        let reaction = if helps.auto_finish && !goes_on {
            self.finish(standing)
        } else {
            Remark::Stepped(to).into()
        };
        Reaction {
            effect: Some(travel),
            ..reaction
        }
    }

    /// Why a click on this square neither chooses a piece nor makes a step.
    fn why_not(&self, square: Square, standing: &Standing) -> Remark {
        let position = standing.position();
        match self.route() {
            [_, .., last] if *last == square => Remark::Stepped(square),
            [_, _, ..] if position.theirs().contains(square) => Remark::OtherSideWaits,
            [first, _, ..] if *first != square && position.occupied().contains(square) => {
                Remark::FinishFirst
            }
            _ if standing.must_huff() => Illegal::MustHuff.into(),
            [] if !position.theirs().contains(square) => Remark::ChooseFirst,
            [] if standing.huffable().any() => Remark::PressHuffFirst,
            [] => Illegal::NotYours.into(),
            _ => {
                let route = [self.stem(standing), &[square]].concat();
                standing.rules.explain(position, &route).into()
            }
        }
    }

    /// The unfinished move as it stands on the board.
    pub fn partial(&self, standing: &Standing) -> Option<Partial> {
        Partial::follow(standing.rules.set, standing.position(), self.route()).ok()
    }

    /// The part of the route that the next step adds to. A king's plain slide is aimed anew.
    fn stem(&self, standing: &Standing) -> &[Square] {
        match self.partial(standing) {
            Some(partial) if partial.king && partial.taken.is_empty() => &self.route()[..1],
            _ => self.route(),
        }
    }

    /// Where the chosen piece can go next.
    pub fn targets(&self, standing: &Standing) -> SquareSet {
        let stem = self.stem(standing);
        let next =
            routes_beginning(stem, standing).filter_map(|mv| mv.route.get(stem.len()).copied());
        next.filter(|square| Some(square) != self.route().last())
            .collect()
    }
}

fn routes_beginning(start: &[Square], standing: &Standing) -> impl Iterator<Item = RoutedMove> {
    let rules = standing.rules;
    let routes = match start {
        [] => Vec::new(),
        _ => rules.set.routes(standing.position(), rules.duty()),
    };
    routes
        .into_iter()
        .filter(move |mv| mv.route.starts_with(start))
}
