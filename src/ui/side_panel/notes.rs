//! The comment editor. It stands beside the board, follows the chosen move, and puts every letter
//! into the game at once, so there is nothing to lose and Undo takes it back.

use std::cell::{Cell, RefCell};

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    game::Annotation,
    notation::marks::{self, STRENGTHS, VERDICTS},
    play::{Draft, Edit, Notes, View},
};
use gettextrs::gettext;
use glib::clone;
use gtk::gdk;

use super::state::PanelState;
use crate::ui::{
    common::{in_a_row, set_accessible_name},
    model::Model,
    template_widget::template_widget,
    text,
};

template_widget! {
    NotesEditor: adw::Bin = "DamaNotesEditor",
    resource = "/io/github/damagame/Dama/ui/notes.ui",
    children {
        heading: gtk::Label,
        done: gtk::Button,
        comment: gtk::TextView,
        intro: gtk::TextView,
        intro_expander: gtk::Expander,
        marks: gtk::Box,
        strengths: gtk::Box,
        verdicts: gtk::Box,
    }
    state {
        model: glib::WeakRef<Model>,
        notes: RefCell<Option<Draft<Notes>>>,
        /// The fields are being filled from the view, or the view is echoing what they hold.
        is_busy: Cell<bool>,
    }
}

#[gtk::template_callbacks]
impl NotesEditor {
    pub fn new(model: &Model, state: &PanelState, close: impl Fn() + 'static) -> Self {
        let editor: Self = glib::Object::new();
        let imp = editor.imp();
        imp.model.set(Some(model));
        imp.done.connect_clicked(move |_| close());
        (state.bind_property("is-wide", &*imp.marks, "orientation"))
            .transform_to(|_, is_wide| Some(in_a_row(is_wide)))
            .sync_create()
            .build();
        editor.follow_field(&imp.comment, |notes| &mut notes.comment);
        editor.follow_field(&imp.intro, |notes| &mut notes.intro);
        editor.add_marks(&imp.strengths, &STRENGTHS, |notes| &mut notes.strength);
        editor.add_marks(&imp.verdicts, &VERDICTS, |notes| &mut notes.verdict);
        model.on_view(&editor, Self::show_view);
        editor
    }

    pub fn focus_comment(&self) {
        self.imp().comment.grab_focus();
    }

    #[template_callback]
    fn handle_key(&self, key: gdk::Key, _code: u32, state: gdk::ModifierType) -> bool {
        let is_enter = matches!(key, gdk::Key::Return | gdk::Key::KP_Enter);
        let closes =
            key == gdk::Key::Escape || is_enter && state.contains(gdk::ModifierType::CONTROL_MASK);
        if closes {
            self.imp().done.emit_clicked();
        }
        closes
    }

    fn follow_field(&self, field: &gtk::TextView, part: fn(&mut Annotation) -> &mut String) {
        field.buffer().connect_changed(clone!(
            #[weak(rename_to = editor)]
            self,
            move |buffer| {
                let (start, end) = buffer.bounds();
                editor.change(part, &start.text(&end));
            }
        ));
    }

    /// A mark that has no button stays until another is chosen.
    fn add_marks(
        &self,
        row: &gtk::Box,
        signs: &[&'static str],
        part: fn(&mut Annotation) -> &mut String,
    ) {
        for &sign in signs {
            let meaning = text::study::meaning_of(sign);
            let button = gtk::ToggleButton::builder()
                .label(sign)
                .tooltip_text(&meaning)
                .focus_on_click(false)
                .build();
            button.reset_relation(gtk::AccessibleRelation::LabelledBy);
            set_accessible_name(&button, &meaning);
            button.connect_toggled(clone!(
                #[weak(rename_to = editor)]
                self,
                move |button| editor.change(part, if button.is_active() { sign } else { "" })
            ));
            row.append(&button);
        }
    }

    /// The other parts stay just as their file had them.
    fn change(&self, part: fn(&mut Annotation) -> &mut String, value: &str) {
        let imp = self.imp();
        let (notes, model) = (imp.notes.borrow().clone(), imp.model.upgrade());
        let Some((notes, model)) = notes.zip(model).filter(|_| !imp.is_busy.get()) else {
            return;
        };
        let mut annotation = notes.content.annotation.clone();
        *part(&mut annotation) = value.into();
        imp.is_busy.set(true);
        model.send(notes.with(Edit::Notes(notes.content.node, annotation)));
        imp.is_busy.set(false);
    }

    fn show_view(&self, view: &View) {
        let imp = self.imp();
        let notes = view.study.as_ref().and_then(|study| study.notes.clone());
        let earlier = imp.notes.replace(notes.clone());
        let Some(notes) = notes else { return };
        let Notes {
            node,
            step,
            annotation,
        } = &notes.content;
        let earlier =
            earlier.filter(|old| old.is_of_same_game(&notes) && old.content.node == *node);
        let is_echo = imp.is_busy.replace(true);
        let is_same = |old: Draft<Notes>| is_echo || old.content.annotation == *annotation;
        if !earlier.is_some_and(is_same) {
            imp.intro_expander
                .set_expanded(!annotation.intro.is_empty());
            fill(&imp.intro, &annotation.intro);
            fill(&imp.comment, &annotation.comment);
        }
        let set = view.rules.set;
        imp.heading.set_label(&match step {
            Some(step) => text::board::line(std::slice::from_ref(step), false, set),
            None => gettext("Start"),
        });
        imp.marks.set_visible(step.is_some());
        imp.intro_expander.set_visible(step.is_some());
        show_mark(&imp.strengths, &annotation.strength);
        show_mark(&imp.verdicts, &annotation.verdict);
        imp.is_busy.set(is_echo);
    }
}

/// The field's own Undo must not bring another move's words back.
fn fill(field: &gtk::TextView, words: &str) {
    let buffer = field.buffer();
    buffer.begin_irreversible_action();
    buffer.set_text(&text::with_paragraphs(words));
    buffer.end_irreversible_action();
}

fn show_mark(row: &gtk::Box, sign: &str) {
    let buttons = std::iter::successors(row.first_child(), gtk::Widget::next_sibling);
    for button in buttons.filter_map(|child| child.downcast::<gtk::ToggleButton>().ok()) {
        let own = button.label().and_then(|label| marks::number(&label));
        button.set_active(own == marks::number(sign));
    }
}
