//! A button that is off says why, when it is pointed at or pressed. A double click counts once.

use std::cell::Cell;

use dama::play::{Action, Remark, View};
use glib::clone;
use gtk::prelude::*;

use super::{ACTIONS, Target};
use crate::ui::{common::descendants, model::Model, text};

/// Quicker than anyone changes their mind.
const HASTY_MILLISECONDS: u32 = 220;

pub fn install(window: &gtk::Window, model: &Model) {
    for button in descendants(window.upcast_ref()) {
        let Some(action) = action_of(&button) else {
            continue;
        };
        let usual = button.tooltip_text();
        model.on_view(&button, move |button, view| {
            let tooltip = reason(action, view).or_else(|| usual.clone().map(String::from));
            if button.tooltip_text().as_deref() != tooltip.as_deref() {
                button.set_tooltip_text(tooltip.as_deref());
            }
        });
    }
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
            let is_hasty = now.wrapping_sub(last_press.replace(now)) < HASTY_MILLISECONDS;
            let picked = window.pick(x, y, gtk::PickFlags::INSENSITIVE);
            let Some(button) =
                picked.and_then(|picked| picked.ancestor(gtk::Button::static_type()))
            else {
                return;
            };
            match action_of(&button) {
                // The second click would pass over the warning of a missed capture, or put the red X away.
                Some(Action::FinishMove) if presses > 1 => {
                    _ = press.set_state(gtk::EventSequenceState::Claimed)
                }
                Some(Action::Huff) if presses > 1 && is_hasty => {
                    _ = press.set_state(gtk::EventSequenceState::Claimed)
                }
                Some(action) if !button.is_sensitive() => model.send(action),
                _ => {}
            }
        }
    ));
    window.add_controller(press);
}

fn action_of(widget: &gtk::Widget) -> Option<Action> {
    let name = widget.downcast_ref::<gtk::Button>()?.action_name()?;
    match ACTIONS
        .iter()
        .find(|(_, known, _)| name.strip_prefix("win.") == Some(known))?
    {
        (Target::Play(action), ..) => Some(*action),
        _ => None,
    }
}

fn reason(action: Action, view: &View) -> Option<String> {
    let remark = view
        .check(action)
        .err()
        .filter(|&remark| remark != Remark::None)?;
    Some(text::remarks::remark(remark, view))
}
