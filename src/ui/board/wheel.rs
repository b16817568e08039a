//! The wheel over the board steps through the game.

use dama::play::{NavigationAction, View};
use gtk::{EventControllerScrollFlags as Flags, prelude::*};

use super::Board;

pub fn add_wheel(board: &Board) {
    // GTK adds a touchpad's motion up to whole steps.
    let wheel = gtk::EventControllerScroll::new(Flags::VERTICAL | Flags::DISCRETE);
    wheel.connect_scroll(move |wheel, _, down| {
        let Some(board) = wheel.widget().and_downcast::<Board>() else {
            return glib::Propagation::Proceed;
        };
        let action = match down > 0.0 {
            true => NavigationAction::NextPosition,
            false => NavigationAction::PreviousPosition,
        };
        // A wheel that spins on past the end deserves no remark.
        let may_step = |view: &View| view.takes_wheel() && view.is_on(action);
        if down != 0.0 && board.model().current().is_some_and(|view| may_step(&view)) {
            board.model().send(action);
        }
        glib::Propagation::Stop
    });
    board.add_controller(wheel);
}
