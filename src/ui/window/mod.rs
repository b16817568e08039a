//! The main window. It ties the model, the settings and the widgets together.

mod clipboard;
mod commands;
mod keys;
mod opening;
mod saving;
mod speech;

use std::{
    cell::{OnceCell, RefCell},
    time::Duration,
};

use adw::{prelude::*, subclass::prelude::*};
use dama::rules::{Color, SLOVAK};
use gettextrs::gettext;
use glib::clone;
use gtk::{CompositeTemplate, gio};

use super::{
    APP_NAME,
    board::{self, Board, Pace, theme::Look},
    dialogs::{self, messages},
    model::Model,
    settings::Settings,
    side_panel::SidePanel,
    text,
};

/// The size is stored once it has stayed the same for this long.
const SIZE_SETTLES: Duration = Duration::from_millis(300);

mod imp {
    use super::*;

    #[derive(Default, CompositeTemplate)]
    #[template(resource = "/io/github/damagame/Dama/ui/window.ui")]
    pub struct Window {
        #[template_child]
        pub title: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub menu: TemplateChild<gio::MenuModel>,
        #[template_child]
        pub pause: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub hint: TemplateChild<gtk::Button>,
        #[template_child]
        pub board: TemplateChild<Board>,
        #[template_child]
        pub panel: TemplateChild<SidePanel>,
        pub model: Model,
        pub settings: OnceCell<Settings>,
        pub speech: RefCell<speech::Speech>,
        /// A native chooser is not a widget, and goes away unless it is held.
        pub chooser: RefCell<Option<gtk::FileChooserNative>>,
        pub collection: RefCell<Option<dialogs::game_list::Listing>>,
        pub size_timeout: RefCell<Option<glib::SourceId>>,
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

    impl ObjectImpl for Window {
        fn dispose(&self) {
            if let Some(timeout) = self.size_timeout.take() {
                timeout.remove();
            }
        }
    }

    impl WindowImpl for Window {
        fn close_request(&self) -> glib::Propagation {
            let window = self.obj();
            window.store_size();
            let stored = self.model.shut_down();
            let at_risk =
                self.model.origin().modified && !self.model.session().record().is_untouched();
            match stored {
                Err(cause) if at_risk => {
                    messages::confirm_loss(
                        &*window,
                        &cause,
                        clone!(
                            #[weak]
                            window,
                            move || window.destroy()
                        ),
                    );
                    glib::Propagation::Stop
                }
                _ => self.parent_close_request(),
            }
        }
    }

    impl WidgetImpl for Window {}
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
    pub fn new(app: &adw::Application, settings: &Settings) -> Self {
        let window: Self = glib::Object::builder().property("application", app).build();
        let imp = window.imp();
        imp.settings.get_or_init(|| settings.clone());
        window.set_default_size(settings.int("window-width"), settings.int("window-height"));
        window.set_maximized(settings.boolean("window-maximized"));
        imp.board.attach(&imp.model);
        imp.panel.attach(&imp.model);
        // The menu's widgets are made when it first opens, to keep them out of the start-up time.
        let menu = imp.menu.get();
        imp.menu_button.set_create_popup_func(move |button| {
            if button.menu_model().is_none() {
                button.set_menu_model(Some(&menu));
            }
        });
        window.add_commands();
        window.listen_to_keys();
        window.forget_words_on_leaving();
        window.connect_map(Self::introduce_the_board);
        window.accept_dropped_files();
        imp.model
            .update(|session| session.assists = settings.assists());
        window.restore();
        window.watch();
        window.show_state();
        imp.board.grab_focus();
        window
    }

    fn model(&self) -> &Model {
        &self.imp().model
    }

    fn settings(&self) -> &Settings {
        self.imp()
            .settings
            .get()
            .expect("`new` sets the settings first")
    }

    fn watch(&self) {
        let show = clone!(
            #[weak(rename_to = window)]
            self,
            move || window.show_state()
        );
        self.model().on("changed", show.clone());
        self.settings().connect_changed(
            None,
            clone!(
                #[weak(rename_to = window)]
                self,
                move |_, key| window.apply_setting(key)
            ),
        );
        let (on_contrast, on_animations) = (show.clone(), show.clone());
        adw::StyleManager::default().connect_high_contrast_notify(move |_| on_contrast());
        WidgetExt::settings(self).connect_gtk_enable_animations_notify(move |_| on_animations());
        self.connect_fullscreened_notify(move |_| show());
        self.connect_maximized_notify(|window| {
            window.store_size();
            window.show_state();
        });
        self.connect_default_width_notify(Self::store_size_soon);
        self.connect_default_height_notify(Self::store_size_soon);
    }

    fn apply_setting(&self, key: &str) {
        let settings = self.settings();
        self.model().update(|session| {
            session.assists = settings.assists();
            if let ("blocked", Some(blocked)) = (key, settings.parsed("blocked")) {
                session.choose_blocked(blocked);
            }
        });
    }

    fn store_size_soon(&self) {
        let store = clone!(
            #[weak(rename_to = window)]
            self,
            move || {
                window.imp().size_timeout.take();
                window.store_size();
            }
        );
        if let Some(earlier) = self
            .imp()
            .size_timeout
            .replace(Some(glib::timeout_add_local_once(SIZE_SETTLES, store)))
        {
            earlier.remove();
        }
    }

    fn store_size(&self) {
        let (width, height) = self.default_size();
        self.settings().store("window-width", width);
        self.settings().store("window-height", height);
        self.settings()
            .store("window-maximized", self.is_maximized());
    }

    /// The player at the near edge: the person who plays the computer, or else the one who starts.
    fn near_side(&self) -> Color {
        let session = self.model().session();
        let near = session
            .record()
            .partner
            .map_or(session.game().rules().set.first, |partner| {
                partner.side.other()
            });
        if self.settings().boolean("flipped") {
            near.other()
        } else {
            near
        }
    }

    /// Brings every widget in line with the model and the settings.
    fn show_state(&self) {
        let (imp, settings, near) = (self.imp(), self.settings(), self.near_side());
        let animated =
            settings.boolean("animation") && WidgetExt::settings(self).is_gtk_enable_animations();
        let pace = if settings.string("animation-pace") == "classic" {
            Pace::Classic
        } else {
            Pace::Quick
        };
        let style = board::Style {
            look: Look::from_settings(settings),
            near,
            pace: animated.then_some(pace),
            fills_space: self.is_maximized() || self.is_fullscreen(),
        };
        let (effects, focus) = (self.model().take_effects(), GtkWindowExt::focus(self));
        let scene = self.model().session().scene();
        imp.board.show_scene(scene, effects, style);
        imp.panel.show_state(near);
        self.show_title();
        self.enable_commands();
        // A button that has just gone away must not take the keyboard with it.
        if focus
            .is_some_and(|focus| self.is_mapped() && !(focus.is_sensitive() && focus.is_mapped()))
        {
            imp.board.grab_focus();
        }
        self.speak_changes();
    }

    fn file_name(&self) -> Option<String> {
        Some(text::shown(
            &self.model().origin().file?.file_name()?.to_string_lossy(),
        ))
    }

    fn show_title(&self) {
        let (imp, session) = (self.imp(), self.model().session());
        let (set, modified) = (session.game().rules().set, self.model().origin().modified);
        let name = self.file_name().map(|name| {
            if modified {
                format!("• {name}")
            } else {
                name
            }
        });
        imp.title.set_title(name.as_deref().unwrap_or(APP_NAME));
        let event = session
            .record()
            .tags
            .iter()
            .find(|(name, value)| name == "Event" && value.len() > 1);
        let rules = (*set != SLOVAK).then(|| text::rule_set(set));
        let details: Vec<_> = rules
            .into_iter()
            .chain(event.map(|(_, event)| text::shown(event)))
            .collect();
        imp.title.set_subtitle(&details.join(" · "));
        imp.title.set_tooltip_text(
            (modified && name.is_some())
                .then(|| gettext("Unsaved changes"))
                .as_deref(),
        );
        self.set_title(Some(
            &name.map_or(APP_NAME.into(), |name| format!("{name} – {APP_NAME}")),
        ));
        imp.pause.set_visible(session.record().clock.is_some());
        imp.hint.set_visible(session.record().partner.is_some());
    }
}
