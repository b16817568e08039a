//! A diagram in black, white and one light grey, for paper.

use cairo::{Context, FontSlant, FontWeight};
use dama::rules::{Color, Naming, Piece, Position, RuleSet};

use super::{
    layout::Layout,
    shapes::{PaintResult, circle},
};

/// The layout counts whole units, and is scaled down from this size.
const UNITS: i32 = 1000;
const GREY: f64 = 0.8;

/// Paints into a square of this side at the origin.
pub fn paint(
    cr: &Context,
    side: f64,
    (set, position): (&'static RuleSet, &Position),
    near: Color,
) -> PaintResult {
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
    names(cr, &layout, position)?;
    for (square, piece) in position.pieces() {
        let (x, y) = layout.centre(square);
        cr.save()?;
        cr.translate(x, y);
        cr.scale(cell, cell);
        paint_piece(cr, piece)?;
        cr.restore()?;
    }
    cr.restore()
}

fn paint_piece(cr: &Context, piece: Piece) -> PaintResult {
    let face = f64::from(u8::from(piece.color == Color::White));
    cr.new_path();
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

/// Letters and digits along two edges, or a number on each empty square.
fn names(cr: &Context, layout: &Layout, position: &Position) -> PaintResult {
    let [frame, cell, whole] = [layout.frame, layout.cell, layout.side()].map(f64::from);
    let size = 0.34 * cell;
    cr.select_font_face("sans-serif", FontSlant::Normal, FontWeight::Normal);
    cr.set_font_size(size);
    let centred = |text: String, (x, y): (f64, f64)| {
        let width = cr.text_extents(&text)?.x_advance();
        cr.move_to(x - width / 2.0, y + 0.35 * size);
        cr.show_text(&text)
    };
    if layout.set.naming != Naming::Algebraic {
        cr.set_source_rgb(0.3, 0.3, 0.3);
        let mut empty = (layout.set.board.squares - position.occupied()).into_iter();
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
