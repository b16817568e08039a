//! The New Game dialog. Its choices are settings, held back until the game starts.

use adw::prelude::*;
use dama::rules::RULE_SETS;
use glib::clone;
use gtk::gio;

use super::{
    opponents::{levels, opponents},
    parts::{choosing, rule_set_names},
};
use crate::ui::{
    common::{builder, object},
    settings::Settings,
    text,
    window::menu,
};

/// The helps that one player can have alone.
pub const HELPS: [&str; 4] = ["show-targets", "warn-of-capture", "hints", "undo"];

/// Ends with the chosen settings, which are to be applied once the old game is out of the way.
pub async fn choose(
    parent: &gtk::Window,
    settings: &Settings,
    names: &[String],
) -> Option<Settings> {
    let (builder, choices) = (builder("new-game"), settings.draft());
    let window: adw::Window = object(&builder, "window");
    let widget = |id| object::<gtk::Widget>(&builder, id);
    for (id, names) in [
        ("rules", rule_set_names(&RULE_SETS)),
        ("opponent", opponents()),
        ("level", levels()),
    ] {
        object::<adw::ComboRow>(&builder, id).set_model(Some(&names));
    }
    for key in [
        "rules",
        "opponent",
        "level",
        "blocked",
        "captures",
        "men",
        "handicap",
        "handicap-men",
        "helped",
    ] {
        choices.bind_choice(key, &object(&builder, key));
    }
    let bound = [
        ("white-name", "text"),
        ("black-name", "text"),
        ("clock", "active"),
        ("clock-minutes", "value"),
        ("clock-increment", "value"),
        ("handicap-minutes", "value"),
    ];
    for key in HELPS {
        choices.bind(key, &widget(key), "active").build();
    }
    for (key, property) in bound {
        choices.bind(key, &widget(key), property).build();
    }
    for side in ["white", "black"] {
        offer_names(
            &object(&builder, &format!("{side}-name")),
            &object(&builder, &format!("{side}-names")),
            names,
        );
    }
    let show_rows = clone!(
        #[strong]
        builder,
        move |choices: &gio::Settings| show_what_matters(&builder, choices)
    );
    show_rows(&choices);
    let watch = choices.connect_changed(None, move |choices, key| {
        // Whoever singles one player out means them to have the helps that are off by default too.
        if key == "helped" && choices.string(key) != "both" {
            for help in HELPS {
                let _ = choices.set_boolean(help, true);
            }
        }
        show_rows(choices);
    });
    let button: gtk::Button = object(&builder, "start");
    let numbers = ["clock-minutes", "clock-increment", "handicap-minutes"]
        .map(|id| object::<gtk::SpinButton>(&builder, id));
    let (choose, choice) = choosing(&window, parent);
    button.connect_clicked(move |_| {
        // A number that is still being typed counts too.
        numbers.iter().for_each(gtk::SpinButton::update);
        choose(());
    });
    // Enter starts from any field, but still opens and chooses in the lists.
    let keys = gtk::EventControllerKey::builder()
        .propagation_phase(gtk::PropagationPhase::Capture)
        .build();
    keys.connect_key_pressed(clone!(
        #[weak]
        window,
        #[weak]
        button,
        #[upgrade_or]
        glib::Propagation::Proceed,
        move |_, key, _, _| {
            let in_field = GtkWindowExt::focus(&window)
                .is_some_and(|focus| focus.is::<gtk::Text>() || focus == button);
            let starts = in_field && matches!(key, gtk::gdk::Key::Return | gtk::gdk::Key::KP_Enter);
            if starts {
                button.emit_clicked();
            }
            starts.into()
        }
    ));
    window.add_controller(keys);
    button.grab_focus();
    let answer = choice.await;
    choices.disconnect(watch);
    answer.map(|()| choices)
}

fn show_what_matters(builder: &gtk::Builder, choices: &gio::Settings) {
    let show = |id, is_shown| object::<gtk::Widget>(builder, id).set_visible(is_shown);
    let opponent = choices.string("opponent");
    show("white-name-row", opponent != "computer-white");
    show("black-name-row", opponent != "computer-black");
    show("level", opponent != "person");
    show("helped", opponent == "person");
    let has_handicap = choices.string("handicap") != "none";
    show("handicap-men", has_handicap);
    show(
        "handicap-minutes-row",
        has_handicap && choices.boolean("clock"),
    );
    if choices.string("helped") != "both" {
        object::<adw::ExpanderRow>(builder, "helps").set_expanded(true);
    }
    let has_options = RULE_SETS
        .iter()
        .any(|set| set.offers_options && choices.string("rules") == set.name);
    for id in ["blocked", "captures", "men"] {
        show(id, has_options);
    }
}

fn offer_names(field: &gtk::Entry, button: &gtk::MenuButton, names: &[String]) {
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
