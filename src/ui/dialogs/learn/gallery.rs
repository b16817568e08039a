//! The puzzles of one source and grade, as a grid of boards.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use adw::prelude::*;
use dama::{
    formats::store::Learner,
    learn::{GRADES, Puzzle},
    notation::excerpt,
    play::{Catalogue, PuzzlePlace, PuzzleSource},
};
use gettextrs::{gettext, ngettext};
use glib::{BoxedAnyObject, clone};

use super::tile::{self, Sign};
use crate::ui::{
    accessibility::{combo_row, named_row::NamedRow},
    board::theme::Look,
    common::{object, set_accessible_name},
    dialogs::parts,
    lazy_list::LazyList,
    text::{self, fill},
};

pub struct Gallery {
    pub catalogue: Catalogue,
    pub learner: RefCell<String>,
    /// The puzzles for a worksheet, while one is being made.
    pub chosen: RefCell<Option<Vec<Puzzle>>>,
    /// The first listed puzzle, or a later one where the learner has got to.
    place: Cell<PuzzlePlace>,
    listed: RefCell<Vec<usize>>,
    look: Look,
    items: LazyList,
    /// The cells that are in use, each with its puzzle's index.
    cells: RefCell<Vec<(NamedRow, usize)>>,
    grades: gtk::Box,
    pages: gtk::Stack,
    tally: gtk::Label,
    solve: gtk::Button,
}

impl Gallery {
    pub fn new(builder: &gtk::Builder, catalogue: Catalogue, look: Look) -> Rc<Self> {
        let gallery = Rc::new(Self {
            learner: catalogue.learning.learner.clone().into(),
            place: catalogue.first_place().into(),
            catalogue,
            chosen: RefCell::default(),
            listed: RefCell::default(),
            look,
            items: object(builder, "items"),
            cells: RefCell::default(),
            grades: object(builder, "grades"),
            pages: object(builder, "pages"),
            tally: object(builder, "tally"),
            solve: object(builder, "solve"),
        });
        gallery.fill_cells(&object(builder, "grid"));
        gallery.offer_sources(&object(builder, "source"));
        gallery.offer_grades();
        gallery.go_to(gallery.place.get());
        gallery
    }

    pub fn place(&self) -> PuzzlePlace {
        self.place.get()
    }

    fn puzzles(&self) -> &[Puzzle] {
        self.catalogue.puzzles(self.place().source)
    }

    pub fn progress(&self) -> &Learner {
        self.catalogue.learning.of(&self.learner.borrow())
    }

    fn offer_sources(self: &Rc<Self>, row: &adw::ComboRow) {
        let sources = self.catalogue.sources();
        let name = |&source: &PuzzleSource| match (source, &self.catalogue.book) {
            (PuzzleSource::Book, Some(book)) => excerpt(&text::file_name(&book.file)),
            _ => text::learn::source(source),
        };
        row.set_model(Some(&sources.iter().map(name).collect::<gtk::StringList>()));
        row.set_selected(parts::place_of(&sources, &self.place().source));
        combo_row::improve(row);
        row.connect_selected_notify(clone!(
            #[weak(rename_to = gallery)]
            self,
            move |row| gallery.go_to(PuzzlePlace {
                source: parts::chosen(&sources, row.selected()),
                index: 0,
                ..gallery.place()
            })
        ));
    }

    fn offer_grades(self: &Rc<Self>) {
        for grade in GRADES {
            let button = gtk::ToggleButton::with_label(&grade.to_string());
            let name = fill(gettext("Grade {grade}"), &[("grade", &grade)]);
            button.set_group(
                self.grades
                    .first_child()
                    .and_downcast_ref::<gtk::ToggleButton>(),
            );
            button.reset_relation(gtk::AccessibleRelation::LabelledBy);
            set_accessible_name(&button, &name);
            button.set_tooltip_text(Some(&name));
            button.connect_toggled(clone!(
                #[weak(rename_to = gallery)]
                self,
                move |button| {
                    let (catalogue, place) = (&gallery.catalogue, gallery.place());
                    if button.is_active()
                        && catalogue.grade(place) != Some(grade)
                        && let Some(first) = catalogue.first_of(place.source, grade)
                    {
                        gallery.go_to(first);
                    }
                }
            ));
            self.grades.append(&button);
        }
    }

    fn fill_cells(self: &Rc<Self>, grid: &gtk::GridView) {
        let factory = gtk::SignalListItemFactory::new();
        let parts = |item: &glib::Object| {
            let item = item.downcast_ref::<gtk::ListItem>()?;
            if item.child().is_none() {
                item.set_child(Some(&glib::Object::new::<NamedRow>()));
            }
            let index = *item
                .item()
                .and_downcast::<BoxedAnyObject>()?
                .borrow::<usize>();
            Some((item.child().and_downcast::<NamedRow>()?, index))
        };
        factory.connect_bind(clone!(
            #[weak(rename_to = gallery)]
            self,
            move |_, item| {
                if let Some((cell, index)) = parts(item) {
                    gallery.show_cell(&cell, index);
                    let mut cells = gallery.cells.borrow_mut();
                    cells.retain(|(known, _)| *known != cell && known.parent().is_some());
                    cells.push((cell, index));
                }
            }
        ));
        grid.set_factory(Some(&factory));
    }

    fn show_cell(&self, cell: &NamedRow, index: usize) {
        let Some(puzzle) = self.puzzles().get(index) else {
            return;
        };
        let sign = match &*self.chosen.borrow() {
            Some(chosen) if chosen.contains(puzzle) => Sign::Chosen,
            _ => Sign::of(puzzle, self.progress()),
        };
        tile::show(cell, puzzle, index + 1, sign, self.look);
    }

    fn go_to(&self, place: PuzzlePlace) {
        self.place.set(place);
        let (grade, listed) = (self.catalogue.grade(place), self.catalogue.listed(place));
        self.listed.replace(listed.clone());
        self.pages
            .set_visible_child_name(if listed.is_empty() { "empty" } else { "grid" });
        self.items.replace(listed.len(), (0, 0), move |position| {
            listed.get(position).copied().map(BoxedAnyObject::new)
        });
        self.grades.set_visible(grade.is_some());
        let buttons = std::iter::successors(self.grades.first_child(), gtk::Widget::next_sibling);
        for (button, own) in buttons.zip(GRADES) {
            button.set_sensitive(self.catalogue.first_of(place.source, own).is_some());
            if Some(own) == grade {
                button.set_property("active", true);
            }
        }
        self.count();
    }

    /// After the learner or the choice has changed.
    pub fn refresh(&self) {
        for (cell, index) in self.cells.borrow().iter() {
            self.show_cell(cell, *index);
        }
        self.count();
    }

    fn count(&self) {
        let (listed, source) = (self.listed.borrow(), self.place().source);
        let is_solved = |&&index: &&usize| self.progress().has_solved(&self.puzzles()[index].id);
        let (solved, all) = (listed.iter().filter(is_solved).count(), listed.len());
        let mut tally = fill(
            gettext("{solved} of {all} solved"),
            &[("solved", &solved), ("all", &all)],
        );
        if let Some(grade) = self.catalogue.grade(self.place()) {
            let name = fill(gettext("Grade {grade}"), &[("grade", &grade)]);
            tally = format!("{name}\n{tally}");
        }
        let book = self
            .catalogue
            .book
            .as_ref()
            .filter(|_| source == PuzzleSource::Book);
        if let Some(n) = book.map(|book| book.left_out).filter(|&n| n > 0) {
            let template = ngettext(
                "{n} game is left out: it is not a puzzle, or has an error",
                "{n} games are left out: they are not puzzles, or have errors",
                text::count(n),
            );
            tally = format!("{tally}\n{}", fill(template, &[("n", &n)]));
        }
        if source == PuzzleSource::Board {
            tally = gettext("For a worksheet. Open Learn in another position to add it.");
        }
        self.tally.set_label(&tally);
        self.solve
            .set_sensitive(all > 0 && source != PuzzleSource::Board);
    }

    /// Chooses the puzzle for the worksheet, or else returns whether it is to be solved.
    pub fn activate(&self, position: usize) -> bool {
        let Some(&index) = self.listed.borrow().get(position) else {
            return false;
        };
        let puzzle = &self.puzzles()[index];
        self.place.set(PuzzlePlace {
            index,
            ..self.place()
        });
        match &mut *self.chosen.borrow_mut() {
            Some(chosen) if chosen.contains(puzzle) => chosen.retain(|other| other != puzzle),
            Some(chosen) => chosen.push(puzzle.clone()),
            None => return true,
        }
        self.refresh();
        false
    }
}
