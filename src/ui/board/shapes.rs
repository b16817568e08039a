//! What every painter shares.

use std::f64::consts::TAU;

use cairo::Context;

pub type Painted = Result<(), cairo::Error>;

pub fn circle(cr: &Context, y: f64, radius: f64) {
    cr.new_sub_path();
    cr.arc(0.0, y, radius, 0.0, TAU);
}
