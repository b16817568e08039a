//! Does for the app what needs a window: dialogs, the clipboard and the focus. It decides nothing.

use std::{cell::RefCell, path::Path, rc::Rc};

use dama::{
    formats::SaveError,
    play::{Alert, Edit, Export, Msg, Request, ReviewAction},
};
use gettextrs::gettext;
use gtk::{gio, prelude::*};

use super::{modal_tracker::ModalTracker, notifier::Notifier, printing};
use crate::ui::{
    accessibility::speech::Speaker,
    actions::{AnyAction, WindowAction},
    board::{Board, diagram},
    dialogs::{
        self, chooser, games,
        invitation::{self, Role},
        messages, questions,
    },
    model::Model,
    settings::Settings,
    side_panel::SidePanel,
    text::review::Gettext,
};

pub struct RequestHandler {
    pub window: gtk::Window,
    pub board: Board,
    pub panel: SidePanel,
    pub model: Model,
    pub settings: Settings,
    pub speaker: Rc<Speaker>,
    pub modal_tracker: Rc<ModalTracker>,
    pub notifier: Notifier,
    /// What was chosen in New Game, until that game has started.
    pub choices: RefCell<Option<Settings>>,
}

impl RequestHandler {
    pub fn run(self: &Rc<Self>, action: AnyAction) {
        let action = match action {
            AnyAction::Play(action) => {
                if action == ReviewAction::Review.into() {
                    self.panel.stop_typing();
                }
                return self.model.send(action);
            }
            AnyAction::Window(action) => action,
        };
        let Self {
            window, settings, ..
        } = &**self;
        let Some(view) = self.model.current() else {
            return;
        };
        match action {
            WindowAction::NewGame => self.answer(async |handler| handler.new_game().await),
            WindowAction::Open => self.answer(async |handler| {
                let file = chooser::open(&handler.window).await?;
                chooser::local(&handler.window, &file, &gettext("Cannot Open the Game"))
                    .map(Msg::Open)
            }),
            WindowAction::Paste => self.answer(async |handler| {
                let text = handler.window.clipboard().read_text_future().await;
                Some(Msg::Paste(text.ok().flatten().unwrap_or_default().into()))
            }),
            WindowAction::TypeMove => self.panel.start_typing(),
            WindowAction::Flip if !view.can_flip() => {}
            WindowAction::Flip => settings.store("flipped", !settings.boolean("flipped")),
            WindowAction::FaceToFace => {
                settings.store("face-to-face", !settings.boolean("face-to-face"))
            }
            WindowAction::Fullscreen => window.set_fullscreened(!window.is_fullscreen()),
            WindowAction::ReadPosition => self.speaker.read_position(&view),
            WindowAction::Preferences => dialogs::preferences::show(window, settings),
            WindowAction::Rules => dialogs::rules::show(window, settings, view.rules),
            WindowAction::Shortcuts => dialogs::shortcuts::show(window),
            WindowAction::About => dialogs::about::show(window),
        }
    }

    pub fn handle(self: &Rc<Self>, request: Request) {
        match request {
            Request::Ask(question) => {
                self.answer(async |handler| questions::ask(&handler.top_window(), question).await)
            }
            Request::Alert(alert) => messages::alert(&self.top_window(), &alert),
            Request::ChooseFile {
                export,
                own_file,
                beside,
            } => self.answer(async move |handler| {
                handler
                    .export(export, own_file.as_deref(), beside.as_deref())
                    .await
            }),
            Request::ShowGames(bookmark) => {
                // It would go on to show another collection.
                dialogs::open_list().inspect(|list| list.close());
                self.answer(async |handler| {
                    games::collection::choose(&handler.window, &handler.model, bookmark).await
                })
            }
            Request::ShowWorksheet if dialogs::open_list().is_some() => {}
            Request::ShowWorksheet => {
                dialogs::worksheet::show(&self.window, &self.model, &self.settings)
            }
            Request::Print(order) => {
                self.answer(async |handler| printing::carry_out(order, &handler.top_window()).await)
            }
            Request::EditNotes => self.panel.start_commenting(),
            Request::EditDetails { details, is_over } => self.edit(async move |window| {
                let edited =
                    dialogs::details::edit(window, details.content.clone(), is_over).await?;
                Some(details.with(Edit::Details(edited)).into())
            }),
            Request::WordFindings(findings) => {
                if let Some(view) = self.model.current() {
                    let worded = findings
                        .content
                        .iter()
                        .map(|finding| finding.worded(view.rules.set, &Gettext));
                    self.model
                        .send(findings.with(Edit::Findings(worded.collect())));
                }
            }
            Request::ShowMyGames => self.answer(async |handler| {
                let chosen =
                    games::my_games::choose(&handler.window, &handler.model, &handler.settings);
                chosen.await.map(Msg::MyGames)
            }),
            Request::ShowLearning(catalogue) => self.answer(async |handler| {
                let Self {
                    window,
                    model,
                    settings,
                    ..
                } = handler;
                Some(Msg::Learn(
                    dialogs::learn::choose(window, model, settings, *catalogue).await,
                ))
            }),
            Request::Retype(text) => self.panel.retype(&text),
            Request::Copy(text) => self.window.clipboard().set_text(&text.replace('\0', "")),
            Request::KeepChoices => self
                .choices
                .take()
                .iter()
                .for_each(|choices| choices.apply()),
            Request::FocusBoard => _ = self.board.grab_focus(),
            Request::FocusAnswers => self.panel.focus_answers(),
            Request::Notify(name, news) => self.notifier.notify(&self.window, &name, news),
            Request::Close => self.window.destroy(),
        }
    }

    pub fn open(&self, file: &gio::File) {
        if let Some(path) = chooser::local(&self.window, file, &gettext("Cannot Open the Game")) {
            self.model.send(Msg::Open(path));
        }
    }

    /// With the choices that are remembered.
    pub fn play_apart(self: &Rc<Self>, role: Role) {
        self.answer(async |handler| {
            invitation::run(&handler.window, &handler.model, &handler.settings, role).await;
            None
        });
    }

    /// Waits for the user, and sends the app what came of it.
    fn answer(self: &Rc<Self>, ask: impl AsyncFnOnce(&Self) -> Option<Msg> + 'static) {
        let handler = self.clone();
        glib::spawn_future_local(async move {
            if let Some(msg) = handler.modal_tracker.during(ask(&handler)).await {
                handler.model.send(msg);
            }
        });
    }

    /// The same for a dialog that edits the game on the board, which no other replaces meanwhile.
    fn edit(self: &Rc<Self>, ask: impl AsyncFnOnce(&gtk::Window) -> Option<Msg> + 'static) {
        self.model.send(Msg::Drafting(true));
        self.answer(async |handler| {
            if let Some(edit) = ask(&handler.window).await {
                handler.model.send(edit);
            }
            Some(Msg::Drafting(false))
        });
    }

    fn top_window(&self) -> gtk::Window {
        dialogs::open_list().unwrap_or_else(|| self.window.clone())
    }

    async fn new_game(&self) -> Option<Msg> {
        let view = self.model.current()?;
        let (choices, role) =
            dialogs::new_game::choose(&self.window, &self.settings, &view.known_names).await?;
        self.choices.replace(Some(choices.clone()));
        let Some(role) = role else {
            return Some(Msg::NewGame(Box::new(choices.new_game().record())));
        };
        // It can take several tries to meet, and the name is typed once.
        self.settings.store("own-name", choices.value("own-name"));
        invitation::run(&self.window, &self.model, &choices, role).await;
        None
    }

    async fn export(
        &self,
        export: Export,
        own_file: Option<&Path>,
        beside: Option<&Path>,
    ) -> Option<Msg> {
        // The board may change while the chooser is open.
        let view = self.model.current()?;
        let file = chooser::save(&self.top_window(), export, own_file, beside).await?;
        let path = chooser::local(&self.window, &file, &gettext("Cannot Save"))?;
        let paint = match export {
            Export::Game | Export::Pdn | Export::Collection | Export::MovedCollection => {
                return Some(Msg::SaveTo(export, path));
            }
            Export::Png => diagram::png,
            Export::Svg => diagram::svg,
        };

        match paint(&view.diagram, view.near, &self.board.style().look) {
            Ok(bytes) => Some(Msg::SavePicture(bytes, path)),
            Err(cause) => {
                let cause = SaveError::Io(cause);
                messages::alert(&self.window, &Alert::Save { file: path, cause });
                None
            }
        }
    }
}
