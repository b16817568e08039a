//! Puzzles on paper: six to an A4 page, and then their solutions on a page of their own.

use std::{io, ops::Range, rc::Rc};

use cairo::Context;
use dama::{learn::Puzzle, play::Name, rules::Rules};
use gettextrs::gettext;
use gtk::{pango, prelude::*};
use itertools::Itertools;

use crate::ui::{
    board::{diagram, print},
    common::APP_NAME,
    text::{self, about, tr},
};

/// All lengths are in points.
const PAGE: (f64, f64) = (595.28, 841.89);
const MARGIN: f64 = 44.0;
const TOP: f64 = MARGIN + 30.0;
const WIDTH: f64 = PAGE.0 - 2.0 * MARGIN;
const COLUMNS: usize = 2;
const ROWS: usize = 3;
const DIAGRAM: f64 = 188.0;
const BETWEEN_SOLUTIONS: f64 = 9.0;
const NUMBER_WIDTH: f64 = 28.0;

enum Page {
    Puzzles(Range<usize>),
    Solutions(Range<usize>),
}

pub struct Worksheet {
    puzzles: Vec<Puzzle>,
    pages: Vec<Page>,
}

/// Lays text out the same on every device, so that the pages can be counted beforehand.
fn text_layout(text: &str, font: &str, size: f64, width: f64) -> pango::Layout {
    let context = pangocairo::FontMap::default().create_context();
    context.set_round_glyph_positions(false);
    let layout = pango::Layout::new(&context);
    let mut font = pango::FontDescription::from_string(font);
    font.set_absolute_size(size * f64::from(pango::SCALE));
    layout.set_font_description(Some(&font));
    layout.set_width(pango::units_from_double(width));
    layout.set_wrap(pango::WrapMode::WordChar);
    layout.set_text(text);
    layout
}

fn draw_text(cr: &Context, layout: &pango::Layout, x: f64, y: f64) {
    cr.set_source_rgb(0.0, 0.0, 0.0);
    cr.move_to(x, y);
    pangocairo::functions::show_layout(cr, layout);
}

fn height(layout: &pango::Layout) -> f64 {
    pango::units_to_double(layout.size().1)
}

fn solution(puzzle: &Puzzle) -> pango::Layout {
    let title = (puzzle.title.as_ref()).map(|(number, title)| text::learn::problem(*number, title));
    let title: String = title.unwrap_or_default().chars().take(80).collect();
    let words = format!("{title}\n{}", text::learn::solution(puzzle));
    text_layout(words.trim_start(), "Sans", 10.0, WIDTH - NUMBER_WIDTH)
}

fn caption(puzzle: &Puzzle) -> String {
    let (set, mover) = (puzzle.rules.set, puzzle.state().position.turn());
    let last = (puzzle.before.as_ref()).filter(|_| puzzle.rules.huffing());
    let sentences = [
        (set != Rules::default().set).then(|| text::rule_set(set) + "."),
        last.map(|mv| tr!("Last move: {move}.", move = set.write(mv))),
        Some(about(&Name::Side(mover), gettext("{name} to move")) + "."),
        (mover != puzzle.solver)
            .then(|| about(&Name::Side(puzzle.solver), gettext("You are {name}."))),
        Some(text::learn::task_of(puzzle)),
    ];
    sentences.into_iter().flatten().join(" ")
}

impl Worksheet {
    pub fn new(puzzles: Vec<Puzzle>) -> Self {
        let (count, each) = (puzzles.len(), COLUMNS * ROWS);
        let firsts = (0..count).step_by(each);
        let mut pages: Vec<_> = firsts
            .map(|first| Page::Puzzles(first..count.min(first + each)))
            .collect();
        let (mut first, mut y) = (0, TOP);
        for (index, puzzle) in puzzles.iter().enumerate() {
            let needed = height(&solution(puzzle)) + BETWEEN_SOLUTIONS;
            if y + needed > PAGE.1 - MARGIN && index > first {
                pages.push(Page::Solutions(first..index));
                (first, y) = (index, TOP);
            }
            y += needed;
        }
        pages.push(Page::Solutions(first..count));
        Self { puzzles, pages }
    }

    fn paint(&self, cr: &Context, page: &Page) -> Result<(), cairo::Error> {
        let heading = |title: String| {
            let title = format!("{APP_NAME} · {title}");
            let layout = text_layout(&title, "Sans Bold", 14.0, WIDTH);
            draw_text(cr, &layout, MARGIN, MARGIN - 6.0);
        };
        let number = |index: usize, x, y| {
            let number = format!("{}.", index + 1);
            draw_text(cr, &text_layout(&number, "Sans Bold", 10.0, WIDTH), x, y);
        };
        match page {
            Page::Solutions(range) => {
                heading(gettext("Solutions"));
                let mut y = TOP;
                for index in range.clone() {
                    let words = solution(&self.puzzles[index]);
                    number(index, MARGIN, y);
                    draw_text(cr, &words, MARGIN + NUMBER_WIDTH, y);
                    y += height(&words) + BETWEEN_SOLUTIONS;
                }
            }
            Page::Puzzles(range) => {
                heading(gettext("Puzzles"));
                let (width, height) = (WIDTH / COLUMNS as f64, (PAGE.1 - TOP - 30.0) / ROWS as f64);
                for (place, index) in range.clone().enumerate() {
                    let puzzle = &self.puzzles[index];
                    let x = MARGIN + (place % COLUMNS) as f64 * width;
                    let y = TOP + (place / COLUMNS) as f64 * height;
                    number(index, x, y + 6.0);
                    cr.save()?;
                    cr.translate(x + NUMBER_WIDTH - 7.0, y);
                    let board = (puzzle.rules.set, &puzzle.state().position);
                    print::paint(cr, DIAGRAM, board, puzzle.solver)?;
                    cr.restore()?;
                    let words =
                        text_layout(&caption(puzzle), "Sans", 9.0, width - NUMBER_WIDTH - 12.0);
                    draw_text(cr, &words, x + NUMBER_WIDTH, y + DIAGRAM + 4.0);
                }
            }
        }
        Ok(())
    }

    pub fn pdf(&self) -> io::Result<Vec<u8>> {
        let surface = cairo::PdfSurface::for_stream(PAGE.0, PAGE.1, Vec::<u8>::new());
        let surface = surface.map_err(io::Error::other)?;
        let paint_all = |cr: Context| {
            (self.pages.iter())
                .try_for_each(|page| self.paint(&cr, page).and_then(|()| cr.show_page()))
        };
        (Context::new(&surface).and_then(paint_all)).map_err(io::Error::other)?;
        diagram::bytes_of(&surface)
    }

    /// Shows the desktop's print dialog. The pages shrink to fit other paper.
    pub fn print(self, parent: &gtk::Window) -> Result<gtk::PrintOperationResult, glib::Error> {
        let paper = gtk::PageSetup::new();
        paper.set_paper_size(&gtk::PaperSize::new(Some("iso_a4")));
        let operation = gtk::PrintOperation::builder()
            .job_name(gettext("Worksheet"))
            .n_pages(self.pages.len() as i32)
            .default_page_setup(&paper)
            .embed_page_setup(true)
            .use_full_page(true)
            .unit(gtk::Unit::Points)
            .build();
        let sheet = Rc::new(self);
        operation.connect_draw_page(move |_, paper, number| {
            let cr = paper.cairo_context();
            let scale = (paper.width() / PAGE.0).min(paper.height() / PAGE.1);
            cr.scale(scale, scale);
            // Cairo fails only when out of memory, and the print system then reports that.
            let _ = (sheet.pages.get(number as usize)).map(|page| sheet.paint(&cr, page));
        });
        operation.run(gtk::PrintOperationAction::PrintDialog, Some(parent))
    }
}
