//! Carries out the app's order to print games, or to save them as a PDF.

use std::path::Path;

use dama::{
    engine::review::{Finding, write_findings},
    game::{Record, today},
    play::{Destination, Msg, PrintOrder, Printable, PrintedGames},
};
use gettextrs::gettext;
use gtk::gio;

use crate::ui::{
    dialogs::{chooser, messages, questions},
    print::Printout,
    text::{errors, review::Gettext, tr},
};

pub async fn carry_out(order: PrintOrder, parent: &gtk::Window) -> Option<Msg> {
    let printout = match order.games {
        PrintedGames::Board(record, findings) => with_findings(*record, &findings),
        PrintedGames::Listed(games) => {
            let readings = gio::spawn_blocking(|| games.readings()).await.ok()?;
            of_listed(readings.into_iter().collect(), parent).await?
        }
    };
    if order.destination == Destination::Printer {
        printout.print(parent);
        return None;
    }
    let file = order.file.as_deref();
    let name = match file.and_then(Path::file_stem) {
        Some(stem) => stem.to_string_lossy().into(),
        None => tr!("Game {date}", date = today()),
    };
    Some(printout.save_as_pdf(chooser::save_pdf(parent, &name, file).await?))
}

fn with_findings(mut record: Record, findings: &[Finding]) -> Printout {
    let set = record.game.rules().set;
    let worded = findings.iter().map(|found| found.worded(set, &Gettext));
    // Only a game at its limit of events refuses them, and is then printed without.
    let _ = write_findings(&worded.collect::<Vec<_>>(), &mut record.game);
    Printout::Games([record].into())
}

async fn of_listed(games: Printable, parent: &gtk::Window) -> Option<Printout> {
    match games.errors.first() {
        Some(error) if games.records.is_empty() => {
            messages::error(parent, &gettext("Cannot Print"), &errors::game(error));
            None
        }
        Some(error) if !questions::print_part(parent, error).await => None,
        _ => Some(Printout::of_file(games.records)),
    }
}
