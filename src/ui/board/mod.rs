//! The board widget. It shows a [`Scene`] and reports input; it decides nothing.

mod animation;
mod compose;
pub mod diagram;
mod input;
mod layout;
mod marks;
mod painter;
mod pieces;
mod shapes;
mod sprites;
mod texture;
pub mod theme;

use std::{
    cell::{Cell, OnceCell, RefCell},
    time::Instant,
};

pub use animation::Pace;
use animation::{Animation, Frames};
use dama::{
    play::{Effect, Scene},
    rules::{Color, Square},
};
use gtk::{gdk, prelude::*, subclass::prelude::*};
use layout::Layout;
use theme::Look;

use super::{LOG_DOMAIN, model::Model, set_accessible_name, text};

const SMALLEST: i32 = 280;
/// The board's side in a window that is neither maximised nor full screen.
const ORDINARY_LIMIT: i32 = 800;

/// How the board is shown, apart from what is on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub look: Look,
    pub near: Color,
    /// `None` if nothing is animated.
    pub pace: Option<Pace>,
    pub fills_space: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            look: Look::default(),
            near: Color::White,
            pace: None,
            fills_space: false,
        }
    }
}

struct SquareButton {
    square: Square,
    button: gtk::Button,
    name: String,
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Board {
        pub model: OnceCell<Model>,
        pub scene: RefCell<Scene>,
        pub style: Cell<Style>,
        pub(super) buttons: RefCell<Vec<SquareButton>>,
        pub cursor: Cell<Square>,
        pub drag: Cell<Option<input::Drag>>,
        pub animation: RefCell<Animation>,
        pub timeout: RefCell<Option<glib::SourceId>>,
        pub(super) frames: Cell<Option<Frames>>,
        pub pictures: RefCell<compose::Pictures>,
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

    impl ObjectImpl for Board {
        fn constructed(&self) {
            self.parent_constructed();
            self.obj().listen_to_pointer();
            self.obj().listen_to_keys();
        }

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
            (SMALLEST, SMALLEST, -1, -1)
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
                .set(Some(Frames::with_one_more(self.frames.get())));
            self.obj().compose(snapshot);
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
    pub fn attach(&self, model: &Model) {
        self.imp().model.get_or_init(|| model.clone());
    }

    pub fn style(&self) -> Style {
        self.imp().style.get()
    }

    /// The layout, and where its top left corner lies in the widget.
    fn layout(&self) -> (Layout, (i32, i32)) {
        let (style, room) = (self.style(), self.width().min(self.height()));
        let side = if style.fills_space {
            room
        } else {
            room.min(ORDINARY_LIMIT)
        };
        let layout = Layout::new(self.imp().scene.borrow().set, style.near, side);
        (
            layout,
            (
                (self.width() - layout.side()) / 2,
                (self.height() - layout.side()) / 2,
            ),
        )
    }

    pub fn show_scene(&self, scene: Scene, effects: Vec<Effect>, style: Style) {
        let imp = self.imp();
        let other_squares = imp.scene.replace(scene).set != imp.scene.borrow().set;
        let before = imp.style.replace(style);
        if other_squares || imp.buttons.borrow().is_empty() {
            self.make_buttons();
        }
        if (before.near, before.fills_space) != (style.near, style.fills_space) {
            self.queue_allocate();
        }
        self.name_buttons();
        if !effects.is_empty() {
            imp.drag.take();
        }
        effects
            .into_iter()
            .for_each(|effect| imp.animation.borrow_mut().add(effect));
        self.keep_animating(before.pace != style.pace);
        self.queue_draw();
    }

    fn make_buttons(&self) {
        let (set, had_focus) = (
            self.imp().scene.borrow().set,
            self.focused_square().is_some(),
        );
        let make = |square| {
            let button = gtk::Button::builder().css_name("square").build();
            let board = self.downgrade();
            // The pointer and the keys are served by the board; this is for assistive tools.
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
        let buttons = set
            .in_name_order(set.board.squares)
            .into_iter()
            .map(make)
            .collect();
        let old = self.imp().buttons.replace(buttons);
        let layout = Layout::new(set, self.style().near, SMALLEST);
        let front_row = layout.size() - i32::from(set.rows_of_men);
        self.imp().cursor.set(
            layout
                .square_in((2, front_row))
                .or(layout.square_in((3, front_row)))
                .unwrap_or_default(),
        );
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
    fn keep_animating(&self, pace_changed: bool) {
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
            let rate = imp.frames.get().map_or(0.0, Frames::rate);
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
