//! What each action does, and when it is available.

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    formats::store::Origin,
    game::{Game, Record},
    play::{Input, Mode, Session},
    rules::Position,
};
use glib::clone;
use gtk::gio;

use super::{Window, saving::Export};
use crate::ui::{
    actions::Action,
    dialogs::{self, messages},
    model::Task,
};

impl Window {
    pub(super) fn add_commands(&self) {
        for &(action, name, _) in Action::ALL {
            let simple = match is_on(action, &self.model().session()) {
                Some(state) => gio::SimpleAction::new_stateful(name, None, &state.to_variant()),
                None => gio::SimpleAction::new(name, None),
            };
            simple.connect_activate(clone!(
                #[weak(rename_to = window)]
                self,
                move |_, _| window.run(action)
            ));
            self.add_action(&simple);
        }
    }

    pub(super) fn enable_commands(&self) {
        for &(action, name, _) in Action::ALL {
            let (enabled, state) = (
                self.is_available(action),
                is_on(action, &self.model().session()),
            );
            if let Some(simple) = self.lookup_action(name).and_downcast::<gio::SimpleAction>() {
                simple.set_enabled(enabled);
                state.inspect(|state| simple.set_state(&state.to_variant()));
            }
        }
    }

    fn is_available(&self, action: Action) -> bool {
        use Action::*;
        let (model, session) = (self.model(), self.model().session());
        let offered = matches!(session.mode(), Mode::DrawOffered(_)) && !session.is_paused();
        match action {
            FinishMove => session.is_mid_move(),
            TakeBack => session.can_take_back(),
            Huff => session.can_huff(),
            Draw => session.can_draw(),
            AcceptDraw | DeclineDraw | AskReferee => offered && session.record().partner.is_none(),
            Resign => session.can_resign(),
            Undo => session.can_undo(),
            Redo => session.can_redo(),
            FirstPosition | PreviousPosition => session.can_view() && session.viewed() > 0,
            NextPosition | PresentPosition => {
                session.can_view() && matches!(session.mode(), Mode::Viewing(_))
            }
            Pause => session.can_pause(),
            Hint => {
                session.awaits_player() && !session.is_mid_move() && !model.is_running(Task::Hint)
            }
            Review => {
                session.can_view() && session.game().can_undo() && !model.is_running(Task::Review)
            }
            NextMistake => session.can_view() && session.next_mistake().is_some(),
            Cancel => model.progress().is_some(),
            SetUp => session.can_view(),
            ClearBoard | ResetBoard | PlayPosition => session.editor().is_some(),
            CopyPosition | ExportPng | ExportSvg => !session.is_paused(),
            GameList => self.imp().collection.borrow().is_some(),
            _ => true,
        }
    }

    fn run(&self, action: Action) {
        use Action::*;
        let (model, settings) = (self.model(), self.settings());
        let viewed = model.session().viewed();
        let set_board = |position: fn(&dama::play::Editor) -> Position| {
            model.update(|session| {
                session.change_editor(|editor| editor.position = position(editor))
            });
        };
        match action {
            NewGame => dialogs::new_game::show(
                self,
                settings,
                clone!(
                    #[weak(rename_to = window)]
                    self,
                    move |choices| {
                        window.replace_then(choices.new_record(), Origin::default(), move |_| {
                            choices.apply()
                        });
                    }
                ),
            ),
            PlayAgain => self.play_again(),
            Open => self.choose_file_to_open(),
            RecentGames => dialogs::recent::show(
                self,
                settings,
                model.storage().recent(),
                clone!(
                    #[weak(rename_to = window)]
                    self,
                    move |record| {
                        window.replace(
                            record,
                            Origin {
                                modified: true,
                                ..Origin::default()
                            },
                        );
                    }
                ),
            ),
            GameList => self.show_game_list(),
            Save => self.save(),
            SaveAs => self.export(Export::Game),
            ExportPdn => self.export(Export::Pdn),
            ExportPng => self.export(Export::Png),
            ExportSvg => self.export(Export::Svg),
            CopyGame => self.copy_game(),
            CopyPosition => self.copy_position(),
            Paste => self.paste(),
            FinishMove => model.handle(Input::Finish),
            TakeBack => model.handle(Input::TakeBack),
            Huff => model.handle(Input::ToggleHuff),
            Draw => model.handle(Input::Draw),
            AcceptDraw => model.handle(Input::AnswerDraw(true)),
            DeclineDraw => model.handle(Input::AnswerDraw(false)),
            AskReferee => model.ask_referee(),
            Resign => {
                let partner = model.session().record().partner;
                messages::ask_who_resigns(
                    self,
                    partner,
                    clone!(
                        #[weak]
                        model,
                        move |loser| model.handle(Input::Resign(loser))
                    ),
                );
            }
            Undo => model.handle(Input::Undo),
            Redo => model.handle(Input::Redo),
            FirstPosition => model.handle(Input::View(Some(0))),
            PreviousPosition => model.handle(Input::View(Some(viewed.saturating_sub(1)))),
            NextPosition => model.handle(Input::View(Some(viewed + 1))),
            PresentPosition => model.handle(Input::View(None)),
            Pause => model.handle(Input::TogglePause),
            Hint => model.give_hint(),
            Review => model.start_review(),
            NextMistake => {
                let view = model.session().next_mistake();
                model.handle(Input::View(view));
            }
            Cancel => model.cancel(),
            SetUp => model.handle(Input::SetUp),
            ClearBoard => set_board(|editor| Position::empty(editor.position.turn())),
            ResetBoard => set_board(|editor| editor.rules.start()),
            PlayPosition => {
                if let Some(game) = model.update(Session::finish_set_up) {
                    self.replace(
                        self.with_same_players(game),
                        Origin {
                            modified: true,
                            ..Origin::default()
                        },
                    );
                }
            }
            Flip => settings.store("flipped", !settings.boolean("flipped")),
            Fullscreen => self.set_fullscreened(!self.is_fullscreen()),
            ReadPosition => self.read_position(),
            Preferences => dialogs::preferences::show(self, settings),
            Rules => {
                let rules = model.session().game().rules();
                dialogs::rules::show(self, settings, rules);
            }
            Shortcuts => dialogs::shortcuts::show(self),
            About => messages::about(self),
        }
        if action == Draw && self.is_available(AcceptDraw) {
            self.imp().panel.focus_answers();
        }
    }

    fn play_again(&self) {
        let set = self.model().session().game().rules().set;
        self.replace(
            self.with_same_players(Game::new(self.settings().rules(set))),
            Origin::default(),
        );
    }

    /// A fresh record of `game`, between the people at the board and with their time control.
    pub(super) fn with_same_players(&self, game: Game) -> Record {
        let session = self.model().session();
        let Record {
            names,
            clock,
            partner,
            ..
        } = session.record();
        let clock = clock.map(|clock| clock.reset());
        Record {
            names: names.clone(),
            clock,
            partner: *partner,
            ..Record::dated_today(game)
        }
    }
}

/// The state of an action that a toggle button shows.
fn is_on(action: Action, session: &Session) -> Option<bool> {
    match action {
        Action::Huff => Some(*session.mode() == Mode::Huffing),
        Action::Pause => Some(session.is_paused()),
        _ => None,
    }
}
