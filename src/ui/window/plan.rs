//! Where the board and the panels go: whichever way gives the larger board.

use gtk::gdk::Rectangle;

/// The board's side in a window that is neither maximised nor full screen.
pub const ORDINARY_LIMIT: i32 = 800;
const NARROWEST_PANEL: i32 = 202;
const USUAL_PANEL: i32 = 228;
/// Beside the board it grows to this, into room that the board cannot use.
const WIDEST_PANEL: i32 = 320;
/// The same while studying. Longer lines would be hard to read.
const WIDEST_STUDY: i32 = 760;
/// The height that a panel below the board needs for all but the move list.
const LOW_PANEL: i32 = 226;
/// The height of a panel along a player's edge.
const STRIP: i32 = 140;
/// Its height beside the board.
pub const EDGE_COLUMN: i32 = 295;
/// From what side of the board on the panel grows, and to what percentage. `style.css` agrees.
const ZOOMS: [(i32, i32); 4] = [(830, 115), (950, 130), (1200, 160), (1700, 220)];

#[derive(Debug)]
pub struct Plan {
    pub board: Rectangle,
    pub panel: Rectangle,
    pub is_stacked: bool,
    pub zoom: usize,
}

fn zoom_for(side: i32) -> (usize, i32) {
    let step = ZOOMS.partition_point(|&(from, _)| from <= side);
    (
        step,
        step.checked_sub(1).map_or(100, |index| ZOOMS[index].1),
    )
}

/// The gap around each part, and the width and the height inside the outermost gaps.
fn gap_and_room(width: i32, height: i32) -> (i32, i32, i32) {
    let gap = if width.min(height) < 500 { 5 } else { 10 };
    (gap, width - 2 * gap, height - 2 * gap)
}

/// `least` is the panel's smallest width and height.
pub fn with_side_panel(
    width: i32,
    height: i32,
    limit: i32,
    least: (i32, i32),
    is_study: bool,
) -> Plan {
    let (gap, room_x, room_y) = gap_and_room(width, height);

    let (zoom, percent) = zoom_for(room_y.min(room_x * 3 / 4).min(limit));
    let panel_width = (width * 3 / 10)
        .clamp(NARROWEST_PANEL, USUAL_PANEL * percent / 100)
        .max(least.0);
    let beside = (room_x - gap - panel_width).min(room_y).min(limit).max(1);

    let widest = if is_study { WIDEST_STUDY } else { WIDEST_PANEL };
    let widest = (widest * percent / 100).max(panel_width);
    let panel_width = (room_x - gap - beside).clamp(panel_width, widest);

    let (zoom_below, percent) = zoom_for(room_x.min(room_y * 7 / 10).min(limit));
    let low_panel = (LOW_PANEL * percent / 100).min(room_y * 2 / 5).max(least.1);
    let above = (room_y - gap - low_panel).min(room_x).min(limit);

    if above > beside {
        let (highest, widest) = match is_study {
            true => (room_y, widest),
            false => (above * 3 / 4, 2 * NARROWEST_PANEL),
        };
        let panel_height = (room_y - gap - above).min(highest).max(low_panel);
        let panel_width = above.max(room_x.min(widest)).max(least.0);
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
    let tallest = if is_study { room_y } else { 560 };
    let panel_height = beside.max(room_y.min(tallest)).max(least.1);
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

/// Face to face. Returns the plan with the near player's panel, and the far player's panel.
pub fn with_edge_panels(width: i32, height: i32, limit: i32) -> (Plan, Rectangle) {
    let (gap, room_x, room_y) = gap_and_room(width, height);
    let (zoom, percent) = zoom_for(room_x.min(room_y * 3 / 4).min(limit));
    let between_strips = (room_y - 2 * (STRIP * percent / 100 + gap))
        .min(room_x)
        .min(limit);

    let (column_zoom, percent) = zoom_for(room_y.min(room_x * 3 / 4).min(limit));
    let narrowest = (width * 3 / 10).clamp(NARROWEST_PANEL, USUAL_PANEL * percent / 100);
    let beside = (room_x - narrowest - gap).min(room_y).min(limit);

    let side = beside.max(between_strips).max(1);
    let top = (height - side) / 2;
    if between_strips > beside {
        let (length, depth) = (side.max(room_x.min(3 * NARROWEST_PANEL)), top - 2 * gap);
        let strip = |y| Rectangle::new((width - length) / 2, y, length, depth);
        let board = Rectangle::new((width - side) / 2, top, side, side);
        let plan = Plan {
            board,
            panel: strip(height - gap - depth),
            is_stacked: true,
            zoom,
        };
        return (plan, strip(gap));
    }
    let breadth = (room_x - side - gap).min(WIDEST_PANEL * percent / 100);
    let left = (width - side - breadth - gap) / 2;
    let span = side.max(room_y.min(2 * EDGE_COLUMN + gap));
    let (length, upper) = ((span - gap) / 2, (height - span) / 2);
    let half = |y| Rectangle::new(left + side + gap, y, breadth, length);
    let plan = Plan {
        board: Rectangle::new(left, top, side, side),
        panel: half(upper + span - length),
        is_stacked: false,
        zoom: column_zoom,
    };
    (plan, half(upper))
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
            let [side, study] = [false, true]
                .map(|is_study| with_side_panel(width, height, i32::MAX, (150, 140), is_study));
            assert_eq!(study.board.width(), side.board.width());
            let (near, far) = with_edge_panels(width, height, i32::MAX);
            assert_eq!(near.panel.intersect(&far), None);
            let window = Rectangle::new(0, 0, width, height);
            for (board, panel) in [
                (side.board, side.panel),
                (study.board, study.panel),
                (near.board, near.panel),
                (near.board, far),
            ] {
                assert_eq!(board.intersect(&panel), None, "{width} {height}");
                assert_eq!(
                    window.union(&board).union(&panel),
                    window,
                    "{width} {height}"
                );
            }
        }
    }
}
