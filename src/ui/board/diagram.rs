//! Still pictures of a board or a piece: as widgets, and as PNG and SVG files.

use std::io;

use dama::{
    play::Scene,
    rules::{Color, Piece},
};
use gtk::prelude::*;

use super::{layout::Layout, painter, pieces, shapes::circle, theme::Look};

const EXPORTED_SIDE: i32 = 600;

fn area(side: i32) -> gtk::DrawingArea {
    let builder = gtk::DrawingArea::builder()
        .content_width(side)
        .content_height(side);
    builder
        .accessible_role(gtk::AccessibleRole::Presentation)
        .halign(gtk::Align::Center)
        .valign(gtk::Align::Center)
        .build()
}

/// Shows the near left part of a layout, in the look that `look` gives each time it is drawn.
fn board_area(
    side: i32,
    layout: Layout,
    scene: Scene,
    look: impl Fn() -> Look + 'static,
) -> gtk::DrawingArea {
    let area = area(side);
    area.set_draw_func(move |area, cr, _, _| {
        let hidden = f64::from((layout.side() - side).max(0));
        cr.translate(if scene.set.mirrored { -hidden } else { 0.0 }, -hidden);
        let mut look = look();
        look.names = false;
        // Cairo fails only when out of memory, and then there is nothing better to draw.
        let _ = painter::scene(cr, &layout, &look, area.scale_factor(), &scene);
    });
    area
}

pub fn board(side: i32, scene: Scene, look: impl Fn() -> Look + 'static) -> gtk::DrawingArea {
    board_from(scene.set.first, side, scene, look)
}

/// With `near` at the bottom.
pub fn board_from(
    near: Color,
    side: i32,
    scene: Scene,
    look: impl Fn() -> Look + 'static,
) -> gtk::DrawingArea {
    board_area(side, Layout::new(scene.set, near, side), scene, look)
}

/// White's corner of a board, enlarged to show `squares` squares each way.
pub fn corner(
    side: i32,
    squares: i32,
    scene: Scene,
    look: impl Fn() -> Look + 'static,
) -> gtk::DrawingArea {
    let layout = Layout {
        set: scene.set,
        near: Color::White,
        frame: 0,
        cell: side / squares,
    };
    let area = board_area(side, layout, scene, look);
    area.add_css_class("diagram");
    area.set_overflow(gtk::Overflow::Hidden);
    area
}

pub fn piece(side: i32, piece: Piece) -> gtk::DrawingArea {
    let area = area(side);
    // A style sheet may make it larger.
    area.set_draw_func(move |_, cr, width, height| {
        let side = f64::from(width.min(height));
        cr.translate(f64::from(width) / 2.0, f64::from(height) / 2.0);
        cr.scale(side, side);
        let _ = pieces::paint(cr, piece);
    });
    area
}

/// A row of captured pieces, and a hollow for each that is still on the board.
pub fn fill_tray(area: &gtk::DrawingArea, color: Color, captured: u32, left: u32) {
    area.set_draw_func(move |area, cr, width, height| {
        let (side, places) = (f64::from(height.max(1)), captured + left);
        let room = (f64::from(width) - side) / f64::from(places.max(2) - 1);
        let step = (room / side).min(0.92);
        cr.scale(side, side);
        cr.translate(0.5, 0.5);
        let ink = area.style_context().color();
        for place in 0..places {
            if place < captured {
                // A pale rim keeps a black piece in sight on a dark panel.
                circle(cr, 0.0, 0.46);
                cr.set_source_rgb(0.78, 0.63, 0.47);
                let _ = cr.fill();
                let _ = cr.save();
                cr.scale(0.86, 0.86);
                let _ = pieces::paint(cr, Piece { color, king: false }).and(cr.restore());
            } else if place > captured || captured == 0 || step > 0.6 {
                circle(cr, 0.0, 0.14);
                let [red, green, blue] = [ink.red(), ink.green(), ink.blue()].map(f64::from);
                cr.set_source_rgba(red, green, blue, 0.2);
                let _ = cr.fill();
            }
            cr.translate(step, 0.0);
        }
    });
}

pub fn png(scene: &Scene, near: Color, look: &Look) -> io::Result<Vec<u8>> {
    let layout = Layout::new(scene.set, near, EXPORTED_SIDE);
    let image = super::sprites::paint_image(layout.side(), 2, |cr| {
        painter::scene(cr, &layout, look, 2, scene)
    });
    let mut bytes = Vec::new();
    image
        .map_err(io::Error::other)?
        .write_to_png(&mut bytes)
        .map_err(io::Error::other)?;
    Ok(bytes)
}

/// Textures are made of pixels, so the SVG has plain squares and stays all vectors.
pub fn svg(scene: &Scene, near: Color, look: &Look) -> io::Result<Vec<u8>> {
    let layout = Layout::new(scene.set, near, EXPORTED_SIDE);
    let side = f64::from(layout.side());
    let surface =
        cairo::SvgSurface::for_stream(side, side, Vec::<u8>::new()).map_err(io::Error::other)?;
    cairo::Context::new(&surface)
        .and_then(|cr| painter::scene(&cr, &layout, &look.untextured(), 1, scene))
        .map_err(io::Error::other)?;
    bytes_of(&surface)
}

/// Finishes a surface that writes to a `Vec<u8>`, and returns the bytes.
pub fn bytes_of(surface: &cairo::Surface) -> io::Result<Vec<u8>> {
    let stream = surface
        .finish_output_stream()
        .map_err(|failed| failed.error)?;
    stream
        .downcast()
        .map(|bytes| *bytes)
        .map_err(|_| io::ErrorKind::Other.into())
}
