//! Ties the Learn window's parts together, and waits for the choice.

use std::rc::Rc;

use adw::prelude::*;
use dama::{
    notation::excerpt,
    play::{Catalogue, LearnChoice, Pick, PuzzlePlace, PuzzleSource},
};
use gettextrs::gettext;
use glib::clone;

use super::{gallery::Gallery, lessons, sheet};
use crate::ui::{
    accessibility::combo_row,
    board::theme::Look,
    common::{builder, object},
    dialogs::{chooser, parts::choosing},
    lazy_list::LazyList,
    model::Model,
    settings::Settings,
    text,
};

pub async fn choose(
    parent: &gtk::Window,
    model: &Model,
    settings: &Settings,
    catalogue: Catalogue,
) -> LearnChoice {
    LazyList::ensure_type();
    let builder = builder("learn");
    let look = Look {
        textured: false,
        ..Look::from_settings(settings)
    };
    let gallery = Gallery::new(&builder, catalogue, look);
    let (tabs, list): (adw::ViewStack, gtk::ListBox) =
        (object(&builder, "tabs"), object(&builder, "lessons"));
    lessons::show(&list, gallery.progress());
    offer_names(&object(&builder, "learner"), &gallery, &list);
    object::<gtk::Widget>(&builder, "who").set_visible(gallery.catalogue.names.len() > 1);
    sheet::attach(&builder, &gallery, model);
    if let Some(path) = &gallery.catalogue.set_aside {
        let notice: gtk::Label = object(&builder, "notice");
        notice.set_label(&text::learn::progress_set_aside(path));
        notice.set_visible(true);
    }

    let (choose, pick) = choosing(&object(&builder, "window"), parent);
    listen(&builder, &gallery, choose);
    if gallery.place().shows_puzzles {
        tabs.set_visible_child_name("puzzles");
        object::<gtk::Button>(&builder, "solve").grab_focus();
    } else if let Some(row) = list.row_at_index(lessons::next(gallery.progress()) as i32) {
        row.grab_focus();
    }
    LearnChoice {
        pick: pick.await,
        learner: gallery.learner.take(),
        place: PuzzlePlace {
            shows_puzzles: tabs.visible_child_name().as_deref() == Some("puzzles"),
            ..gallery.place()
        },
    }
}

fn offer_names(row: &adw::ComboRow, gallery: &Rc<Gallery>, list: &gtk::ListBox) {
    let label = |name: &String| match name.trim() {
        "" => gettext("Guest"),
        name => excerpt(&text::shown(name)),
    };
    let labels: gtk::StringList = gallery.catalogue.names.iter().map(label).collect();
    row.set_model(Some(&labels));
    combo_row::improve(row);
    row.connect_selected_notify(clone!(
        #[weak]
        gallery,
        #[weak]
        list,
        move |row| {
            if let Some(name) = gallery.catalogue.names.get(row.selected() as usize) {
                gallery.learner.replace(name.clone());
                gallery.refresh();
                lessons::show(&list, gallery.progress());
            }
        }
    ));
}

fn listen(builder: &gtk::Builder, gallery: &Rc<Gallery>, choose: impl Fn(Pick) + Clone + 'static) {
    let window: gtk::Window = object(builder, "window");
    object::<gtk::ListBox>(builder, "lessons").connect_row_activated(clone!(
        #[strong]
        choose,
        move |_, row| choose(Pick::Lesson(row.index() as usize))
    ));
    object::<gtk::GridView>(builder, "grid").connect_activate(clone!(
        #[strong]
        choose,
        #[weak]
        gallery,
        #[weak]
        builder,
        move |_, position| {
            if gallery.place().source == PuzzleSource::Board {
                object::<gtk::ToggleButton>(&builder, "worksheet").set_active(true);
            }
            if gallery.activate(position as usize) {
                choose(Pick::Puzzle);
            }
            sheet::follow(&builder, &gallery);
        }
    ));
    object::<gtk::Button>(builder, "solve").connect_clicked(clone!(
        #[strong]
        choose,
        move |_| choose(Pick::Next)
    ));
    object::<gtk::Button>(builder, "book").connect_clicked(clone!(
        #[weak]
        window,
        move |_| {
            let choose = choose.clone();
            glib::spawn_future_local(async move {
                let (file, alert) = (
                    chooser::open_book(&window).await,
                    gettext("Cannot Open the Game"),
                );
                let path = file.and_then(|file| chooser::local(&window, &file, &alert));
                path.map(Pick::Book).into_iter().for_each(choose);
            });
        }
    ));
}
