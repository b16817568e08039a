//! The side panel's controls for setting up a position.

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    play::{Input, SetUpControls},
    rules::{Color, Piece},
};
use glib::clone;

use crate::ui::{
    board::diagram, common::set_accessible_name, model::Model, template_widget::template_widget,
    text,
};

template_widget! {
    SetUp: adw::Bin = "DamaSetUp",
    resource = "/io/github/damagame/Dama/ui/set-up.ui",
    children {
        palette: gtk::Box,
        eraser: gtk::ToggleButton,
        white_moves: gtk::CheckButton,
        black_moves: gtk::CheckButton,
    }
}

#[gtk::template_callbacks]
impl SetUp {
    pub fn new(model: &Model, shown: SetUpControls) -> Self {
        let controls: Self = glib::Object::new();
        let imp = controls.imp();
        let bind = |button: &gtk::Widget, choice| bind_button(button, model, choice, shown);
        bind(imp.eraser.upcast_ref(), Input::Brush(None));
        for color in [Color::Black, Color::White] {
            for king in [true, false] {
                let piece = Piece { color, king };
                let button = gtk::ToggleButton::builder()
                    .child(&diagram::piece(36, piece))
                    .group(&*imp.eraser)
                    .tooltip_text(text::board::piece(piece))
                    .build();
                set_accessible_name(&button, &text::board::piece(piece));
                imp.palette.prepend(&button);
                bind(button.upcast_ref(), Input::Brush(Some(piece)));
            }
        }
        bind(
            imp.white_moves.upcast_ref(),
            Input::SideToMove(Color::White),
        );
        bind(
            imp.black_moves.upcast_ref(),
            Input::SideToMove(Color::Black),
        );
        controls
    }
}

/// Makes one button of a group send its choice, and be active when the view has that choice.
fn bind_button(button: &gtk::Widget, model: &Model, choice: Input, shown: SetUpControls) {
    let is_chosen = move |controls: SetUpControls| {
        [
            Input::Brush(controls.brush),
            Input::SideToMove(controls.turn),
        ]
        .contains(&choice)
    };
    button.set_property("active", is_chosen(shown));
    model.on_view(button, move |button, view| {
        if view.set_up.is_some_and(is_chosen) {
            button.set_property("active", true);
        }
    });
    button.connect_notify_local(
        Some("active"),
        clone!(
            #[weak]
            model,
            move |button, _| {
                let controls = model.current().and_then(|view| view.set_up);
                if button.property("active")
                    && controls.is_some_and(|controls| !is_chosen(controls))
                {
                    model.send(choice);
                }
            }
        ),
    );
}
