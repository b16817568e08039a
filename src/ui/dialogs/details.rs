//! Game Details: the players, the event and the result.

use adw::{prelude::*, subclass::prelude::*};
use dama::formats::pdn::Details;
use itertools::izip;

use super::{
    choices::{RESULTS, choice_at, position_of},
    editor,
    widgets::{keep_unless_edited, single_line},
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
}

/// Returns the edited details, or `None` if cancelled.
pub async fn edit(parent: &gtk::Window, mut details: Details, is_over: bool) -> Option<Details> {
    let dialog: DetailsDialog = glib::Object::new();
    let imp = dialog.imp();
    for (field, text) in dialog.fields().into_iter().zip(texts(&mut details)) {
        field.set_text(&single_line(text));
    }
    imp.result
        .set_selected(position_of(&RESULTS, &details.result));
    imp.result.set_sensitive(!is_over);
    combo_row::fix_name_and_popup(&imp.result);
    let read = |dialog: &DetailsDialog| {
        let typed = dialog.fields().map(|field| String::from(field.text()));
        (typed, dialog.imp().result.selected())
    };
    let ((shown, _), (typed, result)) =
        editor::run(&dialog, parent, imp.white.upcast_ref(), read).await?;
    for (text, shown, mut typed) in izip!(texts(&mut details), shown, typed) {
        keep_unless_edited(&mut typed, &shown, std::mem::take(text));
        *text = typed;
    }
    details.result = choice_at(&RESULTS, result);
    Some(details)
}

#[gtk::template_callbacks]
impl DetailsDialog {
    fn fields(&self) -> [&gtk::Entry; 6] {
        let imp = self.imp();
        [
            &imp.white, &imp.black, &imp.event, &imp.site, &imp.date, &imp.round,
        ]
    }
}

/// In the order of the fields.
fn texts(details: &mut Details) -> [&mut String; 6] {
    [
        &mut details.names.white,
        &mut details.names.black,
        &mut details.event,
        &mut details.site,
        &mut details.date,
        &mut details.round,
    ]
}
