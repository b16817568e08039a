//! A diagram for paper. Its few colours differ in their lines too, so it reads in black and white.

use cairo::{Context, FontSlant, FontWeight};
use dama::{
    notation::comment::Ink,
    play::{ArrowKind, Diagram, Mark, Scene},
    rules::{Color, Naming, Piece, RoutedMove, Square},
};

use super::{
    layout::Layout,
    marks::paint_route,
    shapes::{PaintResult, circle},
    theme::Rgb,
};

/// The layout counts whole units, and is scaled down from this size.
const UNITS: i32 = 1000;
const GREY: f64 = 0.8;
const LAST_MOVE: Rgb = Rgb::hex(0x444444);

/// Paints into a square of this side at the origin. A small piece just to the right of it stands at
/// the edge of the side that is to move.
pub fn paint(cr: &Context, side: f64, diagram: &Diagram, near: Color) -> PaintResult {
    let (scene, set) = (&diagram.scene, diagram.scene.set);
    let layout = Layout::new(set, near, UNITS);
    let [frame, cell, whole] = [layout.frame, layout.cell, layout.side()].map(f64::from);
    cr.save()?;
    cr.scale(side / whole, side / whole);
    cr.new_path();
    cr.set_source_rgb(GREY, GREY, GREY);
    for square in set.board.squares {
        let (x, y) = layout.corner(square);
        cr.rectangle(x.into(), y.into(), cell, cell);
    }
    cr.fill()?;
    cr.set_source_rgb(0.0, 0.0, 0.0);
    cr.set_line_width(6.0);
    cr.rectangle(frame, frame, whole - 2.0 * frame, whole - 2.0 * frame);
    cr.stroke()?;
    names(cr, &layout, scene)?;
    for &(square, mark) in &scene.marks {
        if let Mark::Drawn(ink) = mark {
            at(cr, layout.centre(square), cell, || frame_square(cr, ink))?;
        }
    }
    for &(square, piece) in &scene.pieces {
        at(cr, layout.centre(square), cell, || paint_piece(cr, piece))?;
    }
    if let Some(mv) = &diagram.offending_move {
        paint_last_move(cr, &layout, mv)?;
    }
    for arrow in &scene.arrows {
        if let ArrowKind::Drawn(ink) = arrow.kind {
            let (color, dashes) = pen(ink);
            paint_route(cr, &layout, &arrow.route, color, dashes)?;
        }
    }
    if let Some(color) = scene.turn {
        let from_edge = frame + 30.0;
        let y = if color == near {
            whole - from_edge
        } else {
            from_edge
        };
        at(cr, (whole, y), 66.0, || {
            paint_piece(cr, Piece { color, king: false })
        })?;
    }
    cr.restore()
}

/// Paints around a centre, in units of this size.
fn at(cr: &Context, (x, y): (f64, f64), size: f64, paint: impl Fn() -> PaintResult) -> PaintResult {
    cr.save()?;
    cr.translate(x, y);
    cr.scale(size, size);
    cr.new_path();
    paint()?;
    cr.restore()
}

/// With its dashes, in squares.
fn pen(ink: Ink) -> (Rgb, &'static [f64]) {
    match ink {
        Ink::Green => (Rgb::hex(0x0d6b2a), &[]),
        Ink::Red => (Rgb::hex(0xb01810), &[0.1, 0.17]),
        Ink::Yellow => (Rgb::hex(0x8a6400), &[0.3, 0.17]),
        Ink::Blue => (Rgb::hex(0x124aa0), &[0.3, 0.17, 0.0, 0.17]),
    }
}

fn frame_square(cr: &Context, ink: Ink) -> PaintResult {
    let (color, dashes) = pen(ink);
    color.set_source(cr, 1.0);
    cr.set_line_cap(cairo::LineCap::Round);
    cr.set_dash(dashes, 0.0);
    cr.set_line_width(0.09);
    cr.rectangle(-0.47, -0.47, 0.94, 0.94);
    cr.stroke()
}

/// A dotted ring where the piece stood, a cross for each piece that it took, and its way.
fn paint_last_move(cr: &Context, layout: &Layout, mv: &RoutedMove) -> PaintResult {
    let on = |square: Square, trace: &dyn Fn()| {
        at(cr, layout.centre(square), layout.cell.into(), || {
            trace();
            LAST_MOVE.set_source(cr, 1.0);
            cr.set_line_width(0.06);
            cr.stroke()
        })
    };
    on(mv.effect.from, &|| {
        cr.set_dash(&[0.12, 0.08], 0.0);
        circle(cr, 0.0, 0.38);
    })?;
    paint_route(cr, layout, &mv.route, LAST_MOVE, &[0.0, 0.17])?;
    mv.effect.taken.into_iter().try_for_each(|square| {
        on(square, &|| {
            for x in [-0.3, 0.3] {
                cr.move_to(x, -0.3);
                cr.line_to(-x, 0.3);
            }
        })
    })
}

fn paint_piece(cr: &Context, piece: Piece) -> PaintResult {
    let face = f64::from(u8::from(piece.color == Color::White));
    circle(cr, 0.0, 0.38);
    cr.set_source_rgb(face, face, face);
    cr.fill_preserve()?;
    cr.set_source_rgb(0.0, 0.0, 0.0);
    cr.set_line_width(0.05);
    cr.stroke()?;
    if piece.king {
        for (x, y) in [(0.22, 0.0), (0.0, 0.22)] {
            cr.move_to(-x, -y);
            cr.line_to(x, y);
        }
        cr.set_source_rgb(1.0 - face, 1.0 - face, 1.0 - face);
        cr.set_line_width(0.11);
        cr.stroke()?;
    }
    Ok(())
}

/// Letters and digits along two edges, or a number on each empty square. They are outlines, so that
/// they are not copied with the page's text.
fn names(cr: &Context, layout: &Layout, scene: &Scene) -> PaintResult {
    let [frame, cell, whole] = [layout.frame, layout.cell, layout.side()].map(f64::from);
    let size = 0.34 * cell;
    cr.select_font_face("sans-serif", FontSlant::Normal, FontWeight::Normal);
    cr.set_font_size(size);
    let centred = |text: String, (x, y): (f64, f64)| {
        let width = cr.text_extents(&text)?.x_advance();
        cr.move_to(x - width / 2.0, y + 0.35 * size);
        cr.text_path(&text);
        cr.fill()
    };
    if layout.set.naming != Naming::Algebraic {
        cr.set_source_rgb(0.3, 0.3, 0.3);
        let squares = layout.set.board.squares.into_iter();
        let mut empty = squares.filter(|&square| scene.piece_at(square).is_none());
        let name = |square| layout.set.name_of(square).to_string();
        return empty.try_for_each(|square| centred(name(square), layout.centre(square)));
    }
    (0..layout.size()).try_for_each(|index| {
        let middle = frame + (f64::from(index) + 0.5) * cell;
        let (file, rank) = layout.orient((index, index));
        centred(
            char::from(b'a' + file as u8).into(),
            (middle, whole - 0.35 * frame),
        )?;
        centred((rank + 1).to_string(), (0.4 * frame, middle))
    })
}
