//! A whole turn: a huff or none, then a move.

use crate::{
    game::{Event, Game},
    rules::{Illegal, RoutedMove, RuleSet, Rules, Square, State},
};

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
            let position = huff
                .map_or(*state, |square| state.after_huff(square))
                .position;
            if position.theirs().is_empty() {
                turns.extend(huff.map(|_| Self { huff, mv: None }));
            } else {
                let moves = rules.routed_moves(&position).into_iter();
                turns.extend(moves.map(|mv| Self { huff, mv: Some(mv) }));
            }
        }
        turns
    }

    /// The state with the other side to move.
    pub fn after(&self, rules: &Rules, state: &State) -> State {
        let state = self.huff.map_or(*state, |square| state.after_huff(square));
        match &self.mv {
            Some(mv) => rules.after(&state, &mv.effect),
            None => state
                .position
                .with_turn(state.position.turn().other())
                .into(),
        }
    }

    pub fn events(&self) -> impl Iterator<Item = Event> + use<> {
        self.huff
            .map(Event::Huff)
            .into_iter()
            .chain(self.mv.clone().map(Event::Move))
    }

    pub fn play(&self, game: &mut Game) -> Result<(), Illegal> {
        self.events().try_for_each(|event| game.apply(event))
    }

    /// As `dama-cli play` takes them.
    pub fn actions(&self, set: &RuleSet) -> Vec<String> {
        let huff = self
            .huff
            .map(|square| format!("huff:{}", set.name_of(square)));
        huff.into_iter()
            .chain(self.mv.as_ref().map(|mv| set.write(mv)))
            .collect()
    }
}
