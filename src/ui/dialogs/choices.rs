//! The items of the dialogs' drop-down lists.

use dama::{
    game::GameResult,
    rules::{Color, RuleSet},
};
use gettextrs::gettext;

use crate::ui::text;

/// In the order in which `details.ui` and `game-list.ui` list them.
pub const RESULTS: [Option<GameResult>; 4] = [
    None,
    Some(GameResult::Won(Color::White)),
    Some(GameResult::Drawn),
    Some(GameResult::Won(Color::Black)),
];

pub fn position_of<T: PartialEq>(choices: &[T], chosen: &T) -> u32 {
    choices
        .iter()
        .position(|choice| choice == chosen)
        .unwrap_or(0) as u32
}

pub fn choice_at<T: Copy>(choices: &[T], position: u32) -> T {
    *choices.get(position as usize).unwrap_or(&choices[0])
}

pub fn rule_set_names(sets: &[&RuleSet]) -> gtk::StringList {
    sets.iter().map(|set| text::rule_set(set)).collect()
}

/// In the order of the setting `opponent`.
pub fn opponents() -> gtk::StringList {
    [
        gettext("Two people"),
        gettext("Against the computer (I play White)"),
        gettext("Against the computer (I play Black)"),
    ]
    .into_iter()
    .collect()
}

/// In the order of the setting `level`.
pub fn levels() -> gtk::StringList {
    [
        gettext("1 – Very easy"),
        gettext("2 – Easy"),
        gettext("3 – Medium"),
        gettext("4 – Hard"),
        gettext("5 – Master"),
    ]
    .into_iter()
    .collect()
}
