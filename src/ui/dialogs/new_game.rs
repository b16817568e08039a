//! The New Game dialog. Its choices are settings, held back until the game starts.

use adw::prelude::*;
use dama::rules::RULE_SETS;
use glib::clone;

use crate::ui::{builder, object, settings::Settings};

/// `start` gets the chosen settings, and applies them once the old game is out of the way.
pub fn show(
    parent: &impl IsA<gtk::Window>,
    settings: &Settings,
    start: impl Fn(Settings) + 'static,
) {
    let (builder, choices) = (builder("new-game"), settings.draft());
    let window: adw::Window = object(&builder, "window");
    let widget = |id| object::<gtk::Widget>(&builder, id);
    object::<adw::ComboRow>(&builder, "rules").set_model(Some(&super::rule_set_names(&RULE_SETS)));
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
    button.connect_clicked(clone!(
        #[weak]
        window,
        move |_| {
            // A number that is still being typed counts too.
            numbers.iter().for_each(gtk::SpinButton::update);
            window.close();
            start(choices.clone());
        }
    ));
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
    super::present(&window, parent);
    button.grab_focus();
}
