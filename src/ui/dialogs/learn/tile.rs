//! One puzzle in the gallery: its board, its number and a status icon.

use adw::prelude::*;
use dama::{
    formats::store::Learner,
    learn::Puzzle,
    play::{Name, Scene},
};
use gettextrs::gettext;

use crate::ui::{
    accessibility::named_row::NamedRow,
    board::{diagram, theme::Look},
    text::{self, about, tr},
};

const SIDE: i32 = 92;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    None,
    Solved,
    Missed,
    /// For the worksheet.
    Selected,
}

impl Status {
    pub fn of(puzzle: &Puzzle, learner: &Learner) -> Self {
        match &puzzle.id {
            id if learner.has_solved(id) => Self::Solved,
            id if learner.has_missed(id) => Self::Missed,
            _ => Self::None,
        }
    }
}

/// Replaces only the content of a recycled cell, so that the cell keeps the focus.
pub fn show(cell: &NamedRow, puzzle: &Puzzle, number: usize, status: Status, look: Look) {
    let (icon, status_text) = match status {
        Status::None => (None, None),
        Status::Solved => (Some("object-select-symbolic"), Some(gettext("Solved."))),
        Status::Missed => (
            Some("view-refresh-symbolic"),
            Some(gettext("Try it again.")),
        ),
        Status::Selected => (Some("document-print-symbolic"), Some(gettext("Chosen."))),
    };
    let number = puzzle.title.as_ref().map_or(number, |title| title.0);
    let caption = gtk::Box::builder()
        .spacing(4)
        .halign(gtk::Align::Center)
        .build();
    caption.append(&gtk::Label::new(Some(&number.to_string())));
    icon.inspect(|icon| caption.append(&gtk::Image::from_icon_name(icon)));
    let scene = Scene::of(puzzle.rules.set, &puzzle.state().position);
    let content = gtk::Box::new(gtk::Orientation::Vertical, 3);
    let board = diagram::board_from(puzzle.solver, SIDE, scene, move || look);
    content.append(&board);
    content.append(&caption);
    content.set_css_classes(&["tile"]);
    if status == Status::Selected {
        content.add_css_class("chosen");
    }
    cell.set_child(Some(&content));

    let title = match &puzzle.title {
        Some((number, title)) => text::learn::problem(*number, title),
        None => tr!("Puzzle {number}", number),
    };
    let side = about(&Name::Side(puzzle.solver), gettext("You are {name}."));
    let task = text::learn::task_of(puzzle);
    let description = format!("{title}. {side} {task} {}", status_text.unwrap_or_default());
    cell.set_tooltip_text(Some(description.trim_end()));
    cell.set_label(description.trim_end());
}
