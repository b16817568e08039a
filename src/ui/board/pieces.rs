//! Draws a piece, centred on the origin of a square one unit wide.

use std::f64::consts::FRAC_PI_2;

use cairo::{Context, LinearGradient, RadialGradient};
use dama::rules::{Color, Piece};

use super::{
    shapes::{Painted, circle},
    theme::Rgb,
};

pub const RADIUS: f64 = 0.37;
/// How far the face stands above the foot.
const HEIGHT: f64 = 0.05;

pub struct Finish {
    pub face: Rgb,
    lit: Rgb,
    shaded: Rgb,
    edge: Rgb,
    outline: Rgb,
    /// The strength of the highlights, and of the shadows in the grooves.
    gloss: (f64, f64),
    cross: [Rgb; 2],
}

pub const WHITE: Finish = Finish {
    face: Rgb::hex(0xf6ead0),
    lit: Rgb::hex(0xfffcf2),
    shaded: Rgb::hex(0xe3cda2),
    edge: Rgb::hex(0xbfa070),
    outline: Rgb::hex(0x5c4023),
    gloss: (0.95, 0.26),
    cross: [Rgb::hex(0xa8552a), Rgb::hex(0x6e2d14)],
};

pub const BLACK: Finish = Finish {
    face: Rgb::hex(0x2d211c),
    lit: Rgb::hex(0x56433a),
    shaded: Rgb::hex(0x1c1411),
    edge: Rgb::hex(0x130d0a),
    outline: Rgb::hex(0x070403),
    gloss: (0.2, 0.6),
    cross: [Rgb::hex(0xfbe3a0), Rgb::hex(0xcf9a3c)],
};

pub fn paint(cr: &Context, piece: Piece) -> Painted {
    let finish = if piece.color == Color::White {
        &WHITE
    } else {
        &BLACK
    };
    let (top, foot) = (-HEIGHT / 2.0, HEIGHT / 2.0);

    let shadow = RadialGradient::new(
        0.012,
        foot + 0.025,
        RADIUS - 0.07,
        0.012,
        foot + 0.025,
        RADIUS + 0.075,
    );
    for (offset, alpha) in [(0.0, 0.6), (0.45, 0.3), (0.75, 0.08), (1.0, 0.0)] {
        Rgb::hex(0x1a0d04).stop(&shadow, offset, alpha);
    }
    cr.set_source(&shadow)?;
    circle(cr, foot + 0.025, RADIUS + 0.09);
    cr.fill()?;

    circle(cr, foot, RADIUS);
    circle(cr, top, RADIUS);
    finish.outline.set(cr, 0.55);
    cr.set_line_width(0.018);
    cr.stroke_preserve()?;
    finish.edge.set(cr, 1.0);
    cr.fill()?;

    // The rim catches the light on the near side of the lamp, and the dish on the far side.
    disc(cr, top, RADIUS, [finish.lit, finish.face, finish.shaded])?;
    bevel(cr, top, RADIUS - 0.008, finish, true)?;
    disc(cr, top, 0.285, [finish.shaded, finish.face, finish.face])?;
    bevel(cr, top, 0.285, finish, false)?;
    if piece.king {
        cross(cr, top, finish)
    } else {
        disc(cr, top, 0.185, [finish.lit, finish.face, finish.shaded])?;
        bevel(cr, top, 0.185, finish, true)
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

fn disc(cr: &Context, y: f64, radius: f64, colors: [Rgb; 3]) -> Painted {
    let gradient = lit_from_top_left(y, radius);
    for (color, offset) in colors.into_iter().zip([0.0, 0.5, 1.0]) {
        color.stop(&gradient, offset, 1.0);
    }
    cr.set_source(&gradient)?;
    circle(cr, y, radius);
    cr.fill()
}

fn bevel(cr: &Context, y: f64, radius: f64, finish: &Finish, raised: bool) -> Painted {
    let gradient = lit_from_top_left(y, radius);
    let (lit, shaded) = if raised { (0.0, 1.0) } else { (1.0, 0.0) };
    Rgb::WHITE.stop(&gradient, lit, finish.gloss.0);
    finish.outline.stop(&gradient, 0.5, finish.gloss.1 / 3.0);
    finish.outline.stop(&gradient, shaded, finish.gloss.1);
    cr.set_source(&gradient)?;
    cr.set_line_width(0.016);
    circle(cr, y, radius);
    cr.stroke()
}

/// A cross with budded arms, inlaid in the dish.
fn cross(cr: &Context, y: f64, finish: &Finish) -> Painted {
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
    finish.cross[0].stop(&gradient, 0.0, 1.0);
    finish.cross[1].stop(&gradient, 1.0, 1.0);
    finish.outline.set(cr, 0.5);
    cr.set_line_width(0.014);
    cr.stroke_preserve()?;
    cr.set_source(&gradient)?;
    cr.fill()
}
