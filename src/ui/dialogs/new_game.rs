//! The New Game dialog. Its choices are settings, held back until the game starts.

use adw::prelude::*;
use dama::rules::RULE_SETS;
use glib::clone;

use super::parts::{choosing, rule_set_names};
use crate::ui::{
    common::{builder, object},
    settings::Settings,
};

/// Ends with the chosen settings, which are to be applied once the old game is out of the way.
pub async fn choose(parent: &gtk::Window, settings: &Settings) -> Option<Settings> {
    let (builder, choices) = (builder("new-game"), settings.draft());
    let window: adw::Window = object(&builder, "window");
    let widget = |id| object::<gtk::Widget>(&builder, id);
    object::<adw::ComboRow>(&builder, "rules").set_model(Some(&rule_set_names(&RULE_SETS)));
    for key in ["rules", "opponent", "level", "blocked", "captures", "men"] {
        choices.bind_choice(key, &object(&builder, key));
    }
    let bound = [
        ("white-name", "text"),
        ("black-name", "text"),
        ("clock", "active"),
        ("clock-minutes", "value"),
        ("clock-increment", "value"),
    ];
    for (key, property) in bound {
        choices.bind(key, &widget(key), property).build();
    }
    let shown_when = |id, key, test: fn(&glib::Variant) -> bool| {
        choices
            .bind(key, &widget(id), "visible")
            .get_only()
            .no_sensitivity()
            .mapping(move |value, _| Some(test(value).to_value()))
            .build();
    };
    shown_when("white-name", "opponent", |value| {
        value.str() != Some("computer-white")
    });
    shown_when("black-name", "opponent", |value| {
        value.str() != Some("computer-black")
    });
    shown_when("level", "opponent", |value| value.str() != Some("person"));
    for id in ["blocked", "captures", "men"] {
        shown_when(id, "rules", |value| {
            RULE_SETS
                .iter()
                .any(|set| set.offers_options && value.str() == Some(set.name))
        });
    }

    let button: gtk::Button = object(&builder, "start");
    let numbers =
        ["clock-minutes", "clock-increment"].map(|id| object::<gtk::SpinButton>(&builder, id));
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
    choice.await.map(|()| choices)
}
