//! Carries out the app's order to print games, or to save them as a PDF.

use std::path::Path;

use dama::{
    engine::review::write_findings,
    formats::SaveError,
    game::today,
    play::{Destination, Msg, PrintOrder},
};
use gettextrs::gettext;

use crate::ui::{
    dialogs::{chooser, messages},
    print::{self, Document},
    text::{errors, review::Gettext, tr},
};

pub async fn carry_out(order: PrintOrder, parent: &gtk::Window) -> Option<Msg> {
    let PrintOrder {
        games,
        findings,
        destination,
        file,
    } = order;
    let document = move || {
        let mut records = games.records()?;
        if let [record] = &mut records[..] {
            let (set, game) = (record.game.rules().set, &mut record.game);
            let worded = findings.iter().map(|found| found.worded(set, &Gettext));
            // Only a game at its limit of events refuses them, and is then printed without.
            let _ = write_findings(&worded.collect::<Vec<_>>(), game);
        }
        Ok::<_, SaveError>(Document::Games(records.into()))
    };
    if destination == Destination::Printer {
        match document() {
            Ok(document) => document.print(parent),
            Err(cause) => messages::error(parent, &gettext("Cannot Print"), &errors::save(&cause)),
        }
        return None;
    }
    let name = match file.as_deref().and_then(Path::file_stem) {
        Some(stem) => stem.to_string_lossy().into(),
        None => tr!("Game {date}", date = today()),
    };
    let path = chooser::save_pdf(parent, &name, file.as_deref()).await?;
    Some(print::save_as_pdf(document, path))
}
