//! Paints a board with Cairo: for the window, the rules page, previews and exported diagrams.

use std::f64::consts::FRAC_PI_2;

use cairo::{Context, FontSlant, FontWeight};
use dama::{
    play::Scene,
    rules::{Naming, Square},
};

use super::{
    layout::Layout,
    marks, pieces,
    shapes::PaintResult,
    texture,
    theme::{Look, Rgb},
};

/// The opacity of a jumped or huffed piece.
pub const CAPTURED_OPACITY: f64 = 0.45;

pub fn corner_radius(layout: &Layout) -> f64 {
    0.36 * f64::from(layout.frame)
}

fn rounded_square(cr: &Context, inset: f64, side: f64, radius: f64) {
    let (near, far) = (inset + radius, side - inset - radius);
    cr.new_sub_path();
    for (quarter, (x, y)) in (0..).zip([(far, far), (near, far), (near, near), (far, near)]) {
        let [from, to] = [quarter, quarter + 1].map(|turns| f64::from(turns) * FRAC_PI_2);
        cr.arc(x, y, radius, from, to);
    }
    cr.close_path();
}

/// The empty board. `scale` is the number of device pixels to each of the layout's.
pub fn board(cr: &Context, layout: &Layout, look: &Look, scale: i32) -> PaintResult {
    let [side, frame, cell] = [layout.side(), layout.frame, layout.cell].map(f64::from);
    let (theme, inner) = (look.theme, side - 2.0 * frame);
    rounded_square(cr, 0.0, side, corner_radius(layout));
    if look.textured {
        cr.set_source_surface(texture::render(layout, theme, scale)?, 0.0, 0.0)?;
        cr.fill()?;
    } else {
        theme.frame.set_source(cr, 1.0);
        cr.fill()?;
        theme.light.set_source(cr, 1.0);
        cr.rectangle(frame, frame, inner, inner);
        cr.fill()?;
        theme.dark.set_source(cr, 1.0);
        for square in layout.set.board.squares {
            let (x, y) = layout.corner(square);
            cr.rectangle(x.into(), y.into(), cell, cell);
        }
        cr.fill()?;
    }
    cr.set_line_width(1.0);
    rounded_square(cr, 0.5, side, corner_radius(layout));
    theme.light.set_source(cr, 0.2);
    cr.stroke()?;
    cr.rectangle(frame - 0.5, frame - 0.5, inner + 1.0, inner + 1.0);
    Rgb::BLACK.set_source(cr, 0.45);
    cr.stroke()?;
    if look.names {
        names(cr, layout, look)
    } else {
        Ok(())
    }
}

/// Names on the frame: letters and digits, or the number of each square that touches it.
fn names(cr: &Context, layout: &Layout, look: &Look) -> PaintResult {
    let [side, frame, cell] = [layout.side(), layout.frame, layout.cell].map(f64::from);
    let algebraic = layout.set.naming == Naming::Algebraic;
    let size = (0.48 * frame).max(if algebraic { 9.5 } else { 8.0 });
    cr.select_font_face("Cantarell", FontSlant::Normal, FontWeight::Bold);
    cr.set_font_size(size);
    look.theme.light.set_source(cr, 0.85);
    let centred = |text: String, x: f64, y: f64| {
        let width = cr.text_extents(&text)?.x_advance();
        cr.move_to(x - width / 2.0, (y + 0.32 * size).round());
        cr.show_text(&text)
    };
    let (near, far, last) = (frame / 2.0, side - frame / 2.0, layout.size() - 1);
    for index in 0..=last {
        let middle = frame + (f64::from(index) + 0.5) * cell;
        if algebraic {
            let (file, rank) = layout.orient((index, index));
            centred(char::from(b'a' + file as u8).into(), middle, far)?;
            centred((rank + 1).to_string(), near, middle)?;
            continue;
        }
        let edges = [
            ((index, 0), middle, near),
            ((index, last), middle, far),
            ((0, index), near, middle),
            ((last, index), far, middle),
        ];
        for (place, x, y) in edges {
            if let Some(square) = layout.square_at_cell(place) {
                centred(layout.set.name_of(square).to_string(), x, y)?;
            }
        }
    }
    if algebraic {
        Ok(())
    } else {
        inner_numbers(cr, layout)
    }
}

/// A number in the corner of each square away from the edge, if there is room beside a piece.
fn inner_numbers(cr: &Context, layout: &Layout) -> PaintResult {
    const MIN_CELL: i32 = 42;
    let (cell, inner) = (f64::from(layout.cell), 1..layout.size() - 1);
    let size = (0.17 * cell).max(8.5);
    cr.set_font_size(size);
    Rgb::hex(0xfffaf0).set_source(cr, 0.8);
    for square in layout.set.board.squares {
        let ((x, y), (column, row)) = (layout.corner(square), layout.cell_of(square));
        if layout.cell >= MIN_CELL && inner.contains(&column) && inner.contains(&row) {
            cr.move_to(f64::from(x) + 0.035 * cell, f64::from(y) + 0.92 * size);
            cr.show_text(&layout.set.name_of(square).to_string())?;
        }
    }
    Ok(())
}

/// The board with all that is on it.
pub fn scene(cr: &Context, layout: &Layout, look: &Look, scale: i32, scene: &Scene) -> PaintResult {
    board(cr, layout, look, scale)?;
    let on = |square: Square, paint: &dyn Fn() -> PaintResult| {
        let (x, y) = layout.centre(square);
        cr.save()?;
        cr.new_path();
        cr.translate(x, y);
        cr.scale(layout.cell.into(), layout.cell.into());
        paint()?;
        cr.restore()
    };
    let marks = |under: bool| {
        let mut marks = scene
            .marks
            .iter()
            .filter(|&&(_, mark)| marks::lies_under_pieces(mark) == under);
        marks.try_for_each(|&(square, mark)| on(square, &|| marks::paint(cr, mark)))
    };
    marks(true)?;
    for &(square, piece) in &scene.pieces {
        on(square, &|| pieces::paint(cr, piece))?;
    }
    marks(false)?;
    scene
        .arrows
        .iter()
        .try_for_each(|arrow| marks::paint_arrow(cr, layout, arrow))
}
