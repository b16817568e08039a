//! What a screen reader hears.

pub mod combo_row;
pub mod named_row;
pub mod names;
pub mod speech;
