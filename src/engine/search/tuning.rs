//! How much the search prunes and reduces. `benches/strength` plays one tuning against another.

use crate::engine::score::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tuning {
    /// A shallow search is believed if it clears beta by this much, and so much for each ply.
    pub trust_base: Score,
    pub trust_per_ply: Score,
    /// It goes so many sixteenths as deep.
    pub trust_depth: i32,
    pub trust_from: i32,
    /// Near the leaves, an estimate is believed if it clears beta by this much for each ply.
    pub standing_margin: Score,
    pub standing_depth: i32,
    /// Late moves lose this many hundredths of a ply, and more with the logarithms of the depth and
    /// of their place.
    pub reduction_base: i32,
    pub reduction_growth: i32,
    /// A move that offers a piece may begin a combination, and loses so many plies fewer.
    pub sacrifice_relief: i32,
    /// At the leaves, a threat is not looked into if the estimate is this far outside the window.
    pub threat_margin: Option<Score>,
    /// The window around the last iteration's score.
    pub aspiration: Score,
}

impl Tuning {
    /// Training has a tuning of its own, so that tuning for play leaves the weights as they are.
    pub const SELF_PLAY: Self = Self {
        trust_base: 0,
        trust_per_ply: 10,
        trust_depth: 6,
        trust_from: 3,
        standing_margin: 50,
        standing_depth: 2,
        reduction_base: 75,
        reduction_growth: 40,
        aspiration: 20,
        sacrifice_relief: 0,
        threat_margin: None,
    };

    pub const PLAY: Self = Self {
        reduction_growth: 65,
        sacrifice_relief: 2,
        threat_margin: Some(100),
        ..Self::SELF_PLAY
    };
}
