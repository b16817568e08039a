//! Game Details: the players, the event and the result.

use adw::prelude::*;
use dama::formats::pdn::Details;

use super::parts::{RESULTS, applying, chosen, editable, place_of};
use crate::ui::{
    accessibility::combo_row,
    common::{builder, object},
};

pub async fn edit(parent: &gtk::Window, mut details: Details, is_over: bool) -> Option<Details> {
    let builder = builder("details");
    let texts = [
        ("white", &mut details.names.white),
        ("black", &mut details.names.black),
        ("event", &mut details.event),
        ("site", &mut details.site),
        ("date", &mut details.date),
        ("round", &mut details.round),
    ];
    let fields = texts.map(|(id, text)| {
        let (field, (offered, read_back)) = (object::<gtk::Entry>(&builder, id), editable(text));
        field.set_text(&offered);
        (field, text, read_back)
    });
    let result: adw::ComboRow = object(&builder, "result");
    result.set_selected(place_of(&RESULTS, &details.result));
    result.set_sensitive(!is_over);
    combo_row::improve(&result);
    let is_applied = applying(&builder, parent);
    fields[0].0.grab_focus();
    is_applied.await.then_some(())?;
    for (field, text, read_back) in fields {
        *text = read_back(&field.text());
    }
    details.result = chosen(&RESULTS, result.selected());
    Some(details)
}
