//! What the header bar, and the warning under it, show.

use dama::{play::View, rules::Rules};
use gettextrs::gettext;

use crate::ui::{common::APP_NAME, text, view_object::view_object};

view_object! {
    HeaderState = "DamaHeaderState",
    Header {
        window_title: String,
        title: String,
        subtitle: String,
        tooltip: Option<String>,

        warning: String,
        has_warning: bool,
    }
}

impl Header {
    pub fn of(view: &View) -> Self {
        let game = Self::of_game(view);
        let Some(exercise) = &view.exercise else {
            return game;
        };
        let set = Some(view.rules.set).filter(|&set| set != Rules::default().set);
        let details = [text::learn::place(exercise, view.practised_lesson)]
            .into_iter()
            .chain(set.map(text::rule_set));
        Self {
            window_title: format!("{} – {APP_NAME}", gettext("Learn")),
            title: gettext("Learn"),
            subtitle: details.collect::<Vec<_>>().join(" · "),
            tooltip: None,
            ..game
        }
    }

    fn of_game(view: &View) -> Self {
        let title = &view.title;
        let mark = if title.is_modified { "• " } else { "" };
        let name = title
            .file
            .as_deref()
            .map(|file| format!("{mark}{}", text::file_name(file)));
        let details = [
            title
                .number
                .map(|number| text::tr!("Game {number}", number)),
            title.rule_set.map(text::rule_set),
            title.event.as_deref().map(text::shown),
            title.encoding.map(|encoding| encoding.name().into()),
        ];
        let details: Vec<_> = details.into_iter().flatten().collect();
        Self {
            window_title: name
                .as_ref()
                .map_or(APP_NAME.into(), |name| format!("{name} – {APP_NAME}")),
            title: name.unwrap_or(APP_NAME.into()),
            subtitle: details.join(" · "),
            tooltip: title.is_modified.then(|| gettext("Unsaved changes")),

            warning: text::errors::autosave(view.autosave_fault.as_deref()),
            has_warning: view.autosave_fault.is_some(),
        }
    }
}
