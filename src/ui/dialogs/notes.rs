//! The comment and the marks of one move.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    game::{Annotation, Node},
    notation::marks::{self, STRENGTHS, VERDICTS},
};
use glib::clone;
use gtk::gdk::Key;

use super::{
    modal::{closed, present},
    widgets::{single_line, update_if_edited},
};
use crate::ui::{
    common::{descendants, set_accessible_name},
    template_widget::template_widget,
    text,
};

template_widget! {
    NotesDialog: adw::Window = "DamaNotesDialog",
    resource = "/io/github/damagame/Dama/ui/notes.ui",
    children {
        comment: gtk::TextView,
        intro: gtk::TextView,
        intro_expander: gtk::Expander,
        marks: gtk::Box,
        strengths: gtk::Box,
        verdicts: gtk::Box,
    }
    state {
        is_applied: Cell<bool>,
    }
}

/// Returns the edited annotation, or `None` if cancelled.
pub async fn edit(parent: &gtk::Window, node: &Node) -> Option<Annotation> {
    let dialog: NotesDialog = glib::Object::new();
    let (imp, mut annotation) = (dialog.imp(), node.annotation());
    if let Some(event) = node.event() {
        dialog.set_title(Some(&text::board::event(node.standing().rules.set, event)));
    }
    imp.marks.set_visible(node.event().is_some());
    imp.intro_expander.set_visible(node.event().is_some());
    imp.intro_expander
        .set_expanded(!annotation.intro.is_empty());
    let fields = [
        (imp.intro.buffer(), &mut annotation.intro),
        (imp.comment.buffer(), &mut annotation.comment),
    ];
    for (buffer, text) in &fields {
        buffer.set_text(&single_line(text));
    }
    let strength = add_mark_buttons(&imp.strengths, &STRENGTHS, annotation.strength);
    let verdict = add_mark_buttons(&imp.verdicts, &VERDICTS, annotation.verdict);
    present(&dialog, parent);
    imp.comment.grab_focus();
    closed(&dialog).await;
    for (buffer, text) in fields {
        let (start, end) = buffer.bounds();
        update_if_edited(text, &buffer.text(&start, &end, false));
    }
    (annotation.strength, annotation.verdict) = (strength.take(), verdict.take());
    imp.is_applied.get().then_some(annotation)
}

#[gtk::template_callbacks]
impl NotesDialog {
    #[template_callback]
    fn apply(&self) {
        self.imp().is_applied.set(true);
        self.close();
    }

    /// A comment has no line breaks, so Enter is free to apply.
    #[template_callback]
    fn apply_on_enter(&self, key: Key) -> bool {
        let is_enter = matches!(key, Key::Return | Key::KP_Enter);
        if is_enter {
            self.apply();
        }
        is_enter
    }
}

/// At most one button is active. A mark that has no button stays until another is chosen.
fn add_mark_buttons(
    row: &gtk::Box,
    symbols: &[&'static str],
    initial: String,
) -> Rc<RefCell<String>> {
    let initial_number = marks::number(&initial);
    let chosen = Rc::new(RefCell::new(initial));
    for &symbol in symbols {
        let meaning = text::study::meaning_of(symbol);
        let is_chosen = marks::number(symbol) == initial_number;
        let button = gtk::ToggleButton::builder()
            .label(symbol)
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
                chosen.replace(if button.is_active() { symbol } else { "" }.into());
            }
        ));
        row.append(&button);
    }
    chosen
}
