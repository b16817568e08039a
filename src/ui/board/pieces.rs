//! Draws a piece, centred on the origin of a square one unit wide.

use std::f64::consts::FRAC_PI_2;

use cairo::{Context, LinearGradient, RadialGradient};
use dama::rules::{Color, Piece};

use super::{
    shapes::{PaintResult, circle},
    theme::Rgb,
};

pub const RADIUS: f64 = 0.37;
/// How far the face stands above the foot.
const HEIGHT: f64 = 0.05;

pub struct Palette {
    pub face: Rgb,
    lit: Rgb,
    shaded: Rgb,
    edge: Rgb,
    outline: Rgb,
    /// The strength of the highlights, and of the shadows in the grooves.
    gloss: (f64, f64),
    cross: [Rgb; 2],
}

pub const WHITE: Palette = Palette {
    face: Rgb::hex(0xf6ead0),
    lit: Rgb::hex(0xfffcf2),
    shaded: Rgb::hex(0xe3cda2),
    edge: Rgb::hex(0xbfa070),
    outline: Rgb::hex(0x5c4023),
    gloss: (0.95, 0.26),
    cross: [Rgb::hex(0xa8552a), Rgb::hex(0x6e2d14)],
};

pub const BLACK: Palette = Palette {
    face: Rgb::hex(0x2d211c),
    lit: Rgb::hex(0x56433a),
    shaded: Rgb::hex(0x1c1411),
    edge: Rgb::hex(0x130d0a),
    outline: Rgb::hex(0x070403),
    gloss: (0.2, 0.6),
    cross: [Rgb::hex(0xfbe3a0), Rgb::hex(0xcf9a3c)],
};

pub fn paint(cr: &Context, piece: Piece) -> PaintResult {
    let palette = if piece.color == Color::White {
        &WHITE
    } else {
        &BLACK
    };
    let (top, foot) = (-HEIGHT / 2.0, HEIGHT / 2.0);

    let (x, y) = (0.012, foot + 0.025);
    let shadow = RadialGradient::new(x, y, RADIUS - 0.07, x, y, RADIUS + 0.075);
    for (offset, alpha) in [(0.0, 0.6), (0.45, 0.3), (0.75, 0.08), (1.0, 0.0)] {
        Rgb::hex(0x1a0d04).add_stop(&shadow, offset, alpha);
    }
    cr.set_source(&shadow)?;
    circle(cr, foot + 0.025, RADIUS + 0.09);
    cr.fill()?;

    circle(cr, foot, RADIUS);
    circle(cr, top, RADIUS);
    palette.outline.set_source(cr, 0.55);
    cr.set_line_width(0.018);
    cr.stroke_preserve()?;
    palette.edge.set_source(cr, 1.0);
    cr.fill()?;

    // The raised rim is lit on the side that faces the light, and the hollow on the other.
    disc(cr, top, RADIUS, [palette.lit, palette.face, palette.shaded])?;
    bevel(cr, top, RADIUS - 0.008, palette, true)?;
    disc(cr, top, 0.285, [palette.shaded, palette.face, palette.face])?;
    bevel(cr, top, 0.285, palette, false)?;
    if piece.king {
        cross(cr, top, palette)
    } else {
        disc(cr, top, 0.185, [palette.lit, palette.face, palette.shaded])?;
        bevel(cr, top, 0.185, palette, true)
    }
}

fn lit_from_top_left(y: f64, radius: f64) -> LinearGradient {
    LinearGradient::new(
        -0.55 * radius,
        y - 0.85 * radius,
        0.55 * radius,
        y + 0.85 * radius,
    )
}

fn disc(cr: &Context, y: f64, radius: f64, colors: [Rgb; 3]) -> PaintResult {
    let gradient = lit_from_top_left(y, radius);
    for (color, offset) in colors.into_iter().zip([0.0, 0.5, 1.0]) {
        color.add_stop(&gradient, offset, 1.0);
    }
    cr.set_source(&gradient)?;
    circle(cr, y, radius);
    cr.fill()
}

fn bevel(cr: &Context, y: f64, radius: f64, palette: &Palette, raised: bool) -> PaintResult {
    let gradient = lit_from_top_left(y, radius);
    let (lit, shaded) = if raised { (0.0, 1.0) } else { (1.0, 0.0) };
    Rgb::WHITE.add_stop(&gradient, lit, palette.gloss.0);
    palette
        .outline
        .add_stop(&gradient, 0.5, palette.gloss.1 / 3.0);
    palette.outline.add_stop(&gradient, shaded, palette.gloss.1);
    cr.set_source(&gradient)?;
    cr.set_line_width(0.016);
    circle(cr, y, radius);
    cr.stroke()
}

/// A cross with budded arms, inlaid in the dish.
fn cross(cr: &Context, y: f64, palette: &Palette) -> PaintResult {
    let (arm, bud, reach) = (0.034, 0.054, 0.185);
    cr.save()?;
    cr.translate(0.0, y);
    for _ in 0..4 {
        cr.rectangle(-arm, -reach, 2.0 * arm, reach + arm);
        circle(cr, -reach, bud);
        cr.rotate(FRAC_PI_2);
    }
    cr.restore()?;
    let gradient = lit_from_top_left(y, reach);
    palette.cross[0].add_stop(&gradient, 0.0, 1.0);
    palette.cross[1].add_stop(&gradient, 1.0, 1.0);
    palette.outline.set_source(cr, 0.5);
    cr.set_line_width(0.014);
    cr.stroke_preserve()?;
    cr.set_source(&gradient)?;
    cr.fill()
}
