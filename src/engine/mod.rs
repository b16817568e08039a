//! The search, the practice partner and the review.

mod evaluation;
mod partner;
pub mod review;
mod score;
mod search;
mod transpositions;
mod turn;

pub use partner::{Choice, STRONGEST, accepts_draw, choose, fresh_seed};
pub use score::{Score, is_decided};
pub use search::Limits;
pub use turn::Turn;
