//! The comment and the marks of one move.

use std::{cell::RefCell, rc::Rc};

use adw::prelude::*;
use dama::{
    game::{Annotation, Node},
    notation::marks::{self, STRENGTHS, VERDICTS},
};
use glib::clone;
use gtk::gdk::Key;

use super::parts::{applying, editable};
use crate::ui::{
    common::{builder, descendants, object, set_accessible_name},
    text,
};

pub async fn edit(parent: &gtk::Window, node: &Node) -> Option<Annotation> {
    let (builder, old) = (builder("notes"), node.annotation());
    let window: adw::Window = object(&builder, "window");
    if let Some(event) = node.event() {
        window.set_title(Some(&text::board::event(node.standing().rules.set, event)));
    }
    for id in ["marks", "before"] {
        object::<gtk::Widget>(&builder, id).set_visible(node.event().is_some());
    }
    object::<gtk::Expander>(&builder, "before").set_expanded(!old.intro.is_empty());
    let [intro, comment] = [("intro", &old.intro), ("comment", &old.comment)]
        .map(|(id, text)| text_field(&object(&builder, id), text, &object(&builder, "apply")));
    let strength = sign_buttons(&object(&builder, "strengths"), &STRENGTHS, old.strength);
    let verdict = sign_buttons(&object(&builder, "verdicts"), &VERDICTS, old.verdict);
    let is_applied = applying(&builder, parent);
    object::<gtk::TextView>(&builder, "comment").grab_focus();
    is_applied.await.then(|| Annotation {
        intro: intro(),
        comment: comment(),
        strength: strength.take(),
        verdict: verdict.take(),
    })
}

/// Returns the way to read it. A comment has no line breaks, so Enter applies.
fn text_field(
    field: &gtk::TextView,
    text: &str,
    apply: &gtk::Button,
) -> impl Fn() -> String + use<> {
    let (buffer, (offered, read_back)) = (field.buffer(), editable(text));
    buffer.set_text(&offered);
    let (keys, apply) = (gtk::EventControllerKey::new(), apply.downgrade());
    keys.connect_key_pressed(move |_, key, _, _| {
        let apply = apply
            .upgrade()
            .filter(|_| matches!(key, Key::Return | Key::KP_Enter));
        apply.map(|apply| apply.emit_clicked()).is_some().into()
    });
    field.add_controller(keys);
    move || read_back(&buffer.text(&buffer.start_iter(), &buffer.end_iter(), false))
}

/// One sign or none is pressed. A sign that has no button stays until another is chosen.
fn sign_buttons(row: &gtk::Box, signs: &[&'static str], first: String) -> Rc<RefCell<String>> {
    let first_number = marks::number(&first);
    let chosen = Rc::new(RefCell::new(first));
    for &sign in signs {
        let meaning = text::study::meaning_of(sign);
        let is_chosen = marks::number(sign) == first_number;
        let button = gtk::ToggleButton::builder()
            .label(sign)
            .tooltip_text(&meaning)
            .active(is_chosen)
            .build();
        button.reset_relation(gtk::AccessibleRelation::LabelledBy);
        set_accessible_name(&button, &meaning);
        button.connect_toggled(clone!(
            #[strong]
            chosen,
            #[weak]
            row,
            move |button| {
                let all = descendants(row.upcast_ref())
                    .filter_map(|widget| widget.downcast::<gtk::ToggleButton>().ok());
                all.filter(|other| button.is_active() && other != button)
                    .for_each(|other| other.set_active(false));
                chosen.replace(if button.is_active() { sign } else { "" }.into());
            }
        ));
        row.append(&button);
    }
    chosen
}
