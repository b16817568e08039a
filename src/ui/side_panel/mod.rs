//! The side panel: the players, the referee, the move list and the three buttons.

mod graph;
mod move_list;
mod move_menu;
mod move_row;
mod player_card;
mod set_up;
mod state;
mod suggestions;
mod widget;

pub use widget::SidePanel;
