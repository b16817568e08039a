//! The other windows. Each is built when it is asked for, so none costs anything at start-up.

pub mod chooser;
pub mod game_list;
pub mod messages;
pub mod new_game;
pub mod preferences;
pub mod recent;
pub mod rules;
pub mod shortcuts;

use adw::prelude::*;
use gtk::gdk;

/// Shows a window over its parent, no larger than a small screen allows. Escape closes it.
fn present(window: &impl IsA<gtk::Window>, parent: &impl IsA<gtk::Window>) {
    let (window, parent) = (window.as_ref(), parent.as_ref());
    let monitor = parent
        .surface()
        .and_then(|surface| surface.display().monitor_at_surface(&surface));
    if let Some(monitor) = monitor.filter(|_| window.default_height() > 0) {
        window.set_default_height(
            window
                .default_height()
                .min(monitor.geometry().height() - 60),
        );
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
    name_buttons_plainly(window.upcast_ref());
    window.present();
}

/// GTK 4.8 gives a button with a mnemonic a name like "_Open Open", which a screen reader spells out.
fn name_buttons_plainly(widget: &gtk::Widget) {
    if let Some(button) = widget
        .downcast_ref::<gtk::Button>()
        .filter(|button| button.uses_underline())
    {
        button.reset_relation(gtk::AccessibleRelation::LabelledBy);
        super::set_accessible_name(button, &button.label().unwrap_or_default().replace('_', ""));
    }
    std::iter::successors(widget.first_child(), gtk::Widget::next_sibling)
        .for_each(|child| name_buttons_plainly(&child));
}

/// A label for text that may be a user's, so it is never markup.
fn label(text: &str, classes: &[&str]) -> gtk::Label {
    let builder = gtk::Label::builder()
        .label(text)
        .xalign(0.0)
        .hexpand(true)
        .css_classes(classes);
    builder.ellipsize(gtk::pango::EllipsizeMode::End).build()
}

fn paragraph(text: &str, classes: &[&str]) -> gtk::Label {
    gtk::Label::builder()
        .label(text)
        .xalign(0.0)
        .hexpand(true)
        .wrap(true)
        .css_classes(classes)
        .build()
}

/// A title over a line of details.
fn two_lines(title: &gtk::Label, details: &gtk::Label) -> gtk::Box {
    let lines = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(2)
        .valign(gtk::Align::Center)
        .build();
    lines.append(title);
    lines.append(details);
    lines
}

fn rule_set_names(sets: &[&dama::rules::RuleSet]) -> gtk::StringList {
    sets.iter().map(|set| super::text::rule_set(set)).collect()
}
