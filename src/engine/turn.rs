//! A whole turn: a huff or none, then a move.

use itertools::chain;

use crate::{
    game::{Event, Game},
    rules::{Illegal, Move, Position, RoutedMove, RuleSet, Rules, Square, SquareSet, State},
};

/// A part of a turn, as the search handles it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Huff(Square),
    Move(Move),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub huff: Option<Square>,
    /// `None` only after a huff that wins.
    pub mv: Option<RoutedMove>,
}

impl Turn {
    pub fn all(rules: &Rules, state: &State) -> Vec<Self> {
        let mut turns = Vec::new();
        for huff in rules.huffable(state).into_iter().map(Some).chain([None]) {
            let State { position, .. } = huff.map_or(*state, |square| state.after_huff(square));
            if position.theirs().is_empty() {
                turns.extend(huff.map(|_| Self { huff, mv: None }));
            } else {
                let moves = rules.routed_moves(&position).into_iter();
                turns.extend(moves.map(|mv| Self { huff, mv: Some(mv) }));
            }
        }
        turns
    }

    /// The whole turns that the steps make, one after another from `state`.
    pub fn from_steps(rules: &Rules, mut state: State, mut steps: &[Step]) -> Vec<Self> {
        let mut turns = Vec::new();
        while let Some(turn) = Self::all(rules, &state)
            .into_iter()
            .find(|turn| steps.starts_with(&turn.steps()))
        {
            steps = &steps[turn.steps().len()..];
            state = turn.after(rules, &state);
            turns.push(turn);
        }
        turns
    }

    /// The turns that some events of a game make. The last may be a huff whose move is still to come.
    pub fn gather<'a>(events: impl Iterator<Item = &'a Event>) -> Vec<Self> {
        let (mut turns, mut huff) = (Vec::new(), None);
        for event in events {
            match event {
                Event::Huff(square) => huff = Some(*square),
                Event::Move(mv) => turns.push(Self {
                    huff: huff.take(),
                    mv: Some(mv.clone()),
                }),
                _ => {}
            }
        }
        turns.extend(huff.map(|_| Self { huff, mv: None }));
        turns
    }

    /// Turns with the same steps differ at most in their routes.
    pub fn steps(&self) -> Vec<Step> {
        let mv = self.mv.as_ref().map(|mv| Step::Move(mv.effect));
        chain(self.huff.map(Step::Huff), mv).collect()
    }

    /// The pieces that its move takes.
    pub fn jumped(&self) -> SquareSet {
        self.mv
            .as_ref()
            .map_or(SquareSet::EMPTY, |mv| mv.effect.taken)
    }

    /// The pieces that it takes, by a huff and by jumps.
    pub fn taken(&self) -> SquareSet {
        self.huff.map(Square::set).unwrap_or_default() | self.jumped()
    }

    /// Whether it makes a king, when it is played in this position.
    pub fn crowns(&self, position: &Position) -> bool {
        matches!(&self.mv, Some(mv) if position.is_crowning(&mv.effect))
    }

    /// The state with the other side to move.
    pub fn after(&self, rules: &Rules, state: &State) -> State {
        let state = self.huff.map_or(*state, |square| state.after_huff(square));
        let position = state.position;
        match &self.mv {
            Some(mv) => rules.after(&state, &mv.effect),
            None => position.with_turn(position.turn().other()).into(),
        }
    }

    pub fn events(&self) -> impl Iterator<Item = Event> + use<> {
        chain(self.huff.map(Event::Huff), self.mv.clone().map(Event::Move))
    }

    pub fn play(&self, game: &mut Game) -> Result<(), Illegal> {
        self.events().try_for_each(|event| game.apply(event))
    }

    /// As `dama-cli play` takes them.
    pub fn actions(&self, set: &RuleSet) -> Vec<String> {
        (self.events())
            .filter_map(|event| event.script_action(set))
            .collect()
    }
}
