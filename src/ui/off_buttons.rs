//! A button that is off says why, when it is pointed at or pressed.

use dama::play::{Action, Remark, View};
use glib::clone;
use gtk::prelude::*;

use super::{
    actions::{ACTIONS, Target},
    common::descendants,
    model::Model,
    text,
};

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
    press.connect_pressed(clone!(
        #[weak]
        window,
        #[weak]
        model,
        move |_, _, x, y| {
            let picked = window.pick(x, y, gtk::PickFlags::INSENSITIVE);
            let button = picked.and_then(|picked| picked.ancestor(gtk::Button::static_type()));
            if let Some(action) = button
                .filter(|button| !button.is_sensitive())
                .as_ref()
                .and_then(action_of)
            {
                model.send(action);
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
