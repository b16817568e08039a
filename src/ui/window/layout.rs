//! The widget that lays out the board with the side panel, or with two edge panels.

use std::cell::{Cell, OnceCell};

use gtk::{gdk::Rectangle, graphene, gsk, prelude::*, subclass::prelude::*};

use super::plan::{self, ORDINARY_LIMIT};
use crate::ui::{
    model::Model,
    side_panel::{EdgePanel, Shape, SidePanel},
};

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct BoardPanelLayout {
        /// The near player's, and the far player's.
        pub edges: OnceCell<[EdgePanel; 2]>,
        pub edge_shape: Cell<Option<Shape>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for BoardPanelLayout {
        const NAME: &str = "DamaBoardPanelLayout";
        type Type = super::BoardPanelLayout;
        type ParentType = gtk::Widget;
    }

    impl ObjectImpl for BoardPanelLayout {
        fn dispose(&self) {
            while let Some(child) = self.obj().first_child() {
                child.unparent();
            }
        }
    }

    impl WidgetImpl for BoardPanelLayout {
        fn size_allocate(&self, width: i32, height: i32, _: i32) {
            let layout = self.obj();
            let (Some(board), Some(panel)) = (layout.first_child(), layout.side_panel()) else {
                return;
            };
            let window = layout.root().and_downcast::<gtk::Window>();
            let fills_screen =
                window.is_some_and(|window| window.is_maximized() || window.is_fullscreen());
            let limit = if fills_screen {
                i32::MAX
            } else {
                ORDINARY_LIMIT
            };
            let place = match self.edges.get().filter(|_| !panel.get_visible()) {
                Some(edges) => layout.allocate_edges(edges, width, height, limit),
                None => allocate_side_panel(&panel, width, height, limit),
            };
            board.measure(gtk::Orientation::Horizontal, -1);
            board.size_allocate(&place, -1);
        }
    }
}

glib::wrapper! {
    /// Its first child is the board, and its second the side panel.
    pub struct BoardPanelLayout(ObjectSubclass<imp::BoardPanelLayout>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl BoardPanelLayout {
    fn side_panel(&self) -> Option<SidePanel> {
        self.first_child()?.next_sibling().and_downcast()
    }

    /// They are made when the side panel first steps aside, and shown whenever it does.
    pub fn add_edge_panels_on_demand(&self, model: &Model) {
        let Some(panel) = self.side_panel() else {
            return;
        };
        panel.connect_visible_notify(glib::clone!(
            #[weak(rename_to = layout)]
            self,
            #[weak]
            model,
            move |panel| {
                let make = |is_near| {
                    let edge = EdgePanel::new(&model, is_near);
                    edge.set_parent(&layout);
                    edge
                };
                for edge in layout.imp().edges.get_or_init(|| [true, false].map(make)) {
                    edge.set_visible(!panel.get_visible());
                }
            }
        ));
    }

    /// Returns the board's place.
    fn allocate_edges(
        &self,
        edges: &[EdgePanel; 2],
        width: i32,
        height: i32,
        limit: i32,
    ) -> Rectangle {
        let (plan, far) = plan::with_edge_panels(width, height, limit);
        let shape = Shape {
            is_stacked: plan.is_stacked,
            is_roomy: if plan.is_stacked {
                far.width() >= 500
            } else {
                far.height() >= plan::EDGE_COLUMN
            },
            fits_buttons: true,
            is_wide: false,
            zoom: plan.zoom,
        };
        if self.imp().edge_shape.replace(Some(shape)) != Some(shape) {
            let edges = edges.clone();
            // A layout must not be disturbed.
            glib::idle_add_local_once(move || edges.iter().for_each(|edge| edge.adapt(shape)));
        }
        let point = |x: i32, y: i32| graphene::Point::new(x as f32, y as f32);
        let far_seat =
            gsk::Transform::new().translate(&point(far.x() + far.width(), far.y() + far.height()));
        let near_seat = gsk::Transform::new().translate(&point(plan.panel.x(), plan.panel.y()));
        for (edge, seat) in edges.iter().zip([near_seat, far_seat.rotate(180.0)]) {
            let least = |orientation, across| edge.measure(orientation, across).0;
            let wide = far.width().max(least(gtk::Orientation::Horizontal, -1));
            let high = far.height().max(least(gtk::Orientation::Vertical, wide));
            // More words than fit grow toward the board, and never out of the window.
            let place = seat.translate(&point(far.width() - wide, far.height() - high));
            edge.allocate(wide, high, -1, Some(place));
        }
        plan.board
    }
}

/// Returns the board's place.
fn allocate_side_panel(panel: &SidePanel, width: i32, height: i32, limit: i32) -> Rectangle {
    let least = |orientation| panel.measure(orientation, -1).0;
    let least = [gtk::Orientation::Horizontal, gtk::Orientation::Vertical].map(least);
    let mut plan = plan::with_side_panel(width, height, limit, least.into(), panel.wants_width());
    let spare = plan.panel.height() - panel.roomy_height();
    if spare > 0 && !panel.wants_height() {
        plan.panel
            .set_y(plan.panel.y() + if plan.is_stacked { 0 } else { spare / 2 });
        plan.panel.set_height(panel.roomy_height());
    }
    panel.size_allocate(&plan.panel, -1);
    panel.adapt(Shape {
        is_stacked: plan.is_stacked,
        is_roomy: spare >= 0,
        fits_buttons: plan.panel.height() >= panel.roomy_height() * 5 / 6,
        is_wide: panel.wants_width() && plan.panel.width() >= panel.wide_width(),
        zoom: plan.zoom,
    });
    plan.board
}
