//! The board widget. It draws a [`Scene`] and sends input to the model.

use std::{
    cell::{Cell, OnceCell, RefCell},
    time::Instant,
};

use dama::{
    play::{Effect, Gesture, Scene, View},
    rules::{Color, Square},
};
use glib::clone;
use gtk::{gdk, prelude::*, subclass::prelude::*};

use super::{
    Style,
    animation::{Animation, FrameCounter},
    compose::{Composer, Drag, FrameContent},
    layout::Layout,
};
use crate::ui::{
    common::{LOG_DOMAIN, set_accessible_name},
    model::Model,
    text,
};

const MIN_SIDE: i32 = 100;

struct SquareButton {
    square: Square,
    button: gtk::Button,
    name: String,
}

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Board)]
    pub struct Board {
        #[property(get, set = Self::set_model)]
        pub model: OnceCell<Model>,
        pub near: Cell<Option<Color>>,
        pub scene: RefCell<Scene>,
        pub style: Cell<Style>,
        pub(super) buttons: RefCell<Vec<SquareButton>>,
        pub cursor: Cell<Square>,
        pub drag: Cell<Option<Drag>>,
        pub animation: RefCell<Animation>,
        pub timeout: RefCell<Option<glib::SourceId>>,
        pub(super) frames: Cell<Option<FrameCounter>>,
        pub composer: Composer,
    }

    impl Board {
        fn set_model(&self, model: Model) {
            let board = self.obj();
            model.on_view(&*board, super::Board::show_view);
            model.on_effect(clone!(
                #[weak]
                board,
                move |effect| board.animate(effect)
            ));
            self.model.get_or_init(|| model);
        }
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Board {
        const NAME: &str = "DamaBoard";
        type Type = super::Board;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("board");
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }
    }

    #[glib::derived_properties]
    impl ObjectImpl for Board {
        fn dispose(&self) {
            if let Some(timeout) = self.timeout.take() {
                timeout.remove();
            }
            self.buttons
                .take()
                .iter()
                .for_each(|square| square.button.unparent());
        }
    }

    impl WidgetImpl for Board {
        fn measure(&self, _: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
            (MIN_SIDE, MIN_SIDE, -1, -1)
        }

        fn size_allocate(&self, _: i32, _: i32, _: i32) {
            let (layout, (left, top)) = self.obj().layout();
            for SquareButton { square, button, .. } in self.buttons.borrow().iter() {
                let (x, y) = layout.corner(*square);
                button.measure(gtk::Orientation::Horizontal, -1);
                button.size_allocate(
                    &gdk::Rectangle::new(left + x, top + y, layout.cell, layout.cell),
                    -1,
                );
            }
        }

        fn snapshot(&self, snapshot: &gtk::Snapshot) {
            self.frames
                .set(Some(FrameCounter::count_frame(self.frames.get())));
            let board = self.obj();
            let (layout, origin) = board.layout();
            let content = FrameContent {
                widget: board.upcast_ref(),
                layout,
                origin,
                style: self.style.get(),
                scene: &self.scene.borrow(),
                animation: &self.animation.borrow(),
                drag: self.drag.get(),
            };
            self.composer.compose(snapshot, &content);
            self.parent_snapshot(snapshot);
        }

        /// The board is one stop for Tab; the arrow keys move within it.
        fn focus(&self, _: gtk::DirectionType) -> bool {
            self.obj().focused_square().is_none() && self.obj().show_cursor()
        }

        fn grab_focus(&self) -> bool {
            self.obj().move_cursor(self.cursor.get())
        }
    }
}

glib::wrapper! {
    pub struct Board(ObjectSubclass<imp::Board>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Board {
    pub fn style(&self) -> Style {
        self.imp().style.get()
    }

    /// The layout, and where its top left corner lies in the widget.
    pub(super) fn layout(&self) -> (Layout, (i32, i32)) {
        let side = self.width().min(self.height());
        let layout = Layout::new(self.imp().scene.borrow().set, self.near(), side);
        let centred = |length: i32| (length - layout.side()) / 2;
        (layout, (centred(self.width()), centred(self.height())))
    }

    fn near(&self) -> Color {
        self.imp().near.get().unwrap_or(Color::White)
    }

    pub fn set_style(&self, style: Style) {
        let before = self.imp().style.replace(style);
        if style != before {
            self.update_timeout(before.pace != style.pace);
            self.queue_allocate();
            self.queue_draw();
        }
    }

    fn show_view(&self, view: &View) {
        let imp = self.imp();
        let is_turned = imp.near.replace(Some(view.near)) != Some(view.near);
        if !is_turned && *imp.scene.borrow() == view.scene {
            return;
        }
        let before = imp.scene.replace(view.scene.clone());
        if before.set != view.scene.set || imp.buttons.borrow().is_empty() {
            self.make_buttons();
        }
        if is_turned {
            self.queue_allocate();
        }
        // Any key brings the cursor back.
        if before.turn.is_some() && view.scene.turn.is_none() {
            self.remove_css_class("keyboard");
        }
        if before.held != view.scene.held {
            imp.drag.take();
        }
        self.name_buttons();
        self.update_timeout(false);
        self.queue_draw();
    }

    pub(super) fn animate(&self, effect: Effect) {
        if self.style().pace.is_none() {
            return glib::g_debug!(LOG_DOMAIN, "animation: off");
        }
        self.imp().animation.borrow_mut().add(effect);
        self.update_timeout(false);
        self.queue_draw();
    }

    pub(super) fn drag(&self) -> Option<Drag> {
        self.imp().drag.get()
    }

    pub(super) fn set_drag(&self, drag: Option<Drag>) {
        self.imp().drag.set(drag);
        self.queue_draw();
    }

    pub(super) fn click(&self, square: Option<Square>) {
        if let Some(square) = square {
            self.move_cursor(square);
        }
        self.model().send(Gesture::Click(square));
    }

    pub fn focused_square(&self) -> Option<Square> {
        let focus = self.root()?.focus()?;
        let buttons = self.imp().buttons.borrow();
        let focused = buttons.iter().find(|square| square.button == focus);
        focused.map(|square| square.square)
    }

    pub(super) fn move_cursor(&self, to: Square) -> bool {
        self.imp().cursor.set(to);
        let buttons = self.imp().buttons.borrow();
        let found = buttons.iter().find(|square| square.square == to);
        let button = found.map(|square| square.button.clone());
        drop(buttons);
        button.is_some_and(|button| button.grab_focus())
    }

    /// GTK's own focus ring fades after a few seconds, so the board draws its own.
    pub fn show_cursor(&self) -> bool {
        self.add_css_class("keyboard");
        self.grab_focus()
    }

    pub fn shows_cursor(&self) -> bool {
        self.has_css_class("keyboard") && self.focused_square().is_some()
    }

    fn make_buttons(&self) {
        let set = self.imp().scene.borrow().set;
        let had_focus = self.focused_square().is_some();
        let make = |square| {
            let button = gtk::Button::builder().css_name("square").build();
            let board = self.downgrade();
            // For assistive tools. The board handles the pointer and the keys itself.
            button.connect_clicked(move |_| {
                _ = board.upgrade().inspect(|board| board.click(Some(square)))
            });
            button.set_parent(self);
            SquareButton {
                square,
                button,
                name: String::new(),
            }
        };
        let squares = set.in_name_order(set.board.squares);
        let buttons = squares.into_iter().map(make).collect();
        let old = self.imp().buttons.replace(buttons);
        let layout = Layout::new(set, self.near(), MIN_SIDE);
        let front_row = layout.size() - i32::from(set.rows_of_men);
        let square_in = |column| layout.square_at_cell((column, front_row));
        let cursor = square_in(2).or(square_in(3));
        self.imp().cursor.set(cursor.unwrap_or_default());
        if had_focus {
            self.grab_focus();
        }
        old.iter().for_each(|square| square.button.unparent());
    }

    fn name_buttons(&self) {
        let scene = self.imp().scene.borrow();
        for SquareButton {
            square,
            button,
            name,
        } in self.imp().buttons.borrow_mut().iter_mut()
        {
            let new = text::board::square(&scene, *square);
            if *name != new {
                set_accessible_name(button, &new);
                *name = new;
            }
        }
    }

    /// Runs the timeout while something moves, and only then.
    fn update_timeout(&self, pace_changed: bool) {
        let imp = self.imp();
        if self.style().pace.is_none() || imp.scene.borrow().hidden {
            imp.animation.take();
        }
        let running = imp.animation.borrow().is_running();
        if let Some(timeout) = imp
            .timeout
            .borrow_mut()
            .take_if(|_| pace_changed || !running)
        {
            timeout.remove();
        }
        let Some(pace) = self
            .style()
            .pace
            .filter(|_| running && imp.timeout.borrow().is_none())
        else {
            return;
        };
        let (board, began) = (self.downgrade(), Instant::now());
        let mut last_frame = began;
        imp.frames.take();
        let timeout = glib::timeout_add_local(pace.frame(), move || {
            let Some(board) = board.upgrade() else {
                return glib::ControlFlow::Break;
            };
            let (imp, now) = (board.imp(), Instant::now());
            imp.animation.borrow_mut().advance(
                pace,
                pace.elapsed(now - std::mem::replace(&mut last_frame, now)),
            );
            board.queue_draw();
            if imp.animation.borrow().is_running() {
                return glib::ControlFlow::Continue;
            }
            let rate = imp.frames.get().map_or(0.0, FrameCounter::rate);
            let time = began.elapsed().as_millis();
            glib::g_debug!(
                LOG_DOMAIN,
                "animation: {time} ms, {rate:.1} frames a second"
            );
            imp.timeout.take();
            glib::ControlFlow::Break
        });
        imp.timeout.replace(Some(timeout));
    }
}
