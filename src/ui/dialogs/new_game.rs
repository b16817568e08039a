//! The New Game dialog. It edits a draft of the settings, which is applied when the game starts.

use std::cell::{Cell, OnceCell};

use adw::{prelude::*, subclass::prelude::*};
use dama::{game::Handicap, rules::RULE_SETS};
use gettextrs::gettext;
use glib::clone;
use gtk::{gdk::Key, gio};

use super::{
    choices::{levels, rule_set_names},
    invitation::Role,
    modal::{closed, present},
    widgets::insert_settings_actions,
};
use crate::ui::{
    accessibility::{combo_row, names},
    common::wrap_buttons,
    settings::Settings,
    template_widget::template_widget,
    text,
    window::menu,
};

/// The keys of the helps that can be given to one player only.
const HELPS: [&str; 4] = ["show-targets", "warn-of-capture", "hints", "undo"];

const EXPANDED_HEIGHT: i32 = 660;

template_widget! {
    NewGameDialog: adw::Window = "DamaNewGameDialog",
    resource = "/io/github/damagame/Dama/ui/new-game.ui",
    children {
        start: gtk::Button,
        two_people: gtk::ToggleButton,
        computer: gtk::ToggleButton,
        far_away: gtk::ToggleButton,
        own_name_row: adw::ActionRow,
        own_name: gtk::Entry,
        own_names: gtk::MenuButton,
        join_row: adw::ActionRow,
        far_away_help_row: adw::ActionRow,
        own_side: adw::ComboRow,
        more: adw::ExpanderRow,
        level: adw::ComboRow,
        white_name_row: adw::ActionRow,
        black_name_row: adw::ActionRow,
        white_name: gtk::Entry,
        black_name: gtk::Entry,
        white_names: gtk::MenuButton,
        black_names: gtk::MenuButton,
        clock_minutes: gtk::SpinButton,
        clock_increment: gtk::SpinButton,
        handicap: adw::ComboRow,
        handicap_men: adw::ComboRow,
        handicap_minutes_row: adw::ActionRow,
        handicap_minutes: gtk::SpinButton,
        helped: adw::ComboRow,
        rules: adw::ComboRow,
        captures: adw::ComboRow,
        priority: adw::ComboRow,
        men: adw::ComboRow,
    }
    state {
        draft: OnceCell<Settings>,
        is_started: Cell<bool>,
        has_code: Cell<bool>,
    }
}

/// Returns the draft, which the caller applies once the old game is stored, and with someone far
/// away this player's part. `None` if cancelled.
pub async fn choose(
    parent: &gtk::Window,
    settings: &Settings,
    names: &[String],
) -> Option<(Settings, Option<Role>)> {
    let dialog: NewGameDialog = glib::Object::new();
    let (imp, draft) = (dialog.imp(), settings.draft());
    dialog.bind_settings(&draft);
    add_name_menu(&imp.white_name, &imp.white_names, names);
    add_name_menu(&imp.black_name, &imp.black_names, names);
    add_name_menu(&imp.own_name, &imp.own_names, names);
    wrap_buttons(&imp.far_away.parent()?);
    dialog.show_relevant_rows();
    draft.connect_changed(
        None,
        clone!(
            #[weak]
            dialog,
            move |draft, key| {
                // Help for one player only is meant to include the helps that are off by default.
                if key == "helped" && draft.string(key) != "both" {
                    for help in HELPS {
                        let _ = draft.set_boolean(help, true);
                    }
                }
                dialog.show_relevant_rows();
            }
        ),
    );
    present(&dialog, parent);
    imp.start.grab_focus();
    closed(&dialog).await;
    let role = imp.far_away.is_active().then(|| match imp.has_code.get() {
        true => Role::Guest(None),
        false => Role::Inviter { prints_code: false },
    });
    imp.is_started.get().then_some((draft, role))
}

#[gtk::template_callbacks]
impl NewGameDialog {
    fn bind_settings(&self, draft: &Settings) {
        let imp = self.imp();
        insert_settings_actions(self, draft);
        imp.rules.set_model(Some(&rule_set_names(&RULE_SETS)));
        imp.level.set_model(Some(&levels()));
        draft.bind_choice("rules", &imp.rules);
        let opponent = draft.string("opponent");
        imp.own_side
            .set_selected((opponent == "computer-white").into());
        combo_row::fix_name_and_popup(&imp.own_side);
        imp.two_people.set_active(opponent == "person");
        imp.computer.set_active(opponent.starts_with("computer"));
        imp.far_away.set_active(opponent == "far-away");
        imp.draft.get_or_init(|| draft.clone());
        draft.bind_choice("level", &imp.level);
        draft.bind_choice("captures", &imp.captures);
        draft.bind_choice("priority", &imp.priority);
        draft.bind_choice("men", &imp.men);
        draft.bind_choice("handicap", &imp.handicap);
        draft.bind_choice("handicap-men", &imp.handicap_men);
        draft.bind_choice("helped", &imp.helped);
        draft.bind("white-name", &*imp.white_name, "text").build();
        draft.bind("black-name", &*imp.black_name, "text").build();
        draft.bind("own-name", &*imp.own_name, "text").build();
        for (key, button) in self.spin_buttons() {
            draft.bind(key, button, "value").build();
        }
    }

    /// Each with its settings key.
    fn spin_buttons(&self) -> [(&str, &gtk::SpinButton); 3] {
        [
            ("clock-minutes", &self.imp().clock_minutes),
            ("clock-increment", &self.imp().clock_increment),
            ("handicap-minutes", &self.imp().handicap_minutes),
        ]
    }

    #[template_callback]
    fn choose_opponent(&self) {
        let imp = self.imp();
        let opponent = match (imp.computer.is_active(), imp.own_side.selected()) {
            _ if imp.far_away.is_active() => "far-away",
            (false, _) => "person",
            (true, 0) => "computer-black",
            (true, _) => "computer-white",
        };
        (imp.draft.get()).inspect(|draft| draft.store("opponent", opponent));
    }

    /// The window grows with the expander, as far as the window behind it reaches.
    #[template_callback]
    fn fit_height(&self) {
        let room = self.transient_for().map_or(0, |parent| parent.height());
        if self.imp().more.is_expanded() && room > self.height() {
            self.set_default_height(room.min(EXPANDED_HEIGHT));
        }
    }

    fn show_relevant_rows(&self) {
        let imp = self.imp();
        let Some(draft) = imp.draft.get() else { return };
        let (opponent, unusual) = (
            draft.string("opponent"),
            text::new_game::unusual(&draft.new_game(), draft.allows_far_away_help()),
        );
        imp.more.set_subtitle(&glib::markup_escape_text(&unusual));
        // GTK 4.8 tells a screen reader nothing of a toggle button's state.
        for button in [&imp.two_people, &imp.computer, &imp.far_away] {
            let state = match button.is_active() {
                true => gettext("This is chosen."),
                false => String::new(),
            };
            button.update_property(&[gtk::accessible::Property::Description(&state)]);
        }
        let (is_computer, is_far) = (opponent.starts_with("computer"), opponent == "far-away");
        names::set_label(
            &imp.start,
            &if is_far {
                gettext("_Invite")
            } else {
                gettext("_Start")
            },
        );
        imp.own_side.set_visible(is_computer);
        imp.white_name_row
            .set_visible(opponent != "computer-white" && !is_far);
        imp.black_name_row
            .set_visible(opponent != "computer-black" && !is_far);
        for row in [&imp.own_name_row, &imp.join_row, &imp.far_away_help_row] {
            row.set_visible(is_far);
        }
        imp.level.set_visible(is_computer);
        imp.helped.set_visible(opponent == "person");
        let has_handicap = draft.string("handicap") != "none";
        let set = draft.new_game().rules.set;
        imp.handicap_men
            .set_visible(has_handicap && Handicap::most_men(set) > 0);
        imp.handicap_minutes_row
            .set_visible(has_handicap && draft.boolean("clock"));
        for row in [&imp.captures, &imp.priority, &imp.men] {
            row.set_visible(set.offers_options);
        }
    }

    #[template_callback]
    fn start(&self) {
        // Commits a number that is still being typed.
        for (_, button) in self.spin_buttons() {
            button.update();
        }
        self.imp().is_started.set(true);
        self.close();
    }

    #[template_callback]
    fn join(&self) {
        self.imp().has_code.set(true);
        self.start();
    }

    /// Enter starts the game from any field, but still opens and chooses in the lists.
    #[template_callback]
    fn start_on_enter(&self, key: Key) -> bool {
        let is_in_field = GtkWindowExt::focus(self)
            .is_some_and(|focus| focus.is::<gtk::Text>() || focus == *self.imp().start);
        let starts = is_in_field && matches!(key, Key::Return | Key::KP_Enter);
        if starts {
            self.start();
        }
        starts
    }
}

/// A menu of earlier names, each of which fills the field.
fn add_name_menu(field: &gtk::Entry, button: &gtk::MenuButton, names: &[String]) {
    let menu = gio::Menu::new();
    for name in names {
        let name = text::shown(name);
        // In a menu, an underscore would mark a mnemonic.
        let item = gio::MenuItem::new(Some(&name.replace('_', "__")), None);
        item.set_action_and_target_value(Some("names.choose"), Some(&name.to_variant()));
        menu.append_item(&item);
    }
    let choose = gio::SimpleAction::new("choose", Some(glib::VariantTy::STRING));
    choose.connect_activate(clone!(
        #[weak]
        field,
        move |_, name| field.set_text(name.and_then(glib::Variant::str).unwrap_or_default())
    ));
    let actions = gio::SimpleActionGroup::new();
    actions.add_action(&choose);
    button.insert_action_group("names", Some(&actions));
    button.set_menu_model(Some(&menu));
    button.set_visible(!names.is_empty());
    button
        .popover()
        .inspect(|popover| _ = popover.connect_map(menu::name_the_items));
}
