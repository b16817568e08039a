//! The comment and the marks of one move.

use std::{cell::RefCell, rc::Rc};

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    game::{Annotation, Node},
    notation::marks::{self, STRENGTHS, VERDICTS},
};
use glib::clone;

use super::{editor, widgets::keep_unless_edited};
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
}

/// Returns the edited annotation, or `None` if cancelled.
pub async fn edit(parent: &gtk::Window, node: &Node) -> Option<Annotation> {
    let dialog: NotesDialog = glib::Object::new();
    let (imp, annotation) = (dialog.imp(), node.annotation());
    if let Some(event) = node.event() {
        dialog.set_title(Some(&text::board::event(node.standing().rules.set, event)));
    }
    imp.marks.set_visible(node.event().is_some());
    imp.intro_expander.set_visible(node.event().is_some());
    imp.intro_expander
        .set_expanded(!annotation.intro.is_empty());
    imp.intro
        .buffer()
        .set_text(&text::with_paragraphs(&annotation.intro));
    imp.comment
        .buffer()
        .set_text(&text::with_paragraphs(&annotation.comment));
    let strength = add_mark_buttons(&imp.strengths, &STRENGTHS, annotation.strength);
    let verdict = add_mark_buttons(&imp.verdicts, &VERDICTS, annotation.verdict);
    let read = move |dialog: &NotesDialog| Annotation {
        intro: text_of(&dialog.imp().intro),
        comment: text_of(&dialog.imp().comment),
        strength: strength.borrow().clone(),
        verdict: verdict.borrow().clone(),
    };
    let (shown, mut typed) = editor::run(&dialog, parent, imp.comment.upcast_ref(), read).await?;
    keep_unless_edited(&mut typed.intro, &shown.intro, annotation.intro);
    keep_unless_edited(&mut typed.comment, &shown.comment, annotation.comment);
    Some(typed)
}

#[gtk::template_callbacks]
impl NotesDialog {}

fn text_of(field: &gtk::TextView) -> String {
    let (start, end) = field.buffer().bounds();
    start.text(&end).into()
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
