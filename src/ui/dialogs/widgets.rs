//! Small widgets and helpers that several dialogs use.

use gtk::{gio, prelude::*};

/// A label that wraps. Its text may be a user's, so it is never markup.
pub fn paragraph(text: &str, classes: &[&str]) -> gtk::Label {
    gtk::Label::builder()
        .label(text)
        .xalign(0.0)
        .hexpand(true)
        .wrap(true)
        .css_classes(classes)
        .build()
}

pub fn title_and_subtitle(title: &gtk::Label, subtitle: &gtk::Label) -> gtk::Box {
    let lines = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(2)
        .valign(gtk::Align::Center)
        .build();
    lines.append(title);
    lines.append(subtitle);
    lines
}

/// Offers each settings key to a template's controls as the action `settings.KEY`.
pub fn insert_settings_actions(dialog: &impl IsA<gtk::Widget>, settings: &gio::Settings) {
    let actions = gio::SimpleActionGroup::new();
    for key in settings
        .settings_schema()
        .iter()
        .flat_map(gio::SettingsSchema::list_keys)
    {
        actions.add_action(&settings.create_action(&key));
    }
    dialog.insert_action_group("settings", Some(&actions));
}

/// Text from a file, as a field can show it.
pub fn single_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A field cannot show every character, so one that still has what it was given keeps the original.
pub fn keep_unless_edited(typed: &mut String, shown: &str, original: String) {
    if typed == shown {
        *typed = original;
    }
}
