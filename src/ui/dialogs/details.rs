//! Game Details: the players, the event and the result.

use std::cell::Cell;

use adw::{prelude::*, subclass::prelude::*};
use dama::formats::pdn::Details;

use super::{
    choices::{RESULTS, choice_at, position_of},
    modal::{closed, present},
    widgets::{single_line, update_if_edited},
};
use crate::ui::{accessibility::combo_row, template_widget::template_widget};

template_widget! {
    DetailsDialog: adw::Window = "DamaDetailsDialog",
    resource = "/io/github/damagame/Dama/ui/details.ui",
    children {
        white: gtk::Entry,
        black: gtk::Entry,
        event: gtk::Entry,
        site: gtk::Entry,
        date: gtk::Entry,
        round: gtk::Entry,
        result: adw::ComboRow,
    }
    state {
        is_applied: Cell<bool>,
    }
}

/// Returns the edited details, or `None` if cancelled.
pub async fn edit(parent: &gtk::Window, mut details: Details, is_over: bool) -> Option<Details> {
    let dialog: DetailsDialog = glib::Object::new();
    let imp = dialog.imp();
    let fields = [
        (&imp.white, &mut details.names.white),
        (&imp.black, &mut details.names.black),
        (&imp.event, &mut details.event),
        (&imp.site, &mut details.site),
        (&imp.date, &mut details.date),
        (&imp.round, &mut details.round),
    ];
    for (field, text) in &fields {
        field.set_text(&single_line(text));
    }
    imp.result
        .set_selected(position_of(&RESULTS, &details.result));
    imp.result.set_sensitive(!is_over);
    combo_row::fix_name_and_popup(&imp.result);
    present(&dialog, parent);
    imp.white.grab_focus();
    closed(&dialog).await;
    for (field, text) in fields {
        update_if_edited(text, &field.text());
    }
    details.result = choice_at(&RESULTS, imp.result.selected());
    imp.is_applied.get().then_some(details)
}

#[gtk::template_callbacks]
impl DetailsDialog {
    #[template_callback]
    fn apply(&self) {
        self.imp().is_applied.set(true);
        self.close();
    }
}
