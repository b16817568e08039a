//! The move list: a row for the start, then one for each event, with its comments and mistakes.

use std::cell::{Cell, OnceCell, RefCell};

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    game::{Event, Note},
    play::{Input, Session},
};
use gettextrs::gettext;
use glib::clone;
use gtk::pango;

use crate::ui::{
    index_list::{self, IndexList},
    model::Model,
    set_accessible_name, text,
};

/// What a row shows.
#[derive(Clone, Debug, Default, PartialEq)]
struct Row {
    number: Option<usize>,
    /// The style class of its dot.
    side: Option<&'static str>,
    text: String,
    huff: bool,
    mistakes: Vec<String>,
    notes: Vec<String>,
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct MoveList {
        pub model: OnceCell<Model>,
        pub items: IndexList,
        pub selection: gtk::SingleSelection,
        pub view: OnceCell<gtk::ListView>,
        pub(super) rows: RefCell<Vec<Row>>,
        /// The session's revision, and how many mistakes, that the rows were made for.
        pub made_for: Cell<Option<(u64, Option<usize>)>>,
        /// The selection is following the model, not the player.
        pub following: Cell<bool>,
        /// The player has scrolled since the selection last moved.
        pub scrolled_away: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for MoveList {
        const NAME: &str = "DamaMoveList";
        type Type = super::MoveList;
        type ParentType = adw::Bin;
    }

    impl ObjectImpl for MoveList {}
    impl WidgetImpl for MoveList {}
    impl BinImpl for MoveList {}
}

glib::wrapper! {
    pub struct MoveList(ObjectSubclass<imp::MoveList>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl MoveList {
    pub fn attach(&self, model: &Model) {
        let imp = self.imp();
        imp.model.get_or_init(|| model.clone());
        imp.selection.set_model(Some(&imp.items));
        let list = self.downgrade();
        let factory = index_list::factory(move |index| {
            Some(widget(list.upgrade()?.imp().rows.borrow().get(index)?))
        });
        let view = imp
            .view
            .get_or_init(|| gtk::ListView::new(Some(imp.selection.clone()), Some(factory)));
        view.add_css_class("moves");
        set_accessible_name(view, &gettext("Moves"));
        let scrolled = gtk::ScrolledWindow::builder()
            .hscrollbar_policy(gtk::PolicyType::Never)
            .child(view)
            .build();
        // The rows get their heights only after they are laid out, so the end is found again then.
        scrolled.vadjustment().connect_changed(clone!(
            #[weak(rename_to = list)]
            self,
            move |_| list.keep_the_end_in_sight()
        ));
        let (watcher, list) = (gtk::EventControllerLegacy::new(), self.downgrade());
        watcher.set_propagation_phase(gtk::PropagationPhase::Capture);
        watcher.connect_event(move |_, event| {
            use gtk::gdk::EventType::{ButtonPress, KeyPress, Scroll, TouchBegin};
            if let (ButtonPress | KeyPress | Scroll | TouchBegin, Some(list)) =
                (event.event_type(), list.upgrade())
            {
                list.imp().scrolled_away.set(true);
            }
            glib::Propagation::Proceed
        });
        self.add_controller(watcher);
        self.set_child(Some(&scrolled));
        imp.selection.connect_selected_notify(clone!(
            #[weak(rename_to = list)]
            self,
            #[weak]
            model,
            move |selection| {
                if !list.imp().following.get() {
                    model.handle(Input::View(Some(selection.selected() as usize)));
                }
            }
        ));
    }

    pub fn show_log(&self) {
        let imp = self.imp();
        let Some(model) = imp.model.get() else { return };
        let session = model.session();
        let stamp = Some((
            session.revision(),
            session.review().map(|review| review.findings.len()),
        ));
        let (fresh, viewed) = (
            (imp.made_for.replace(stamp) != stamp).then(|| rows(&session)),
            session.viewed(),
        );
        drop(session);
        imp.following.set(true);
        let moved = fresh.is_some() || imp.selection.selected() != viewed as u32;
        if let Some(fresh) = fresh {
            let unchanged = imp
                .rows
                .borrow()
                .iter()
                .zip(&fresh)
                .take_while(|(old, new)| old == new)
                .count();
            let length = fresh.len();
            imp.rows.replace(fresh);
            imp.items.reset(unchanged, length);
        }
        imp.selection.set_selected(viewed as u32);
        imp.following.set(false);
        if moved {
            imp.scrolled_away.set(false);
            self.scroll_to_selection();
        }
    }

    fn scroll_to_selection(&self) {
        if let Some(view) = self.imp().view.get() {
            let _ = view.activate_action(
                "list.scroll-to-item",
                Some(&self.imp().selection.selected().to_variant()),
            );
        }
    }

    fn keep_the_end_in_sight(&self) {
        let imp = self.imp();
        if !imp.scrolled_away.get()
            && imp.selection.selected().checked_add(1) == Some(imp.items.n_items())
        {
            glib::idle_add_local_once(clone!(
                #[weak(rename_to = list)]
                self,
                move || list.scroll_to_selection()
            ));
        }
    }
}

fn rows(session: &Session) -> Vec<Row> {
    let (game, set) = (session.game(), session.game().rules().set);
    let notes = |notes: &[Note]| -> Vec<String> {
        let shown = |note: &Note| match note {
            Note::Variation(moves) => Some(format!("({})", text::shown(moves))),
            Note::Comment(_) | Note::Mark(_) => text::board::comment(note),
        };
        notes.iter().filter_map(shown).collect()
    };
    let mut rows = vec![Row {
        text: gettext("Start"),
        notes: notes(&game.preface),
        ..Row::default()
    }];
    let mut last_number = 0;
    for (index, (entry, number)) in game.log().iter().zip(game.move_numbers()).enumerate() {
        let on_board = matches!(entry.event, Event::Move(_) | Event::Huff(_));
        let marks = entry.notes.iter().filter_map(|note| {
            if let Note::Mark(mark) = note {
                Some(sign(mark))
            } else {
                None
            }
        });
        rows.push(Row {
            number: (on_board && std::mem::replace(&mut last_number, number) != number)
                .then_some(number),
            side: on_board.then(|| game.standing_after(index).state.position.turn().name()),
            text: text::shown(
                &marks.fold(text::board::event(set, &entry.event), |text, sign| {
                    text + sign
                }),
            ),
            huff: matches!(entry.event, Event::Huff(_)),
            mistakes: session
                .findings_at(index + 1)
                .map(|finding| text::board::mistake(finding.mistake))
                .collect(),
            notes: notes(&entry.notes),
        });
    }
    rows
}

/// The usual sign for an annotation mark. Numbered marks beyond the first six have none.
fn sign(mark: &str) -> &str {
    match mark.strip_prefix('$').map(str::parse::<usize>) {
        Some(number) => number
            .ok()
            .and_then(|n| ["", "!", "?", "!!", "??", "!?", "?!"].get(n))
            .unwrap_or(&""),
        None => mark,
    }
}

fn widget(row: &Row) -> gtk::Widget {
    let label = |text: &str, class: &str| {
        let builder = gtk::Label::builder()
            .label(text)
            .xalign(0.0)
            .hexpand(true)
            .css_classes([class]);
        builder
            .wrap(true)
            .wrap_mode(pango::WrapMode::WordChar)
            .build()
    };
    let number = row
        .number
        .map(|number| format!("{number}."))
        .unwrap_or_default();
    let number = gtk::Label::builder()
        .label(number)
        .xalign(1.0)
        .width_chars(3)
        .css_classes(["number"])
        .build();
    let dot = adw::Bin::builder()
        .css_classes(["dot", row.side.unwrap_or("none")])
        .valign(gtk::Align::Center)
        .build();
    let grid = gtk::Grid::builder().column_spacing(7).build();
    grid.attach(&number, 0, 0, 1, 1);
    grid.attach(&dot, 1, 0, 1, 1);
    let kind = if row.huff {
        "huff"
    } else {
        row.side.map_or("event", |_| "move")
    };
    grid.attach(&label(&row.text, kind), 2, 0, 1, 1);
    let mistakes = row.mistakes.iter().map(|mistake| label(mistake, "mistake"));
    for (line, label) in (1..).zip(mistakes.chain(row.notes.iter().map(|note| label(note, "note"))))
    {
        grid.attach(&label, 2, line, 1, 1);
    }
    grid.upcast()
}
