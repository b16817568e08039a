//! The GObject that owns the game. Every change goes through it, and it tells the widgets.

mod jobs;
mod thinking;

use std::{
    cell::{Cell, OnceCell, Ref, RefCell},
    io,
    sync::OnceLock,
    time::Duration,
};

use dama::{
    endgame::Tables,
    formats::store::Origin,
    game::Record,
    play::{Input, Session},
};
use glib::subclass::Signal;
use gtk::{prelude::*, subclass::prelude::*};
pub use jobs::Task;
pub use thinking::Opinion;

use super::{storage::Storage, text};

/// A crash loses at most this much of a running clock.
const CLOCK_AUTOSAVE: Duration = Duration::from_secs(5);
const TICK: Duration = Duration::from_millis(100);

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Model {
        pub session: RefCell<Session>,
        pub origin: RefCell<Origin>,
        pub storage: OnceCell<Storage>,
        /// A message that stands in for the referee's until the next input.
        pub notice: RefCell<Option<String>>,
        pub inputs: Cell<u64>,
        pub jobs: RefCell<Vec<jobs::Job>>,
        pub tables: RefCell<Option<Tables>>,
        /// A player has asked the referee about the draw on offer.
        pub asked: Cell<bool>,
        pub ticker: RefCell<Option<glib::SourceId>>,
        pub autosaved_at: Cell<Duration>,
        pub autosave_failed: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Model {
        const NAME: &str = "DamaModel";
        type Type = super::Model;
    }

    impl ObjectImpl for Model {
        fn signals() -> &'static [Signal] {
            static SIGNALS: OnceLock<Vec<Signal>> = OnceLock::new();
            // `ticked` says that only the clocks or a progress bar have moved.
            SIGNALS.get_or_init(|| {
                ["changed", "ticked"]
                    .map(|name| Signal::builder(name).build())
                    .into()
            })
        }

        fn dispose(&self) {
            self.jobs.take();
            if let Some(ticker) = self.ticker.take() {
                ticker.remove();
            }
        }
    }
}

glib::wrapper! {
    pub struct Model(ObjectSubclass<imp::Model>);
}

impl Default for Model {
    fn default() -> Self {
        glib::Object::new()
    }
}

/// Monotonic time, which stands still while the machine sleeps.
fn now() -> Duration {
    Duration::from_micros(glib::monotonic_time().unsigned_abs())
}

impl Model {
    pub fn session(&self) -> Ref<'_, Session> {
        self.imp().session.borrow()
    }

    pub fn origin(&self) -> Origin {
        self.imp().origin.borrow().clone()
    }

    pub fn storage(&self) -> &Storage {
        self.imp().storage.get_or_init(Storage::default)
    }

    pub fn use_storage(&self, storage: Storage) {
        self.imp().storage.get_or_init(|| storage);
    }

    pub fn notice(&self) -> Option<String> {
        self.imp().notice.borrow().clone()
    }

    pub fn take_effects(&self) -> Vec<dama::play::Effect> {
        self.imp().session.borrow_mut().take_effects()
    }

    pub fn on(&self, signal: &str, handler: impl Fn() + 'static) {
        self.connect_local(signal, false, move |_| {
            handler();
            None
        });
    }

    /// How many inputs there have been, to tell a repeated answer from an old one.
    pub fn inputs(&self) -> u64 {
        self.imp().inputs.get()
    }

    pub fn handle(&self, input: Input) {
        self.imp().inputs.set(self.inputs() + 1);
        self.imp().notice.take();
        self.update(|session| session.handle(input));
    }

    /// Borrows the session, changes it, releases it, and only then tells the widgets.
    pub fn update<T>(&self, change: impl FnOnce(&mut Session) -> T) -> T {
        let stamp = |session: &Session| (session.revision(), session.is_paused());
        let (before, result, after) = {
            let mut session = self.imp().session.borrow_mut();
            let before = stamp(&session);
            session.tick(now());
            let result = change(&mut session);
            session.tick(now());
            (before, result, stamp(&session))
        };
        if before.0 != after.0 {
            self.log_changed();
        } else if before != after {
            self.autosave();
        }
        self.changed();
        result
    }

    fn log_changed(&self) {
        self.imp().notice.take();
        self.imp().origin.borrow_mut().modified = true;
        self.stop(&[Task::Partner, Task::Hint, Task::Review]);
        self.autosave();
    }

    pub fn replace(&self, record: Record, origin: Origin) {
        self.imp().session.borrow_mut().replace(record);
        self.imp().session.borrow_mut().tick(now());
        self.imp().notice.take();
        self.stop(&[
            Task::Partner,
            Task::Hint,
            Task::Review,
            Task::Loading,
            Task::Tables,
        ]);
        self.set_origin(origin);
    }

    pub fn set_origin(&self, origin: Origin) {
        self.imp().origin.replace(origin);
        self.autosave();
        self.changed();
    }

    pub fn say(&self, notice: String) {
        self.imp().notice.replace(Some(notice));
        self.changed();
    }

    fn changed(&self) {
        self.keep_thinking();
        self.keep_ticking();
        self.emit_by_name::<()>("changed", &[]);
    }

    fn autosave(&self) {
        self.imp().autosaved_at.set(now());
        let written = self
            .storage()
            .autosave(self.session().record().clone(), self.origin());
        let model = self.downgrade();
        glib::spawn_future_local(async move {
            if let (result, Some(model)) = (written.await, model.upgrade()) {
                model.report_autosave(result);
            }
        });
    }

    /// A failure is told once, not after every move.
    pub fn report_autosave(&self, result: io::Result<()>) {
        if let (false, Err(cause)) = (self.imp().autosave_failed.replace(result.is_err()), result) {
            self.say(text::errors::autosave_failed(&cause));
        }
    }

    /// Stops all work and writes the autosave before returning.
    pub fn shut_down(&self) -> io::Result<()> {
        self.imp().jobs.take();
        self.imp().session.borrow_mut().tick(now());
        self.storage()
            .autosave_now(self.session().record().clone(), self.origin())
    }

    /// Runs a timeout while a clock or a progress bar moves, and none otherwise.
    fn keep_ticking(&self) {
        let needed = self.session().clock_runs() || self.progress().is_some();
        let mut ticker = self.imp().ticker.borrow_mut();
        if needed && ticker.is_none() {
            let model = self.downgrade();
            *ticker = Some(glib::timeout_add_local(TICK, move || {
                model.upgrade().inspect(Self::tick);
                glib::ControlFlow::Continue
            }));
        } else if let Some(source) = ticker.take_if(|_| !needed) {
            source.remove();
        }
    }

    fn tick(&self) {
        let revision = self.session().revision();
        self.imp().session.borrow_mut().tick(now());
        if self.session().revision() != revision {
            self.log_changed();
            return self.changed();
        }
        if self.session().clock_runs() && now() > self.imp().autosaved_at.get() + CLOCK_AUTOSAVE {
            self.autosave();
        }
        self.emit_by_name::<()>("ticked", &[]);
    }
}
