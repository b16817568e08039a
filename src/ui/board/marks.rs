//! Marks and arrows. Each mark has a shape of its own, so that none differs by colour alone.

use std::f64::consts::FRAC_PI_2;

use cairo::{Context, LineCap, LineJoin};
use dama::{
    notation::comment::Ink,
    play::{Arrow, ArrowKind, Mark},
    rules::Square,
};

use super::{
    layout::Layout,
    shapes::{PaintResult, circle},
    theme::Rgb,
};

const GREEN: Rgb = Rgb::hex(0x1fa845);
pub(super) const BRIGHT_GREEN: Rgb = Rgb::hex(0x7df58a);
const DARK_GREEN: Rgb = Rgb::hex(0x0b3d17);
const RED: Rgb = Rgb::hex(0xdb2a22);
const BLUE: Rgb = Rgb::hex(0x1c71e8);
const AMBER: Rgb = Rgb::hex(0xf58a00);
const GOLD: Rgb = Rgb::hex(0xf2b01e);
const SLATE: Rgb = Rgb::hex(0x3d5a80);
/// Surrounds every mark, so that it shows on a board of its own colour.
const HALO: Rgb = Rgb::hex(0xfffaf0);

pub fn lies_under_pieces(mark: Mark) -> bool {
    matches!(
        mark,
        Mark::LastMove | Mark::Trail | Mark::Target | Mark::Winner | Mark::Drawn(_)
    )
}

/// Draws a mark, centred on the origin of a square one unit wide.
pub fn paint(cr: &Context, mark: Mark) -> PaintResult {
    cr.set_line_cap(LineCap::Round);
    cr.set_line_join(LineJoin::Round);
    let four_times = |points: &[(f64, f64)]| {
        for _ in 0..4 {
            cr.new_sub_path();
            points.iter().for_each(|&(x, y)| cr.line_to(x, y));
            cr.rotate(FRAC_PI_2);
        }
    };
    match mark {
        Mark::LastMove => {
            // A pale wash, through which the square's number and grain still show.
            cr.rectangle(-0.5, -0.5, 1.0, 1.0);
            Rgb::hex(0xffe9a8).set_source(cr, 0.3);
            cr.fill()
        }
        Mark::Movable => {
            circle(cr, 0.0, 0.425);
            edged_outline(cr, 0.075)
        }
        Mark::Winner => {
            circle(cr, 0.0, 0.44);
            outline(cr, GOLD, 0.05)
        }
        Mark::Blocked => {
            cr.rectangle(-0.435, -0.435, 0.87, 0.87);
            cr.move_to(-0.435, 0.435);
            cr.line_to(0.435, -0.435);
            outline(cr, RED, 0.06)
        }
        Mark::Huffable => {
            for (x, y) in [(0.0, -0.44), (0.44, 0.0), (0.0, 0.44), (-0.44, 0.0)] {
                cr.line_to(x, y);
            }
            cr.close_path();
            outline(cr, BLUE, 0.07)
        }
        Mark::MustCapture => {
            four_times(&[(-0.435, -0.2), (-0.435, -0.435), (-0.2, -0.435)]);
            outline(cr, AMBER, 0.07)
        }
        Mark::Drawn(ink) => {
            cr.rectangle(-0.45, -0.45, 0.9, 0.9);
            color_of(ink).set_source(cr, 0.45);
            cr.fill_preserve()?;
            outline(cr, color_of(ink), 0.05)
        }
        Mark::Target => {
            circle(cr, 0.0, 0.055);
            edged_outline(cr, 0.13)
        }
        Mark::Trail => {
            circle(cr, 0.0, 0.3);
            cr.set_dash(&[0.0, 0.3 * std::f64::consts::TAU / 16.0], 0.0);
            cr.set_line_width(0.045);
            HALO.set_source(cr, 0.8);
            cr.stroke()
        }
    }
}

fn color_of(ink: Ink) -> Rgb {
    match ink {
        Ink::Green => GREEN,
        Ink::Red => RED,
        Ink::Yellow => GOLD,
        Ink::Blue => BLUE,
    }
}

/// Bright green between dark edges, which reads on the green board and against a white piece.
fn edged_outline(cr: &Context, width: f64) -> PaintResult {
    stroke_with_edge(cr, (BRIGHT_GREEN, width), (DARK_GREEN, 1.0, 0.04))
}

fn outline(cr: &Context, color: Rgb, width: f64) -> PaintResult {
    stroke_with_edge(cr, (color, width), (HALO, 0.9, 0.036))
}

fn stroke_with_edge(
    cr: &Context,
    (color, width): (Rgb, f64),
    (edge, opacity, extra_width): (Rgb, f64, f64),
) -> PaintResult {
    edge.set_source(cr, opacity);
    cr.set_line_width(width + extra_width);
    cr.stroke_preserve()?;
    color.set_source(cr, 1.0);
    cr.set_line_width(width);
    cr.stroke()
}

/// Draws an arrow along a route, in the layout's pixels.
pub fn paint_arrow(cr: &Context, layout: &Layout, arrow: &Arrow) -> PaintResult {
    let (color, dashes): (_, &[f64]) = match arrow.kind {
        ArrowKind::Missed => (BLUE, &[]),
        ArrowKind::Advised => (GREEN, &[]),
        ArrowKind::Mistaken => (RED, &[0.1, 0.17]),
        ArrowKind::Best => (SLATE, &[]),
        ArrowKind::Drawn(ink) => (color_of(ink), &[]),
    };
    paint_route(cr, layout, &arrow.route, color, dashes)
}

/// The same in any colour. The dashes are in squares.
pub fn paint_route(
    cr: &Context,
    layout: &Layout,
    route: &[Square],
    color: Rgb,
    dashes: &[f64],
) -> PaintResult {
    let cell = f64::from(layout.cell);
    let dashes: Vec<_> = dashes.iter().map(|length| length * cell).collect();
    let squares = route.iter();
    let points: Vec<_> = squares.map(|&square| layout.centre(square)).collect();
    let (&[first, second, ..], &[.., before, last]) = (&points[..], &points[..]) else {
        return Ok(());
    };
    let toward = |from: (f64, f64), to: (f64, f64), squares: f64| {
        let length = (to.0 - from.0).hypot(to.1 - from.1).max(1.0);
        let progress = squares * cell / length;
        (
            from.0 + (to.0 - from.0) * progress,
            from.1 + (to.1 - from.1) * progress,
        )
    };
    let (start, neck) = (toward(first, second, 0.22), toward(last, before, 0.3));
    let wing = (0.6 * (last.1 - neck.1), 0.6 * (neck.0 - last.0));
    cr.save()?;
    cr.set_line_cap(LineCap::Round);
    cr.set_line_join(LineJoin::Round);
    for (color, border) in [(HALO, 0.04), (color, 0.0)] {
        color.set_source(cr, 1.0);
        cr.move_to(start.0, start.1);
        points[1..points.len() - 1]
            .iter()
            .chain([&neck])
            .for_each(|&(x, y)| cr.line_to(x, y));
        cr.set_dash(&dashes, 0.0);
        cr.set_line_width((0.095 + border) * cell);
        cr.stroke()?;
        cr.set_dash(&[], 0.0);
        for (x, y) in [
            last,
            (neck.0 + wing.0, neck.1 + wing.1),
            (neck.0 - wing.0, neck.1 - wing.1),
        ] {
            cr.line_to(x, y);
        }
        cr.close_path();
        cr.set_line_width((0.02 + border) * cell);
        cr.stroke_preserve()?;
        cr.fill()?;
    }
    cr.restore()
}
