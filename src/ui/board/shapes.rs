//! Cairo helpers for the painting code.

use std::f64::consts::TAU;

use cairo::Context;

pub type PaintResult = Result<(), cairo::Error>;

pub fn circle(cr: &Context, y: f64, radius: f64) {
    cr.new_sub_path();
    cr.arc(0.0, y, radius, 0.0, TAU);
}
