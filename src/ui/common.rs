//! The program's names, and small helpers for widgets.

use gtk::{gdk, prelude::*};

pub const APP_ID: &str = "io.github.damagame.Dama";
pub const APP_NAME: &str = "Dáma";
pub const RESOURCES: &str = "/io/github/damagame/Dama";
pub const LOG_DOMAIN: &str = "dama";

/// An object of one of our own GtkBuilder files, each of which a test opens.
pub fn object<T: IsA<glib::Object>>(builder: &gtk::Builder, id: &str) -> T {
    builder
        .object(id)
        .unwrap_or_else(|| panic!("the UI file has no {id} of the right type"))
}

pub fn set_accessible_name(widget: &impl IsA<gtk::Accessible>, name: &str) {
    widget.update_property(&[gtk::accessible::Property::Label(name)]);
}

/// The style classes whose condition holds.
pub fn classes<const N: usize>(classes: [(&str, bool); N]) -> Vec<String> {
    let present = classes.into_iter().filter(|&(_, is_present)| is_present);
    present.map(|(class, _)| class.into()).collect()
}

/// The widget and all that lies inside it.
pub fn descendants(widget: &gtk::Widget) -> impl Iterator<Item = gtk::Widget> + use<> {
    let mut waiting = vec![widget.clone()];
    std::iter::from_fn(move || {
        let widget = waiting.pop()?;
        waiting.extend(std::iter::successors(
            widget.first_child(),
            gtk::Widget::next_sibling,
        ));
        Some(widget)
    })
}

/// The small Latin letter on the same key, for a capital and for the Russian and Ukrainian layouts.
pub fn latin(key: gdk::Key) -> gdk::Key {
    let mut layout = "йцукенгшщзфыівапролдячсмитьб"
        .chars()
        .zip("qwertyuiopassdfghjklzxcvbnm,".chars());
    let small = key.to_lower();
    let found = layout.find(|&(cyrillic, _)| small.to_unicode() == Some(cyrillic));
    let name = found.map(|(_, letter)| {
        if letter == ',' {
            "comma".into()
        } else {
            letter.to_string()
        }
    });
    name.and_then(gdk::Key::from_name).unwrap_or(small)
}

/// A doubled underscore stands for a real one.
pub fn without_mnemonic(label: &str) -> String {
    let parts: Vec<_> = label
        .split("__")
        .map(|part| part.replace('_', ""))
        .collect();
    parts.join("_")
}

pub fn in_a_row(is_row: bool) -> gtk::Orientation {
    if is_row {
        gtk::Orientation::Horizontal
    } else {
        gtk::Orientation::Vertical
    }
}

/// With large text, a button's words wrap before they widen what holds it.
pub fn wrap_buttons(within: &gtk::Widget) {
    for label in descendants(within).filter_map(|widget| widget.downcast::<gtk::Label>().ok()) {
        if label.ancestor(gtk::Button::static_type()).is_some() {
            label.set_wrap(true);
            label.set_wrap_mode(gtk::pango::WrapMode::WordChar);
            label.set_justify(gtk::Justification::Center);
        }
    }
}
