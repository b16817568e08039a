//! An estimate of a quiet position, which Dáma has learnt by playing itself.
//!
//! To the count of material it adds two things that are trained together. *Patterns* give a weight
//! to each arrangement of the men in a 4×4 window, and know local shapes exactly. A small *network*
//! sees the whole board, and knows of tempo, kings and drawn endings.

mod evaluator;
pub mod inputs;
mod layer;
pub mod weights;

pub use evaluator::{Evaluator, Model};
