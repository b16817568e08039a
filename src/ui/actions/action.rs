//! The `win.` actions: those of the app, and those that concern only the window.

use dama::play::Action;
use enum_iterator::Sequence;
use gtk::{gio, prelude::*};
use strum::IntoStaticStr;

use crate::ui::model::Model;

/// As in `play::Action`, a variant's name gives the public name of its GAction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Sequence, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum WindowAction {
    NewGame,
    Open,
    Paste,
    Flip,
    FaceToFace,
    Fullscreen,
    ReadPosition,
    TypeMove,
    Preferences,
    Rules,
    Shortcuts,
    About,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Sequence, IntoStaticStr, derive_more::From)]
pub enum AnyAction {
    #[strum(transparent)]
    #[from(forward)]
    Play(Action),
    #[strum(transparent)]
    #[from]
    Window(WindowAction),
}

/// Adds every action to the window, and keeps each as the view says.
pub fn install(
    window: &gtk::ApplicationWindow,
    model: &Model,
    run: impl Fn(AnyAction) + Clone + 'static,
) {
    for action in enum_iterator::all::<AnyAction>() {
        let is_toggle = match action {
            AnyAction::Play(action) => action.is_toggle(),
            AnyAction::Window(action) => action == WindowAction::FaceToFace,
        };
        let simple = match is_toggle {
            true => gio::SimpleAction::new_stateful(action.into(), None, &false.to_variant()),
            false => gio::SimpleAction::new(action.into(), None),
        };
        let run = run.clone();
        simple.connect_activate(move |_, _| run(action));
        model.on_view(&simple, move |simple, view| match action {
            AnyAction::Play(action) => {
                simple.set_enabled(view.is_on(action));
                if is_toggle {
                    simple.set_state(&view.actions.get(action).is_pressed.to_variant());
                }
            }
            AnyAction::Window(WindowAction::Flip) => simple.set_enabled(view.can_flip()),
            AnyAction::Window(WindowAction::FaceToFace) => {
                simple.set_enabled(view.face_to_face.is_some());
                simple.set_state(&view.face_to_face.unwrap_or(false).to_variant());
            }
            AnyAction::Window(_) => {}
        });
        window.add_action(&simple);
    }
}
