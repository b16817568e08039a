//! The Learn dialog's widgets and signal handlers.

use std::cell::{OnceCell, RefCell};

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    learn::GRADES,
    notation::excerpt,
    play::{Catalogue, LearnChoice, Pick, PuzzlePlace, PuzzleSource, WorksheetMsg},
};
use gettextrs::gettext;
use glib::{BoxedAnyObject, clone};

use super::{gallery::Gallery, lessons};
use crate::ui::{
    accessibility::{combo_row, named_row::NamedRow},
    board::theme::Look,
    common::set_accessible_name,
    dialogs::{
        choices::{choice_at, position_of},
        chooser,
        modal::{closed, present},
        questions,
    },
    lazy_list::LazyList,
    model::Model,
    settings::Settings,
    template_widget::template_widget,
    text::{self, tr},
};

template_widget! {
    LearnDialog: adw::Window = "DamaLearnDialog",
    resource = "/io/github/damagame/Dama/ui/learn.ui",
    children {
        notice: gtk::Label,
        learner: adw::ComboRow,
        tabs: adw::ViewStack,
        lessons: gtk::ListBox,
        source: adw::ComboRow,
        grades: gtk::Box,
        worksheet: gtk::ToggleButton,
        pages: gtk::Stack,
        items: LazyList,
        bars: gtk::Stack,
        summary: gtk::Label,
        solve: gtk::Button,
        selected_count: gtk::Label,
        add: gtk::Button,
    }
    state {
        model: glib::WeakRef<Model>,
        gallery: OnceCell<Gallery>,
        /// The grid's cells that are in use, each with its puzzle's index.
        cells: RefCell<Vec<(NamedRow, usize)>>,
        /// The names in the list of learners.
        learners: RefCell<Vec<String>>,
        pick: RefCell<Option<Pick>>,
    }
}

pub async fn choose(
    parent: &gtk::Window,
    model: &Model,
    settings: &Settings,
    catalogue: Catalogue,
) -> LearnChoice {
    let dialog: LearnDialog = glib::Object::new();
    let imp = dialog.imp();
    let look = Look::from_settings(settings).untextured();
    let gallery = imp.gallery.get_or_init(|| Gallery::new(catalogue, look));
    imp.model.set(Some(model));
    dialog.set_up_sources();
    dialog.set_up_grades();
    dialog.set_up_learners();
    dialog.list_puzzles(gallery.place.get());
    lessons::show(&imp.lessons, gallery.progress());
    if let Some(path) = &gallery.catalogue.set_aside {
        imp.notice.set_label(&text::learn::progress_set_aside(path));
        imp.notice.set_visible(true);
    }
    present(&dialog, parent);
    let next_lesson = lessons::next(gallery.progress());
    if gallery.place.get().shows_puzzles {
        imp.tabs.set_visible_child_name("puzzles");
        imp.solve.grab_focus();
    } else if let Some(row) = imp.lessons.row_at_index(next_lesson as i32) {
        row.grab_focus();
    }
    closed(&dialog).await;
    LearnChoice {
        pick: imp.pick.take(),
        learner: gallery.learner.take(),
        place: PuzzlePlace {
            shows_puzzles: imp.tabs.visible_child_name().as_deref() == Some("puzzles"),
            ..gallery.place.get()
        },
    }
}

#[gtk::template_callbacks]
impl LearnDialog {
    fn gallery(&self) -> &Gallery {
        let gallery = self.imp().gallery.get();
        gallery.expect("it is set as soon as the dialog is built")
    }

    fn set_up_learners(&self) {
        let imp = self.imp();
        self.list_learners(self.gallery().catalogue.names.clone());
        combo_row::fix_name_and_popup(&imp.learner);
        imp.learner.connect_selected_notify(clone!(
            #[weak(rename_to = dialog)]
            self,
            move |_| dialog.follow_learner()
        ));
    }

    /// The first is chosen.
    fn list_learners(&self, names: Vec<String>) {
        let label = |name: &String| match name.trim() {
            "" => gettext("Guest"),
            name => excerpt(&text::shown(name)),
        };
        let labels: gtk::StringList = names.iter().map(label).collect();
        self.imp().learners.replace(names);
        self.imp().learner.set_model(Some(&labels));
    }

    fn follow_learner(&self) {
        let (imp, gallery) = (self.imp(), self.gallery());
        if let Some(name) = imp.learners.borrow().get(imp.learner.selected() as usize) {
            gallery.learner.replace(name.clone());
        }
        let source = gallery.catalogue.place_of(&gallery.learner.borrow()).source;
        (imp.source).set_selected(position_of(&gallery.catalogue.sources(), &source));
        self.update_tiles();
        lessons::show(&imp.lessons, gallery.progress());
    }

    #[template_callback]
    async fn add_learner(&self) {
        if let Some(name) = questions::learner_name(self.upcast_ref()).await {
            let mut learning = self.gallery().catalogue.learning.clone();
            learning.learner = name;
            let names = learning.names(&self.imp().learners.borrow());
            self.list_learners(names);
            self.follow_learner();
        }
    }

    fn set_up_sources(&self) {
        let (row, gallery) = (&self.imp().source, self.gallery());
        let sources = gallery.catalogue.sources();
        let name = |&source: &PuzzleSource| match (source, &gallery.catalogue.book) {
            (PuzzleSource::Book, Some(book)) => excerpt(&text::file_name(&book.file)),
            _ => text::learn::source(source),
        };
        row.set_model(Some(&sources.iter().map(name).collect::<gtk::StringList>()));
        row.set_selected(position_of(&sources, &gallery.place.get().source));
        combo_row::fix_name_and_popup(row);
        row.connect_selected_notify(clone!(
            #[weak(rename_to = dialog)]
            self,
            move |row| dialog.list_puzzles(PuzzlePlace {
                source: choice_at(&sources, row.selected()),
                index: 0,
                ..dialog.gallery().place.get()
            })
        ));
    }

    fn set_up_grades(&self) {
        let grades = &self.imp().grades;
        for grade in GRADES {
            let button = gtk::ToggleButton::with_label(&grade.to_string());
            let name = tr!("Grade {grade}", grade);
            button.set_group(grades.first_child().and_downcast_ref::<gtk::ToggleButton>());
            button.reset_relation(gtk::AccessibleRelation::LabelledBy);
            set_accessible_name(&button, &name);
            button.set_tooltip_text(Some(&name));
            button.connect_toggled(clone!(
                #[weak(rename_to = dialog)]
                self,
                move |button| {
                    let gallery = dialog.gallery();
                    let (catalogue, place) = (&gallery.catalogue, gallery.place.get());
                    if button.is_active()
                        && catalogue.grade(place) != Some(grade)
                        && let Some(first) = catalogue.first_of(place.source, grade)
                    {
                        dialog.list_puzzles(first);
                    }
                }
            ));
            grades.append(&button);
        }
    }

    /// Fills the grid with the puzzles of this place's source and grade.
    fn list_puzzles(&self, place: PuzzlePlace) {
        let (imp, gallery) = (self.imp(), self.gallery());
        gallery.place.set(place);
        let grade = gallery.catalogue.grade(place);
        let listed = gallery.catalogue.listed(place);
        gallery.listed.replace(listed.clone());
        imp.pages
            .set_visible_child_name(if listed.is_empty() { "empty" } else { "grid" });
        imp.items.replace(listed.len(), (0, 0), move |position| {
            listed.get(position).copied().map(BoxedAnyObject::new)
        });
        imp.grades.set_visible(grade.is_some());
        let buttons = std::iter::successors(imp.grades.first_child(), gtk::Widget::next_sibling);
        for (button, button_grade) in buttons.zip(GRADES) {
            let first = gallery.catalogue.first_of(place.source, button_grade);
            button.set_sensitive(first.is_some());
            if Some(button_grade) == grade {
                button.set_property("active", true);
            }
        }
        self.update_bottom_bar();
    }

    #[template_callback]
    fn bind_tile(&self, item: &gtk::ListItem) {
        let Some(index) = item.item().and_downcast::<BoxedAnyObject>() else {
            return;
        };
        let index = *index.borrow::<usize>();
        let cell: NamedRow = item
            .child()
            .and_downcast()
            .unwrap_or_else(glib::Object::new);
        item.set_child(Some(&cell));
        self.gallery().show_tile(&cell, index);
        let mut cells = self.imp().cells.borrow_mut();
        cells.retain(|(known, _)| *known != cell && known.parent().is_some());
        cells.push((cell, index));
    }

    /// After the learner or the selection has changed.
    fn update_tiles(&self) {
        for (cell, index) in self.imp().cells.borrow().iter() {
            self.gallery().show_tile(cell, *index);
        }
        self.update_bottom_bar();
    }

    fn update_bottom_bar(&self) {
        let (imp, gallery) = (self.imp(), self.gallery());
        let has_puzzles = !gallery.listed.borrow().is_empty();
        imp.summary.set_label(&gallery.summary());
        imp.solve.set_sensitive(has_puzzles);
        let count = gallery.selection.borrow().as_ref().map(Vec::len);
        imp.bars
            .set_visible_child_name(count.map_or("solving", |_| "worksheet"));
        imp.selected_count.set_label(&match count {
            None | Some(0) => gettext("Choose the puzzles"),
            Some(n) => tr!("Chosen: {n}", n),
        });
        imp.add.set_sensitive(count > Some(0));
    }

    fn close_with(&self, pick: Pick) {
        self.imp().pick.replace(Some(pick));
        self.close();
    }

    #[template_callback]
    fn choose_lesson(&self, row: &gtk::ListBoxRow) {
        self.close_with(Pick::Lesson(row.index() as usize));
    }

    #[template_callback]
    fn choose_puzzle(&self, position: u32) {
        match self.gallery().activate(position as usize) {
            true => self.close_with(Pick::Puzzle),
            false => self.update_tiles(),
        }
    }

    #[template_callback]
    fn choose_next(&self) {
        self.close_with(Pick::Next);
    }

    #[template_callback]
    async fn choose_book(&self) {
        let file = chooser::open_book(self.upcast_ref()).await;
        let heading = gettext("Cannot Open the Game");
        if let Some(path) = file.and_then(|file| chooser::local(self.upcast_ref(), &file, &heading))
        {
            self.close_with(Pick::Book(path));
        }
    }

    #[template_callback]
    fn toggle_worksheet(&self, button: &gtk::ToggleButton) {
        let selection = button.is_active().then(Vec::new);
        self.gallery().selection.replace(selection);
        self.update_tiles();
    }

    /// The worksheet's own dialog then takes this one's place.
    #[template_callback]
    fn add_to_worksheet(&self) {
        let selection = self.gallery().selection.take().into_iter().flatten();
        let tasks = selection.map(|puzzle| puzzle.task(&text::worksheet::task_of(&puzzle)));
        let tasks = tasks.collect();
        self.close();
        if let Some(model) = self.imp().model.upgrade() {
            model.send(WorksheetMsg::Add(tasks));
        }
    }
}
