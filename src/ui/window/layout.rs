//! Lays the board and the panel out: side by side, or the panel below if that gives a larger board.

use gtk::{gdk::Rectangle, prelude::*, subclass::prelude::*};

use crate::ui::side_panel::SidePanel;

/// The board's side in a window that is neither maximised nor full screen.
const ORDINARY_LIMIT: i32 = 800;
const NARROWEST_PANEL: i32 = 202;
const USUAL_PANEL: i32 = 228;
/// The height that a panel below the board needs for all but the move list.
const LOW_PANEL: i32 = 226;
/// From what side of the board on the panel grows, and to what percentage. `style.css` agrees.
const ZOOMS: [(i32, i32); 4] = [(830, 115), (950, 130), (1200, 160), (1700, 220)];

#[derive(Debug)]
struct Plan {
    board: Rectangle,
    panel: Rectangle,
    is_stacked: bool,
    zoom: usize,
}

fn zoom_for(side: i32) -> (usize, i32) {
    let step = ZOOMS.partition_point(|&(from, _)| from <= side);
    (
        step,
        step.checked_sub(1).map_or(100, |index| ZOOMS[index].1),
    )
}

/// `least` is the panel's smallest width and height.
fn plan(width: i32, height: i32, limit: i32, least: (i32, i32)) -> Plan {
    let gap = if width.min(height) < 500 { 5 } else { 10 };
    let (room_x, room_y) = (width - 2 * gap, height - 2 * gap);

    let (zoom, percent) = zoom_for(room_y.min(room_x * 3 / 4).min(limit));
    let panel_width = (width * 3 / 10)
        .clamp(NARROWEST_PANEL, USUAL_PANEL * percent / 100)
        .max(least.0);
    let beside = (room_x - gap - panel_width).min(room_y).min(limit).max(1);

    let (zoom_below, percent) = zoom_for(room_x.min(room_y * 7 / 10).min(limit));
    let low_panel = (LOW_PANEL * percent / 100).min(room_y * 2 / 5).max(least.1);
    let above = (room_y - gap - low_panel).min(room_x).min(limit);

    if above > beside {
        let panel_height = (room_y - gap - above).min(above * 3 / 4).max(low_panel);
        let panel_width = above.max(room_x.min(2 * NARROWEST_PANEL)).max(least.0);
        let top = (height - above - gap - panel_height) / 2;
        let board = Rectangle::new((width - above) / 2, top, above, above);
        let (x, y) = ((width - panel_width) / 2, top + above + gap);
        let panel = Rectangle::new(x, y, panel_width, panel_height);
        return Plan {
            board,
            panel,
            is_stacked: true,
            zoom: zoom_below,
        };
    }
    let panel_height = beside.max(room_y.min(560)).max(least.1);
    let left = (width - beside - gap - panel_width) / 2;
    let board = Rectangle::new(left, (height - beside) / 2, beside, beside);
    let (x, y) = (left + beside + gap, (height - panel_height) / 2);
    let panel = Rectangle::new(x, y, panel_width, panel_height);
    Plan {
        board,
        panel,
        is_stacked: false,
        zoom,
    }
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct BoardPanelLayout;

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
            let (Some(board), Some(panel)) = (
                layout.first_child(),
                layout.last_child().and_downcast::<SidePanel>(),
            ) else {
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
            let least = |orientation| panel.measure(orientation, -1).0;
            let least = [gtk::Orientation::Horizontal, gtk::Orientation::Vertical].map(least);
            let plan = plan(width, height, limit, least.into());
            board.measure(gtk::Orientation::Horizontal, -1);
            board.size_allocate(&plan.board, -1);
            panel.size_allocate(&plan.panel, -1);
            panel.adapt(plan.is_stacked, plan.zoom);
        }
    }
}

glib::wrapper! {
    /// Its first child is the board, and its last the panel.
    pub struct BoardPanelLayout(ObjectSubclass<imp::BoardPanelLayout>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_never_overlap_or_leave_the_window() {
        for (width, height) in (350..4000)
            .step_by(37)
            .flat_map(|width| (360..2400).step_by(41).map(move |height| (width, height)))
        {
            let Plan { board, panel, .. } = plan(width, height, i32::MAX, (150, 140));
            assert_eq!(board.intersect(&panel), None);
            let window = Rectangle::new(0, 0, width, height);
            assert_eq!(
                window.union(&board).union(&panel),
                window,
                "{width} {height}"
            );
        }
    }
}
