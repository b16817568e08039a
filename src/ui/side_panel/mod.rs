//! The side panel: the players, the referee, the move list and the three buttons.

mod graph;
mod move_list;
mod player_card;
mod set_up;

use std::cell::OnceCell;

use dama::{
    play::{Mode, Remark},
    rules::Color,
};
use glib::clone;
use gtk::{CompositeTemplate, prelude::*, subclass::prelude::*};
use move_list::MoveList;
use player_card::PlayerCard;
use set_up::SetUp;

use super::{
    model::{Model, Task},
    set_accessible_name, set_class, text,
};

const WIDTH: i32 = 236;

mod imp {
    use super::*;

    #[derive(Default, CompositeTemplate)]
    #[template(resource = "/io/github/damagame/Dama/ui/side-panel.ui")]
    pub struct SidePanel {
        #[template_child]
        pub column: TemplateChild<gtk::Box>,
        #[template_child]
        pub players: TemplateChild<gtk::Box>,
        #[template_child]
        pub far_player: TemplateChild<PlayerCard>,
        #[template_child]
        pub near_player: TemplateChild<PlayerCard>,
        #[template_child]
        pub referee: TemplateChild<gtk::Box>,
        #[template_child]
        pub heading: TemplateChild<gtk::Label>,
        #[template_child]
        pub message: TemplateChild<gtk::Label>,
        #[template_child]
        pub answers: TemplateChild<gtk::Box>,
        #[template_child]
        pub ask: TemplateChild<gtk::Button>,
        #[template_child]
        pub afterwards: TemplateChild<gtk::Box>,
        #[template_child]
        pub play_again: TemplateChild<gtk::Button>,
        #[template_child]
        pub review: TemplateChild<gtk::Button>,
        #[template_child]
        pub next_mistake: TemplateChild<gtk::Button>,
        #[template_child]
        pub resume: TemplateChild<gtk::Button>,
        #[template_child]
        pub history: TemplateChild<gtk::Overlay>,
        #[template_child]
        pub graph: TemplateChild<gtk::DrawingArea>,
        #[template_child]
        pub moves: TemplateChild<MoveList>,
        #[template_child]
        pub set_up: TemplateChild<SetUp>,
        #[template_child]
        pub strip: TemplateChild<gtk::Stack>,
        #[template_child]
        pub progress: TemplateChild<gtk::ProgressBar>,
        #[template_child]
        pub present: TemplateChild<gtk::Button>,
        #[template_child]
        pub back_to_game: TemplateChild<gtk::Button>,
        #[template_child]
        pub buttons: TemplateChild<gtk::Box>,
        #[template_child]
        pub huff: TemplateChild<gtk::ToggleButton>,
        #[template_child]
        pub draw: TemplateChild<gtk::Button>,
        pub model: OnceCell<Model>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for SidePanel {
        const NAME: &str = "DamaSidePanel";
        type Type = super::SidePanel;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for SidePanel {
        fn dispose(&self) {
            self.dispose_template();
        }
    }

    impl WidgetImpl for SidePanel {
        /// One width whatever the panel says. Only a very large font can widen it.
        fn measure(&self, orientation: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
            let width = self
                .column
                .measure(gtk::Orientation::Horizontal, -1)
                .0
                .max(WIDTH);
            let size = match orientation {
                gtk::Orientation::Horizontal => width,
                _ => self.column.measure(orientation, width).0,
            };
            (size, size, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, baseline: i32) {
            self.column.allocate(width, height, baseline, None);
        }
    }
}

glib::wrapper! {
    pub struct SidePanel(ObjectSubclass<imp::SidePanel>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl SidePanel {
    pub fn attach(&self, model: &Model) {
        let imp = self.imp();
        imp.model.get_or_init(|| model.clone());
        imp.moves.attach(model);
        imp.set_up.attach(model);
        graph::attach(&imp.graph, model);
        model.on(
            "ticked",
            clone!(
                #[weak(rename_to = panel)]
                self,
                move || panel.show_moving_parts()
            ),
        );
    }

    pub fn show_state(&self, near: Color) {
        let imp = self.imp();
        let Some(model) = imp.model.get() else { return };
        let session = model.session();
        let (game, mode) = (session.game(), session.mode());
        let (setting_up, viewing) = (session.editor().is_some(), matches!(mode, Mode::Viewing(_)));
        let offered = matches!(mode, Mode::DrawOffered(_)) && !session.is_paused();

        imp.players.set_visible(!setting_up);
        imp.far_player.show_player(&session, near.other());
        imp.near_player.show_player(&session, near);

        imp.heading.set_label(&text::status::heading(&session));
        imp.message.set_label(&text::status::message(model));
        let refused = matches!(session.remark(), Remark::Refused(_) | Remark::Impossible(_));
        set_class(
            &*imp.referee,
            "refused",
            refused && model.notice().is_none(),
        );
        set_class(
            &*imp.referee,
            "ended",
            game.is_over() && *mode == Mode::default(),
        );

        let between_people = offered && session.record().partner.is_none();
        let (ended, reviewed) = (
            game.is_over() && *mode == Mode::default(),
            session.review().is_some(),
        );
        imp.answers.set_visible(between_people);
        imp.ask
            .set_visible(between_people && model.opinion().is_none());
        let has_mistakes = session.next_mistake().is_some() && session.can_view() && !offered;
        imp.afterwards.set_visible(ended || has_mistakes);
        imp.play_again.set_visible(ended);
        imp.review
            .set_visible(ended && !reviewed && game.can_undo());
        imp.next_mistake.set_visible(has_mistakes);
        let with_buttons = between_people || ended || has_mistakes || session.is_paused();
        set_class(&*imp.referee, "with-buttons", with_buttons);
        imp.resume.set_visible(session.is_paused());

        imp.history.set_visible(!setting_up);
        imp.history.set_child_visible(!session.is_paused());
        imp.graph.set_visible(reviewed);
        imp.graph.queue_draw();
        imp.set_up.set_visible(setting_up);
        imp.strip
            .set_visible(!setting_up && (!between_people || model.progress().is_some()));
        imp.present.set_visible(!viewing);
        imp.back_to_game.set_visible(viewing);

        // After the game the buttons have nothing left to do, and the review needs their room.
        imp.buttons
            .set_visible(!(setting_up || reviewed && game.is_over()));
        imp.huff.set_visible(game.rules().huffing());
        set_class(
            &*imp.draw,
            "due",
            session.can_draw() && game.claim().is_some(),
        );
        drop(session);
        imp.moves.show_log();
        imp.set_up.show_editor();
        self.show_moving_parts();
    }

    /// Puts the keyboard on Decline, the answer that cannot end the game by a slip.
    pub fn focus_answers(&self) {
        self.imp()
            .answers
            .first_child()
            .inspect(|decline| _ = decline.grab_focus());
    }

    /// The clocks and the progress bar.
    fn show_moving_parts(&self) {
        let imp = self.imp();
        let Some(model) = imp.model.get() else { return };
        let session = model.session();
        imp.far_player.show_clock(&session);
        imp.near_player.show_clock(&session);
        // Tables that nobody is waiting for give way to the history buttons while those are in use.
        let needs_strip = session.is_mid_move() || matches!(session.mode(), Mode::Viewing(_));
        let progress = model
            .progress()
            .filter(|&(task, _)| task != Task::Tables || !needs_strip);
        if let Some((task, fraction)) = progress {
            imp.progress.set_fraction(fraction);
            imp.progress.set_text(Some(&text::status::task(task)));
            set_accessible_name(&*imp.progress, &text::status::task(task));
        }
        imp.strip.set_visible_child_name(match progress {
            _ if session.is_mid_move() => "take-back",
            Some(_) => "progress",
            None => "history",
        });
    }
}
