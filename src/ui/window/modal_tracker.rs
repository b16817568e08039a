//! Tells the app when a dialog is in front of the board or the window is out of sight, and keeps
//! the screen awake for a clock.

use std::{cell::Cell, rc::Rc};

use dama::play::Msg;
use gettextrs::gettext;
use gtk::{gdk, prelude::*};

use crate::ui::model::Model;

pub struct ModalTracker {
    model: glib::WeakRef<Model>,
    /// Questions that wait for an answer. A file chooser may be another program's window.
    questions: Cell<usize>,
    is_covered: Cell<bool>,
}

impl ModalTracker {
    pub fn watch(model: &Model) -> Rc<Self> {
        let tracker = Rc::new(Self {
            model: model.downgrade(),
            questions: Cell::new(0),
            is_covered: Cell::new(false),
        });
        let watcher = Rc::downgrade(&tracker);
        gtk::Window::toplevels().connect_items_changed(move |windows, position, _, added| {
            let watcher = watcher.clone();
            let check = move || watcher.upgrade().iter().for_each(|tracker| tracker.check());
            check();
            for window in (position..position + added).filter_map(|place| windows.item(place)) {
                let check = check.clone();
                window.connect_notify_local(Some("visible"), move |_, _| check());
            }
        });
        tracker
    }

    pub async fn during<T>(&self, question: impl Future<Output = T>) -> T {
        self.questions.set(self.questions.get() + 1);
        self.check();
        let answer = question.await;
        self.questions.set(self.questions.get() - 1);
        self.check();
        answer
    }

    fn check(&self) {
        let mut windows = gtk::Window::list_toplevels().into_iter();
        let is_covered = self.questions.get() > 0
            || windows.any(|window| window.is_visible() && !window.is::<gtk::ApplicationWindow>());
        if self.is_covered.replace(is_covered) != is_covered
            && let Some(model) = self.model.upgrade()
        {
            model.send(Msg::Covered(is_covered));
        }
    }
}

/// Players may think for minutes without touching anything.
pub fn inhibit_idle_while_a_clock_runs(window: &gtk::Window, model: &Model) {
    let cookie = Cell::new(None);
    model.on_view(window, move |window, view| {
        let Some(app) = window.application() else {
            return;
        };
        match (view.clock_runs, cookie.get()) {
            (true, None) => {
                let reason = gettext("A game clock is running");
                let idle = gtk::ApplicationInhibitFlags::IDLE;
                cookie.set(Some(app.inhibit(Some(window), idle, Some(&reason))));
            }
            // Zero says that the desktop has no way to do it.
            (false, Some(_)) => cookie
                .take()
                .filter(|&cookie| cookie != 0)
                .into_iter()
                .for_each(|cookie| app.uninhibit(cookie)),
            _ => {}
        }
    });
}

/// X11 says so when a window is minimised. Wayland does not, but from GTK 4.12 on a window that is
/// out of sight is suspended.
pub fn report_when_hidden(window: &gtk::Window, model: &Model) {
    let model = model.downgrade();
    window.connect_realize(move |window| {
        let Some(toplevel) = window.surface().and_downcast::<gdk::Toplevel>() else {
            return;
        };
        let model = model.clone();
        toplevel.connect_state_notify(move |toplevel| {
            const SUSPENDED: u32 = 1 << 16;
            let hidden = gdk::ToplevelState::MINIMIZED.bits() | SUSPENDED;
            // SAFETY: the surface is alive. The wrapper would drop the flag that it does not know.
            let state = unsafe { gdk::ffi::gdk_toplevel_get_state(toplevel.as_ptr()) };
            model
                .upgrade()
                .inspect(|model| model.send(Msg::Hidden(state & hidden != 0)));
        });
    });
}
