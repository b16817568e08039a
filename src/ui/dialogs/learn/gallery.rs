//! The state of the Puzzles tab: whose progress it shows, and which puzzles are listed and selected.

use std::cell::{Cell, RefCell};

use dama::{
    formats::store::Learner,
    learn::Puzzle,
    play::{Catalogue, PuzzlePlace, PuzzleSource},
};

use super::tile::{self, Status};
use crate::ui::{accessibility::named_row::NamedRow, board::theme::Look, text::tr};

pub struct Gallery {
    pub catalogue: Catalogue,
    pub learner: RefCell<String>,
    /// The puzzles for a worksheet, while one is being made.
    pub selection: RefCell<Option<Vec<Puzzle>>>,
    /// The first listed puzzle, or a later one that the learner has reached.
    pub place: Cell<PuzzlePlace>,
    /// The indices of the puzzles in the grid.
    pub listed: RefCell<Vec<usize>>,
    look: Look,
}

impl Gallery {
    pub fn new(catalogue: Catalogue, look: Look) -> Self {
        Self {
            learner: catalogue.learning.learner.clone().into(),
            place: catalogue.first_place().into(),
            catalogue,
            selection: RefCell::default(),
            listed: RefCell::default(),
            look,
        }
    }

    fn puzzles(&self) -> &[Puzzle] {
        self.catalogue.puzzles(self.place.get().source)
    }

    pub fn progress(&self) -> &Learner {
        self.catalogue.learning.of(&self.learner.borrow())
    }

    pub fn show_tile(&self, cell: &NamedRow, index: usize) {
        let Some(puzzle) = self.puzzles().get(index) else {
            return;
        };
        let status = match &*self.selection.borrow() {
            Some(selection) if selection.contains(puzzle) => Status::Selected,
            _ => Status::of(puzzle, self.progress()),
        };
        tile::show(cell, puzzle, index + 1, status, self.look);
    }

    /// The text under the grid.
    pub fn summary(&self) -> String {
        let (listed, source) = (self.listed.borrow(), self.place.get().source);
        let is_solved = |&&index: &&usize| self.progress().has_solved(&self.puzzles()[index].id);
        let (solved, all) = (listed.iter().filter(is_solved).count(), listed.len());
        let mut summary = tr!("{solved} of {all} solved", solved, all);
        if let Some(grade) = self.catalogue.grade(self.place.get()) {
            let name = tr!("Grade {grade}", grade);
            summary = format!("{name}\n{summary}");
        }
        let is_book = source == PuzzleSource::Book;
        let book = self.catalogue.book.as_ref().filter(|_| is_book);
        if let Some(n) = book.map(|book| book.left_out).filter(|&n| n > 0) {
            let line = tr!("{n} game is left out: it is not a puzzle, or has an error"
                | "{n} games are left out: they are not puzzles, or have errors" % n);
            summary = format!("{summary}\n{line}");
        }
        summary
    }

    /// Returns whether the puzzle is to be solved. While a worksheet is being made, it is selected
    /// or unselected instead.
    pub fn activate(&self, position: usize) -> bool {
        let Some(&index) = self.listed.borrow().get(position) else {
            return false;
        };
        let puzzle = &self.puzzles()[index];
        self.place.set(PuzzlePlace {
            index,
            ..self.place.get()
        });
        match &mut *self.selection.borrow_mut() {
            Some(selection) if selection.contains(puzzle) => {
                selection.retain(|other| other != puzzle)
            }
            Some(selection) => selection.push(puzzle.clone()),
            None => return true,
        }
        false
    }
}
