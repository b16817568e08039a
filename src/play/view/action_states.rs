//! How each action and its buttons are shown. The window needs no flag for any one of them.

use std::collections::HashMap;

use crate::play::{
    modes::BoardAction,
    protocol::{Action, Availability},
};

#[derive(Clone, Debug)]
pub struct ActionStates(HashMap<Action, ActionState>);

#[derive(Clone, Copy, Debug)]
pub struct ActionState {
    pub availability: Availability,
    /// The state of a toggle.
    pub is_pressed: bool,
    /// Its button on the referee's card is shown. Those buttons come and go with the situation.
    pub is_on_card: bool,
    /// Its buttons elsewhere are hidden. Otherwise they stay, greyed out while it is off.
    pub is_hidden: bool,
    /// Its button stands out, as the thing to press now.
    pub is_highlighted: bool,
}

impl ActionStates {
    pub(in crate::play) fn new(check: impl Fn(Action) -> Availability) -> Self {
        let state = |action| ActionState {
            availability: check(action),
            is_pressed: false,
            is_on_card: false,
            is_hidden: false,
            is_highlighted: false,
        };
        Self(
            enum_iterator::all()
                .map(|action| (action, state(action)))
                .collect(),
        )
    }

    pub fn get(&self, action: impl Into<Action>) -> ActionState {
        self.0[&action.into()]
    }

    pub fn has_card_buttons(&self) -> bool {
        self.0.values().any(|state| state.is_on_card)
    }

    fn change(&mut self, action: impl Into<Action>, change: impl FnOnce(&mut ActionState)) {
        self.0.entry(action.into()).and_modify(change);
    }

    /// Only an action that is on gets a button there.
    pub(in crate::play) fn put_on_card(&mut self, action: impl Into<Action>, is_wanted: bool) {
        self.change(action, |state| {
            state.is_on_card = is_wanted && state.availability.is_ok()
        });
    }

    pub(in crate::play) fn clear_card(&mut self) {
        (self.0.values_mut()).for_each(|state| state.is_on_card = false);
    }

    pub(in crate::play) fn hide(&mut self, action: impl Into<Action>, is_hidden: bool) {
        self.change(action, |state| state.is_hidden |= is_hidden);
    }

    pub(in crate::play) fn hide_turn_buttons(&mut self, are_hidden: bool) {
        for action in [
            BoardAction::FinishMove,
            BoardAction::Huff,
            BoardAction::Draw,
        ] {
            self.hide(action, are_hidden);
        }
    }

    pub(in crate::play) fn press(&mut self, action: impl Into<Action>, is_pressed: bool) {
        self.change(action, |state| state.is_pressed = is_pressed);
    }

    pub(in crate::play) fn highlight(&mut self, action: impl Into<Action>, is_highlighted: bool) {
        self.change(action, |state| state.is_highlighted = is_highlighted);
    }
}
