//! The evaluation and its training, the search, the practice partner, the review and its explanations.

mod analysis;
pub mod evaluation;
pub mod explanation;
mod manners;
mod partner;
pub mod review;
mod score;
mod search;
pub mod training;
mod turn;

pub use analysis::{Analysis, Engine, Line};
pub use manners::{Wish, accepts_draw, wish};
pub use partner::{Choice, FINISHER, Level, STRONGEST, choose, fresh_seed};
pub use score::{MAN, Score, chances, in_men, is_decided, turns_to_end};
pub use search::{Aim, Limits, Tuning};
pub use turn::Turn;
