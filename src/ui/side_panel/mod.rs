//! The side panel: the players, the referee, the move list and the three buttons.

mod edge;
mod fields;
mod graph;
mod move_list;
mod move_menu;
mod move_row;
mod notes;
mod player_card;
mod referee;
mod set_up;
mod state;
mod suggestions;
mod widget;

pub use edge::EdgePanel;
pub use state::Shape;
pub use widget::SidePanel;
