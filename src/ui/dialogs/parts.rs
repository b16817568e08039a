//! What the dialogs share.

use std::{cell::Cell, rc::Rc};

use adw::prelude::*;
use dama::{game::GameResult, rules::Color};
use futures_channel::oneshot;
use gtk::gdk;

use super::leak_check::log_when_finalised;
use crate::ui::{
    accessibility::names,
    common::{descendants, object},
    text,
};

/// Presents a window that is there to choose something. The function gives the choice and closes
/// the window. The future ends with that choice, or with `None` if the window closes without one.
pub fn choosing<T: 'static>(
    window: &adw::Window,
    parent: &gtk::Window,
) -> (
    impl Fn(T) + Clone + use<T>,
    impl Future<Output = Option<T>> + use<T>,
) {
    let (sender, receiver) = oneshot::channel();
    let sender = Rc::new(Cell::new(Some(sender)));
    let unanswered = sender.clone();
    window.connect_unrealize(move |_| drop(unanswered.take()));
    present(window, parent);
    let window = window.downgrade();
    let choose = move |choice| {
        if let (Some(sender), Some(window)) = (sender.take(), window.upgrade()) {
            window.close();
            let _ = sender.send(choice);
        }
    };
    (choose, async { receiver.await.ok() })
}

/// libadwaita has a `choose_future` of its own only from 1.3 on.
pub trait Choose {
    /// Presents the dialog, and ends with the id of its response.
    async fn choose_future(self) -> String;
}

impl Choose for adw::MessageDialog {
    async fn choose_future(self) -> String {
        let (sender, receiver) = oneshot::channel();
        let sender = Cell::new(Some(sender));
        self.connect_response(None, move |_, id| {
            if let Some(sender) = sender.take() {
                let _ = sender.send(id.to_owned());
            }
        });
        self.present();
        receiver
            .await
            .unwrap_or_else(|_| self.close_response().into())
    }
}

/// Shows a window over its parent, no wider than that and no taller than the screen. Escape closes it.
pub fn present(window: &impl IsA<gtk::Window>, parent: &impl IsA<gtk::Window>) {
    let (window, parent) = (window.as_ref(), parent.as_ref());
    let monitor = parent
        .surface()
        .and_then(|surface| surface.display().monitor_at_surface(&surface));
    if let Some(monitor) = monitor.filter(|_| window.default_height() > 0) {
        window.set_default_height(
            window
                .default_height()
                .min(monitor.geometry().height() - 60)
                .min(parent.height().max(600)),
        );
    }
    if window.default_width() > 0 {
        window.set_default_width(window.default_width().min(parent.width()));
    }
    // libadwaita's own windows ask for 360 px inside their frame.
    for widget in descendants(window.upcast_ref()).filter(|widget| widget.width_request() == 360) {
        widget.set_width_request(350);
    }
    let escape = gtk::KeyvalTrigger::new(gdk::Key::Escape, gdk::ModifierType::empty());
    let shortcuts = gtk::ShortcutController::new();
    shortcuts.add_shortcut(gtk::Shortcut::new(
        Some(escape),
        Some(gtk::NamedAction::new("window.close")),
    ));
    window.add_controller(shortcuts);
    window.set_transient_for(Some(parent));
    window.set_destroy_with_parent(true);
    window.set_modal(true);
    names::give(window.upcast_ref());
    log_when_finalised(window.upcast_ref());
    window.present();
}

/// A label for text that may be a user's, so it is never markup.
pub fn label(text: &str, classes: &[&str]) -> gtk::Label {
    let builder = gtk::Label::builder()
        .label(text)
        .xalign(0.0)
        .hexpand(true)
        .css_classes(classes);
    builder.ellipsize(gtk::pango::EllipsizeMode::End).build()
}

pub fn paragraph(text: &str, classes: &[&str]) -> gtk::Label {
    gtk::Label::builder()
        .label(text)
        .xalign(0.0)
        .hexpand(true)
        .wrap(true)
        .css_classes(classes)
        .build()
}

/// A title over a line of details.
pub fn two_lines(title: &gtk::Label, details: &gtk::Label) -> gtk::Box {
    let lines = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(2)
        .valign(gtk::Align::Center)
        .build();
    lines.append(title);
    lines.append(details);
    lines
}

/// The results as a drop-down list offers them.
pub const RESULTS: [Option<GameResult>; 4] = [
    None,
    Some(GameResult::Won(Color::White)),
    Some(GameResult::Drawn),
    Some(GameResult::Won(Color::Black)),
];

/// The place of a choice in such a list.
pub fn place_of<T: PartialEq>(choices: &[T], chosen: &T) -> u32 {
    choices
        .iter()
        .position(|choice| choice == chosen)
        .unwrap_or(0) as u32
}

pub fn chosen<T: Copy>(choices: &[T], place: u32) -> T {
    *choices.get(place as usize).unwrap_or(&choices[0])
}

/// Presents a builder's `window`. The future ends with whether its `apply` button was pressed.
pub fn applying(
    builder: &gtk::Builder,
    parent: &gtk::Window,
) -> impl Future<Output = bool> + use<> {
    let (choose, choice) = choosing(&object(builder, "window"), parent);
    object::<gtk::Button>(builder, "apply").connect_clicked(move |_| choose(()));
    async { choice.await.is_some() }
}

/// A text for a field, and the way to read it back. One that is left alone stays exactly as it was.
pub fn editable(text: &str) -> (String, impl Fn(&str) -> String + use<>) {
    let (original, offered) = (text.to_owned(), text.replace(char::is_control, " "));
    (offered.clone(), move |typed| {
        if typed == offered {
            original.clone()
        } else {
            typed.into()
        }
    })
}

pub fn rule_set_names(sets: &[&dama::rules::RuleSet]) -> gtk::StringList {
    sets.iter().map(|set| text::rule_set(set)).collect()
}
