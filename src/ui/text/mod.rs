//! The core's facts as translated sentences. A sentence is always translated whole.

pub mod board;
pub mod encodings;
pub mod errors;
pub mod learn;
pub mod remarks;
pub mod review;
pub mod rules_page;
pub mod rulings;
pub mod status;
pub mod study;

mod words;

pub use words::*;
