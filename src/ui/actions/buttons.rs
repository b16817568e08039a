//! Buttons follow their actions: whether they are shown, and why they are off.

use std::cell::Cell;

use dama::play::{Action, ActionState, BoardAction, ModeAction, Remark, View};
use glib::clone;
use gtk::prelude::*;

use crate::ui::{common::descendants, model::Model, text};

/// Quicker than anyone changes their mind.
const DOUBLE_CLICK_MILLISECONDS: u32 = 220;

/// Keeps the buttons inside a widget as the view says. One that is off gives the reason as its tooltip.
pub fn follow_view(within: &gtk::Widget, model: &Model, is_shown: fn(ActionState) -> bool) {
    for button in descendants(within) {
        let Some(action) = action_of(&button) else {
            continue;
        };
        let usual = button.tooltip_text();
        model.on_view(&button, move |button, view| {
            button.set_visible(is_shown(view.actions.get(action)));
            // A row with no button left would still take up its spacing.
            if let Some(row) = button
                .parent()
                .filter(|row| row.has_css_class("button-row"))
            {
                let mut buttons =
                    std::iter::successors(row.first_child(), gtk::Widget::next_sibling);
                row.set_visible(buttons.any(|button| button.get_visible()));
            }
            // The pointer rests on these after each turn, and a reason would read as a reproach.
            let is_turns_end = [
                BoardAction::FinishMove,
                BoardAction::Huff,
                BoardAction::TakeBack,
            ]
            .map(Action::from)
            .contains(&action);
            let tooltip = match reason(action, view) {
                Some(_) if is_turns_end => None,
                reason => reason.or_else(|| usual.clone().map(String::from)),
            };
            if button.tooltip_text().as_deref() != tooltip.as_deref() {
                button.set_tooltip_text(tooltip.as_deref());
            }
        });
    }
}

/// A press on a button that is off still asks the referee, and a double click counts once.
pub fn install(window: &gtk::Window, model: &Model) {
    follow_view(window.upcast_ref(), model, |state| !state.is_hidden);
    // GTK hands such a button no events, so the window looks at what lies under each press.
    let press = gtk::GestureClick::builder()
        .propagation_phase(gtk::PropagationPhase::Capture)
        .build();
    let last_press = Cell::new(0);
    press.connect_pressed(clone!(
        #[weak]
        window,
        #[weak]
        model,
        move |press, presses, x, y| {
            let now = press.current_event_time();
            let is_quick = now.wrapping_sub(last_press.replace(now)) < DOUBLE_CLICK_MILLISECONDS;
            let picked = window.pick(x, y, gtk::PickFlags::INSENSITIVE);
            let Some(button) =
                picked.and_then(|picked| picked.ancestor(gtk::Button::static_type()))
            else {
                return;
            };
            match action_of(&button) {
                // The second click would pass over the warning of a missed capture, or put the red X away.
                Some(Action::Mode(ModeAction::Board(action)))
                    if presses > 1
                        && (action == BoardAction::FinishMove
                            || action == BoardAction::Huff && is_quick) =>
                {
                    _ = press.set_state(gtk::EventSequenceState::Claimed)
                }
                // Face to face, the waiting player's buttons are off although their actions are on.
                Some(action) if model.current().is_some_and(|view| !view.is_on(action)) => {
                    model.send(action)
                }
                _ => {}
            }
        }
    ));
    window.add_controller(press);
}

fn action_of(widget: &gtk::Widget) -> Option<Action> {
    let name = widget.downcast_ref::<gtk::Button>()?.action_name()?;
    enum_iterator::all::<Action>().find(|&action| name.strip_prefix("win.") == Some(action.into()))
}

fn reason(action: Action, view: &View) -> Option<String> {
    let remark = view
        .check(action)
        .err()
        .filter(|&remark| remark != Remark::None)?;
    Some(text::remarks::remark(remark, view))
}
