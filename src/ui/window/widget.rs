//! The main window. It only ties the model, the settings and the widgets together.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    sync::Arc,
};

use adw::{prelude::*, subclass::prelude::*};
use dama::{
    endgame::cache,
    engine::fresh_seed,
    formats::store::Store,
    play::{App, Msg, Paths, RemoteMsg, Server},
};
use glib::clone;
use gtk::{CompositeTemplate, gdk, gio};

use super::{
    header::{Header, HeaderState},
    layout::BoardPanelLayout,
    menu,
    modal_tracker::{self, ModalTracker},
    notifier::Notifier,
    requests::RequestHandler,
    size,
};
use crate::ui::{
    accessibility::speech::Speaker,
    actions::{self, buttons, keys},
    board::{self, Board, Style},
    dialogs::{editor, invitation::Role},
    model::Model,
    settings::Settings,
    side_panel::SidePanel,
    sound,
};

mod imp {
    use super::*;

    #[derive(Default, CompositeTemplate)]
    #[template(resource = "/io/github/damagame/Dama/ui/window.ui")]
    pub struct Window {
        #[template_child]
        pub model: TemplateChild<Model>,
        #[template_child]
        pub header: TemplateChild<HeaderState>,
        #[template_child]
        pub menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub layout: TemplateChild<BoardPanelLayout>,
        #[template_child]
        pub board: TemplateChild<Board>,
        #[template_child]
        pub panel: TemplateChild<SidePanel>,
        /// It holds the window, so the window lets go of it when it is destroyed.
        pub handler: RefCell<Option<Rc<RequestHandler>>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Window {
        const NAME: &str = "DamaWindow";
        type Type = super::Window;
        type ParentType = adw::ApplicationWindow;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Window {}

    impl WidgetImpl for Window {
        fn unrealize(&self) {
            self.handler.take();
            self.parent_unrealize();
        }
    }

    impl WindowImpl for Window {
        /// The app closes the window itself, once the game is stored.
        fn close_request(&self) -> glib::Propagation {
            if editor::close_if_unedited() {
                self.model.send(Msg::Quit);
            }
            glib::Propagation::Stop
        }
    }

    impl ApplicationWindowImpl for Window {}
    impl AdwApplicationWindowImpl for Window {}
}

glib::wrapper! {
    pub struct Window(ObjectSubclass<imp::Window>)
        @extends adw::ApplicationWindow, gtk::ApplicationWindow, gtk::Window, gtk::Widget,
        @implements gio::ActionGroup, gio::ActionMap, gtk::Accessible, gtk::Buildable,
            gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

impl Window {
    /// `server` takes the place of the setting.
    pub fn new(app: &adw::Application, settings: &Settings, server: Option<String>) -> Self {
        let window: Self = glib::Object::builder().property("application", app).build();
        let imp = window.imp();
        let (model, board) = (&*imp.model, &*imp.board);
        size::remember(window.upcast_ref(), settings);
        menu::install(&imp.menu_button, board);
        imp.layout.add_edge_panels_on_demand(model);
        window.accept_dropped_files();
        window.follow_settings(settings);
        board::add_controllers(board);
        let run = clone!(
            #[weak]
            window,
            move |target| window.with_handler(|handler| handler.run(target))
        );
        actions::install(window.upcast_ref(), model, run.clone());
        keys::install(board, model, run);
        buttons::install(window.upcast_ref(), model);
        modal_tracker::inhibit_idle_while_a_clock_runs(window.upcast_ref(), model);
        modal_tracker::report_when_hidden(window.upcast_ref(), model);
        window.connect_is_active_notify(|window| {
            if window.is_active() {
                window.imp().model.send(Msg::Activated);
                window.with_handler(|handler| handler.notifier.withdraw());
            }
        });
        window.play_sounds(settings);
        model.on_view(&*imp.header, |header, view| header.show(Header::of(view)));
        model.on_view(&window, |window, _| window.restore_lost_focus());
        imp.handler.replace(Some(Rc::new(RequestHandler {
            window: window.clone().upcast(),
            board: board.clone(),
            panel: imp.panel.get(),
            model: model.clone(),
            settings: settings.clone(),
            speaker: Speaker::new(window.upcast_ref(), board, model),
            modal_tracker: ModalTracker::watch(model),
            notifier: Notifier::new(app),
            choices: RefCell::default(),
        })));
        window.start(settings);
        window.follow_server(settings, server);
        board.grab_focus();
        window
    }

    pub fn open(&self, file: &gio::File) {
        self.with_handler(|handler| handler.open(file));
    }

    /// It waits for the window's first frame, because a dialog takes its size from that.
    pub fn play_apart(&self, role: Role) {
        self.add_tick_callback(move |window, _| {
            let (window, role) = (window.clone(), role.clone());
            glib::idle_add_local_once(move || {
                window.with_handler(|handler| handler.play_apart(role))
            });
            glib::ControlFlow::Break
        });
    }

    fn with_handler(&self, call: impl FnOnce(&Rc<RequestHandler>)) {
        let handler = self.imp().handler.borrow().clone();
        handler.as_ref().map(call);
    }

    /// Shows the game as it last stood.
    fn start(&self, settings: &Settings) {
        let store = Arc::new(Store::new(&glib::user_data_dir().join("dama")));
        let restored = store.restore();
        let tables = cache::folder();
        let paths = Paths { store, tables };
        let app = App::new(paths, restored, settings.options(), fresh_seed());
        let handle = clone!(
            #[weak(rename_to = window)]
            self,
            move |request| window.with_handler(|handler| handler.handle(request))
        );
        self.imp().model.start(app, handle);
        // An idle callback runs only after the frame that this tick begins has been drawn.
        self.add_tick_callback(|window, _| {
            let model = window.imp().model.get();
            glib::idle_add_local_once(move || model.send(Msg::Shown));
            glib::ControlFlow::Break
        });
    }

    /// Passes the settings on to the app, and the style to the board.
    fn follow_settings(&self, settings: &Settings) {
        let (window, current) = (self.downgrade(), settings.clone());
        let apply = move || {
            let Some(window) = window.upgrade() else {
                return;
            };
            let style = Style::new(&current, window.upcast_ref());
            window.imp().model.send(Msg::Options(current.options()));
            window.imp().board.set_style(style);
        };
        apply();
        let others: [(glib::Object, &str); 3] = [
            (adw::StyleManager::default().upcast(), "high-contrast"),
            (WidgetExt::settings(self).upcast(), "gtk-enable-animations"),
            (WidgetExt::settings(self).upcast(), board::REDUCED_MOTION),
        ];
        for (object, property) in others {
            let apply = apply.clone();
            object.connect_notify_local(Some(property), move |_, _| apply());
        }
        settings.connect_changed(None, move |_, key| {
            if !key.starts_with("window-") {
                apply();
            }
        });
    }

    fn follow_server(&self, settings: &Settings, chosen: Option<String>) {
        let model = self.imp().model.downgrade();
        let tell = move |settings: &gio::Settings, key: &str| {
            let setting = || Server::Setting(settings.string(key).into());
            let server = chosen.clone().map_or_else(setting, Server::ForThisRun);
            model
                .upgrade()
                .inspect(|model| model.send(RemoteMsg::Server(server)));
        };
        settings.connect_changed(Some("mailbox-server"), tell.clone());
        tell(settings, "mailbox-server");
    }

    fn play_sounds(&self, settings: &Settings) {
        let (player, settings) = (Rc::new(sound::Player::default()), settings.clone());
        let play = move |sounds| {
            if settings.boolean("sound") {
                player.play(sounds);
            }
        };
        self.imp().model.on_sounds(play.clone());
        // A step is about to follow when a piece is picked up.
        let was_held = Cell::new(false);
        self.imp().model.on_view(self, move |_, view| {
            let is_held = view.scene.held.is_some();
            if !was_held.replace(is_held) && is_held {
                play(Vec::new());
            }
        });
    }

    fn accept_dropped_files(&self) {
        let target = gtk::DropTarget::new(gio::File::static_type(), gdk::DragAction::COPY);
        target.connect_drop(|target, value, _, _| {
            let (window, file) = (
                target.widget().and_downcast::<Self>(),
                value.get::<gio::File>(),
            );
            window
                .zip(file.ok())
                .map(|(window, file)| window.open(&file))
                .is_some()
        });
        self.add_controller(target);
    }

    /// Focuses the board if the focused widget has been hidden or made insensitive.
    fn restore_lost_focus(&self) {
        let is_usable = |focus: gtk::Widget| focus.is_sensitive() && focus.is_mapped();
        if self.is_mapped() && !GtkWindowExt::focus(self).is_some_and(is_usable) {
            self.imp().board.grab_focus();
        }
    }
}
