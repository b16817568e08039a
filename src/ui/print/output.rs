//! A whole document, sent to a PDF file or to the printer.

use std::{cell::RefCell, io, path::PathBuf, rc::Rc, sync::Arc};

use cairo::{Context, PdfMetadata, PdfSurface};
use dama::{
    formats::worksheet::{Worksheet, is_task},
    game::Record,
    play::{Msg, Renderer},
};
use gettextrs::gettext;
use gtk::prelude::*;

use super::{
    flow::{BOTTOM, Flow, MARGIN, PAGE, Strip, WIDTH},
    game,
    notation::SMALL,
    text::{Style, Text, Typesetter},
    worksheet,
};
use crate::ui::{board::diagram, common::APP_NAME, dialogs::messages, text};

#[derive(Clone)]
pub enum Printout {
    Games(Arc<[Record]>),
    Worksheet(Worksheet),
}

impl Printout {
    /// Games of a file. If they are all tasks, they are its worksheet.
    pub fn of_file(records: Vec<Record>) -> Self {
        match records.iter().all(is_task) {
            true => Self::Worksheet(Worksheet::of(records)),
            false => Self::Games(records.into()),
        }
    }

    /// Has a job set the pages and write them.
    pub fn save_as_pdf(self, path: PathBuf) -> Msg {
        Msg::SaveRendered(Renderer(Arc::new(move || Ok(self.clone().pdf()?))), path)
    }

    fn title(&self) -> String {
        match self {
            Self::Games(games) if games.len() == 1 => game::title(&games[0]),
            Self::Games(games) => text::games(games.len()),
            Self::Worksheet(sheet) => text::worksheet::title(sheet),
        }
    }

    /// Each is laid out when it is asked for.
    fn pages(self) -> impl Iterator<Item = Strip> {
        let (mut flow, typesetter) = (Flow::default(), Rc::new(Typesetter::default()));
        let sections = match &self {
            Self::Games(games) => games.len(),
            Self::Worksheet(_) => 1,
        };
        let footer = typesetter.clone();
        let pages = (0..sections).flat_map(move |index| {
            match &self {
                Self::Games(games) => {
                    let number = (sections > 1).then_some(index + 1);
                    game::add(&mut flow, &typesetter, &games[index], number)
                }
                Self::Worksheet(sheet) => worksheet::add(&mut flow, &typesetter, sheet),
            }
            if index + 1 == sections {
                flow.end_page();
            }
            flow.take_full_pages()
        });
        pages.enumerate().map(move |(index, content)| {
            let number = Text::of(&(index + 1).to_string(), SMALL, Style::PLAIN).centred();
            Strip::group(vec![
                ((MARGIN, 0.0), content),
                ((MARGIN, BOTTOM + 12.0), footer.block(number, WIDTH)),
            ])
        })
    }

    pub fn pdf(self) -> io::Result<Vec<u8>> {
        let paint = || {
            let surface = PdfSurface::for_stream(PAGE.0, PAGE.1, Vec::<u8>::new())?;
            surface.set_metadata(PdfMetadata::Title, &self.title())?;
            surface.set_metadata(PdfMetadata::Creator, APP_NAME)?;
            let cr = Context::new(&surface)?;
            (self.pages()).try_for_each(|page| (page.paint)(&cr).and_then(|()| cr.show_page()))?;
            Ok::<_, cairo::Error>(surface)
        };
        diagram::bytes_of(&*paint().map_err(io::Error::other)?)
    }

    /// Shows the desktop's print dialog. The pages shrink to fit other paper.
    pub fn print(self, parent: &gtk::Window) {
        let paper = gtk::PageSetup::new();
        paper.set_paper_size(&gtk::PaperSize::new(Some("iso_a4")));
        let operation = gtk::PrintOperation::builder()
            .job_name(self.title())
            .default_page_setup(&paper)
            .embed_page_setup(true)
            .use_full_page(true)
            .show_progress(true)
            .unit(gtk::Unit::Points)
            .build();
        let (coming, pages) = (
            RefCell::new(self.pages()),
            Rc::new(RefCell::new(Vec::new())),
        );
        let laid_out = pages.clone();
        // GTK asks again and again, and the window stays alive in between.
        operation.connect_paginate(move |operation, _| {
            let next = coming.borrow_mut().next();
            let is_done = next.is_none();
            laid_out.borrow_mut().extend(next);
            operation.set_n_pages(laid_out.borrow().len().max(1) as i32);
            is_done
        });
        operation.connect_draw_page(move |_, paper, number| {
            let cr = paper.cairo_context();
            let scale = (paper.width() / PAGE.0).min(paper.height() / PAGE.1);
            cr.scale(scale, scale);
            // Cairo fails only when out of memory, and the print system then reports that.
            let _ = (pages.borrow().get(number as usize)).map(|page: &Strip| (page.paint)(&cr));
        });
        // It runs a main loop of its own, which must not happen inside a future.
        let parent = parent.clone();
        glib::idle_add_local_once(move || {
            let ran = operation.run(gtk::PrintOperationAction::PrintDialog, Some(&parent));
            if let Err(cause) = ran {
                messages::error(&parent, &gettext("Cannot Print"), cause.message());
            }
        });
    }
}
