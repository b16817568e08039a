//! The app's questions. Each ends with the message for its answer, or with `None` if cancelled.

use std::path::PathBuf;

use adw::{
    ResponseAppearance::{Default, Destructive, Suggested},
    prelude::*,
};
use dama::{
    endgame::Stage,
    engine::STRONGEST,
    formats::{OnConflict, SaveError, pdn::GameError},
    game::{Game, Partner},
    play::{
        CollectionMsg, CollectionOrder, IncomingGame, Input, ListedGame, Msg, Name, Notice,
        Question, SaveOrder, StorageAction, WorksheetMsg, WorksheetToOpen,
    },
    rules::{ByColor, Color, RuleSet, SLOVAK},
};
use encoding_rs::Encoding;
use gettextrs::gettext;

use super::{
    choices::{choice_at, levels, opponents, rule_set_names},
    messages::{Response, dialog, naming},
    modal::Choose,
};
use crate::ui::{
    accessibility::combo_row,
    common::set_accessible_name,
    text::{self, errors, tr},
};

pub async fn ask(parent: &gtk::Window, question: Question) -> Option<Msg> {
    match question {
        Question::WhoResigns(people) => who_resigns(parent, &people).await,
        Question::DrawWithComputer { is_claim } => draw_with_computer(parent, is_claim)
            .await
            .then_some(Input::ConfirmDraw.into()),
        Question::PlayFromHere(game) => play_from_here(parent, game).await,
        Question::BuildTables(rules, stage) => build_tables(parent, stage)
            .await
            .then_some(Msg::BuildTables(rules, stage)),
        Question::ResetScore(change, names) => reset_score(parent, names)
            .await
            .then_some(Msg::ChangeScore(change)),
        Question::WhichRules(game, fitting) => {
            let set = fitting.get(which_rules(parent, &fitting).await?).copied();
            Some(Msg::OpenListed(ListedGame { set, ..game }))
        }
        Question::WhichRulesForBook(file, fitting) => {
            let set = fitting.get(which_rules(parent, &fitting).await?)?;
            Some(Msg::OpenBook(file, set))
        }
        Question::WhichRulesForWorksheet(order, fitting) => {
            let set = fitting.get(which_rules(parent, &fitting).await?).copied();
            Some(WorksheetMsg::Open(WorksheetToOpen { set, ..order }).into())
        }
        Question::WhichGame(games) => {
            let set_of = |game: &IncomingGame| game.snapshot.record.game.rules().set;
            let sets: Vec<_> = games.iter().map(set_of).collect();
            let game = games.into_iter().nth(which_rules(parent, &sets).await?)?;
            Some(Msg::Replace(Box::new(game)))
        }
        Question::ShowPart(error, game) => show_part(parent, &error)
            .await
            .then_some(Msg::Replace(game)),
        Question::Discard(cause, game) => discard(parent, &cause)
            .await
            .then_some(Msg::ReplaceUnkept(game)),
        Question::Overwrite(order) => overwrite(parent, order).await,
        Question::ConvertToUtf8(order, encoding) => convert_to_utf8(parent, order, encoding).await,
        Question::Conflict(order, games) => conflict(parent, order, games).await,
        Question::DiscardChanges(games, edited) => discard_changes(parent, edited)
            .await
            .then_some(CollectionMsg::DiscardAnyway(games).into()),
        Question::WhichEncoding(file, current) => which_encoding(parent, file, current).await,
        Question::QuitUnwritten(failures) => quit_unwritten(parent, &failures)
            .await
            .then_some(Msg::QuitLosingChanges),
        Question::QuitUnstored(cause) => quit_unstored(parent, &cause).await,
    }
}

fn cancel() -> Response {
    ("close", gettext("_Cancel"), Default)
}

fn save_as() -> Response {
    ("save-as", gettext("Save _As…"), Default)
}

async fn draw_with_computer(parent: &gtk::Window, is_claim: bool) -> bool {
    let (heading, body, verb) = match is_claim {
        true => (
            gettext("Claim a Draw?"),
            gettext("The game ends with no winner."),
            gettext("C_laim"),
        ),
        false => (
            gettext("Offer a Draw?"),
            gettext("If the computer accepts, the game ends with no winner."),
            gettext("_Offer"),
        ),
    };
    let responses = [cancel(), ("draw", verb, Suggested)];
    let dialog = dialog(parent, &heading, &body, &responses);
    dialog.choose_future().await == "draw"
}

async fn play_from_here(parent: &gtk::Window, game: Box<Game>) -> Option<Msg> {
    let row = |title: String, items: gtk::StringList| {
        let row = adw::ComboRow::builder()
            .title(title)
            .model(&items)
            .use_subtitle(true)
            .build();
        combo_row::fix_name_and_popup(&row);
        row
    };
    let opponent = row(gettext("Players"), opponents());
    let level = row(gettext("Level"), levels());
    opponent.set_selected(1 + game.turn().index() as u32);
    level.set_selected(u32::from(STRONGEST) - 1);
    opponent
        .bind_property("selected", &level, "sensitive")
        .transform_to(|_, place: u32| Some(place > 0))
        .build();
    let rows = gtk::ListBox::builder()
        .selection_mode(gtk::SelectionMode::None)
        .css_classes(["boxed-list"])
        .build();
    rows.append(&opponent);
    rows.append(&level);
    let body = gettext("The studied game stays as it is, and you can go back to it.");
    let responses = [cancel(), ("start", gettext("_Start"), Suggested)];
    let dialog = dialog(parent, &gettext("Play from Here"), &body, &responses);
    dialog.set_extra_child(Some(&rows));
    (dialog.choose_future().await == "start").then_some(())?;
    let side = choice_at(
        &[None, Some(Color::Black), Some(Color::White)],
        opponent.selected(),
    );
    let partner = side.map(|side| Partner {
        side,
        level: level.selected() as u8 + 1,
    });
    Some(Msg::PlayFromHere(game, partner))
}

async fn build_tables(parent: &gtk::Window, stage: Stage) -> bool {
    let cost = match stage {
        Stage::FivePieces => gettext(
            "The referee will then know the exact result of every ending with five pieces. It takes a few minutes, 300 MB of memory and 60 MB of disk.",
        ),
        _ => gettext(
            "The referee will then know the exact result of every ending with five kings. It takes a few seconds, and 5 MB of disk.",
        ),
    };
    let body = format!(
        "{cost} {}",
        gettext("It is done only once, and you can play meanwhile.")
    );
    let responses = [cancel(), ("solve", gettext("_Solve"), Suggested)];
    dialog(parent, &gettext("Solve These Endings?"), &body, &responses)
        .choose_future()
        .await
        == "solve"
}

async fn reset_score(parent: &gtk::Window, names: ByColor<Name>) -> bool {
    let [white, black] = names.map(|name| text::player(&name)).into();
    let body = format!(
        "{white} – {black}\n{}",
        gettext("The count starts again from zero.")
    );
    let responses = [cancel(), ("reset", gettext("_Reset"), Destructive)];
    dialog(parent, &gettext("Reset the Score?"), &body, &responses)
        .choose_future()
        .await
        == "reset"
}

async fn who_resigns(parent: &gtk::Window, people: &[(Color, Name)]) -> Option<Msg> {
    let mut responses = vec![cancel()];
    for (color, name) in people {
        let label = match (name, color) {
            (Name::Given(_), _) => text::about(name, gettext("{name} Resigns")).replace('_', "__"),
            (_, Color::White) => gettext("_White Resigns"),
            (_, Color::Black) => gettext("_Black Resigns"),
        };
        responses.push((color.name(), label, Destructive));
    }
    let body = gettext("The other player wins the game.");
    let heading = match people {
        [_] => gettext("Resign?"),
        _ => gettext("Who Resigns?"),
    };
    let dialog = dialog(parent, &heading, &body, &responses);
    let response = dialog.choose_future().await;
    let (loser, _) = people.iter().find(|(color, _)| color.name() == response)?;
    Some(Input::Resign(*loser).into())
}

/// Ends with the place of the chosen one.
async fn which_rules(parent: &gtk::Window, fitting: &[&RuleSet]) -> Option<usize> {
    let choice = drop_down(&rule_set_names(fitting), &gettext("Rules"));
    let body = gettext("No rules are named, and several fit.");
    open_with(parent, &gettext("Which Rules?"), &body, &choice).await
}

fn drop_down(items: &gtk::StringList, name: &str) -> gtk::DropDown {
    let choice = gtk::DropDown::builder().model(items).build();
    set_accessible_name(&choice, name);
    combo_row::name_drop_down(&choice);
    choice
}

/// Ends with the selected place, if the answer is Open.
async fn open_with(
    parent: &gtk::Window,
    heading: &str,
    body: &str,
    choice: &gtk::DropDown,
) -> Option<usize> {
    let responses = [cancel(), ("open", gettext("_Open"), Suggested)];
    let dialog = dialog(parent, heading, body, &responses);
    dialog.set_extra_child(Some(choice));
    (dialog.choose_future().await == "open").then(|| choice.selected() as usize)
}

async fn show_part(parent: &gtk::Window, error: &GameError) -> bool {
    let responses = [
        cancel(),
        ("show", gettext("_Show the Moves Before It"), Suggested),
    ];
    let heading = gettext("The Game Has an Error");
    let dialog = dialog(parent, &heading, &errors::game(error), &responses);
    dialog.choose_future().await == "show"
}

async fn discard(parent: &gtk::Window, cause: &SaveError) -> bool {
    let failure = gettext("The game on the board could not be kept in My Games.");
    let body = format!("{failure} {}", errors::save(cause));
    let responses = [cancel(), ("discard", gettext("_Discard"), Destructive)];
    let dialog = dialog(parent, &gettext("Discard This Game?"), &body, &responses);
    dialog.choose_future().await == "discard"
}

async fn overwrite(parent: &gtk::Window, order: SaveOrder) -> Option<Msg> {
    let warning = gettext(
        "Another program has changed this file. If you overwrite it, those changes are lost.",
    );
    let body = naming(Some(&order.path), &warning);
    let responses = [
        cancel(),
        save_as(),
        ("overwrite", gettext("_Overwrite"), Destructive),
    ];
    let dialog = dialog(parent, &gettext("The File Has Changed"), &body, &responses);
    match dialog.choose_future().await.as_str() {
        "overwrite" => Some(Msg::Save(order)),
        "save-as" => Some(StorageAction::SaveAs.into()),
        _ => None,
    }
}

async fn convert_to_utf8(
    parent: &gtk::Window,
    order: CollectionOrder,
    encoding: &'static Encoding,
) -> Option<Msg> {
    let cause = errors::save(&SaveError::NeedsUtf8(encoding));
    let effect = gettext(
        "UTF-8 holds every letter, but old programs may show its accents wrongly. The other games will read as they do now, so first make sure that their names look right.",
    );
    let body = naming(Some(&order.path), &format!("{cause} {effect}"));
    let responses = [cancel(), ("convert", gettext("C_onvert"), Suggested)];
    let dialog = dialog(parent, &gettext("Convert to UTF-8?"), &body, &responses);
    (dialog.choose_future().await == "convert").then(|| CollectionMsg::Write(order).into())
}

async fn conflict(parent: &gtk::Window, mut order: CollectionOrder, games: usize) -> Option<Msg> {
    let cause = errors::save(&SaveError::GamesGone(games));
    let choice = gettext(
        "Your version can be added at the end of the file, or stay in My Games only. Nothing is lost either way.",
    );
    let body = naming(Some(&order.path), &format!("{cause} {choice}"));
    let responses = [
        cancel(),
        ("leave-out", gettext("Keep in _My Games"), Default),
        ("add", gettext("_Add to the File"), Suggested),
    ];
    let dialog = dialog(parent, &gettext("The File Has Changed"), &body, &responses);
    order.on_conflict = match dialog.choose_future().await.as_str() {
        "add" => OnConflict::Add,
        "leave-out" => OnConflict::LeaveOut,
        _ => return None,
    };
    Some(CollectionMsg::Write(order).into())
}

pub async fn discard_changes(parent: &gtk::Window, edited: usize) -> bool {
    let body = tr!("The unsaved edits of {n} game will be lost."
        | "The unsaved edits of {n} games will be lost." % edited);
    let responses = [cancel(), ("discard", gettext("_Discard"), Destructive)];
    let dialog = dialog(parent, &gettext("Discard the Changes?"), &body, &responses);
    dialog.choose_future().await == "discard"
}

pub async fn learner_name(parent: &gtk::Window) -> Option<String> {
    let entry = gtk::Entry::builder()
        .activates_default(true)
        .max_length(60)
        .build();
    set_accessible_name(&entry, &gettext("Name"));
    let responses = [cancel(), ("add", gettext("_Add"), Suggested)];
    let body = gettext("Each learner’s lessons and puzzles are kept apart.");
    let dialog = dialog(parent, &gettext("Add a Learner"), &body, &responses);
    dialog.set_extra_child(Some(&entry));
    dialog.set_default_response(Some("add"));
    GtkWindowExt::set_focus(&dialog, Some(&entry));
    let is_added = dialog.choose_future().await == "add";
    Some(entry.text().trim().to_owned()).filter(|name| is_added && !name.is_empty())
}

async fn which_encoding(
    parent: &gtk::Window,
    file: PathBuf,
    current: &'static Encoding,
) -> Option<Msg> {
    let (encodings, labels): (Vec<_>, gtk::StringList) =
        text::encodings::choices(current).into_iter().unzip();
    let choice = drop_down(&labels, &gettext("Encoding"));
    choice.set_selected(encodings.iter().position(|&one| one == current)? as u32);

    let body = naming(
        Some(&file),
        &gettext("The file is opened again in the encoding that you choose."),
    );
    let place = open_with(parent, &gettext("Which Encoding?"), &body, &choice).await?;
    Some(Msg::OpenAs(file, encodings.get(place)?))
}

async fn quit_unwritten(parent: &gtk::Window, failures: &[Notice]) -> bool {
    // These notices name no square, so any rule set words them.
    let causes = failures
        .iter()
        .map(|failure| text::remarks::notice(failure, &SLOVAK));
    let body = causes.collect::<Vec<_>>().join("\n\n");
    let responses = [cancel(), ("discard", gettext("_Discard"), Destructive)];
    let dialog = dialog(parent, &gettext("Discard the Changes?"), &body, &responses);
    dialog.choose_future().await == "discard"
}

pub async fn print_part(parent: &gtk::Window, error: &GameError) -> bool {
    let responses = [
        cancel(),
        ("print", gettext("_Print What Can Be Read"), Suggested),
    ];
    let heading = gettext("The Game Has an Error");
    let dialog = dialog(parent, &heading, &errors::game(error), &responses);
    dialog.choose_future().await == "print"
}

async fn quit_unstored(parent: &gtk::Window, cause: &SaveError) -> Option<Msg> {
    let responses = [
        cancel(),
        save_as(),
        ("discard", gettext("_Discard"), Destructive),
    ];
    let body = errors::autosave(Some(cause));
    let dialog = dialog(parent, &gettext("Discard This Game?"), &body, &responses);
    match dialog.choose_future().await.as_str() {
        "discard" => Some(Msg::QuitAnyway),
        "save-as" => Some(StorageAction::SaveAs.into()),
        _ => None,
    }
}
