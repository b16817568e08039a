//! Making a worksheet of the puzzles that are chosen in the gallery.

use std::rc::Rc;

use adw::prelude::*;
use dama::{
    formats::SaveError,
    play::{Alert, Msg},
};
use gettextrs::gettext;
use glib::clone;

use super::{gallery::Gallery, worksheet::Worksheet};
use crate::ui::{
    common::object,
    dialogs::{chooser, messages},
    model::Model,
    text::fill,
};

/// Shows the bar that suits the gallery's choice.
pub fn follow(builder: &gtk::Builder, gallery: &Gallery) {
    let count = gallery.chosen.borrow().as_ref().map(Vec::len);
    object::<gtk::Stack>(builder, "bars")
        .set_visible_child_name(count.map_or("solving", |_| "sheet"));
    object::<gtk::Label>(builder, "count").set_label(&match count {
        None | Some(0) => gettext("Choose the puzzles"),
        Some(n) => fill(gettext("Chosen: {n}"), &[("n", &n)]),
    });
    for id in ["print", "pdf"] {
        object::<gtk::Button>(builder, id).set_sensitive(count > Some(0));
    }
}

pub fn attach(builder: &gtk::Builder, gallery: &Rc<Gallery>, model: &Model) {
    let window: gtk::Window = object(builder, "window");
    object::<gtk::ToggleButton>(builder, "worksheet").connect_toggled(clone!(
        #[weak]
        builder,
        #[weak]
        gallery,
        move |button| {
            gallery.chosen.replace(button.is_active().then(Vec::new));
            gallery.refresh();
            follow(&builder, &gallery);
        }
    ));
    let sheet =
        |gallery: &Gallery| Worksheet::new(gallery.chosen.borrow().clone().unwrap_or_default());
    object::<gtk::Button>(builder, "print").connect_clicked(clone!(
        #[weak]
        window,
        #[weak]
        gallery,
        move |_| {
            if let Err(cause) = sheet(&gallery).print(&window) {
                messages::error(&window, &gettext("Cannot Print"), cause.message());
            }
        }
    ));
    object::<gtk::Button>(builder, "pdf").connect_clicked(clone!(
        #[weak]
        window,
        #[weak]
        gallery,
        #[weak]
        model,
        move |_| _ = glib::spawn_future_local(save(sheet(&gallery), window, model))
    ));
}

/// The window then closes, so that the main one can say how the writing went.
async fn save(sheet: Worksheet, window: gtk::Window, model: Model) {
    let file = chooser::save_worksheet(&window).await;
    let Some(path) = file.and_then(|file| chooser::local(&window, &file, &gettext("Cannot Save")))
    else {
        return;
    };
    match sheet.pdf() {
        Ok(bytes) => {
            window.close();
            model.send(Msg::SavePicture(bytes, path));
        }
        Err(cause) => {
            let cause = SaveError::Io(cause);
            messages::alert(&window, &Alert::Save { file: path, cause });
        }
    }
}
