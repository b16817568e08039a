//! The GObject around `play::App`. It sends it messages, runs its commands, and publishes its view.

use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::VecDeque,
    rc::Rc,
    time::Duration,
};

use dama::play::{App, Command, Effect, JobRunner, Msg, RemoteMsg, Request, Sound, View};
use gtk::{gio, prelude::*, subclass::prelude::*};

use super::{common::LOG_DOMAIN, network::Connections};

#[derive(Clone, glib::Boxed)]
#[boxed_type(name = "DamaView", nullable)]
pub struct SharedView(Rc<View>);

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::Model)]
    pub struct Model {
        #[property(get)]
        pub view: RefCell<Option<SharedView>>,
        pub app: OnceCell<RefCell<App>>,
        pub request_handler: OnceCell<Box<dyn Fn(Request)>>,
        pub sound_handler: OnceCell<Box<dyn Fn(Vec<Sound>)>>,
        pub effect_handler: OnceCell<Box<dyn Fn(Effect)>>,
        /// Signals fire at once, so a widget may send a message while it is being shown a view.
        pub inbox: RefCell<VecDeque<Msg>>,
        pub is_busy: Cell<bool>,
        pub connections: Connections,
        pub wake_timeout: RefCell<Option<glib::SourceId>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Model {
        const NAME: &str = "DamaModel";
        type Type = super::Model;
    }

    #[glib::derived_properties]
    impl ObjectImpl for Model {
        fn dispose(&self) {
            if let Some(timeout) = self.wake_timeout.take() {
                timeout.remove();
            }
        }
    }
}

glib::wrapper! {
    pub struct Model(ObjectSubclass<imp::Model>);
}

/// Monotonic time, which stands still while the machine sleeps.
fn now() -> Duration {
    Duration::from_micros(glib::monotonic_time().unsigned_abs())
}

impl Model {
    /// `handler` does what needs a window.
    pub fn start(&self, app: App, handler: impl Fn(Request) + 'static) {
        self.imp().app.get_or_init(|| app.into());
        self.imp().request_handler.get_or_init(|| Box::new(handler));
        self.send(Msg::Wake);
    }

    /// `None` until the model has started.
    pub fn current(&self) -> Option<Rc<View>> {
        self.view().map(|shared| shared.0)
    }

    /// Shows the current view and each new one to an object, for as long as that lives.
    pub fn on_view<T: ObjectType>(&self, object: &T, show: impl Fn(&T, &View) + 'static) {
        self.current().inspect(|view| show(object, view));
        let weak = object.downgrade();
        let handler = self.connect_view_notify(move |model| {
            if let (Some(object), Some(view)) = (weak.upgrade(), model.current()) {
                show(&object, &view);
            }
        });
        let model = self.downgrade();
        object.add_weak_ref_notify_local(move || {
            if let Some(model) = model.upgrade() {
                model.disconnect(handler);
            }
        });
    }

    /// Effects come after the view that they lead to.
    pub fn on_effect(&self, show: impl Fn(Effect) + 'static) {
        self.imp().effect_handler.get_or_init(|| Box::new(show));
    }

    pub fn on_sounds(&self, play: impl Fn(Vec<Sound>) + 'static) {
        self.imp().sound_handler.get_or_init(|| Box::new(play));
    }

    pub fn send(&self, msg: impl Into<Msg>) {
        let imp = self.imp();
        let Some(app) = imp.app.get() else { return };
        imp.inbox.borrow_mut().push_back(msg.into());
        if imp.is_busy.replace(true) {
            return;
        }
        let next = || imp.inbox.borrow_mut().pop_front();
        while let Some(msg) = next() {
            let commands = app.borrow_mut().update(msg, now());
            self.play_sounds(&commands);
            let view = app.borrow().view();
            imp.view.replace(Some(SharedView(Rc::new(view))));
            self.notify_view();
            commands.into_iter().for_each(|command| self.run(command));
        }
        imp.is_busy.set(false);
        self.schedule_wake(app.borrow().next_wake());
    }

    /// They go ahead of the view, because the ear is quicker than the eye.
    fn play_sounds(&self, commands: &[Command]) {
        let sound = |command: &Command| match command {
            Command::Sound(sound) => Some(*sound),
            _ => None,
        };
        let sounds: Vec<_> = commands.iter().filter_map(sound).collect();
        let handler = self.imp().sound_handler.get();
        if let Some(play) = handler.filter(|_| !sounds.is_empty()) {
            play(sounds);
        }
    }

    fn run(&self, command: Command) {
        match command {
            Command::Sound(_) => {}
            Command::Run(job) => self.spawn(job),
            Command::Network(number, command) => {
                let model = self.downgrade();
                self.imp().connections.run(number, command, move |event| {
                    if let Some(model) = model.upgrade() {
                        model.send(RemoteMsg::Network(number, event));
                    }
                });
            }
            Command::Animate(effect) => {
                if let Some(show) = self.imp().effect_handler.get() {
                    show(effect);
                }
            }
            Command::Request(request) => {
                if let Some(handler) = self.imp().request_handler.get() {
                    handler(request);
                }
            }
        }
    }

    fn spawn(&self, job: JobRunner) {
        let (kind, began) = (job.kind, now());
        let (sender, mut answers) = futures_channel::mpsc::unbounded();
        // Sending fails only once the window has gone.
        gio::spawn_blocking(move || job.run(|answer| _ = sender.unbounded_send(answer)));
        let model = self.downgrade();
        glib::spawn_future_local(async move {
            while let (Ok(answer), Some(model)) = (answers.recv().await, model.upgrade()) {
                model.send(answer);
                // The benchmarks read this.
                let time = (now() - began).as_secs_f64() * 1000.0;
                glib::g_debug!(LOG_DOMAIN, "job {kind:?}: {time:.1} ms");
            }
        });
    }

    /// With nothing to wait for there is no timeout, and so no wake-up.
    fn schedule_wake(&self, due: Option<Duration>) {
        let timeout = due.map(|due| {
            // A timeout counts whole milliseconds, and must not come early.
            let wait = due.saturating_sub(now()) + Duration::from_millis(1);
            let model = self.downgrade();
            glib::timeout_add_local_once(wait, move || {
                if let Some(model) = model.upgrade() {
                    model.imp().wake_timeout.take();
                    model.send(Msg::Wake);
                }
            })
        });
        if let Some(earlier) = self.imp().wake_timeout.replace(timeout) {
            earlier.remove();
        }
    }
}
